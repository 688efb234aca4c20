engine_sources += files(
  'agent.cpp',
  'authorship.cpp',
  'chat.cpp',
  'extract.cpp',
  'grounding.cpp',
  'judge.cpp',
  'model_post.cpp',
  'moves.cpp',
  'page_view.cpp',
  'schema.cpp',
  'tools.cpp',
  'transcript.cpp',
  'writer.cpp',
)
cpp.has_header('valijson/validator.hpp', required: true)
