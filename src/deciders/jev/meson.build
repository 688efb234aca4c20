engine_sources += files(
  'decision.cpp',
  'filling.cpp',
  'form.cpp',
  'jev.cpp',
  'judge.cpp',
  'menu.cpp',
  'menu_reading.cpp',
  'progress.cpp',
  'quotes.cpp',
  'scene.cpp',
  'shortlist.cpp',
  'system_one.cpp',
)
