project(
  'jevbridge',
  'c',
  'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: [
    'buildtype=release',
    'c_std=c99',
    'cpp_std=c++20',
    'libdir=lib',
    'optimization=2',
    # Most of a file's compile time goes on Asio and Boost.JSON, which a group of files shares.
    'unity=on',
    'unity_size=12',
    'warning_level=2',
  ],
)

cpp = meson.get_compiler('cpp')
add_project_arguments(
  '-DBOOST_ASIO_SEPARATE_COMPILATION',
  '-DBOOST_ASIO_NO_DEPRECATED',
  '-DBOOST_ALL_NO_LIB',
  '-Wno-missing-field-initializers',
  # In a unity build g++ takes every source file for a header.
  cpp.get_supported_arguments('-Wno-subobject-linkage'),
  # g++ 12 misjudges Asio's allocator for coroutine frames.
  cpp.get_supported_arguments('-Wno-mismatched-new-delete'),
  language: 'cpp',
)

# As a subproject, the default standard is the parent's.
cpp20 = ['cpp_std=c++20']

on_macos = host_machine.system() == 'darwin'
# In a search path for libraries, the folder of the file that has it.
own_folder = on_macos ? '@loader_path' : '$ORIGIN'

public_headers = include_directories('include')
boost = dependency('boost', version: '>=1.81', include_type: 'system')
fmt = dependency('fmt', version: '>=9', include_type: 'system')
utf8proc = dependency('libutf8proc', include_type: 'system')
threads = dependency('threads')

subdir('src')
subdir('capi')
if get_option('programs') and not meson.is_subproject()
  subdir('examples')
endif
if get_option('tests')
  subdir('tests')
endif
