project('utf8proc', 'c', version: '2.8.0', license: 'MIT')

utf8proc_dep = declare_dependency(
  include_directories: '.',
  link_with: static_library('utf8proc', 'utf8proc.c'),
)
