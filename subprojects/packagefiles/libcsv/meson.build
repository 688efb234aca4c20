project('libcsv', 'c', version: '3.0.3', license: 'LGPL-2.1-or-later')

libcsv_dep = declare_dependency(include_directories: '.', link_with: static_library('csv', 'libcsv.c'))
