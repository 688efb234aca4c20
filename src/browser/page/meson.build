here = meson.current_source_dir()
engine_sources += custom_target(
  'page_scripts',
  output: 'scripts.cpp',
  depfile: 'scripts.d',
  command: [
    find_program('python3'),
    files('embed.py'),
    '@OUTPUT@',
    '@DEPFILE@',
    'activity=' + here / 'activity/main.js',
    'wiring=' + here / 'wiring/main.js',
    'sight=' + here / 'main.js',
  ],
)
