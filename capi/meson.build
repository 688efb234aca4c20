exports_lib = static_library(
  'exports',
  'jevbridge.cpp',
  'json.cpp',
  # abidiff reads the exports' types from their debug information.
  cpp_args: ['-g', '-DJEVBRIDGE_RELEASE="@0@"'.format(meson.project_version())],
  dependencies: engine_dep,
  gnu_symbol_visibility: 'inlineshidden',
  override_options: cpp20,
)

# The version script also hides the OpenSSL that is linked in, so Node's own cannot replace it.
version_script = meson.current_source_dir() / 'jevbridge.map'
# An abandoned name look-up may still be running in the library, so it is never unloaded.
library_flags = ['-Wl,--version-script=' + version_script, '-Wl,-z,nodelete']
if on_macos
  # There a library with thread-local variables is not unloaded either.
  library_flags = ['-Wl,-exported_symbol,_jevbridge_*']
endif
jevbridge_lib = shared_library(
  'jevbridge',
  link_whole: exports_lib,
  dependencies: engine_dep,
  link_args: library_flags,
  link_depends: version_script,
  soversion: '1',
  install: true,
  install_rpath: own_folder,
)
jevbridge_dep = declare_dependency(include_directories: public_headers, link_with: jevbridge_lib)

# A parent project chooses with `dependency('jevbridge', static: ...)`.
meson.override_dependency('jevbridge', jevbridge_dep, static: false)
meson.override_dependency(
  'jevbridge',
  declare_dependency(include_directories: public_headers, link_with: exports_lib),
  static: true,
)

subdir('packaging')
