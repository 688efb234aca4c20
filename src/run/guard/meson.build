engine_sources += files(
  'boundary.cpp',
  'detours.cpp',
  'incidents.cpp',
  'interceptor.cpp',
  'name_cache.cpp',
  'one_time_code.cpp',
  'perimeter.cpp',
  'router.cpp',
  'untrusted.cpp',
  'vault.cpp',
)
host_names = [dependency('libidn2', include_type: 'system'), dependency('libpsl', include_type: 'system')]
core_dep = declare_dependency(dependencies: [core_dep, host_names])
engine_deps += [host_names, dependency('libcrypto', static: true, include_type: 'system')]
