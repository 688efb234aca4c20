engine_sources += files(
  'aiming.cpp',
  'assembly.cpp',
  'documents.cpp',
  'element.cpp',
  'sight.cpp',
  'suspects.cpp',
  'wire.cpp',
)
