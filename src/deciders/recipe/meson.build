engine_sources += files('recorder.cpp')
