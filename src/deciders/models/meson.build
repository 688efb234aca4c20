engine_sources += files(
  'authorship.cpp',
  'chat.cpp',
  'editing.cpp',
  'model_post.cpp',
  'offer.cpp',
  'page_view.cpp',
  'writer.cpp',
)
