engine_sources += files(
  'boundary.cpp',
  'detours.cpp',
  'incidents.cpp',
  'interceptor.cpp',
  'name_cache.cpp',
  'one_time_code.cpp',
  'perimeter.cpp',
  'router.cpp',
  'signed_in.cpp',
  'untrusted.cpp',
  'vault.cpp',
)
