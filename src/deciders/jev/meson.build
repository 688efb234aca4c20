engine_sources += files('offer.cpp', 'relevance.cpp')
