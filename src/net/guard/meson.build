engine_sources += files('bytes.cpp', 'forwarding.cpp', 'proxy.cpp', 'socks.cpp', 'tunnel.cpp')
