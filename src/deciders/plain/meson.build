engine_sources += files(
  'clauses.cpp',
  'errands.cpp',
  'evidence.cpp',
  'fields.cpp',
  'leads.cpp',
  'measures.cpp',
  'plain.cpp',
  'plan.cpp',
  'records.cpp',
  'scene.cpp',
  'stems.cpp',
  'walk.cpp',
)
