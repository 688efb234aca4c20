engine_sources += files(
  'cookie_grants.cpp',
  'cookie_import.cpp',
  'cookie_jar.cpp',
  'profiles.cpp',
  'storage_file.cpp',
  'storage_state.cpp',
  'storage_tab.cpp',
)
engine_deps += dependency('sqlite3', include_type: 'system')
