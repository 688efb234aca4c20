engine_sources += files('phrasing.cpp', 'record.cpp', 'transcript.cpp')
