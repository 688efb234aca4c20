project('doctest', version: '2.4.9', license: 'MIT')

doctest_dep = declare_dependency(include_directories: '.')
