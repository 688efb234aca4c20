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
    'activity=' + here / 'activity/index.js',
    'wiring=' + here / 'wiring/index.js',
    'glimpses=' + here / 'glimpses/index.js',
    'recording=' + here / 'record/index.js',
    'sight=' + here / 'index.js',
  ],
)
