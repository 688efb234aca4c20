engine_sources += files(
  'connect.cpp',
  'http.cpp',
  'reply.cpp',
  'route.cpp',
  'stream.cpp',
  'websocket.cpp',
)
# Static, because hosts such as Node export another OpenSSL that would take the place of ours.
engine_deps += dependency('openssl', version: '>=3.0', static: true, include_type: 'system')
