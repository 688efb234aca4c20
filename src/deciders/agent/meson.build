engine_sources += files('model_post.cpp')
