engine_sources += files('browsers.cpp', 'spawn.cpp', 'system.cpp')
