engine_sources += files(
  'attach.cpp',
  'authorities.cpp',
  'browsers.cpp',
  'chromium.cpp',
  'cloud.cpp',
  'executable.cpp',
  'files.cpp',
  'hatch.cpp',
  'pipe_transport.cpp',
  'process.cpp',
  'scratch_folder.cpp',
  'shared_browser.cpp',
  'virtual_screen.cpp',
)
subdir('state')
