libdir = get_option('libdir')

install_subdir('../../include/jevbridge', install_dir: get_option('includedir'))

# It is made with this system's own tools, and needs this system's C++ library.
if not meson.is_cross_build()
  custom_target(
    'archive',
    input: [exports_lib, engine_lib, boost_lib],
    output: 'libjevbridge.a',
    command: [files('archive.sh'), '@OUTPUT@', '@INPUT@'],
    install: true,
    install_dir: libdir,
  )
endif

# What a program that links the static library needs besides.
system_libs = '-lssl -lcrypto -lfmt -lutf8proc -lidn2 -lpsl -lsqlite3 -lcsv -lstdc++ -lm -lpthread'
if on_macos
  system_libs = system_libs.replace('-lstdc++', '-liconv -lc++')
endif
if boost.version().version_compare('>=1.83')
  system_libs = '-lboost_url ' + system_libs
endif

# Paths are relative to these files, so an installation can be moved.
prefix_from_libdir = '.'
foreach level : libdir.split('/')
  prefix_from_libdir = prefix_from_libdir / '..'
endforeach
package = {
  'version': meson.project_version(),
  'includedir_from_libdir': prefix_from_libdir / get_option('includedir'),
  'system_libs': system_libs,
  'library': on_macos ? 'libjevbridge.1.dylib' : 'libjevbridge.so.1',
}

foreach name, libs : {
  'jevbridge': '-L${libdir} -Wl,-rpath,${libdir} -ljevbridge',
  'jevbridge-static': '${libdir}/libjevbridge.a ${system_libs}',
}
  configure_file(
    input: 'jevbridge.pc.in',
    output: name + '.pc',
    configuration: package + {'name': name, 'libs': libs},
    install_dir: libdir / 'pkgconfig',
  )
endforeach

foreach name : ['jevbridge-config.cmake', 'jevbridge-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: package,
    install_dir: libdir / 'cmake/jevbridge',
  )
endforeach
