project('valijson', version: '1.0', license: 'BSD-2-Clause')

valijson_dep = declare_dependency(include_directories: 'include')
