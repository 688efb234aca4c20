engine_sources += files()
subdir('guard')
