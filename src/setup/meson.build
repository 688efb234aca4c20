engine_sources += files(
  'describe.cpp',
  'doctor.cpp',
  'emulation_reader.cpp',
  'layers.cpp',
  'services.cpp',
  'settings_source.cpp',
  'settings_table.cpp',
  'sources.cpp',
  'steps_file.cpp',
  'task_keys.cpp',
  'task_reader.cpp',
)
