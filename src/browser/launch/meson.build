engine_sources += files(
  'browsers.cpp',
  'chromium.cpp',
  'executable.cpp',
  'pipe_transport.cpp',
  'process.cpp',
  'scratch_folder.cpp',
)
