engine_sources += files(
  'agent.cpp',
  'extract.cpp',
  'grounding.cpp',
  'judge.cpp',
  'moves.cpp',
  'schema.cpp',
  'tools.cpp',
  'transcript.cpp',
)
