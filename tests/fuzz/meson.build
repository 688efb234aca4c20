protocol_sources = files(
  '../../examples/mcp/protocol/arguments.cpp',
  '../../examples/mcp/protocol/call.cpp',
  '../../examples/mcp/protocol/connection.cpp',
  '../../examples/common/loop.cpp',
  '../../examples/common/plumbing.cpp',
)
# Each target, and the library's sources that it needs.
fuzz_targets = {
  'abi': ['deciders/agent/schema', 'setup/sources', 'setup/task_keys', 'setup/task_reader'],
  'audit': ['run/journal_check'],
  'domains': [],
  'dotenv': [
    'os/system',
    'setup/layers',
    'setup/services',
    'setup/settings_source',
    'setup/settings_table',
    'setup/sources',
  ],
  'mcp': [],
  'proxy': ['net/guard/bytes', 'net/guard/forwarding', 'net/guard/socks', 'net/route'],
  'recipe': [],
  'steps': [],
}
fuzz_headers = [private_headers, include_directories('.', '../../examples')]

if '-fsanitize=fuzzer-no-link' in get_option('cpp_args')
  options = {
    'cpp_args': '-DJEVBRIDGE_RELEASE="fuzz"',
    'dependencies': engine_deps,
    'gnu_symbol_visibility': 'inlineshidden',
    'include_directories': fuzz_headers,
    'override_options': ['unity=on'],
  }
  asio = static_library(
    'asio',
    '../../src/third_party/boost_asio.cpp',
    cpp_args: ['-O0', '-fno-sanitize=all'],
    dependencies: boost,
  )
  c_abi = static_library(
    'c_abi',
    'no_engine.cpp',
    '../../capi/jevbridge.cpp',
    '../../capi/json.cpp',
    '../../src/async/scope.cpp',
    '../../src/os/system.cpp',
    '../../src/run/job.cpp',
    kwargs: options,
  )
  shared_parts = {'abi': [c_abi, asio], 'mcp': [c_abi, asio], 'proxy': asio}
  foreach name, needed : fuzz_targets
    sources = name == 'mcp' ? protocol_sources : []
    foreach source : needed
      sources += '../../src' / source + '.cpp'
    endforeach
    parsers = sources.length() > 0 ? static_library(name, sources, kwargs: options) : []
    executable(
      name,
      'libfuzzer.cpp',
      'targets' / name + '.cpp',
      link_with: [parsers, shared_parts.get(name, [])],
      link_args: '-fsanitize=fuzzer',
      kwargs: options,
    )
  endforeach
else
  sources = ['seeded.cpp', protocol_sources]
  foreach name, needed : fuzz_targets
    sources += 'targets' / name + '.cpp'
  endforeach
  executable(
    'seeded',
    sources,
    include_directories: fuzz_headers,
    dependencies: engine_dep,
    link_with: exports_lib,
    override_options: ['optimization=0', 'unity_size=@0@'.format(sources.length() + 4)],
  )
endif
