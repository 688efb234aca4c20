engine_sources += files(
  'authorship.cpp',
  'chat.cpp',
  'model_post.cpp',
  'offer.cpp',
  'page_view.cpp',
  'writer.cpp',
)
