version_script = meson.current_source_dir() / 'jevbridge.map'
jevbridge_lib = shared_library(
  'jevbridge',
  'jevbridge.cpp',
  cpp_args: '-DJEVBRIDGE_RELEASE="@0@"'.format(meson.project_version()),
  dependencies: engine_dep,
  gnu_symbol_visibility: 'inlineshidden',
  # An abandoned name look-up may still be running in the library, so it is never unloaded.
  link_args: ['-Wl,--version-script=' + version_script, '-Wl,-z,nodelete'],
  link_depends: version_script,
  override_options: ['b_lundef=false'],
  soversion: '1',
  install: true,
)
jevbridge_dep = declare_dependency(include_directories: public_headers, link_with: jevbridge_lib)
