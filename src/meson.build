private_headers = include_directories('.')

# Boost's compiled parts are built in, so the library needs no Boost at run time. From 1.83 on,
# Boost.URL comes only as a library.
boost_parts = files('third_party/boost_json.cpp')
boost_url = []
if boost.version().version_compare('<1.83')
  boost_parts += files('third_party/boost_url.cpp')
else
  boost_url = dependency('boost', modules: ['url'], include_type: 'system')
endif
boost_lib = static_library(
  'boost_parts',
  boost_parts,
  dependencies: boost,
  gnu_symbol_visibility: 'inlineshidden',
  override_options: cpp20,
)
core_dep = declare_dependency(
  include_directories: public_headers,
  link_with: boost_lib,
  dependencies: [boost, boost_url, fmt, utf8proc, dependency('libidn2'), dependency('libpsl')],
)

engine_sources = files('async/scope.cpp', 'third_party/boost_asio.cpp')
engine_deps = [core_dep, threads]
# Debian's valijson is headers alone, with nothing for pkg-config to find.
if not cpp.has_header('valijson/validator.hpp')
  engine_deps += dependency('valijson', include_type: 'system')
endif
subdir('os')
subdir('net')
subdir('net/guard')
subdir('browser')
subdir('deciders')
subdir('setup')
subdir('run')

engine_group = get_option('engine_group')
engine_lib = static_library(
  'engine',
  engine_sources,
  include_directories: private_headers,
  dependencies: engine_deps,
  gnu_symbol_visibility: 'inlineshidden',
  override_options: cpp20 + (engine_group > 0 ? [f'unity_size=@engine_group@'] : []),
)
engine_dep = declare_dependency(
  include_directories: private_headers,
  link_with: engine_lib,
  dependencies: engine_deps,
)
