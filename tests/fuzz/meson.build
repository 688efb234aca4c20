protocol_sources = files(
  '../../examples/mcp/protocol/arguments.cpp',
  '../../examples/mcp/protocol/call.cpp',
  '../../examples/mcp/protocol/connection.cpp',
  '../../examples/mcp/protocol/loop.cpp',
)
# Each target, and the library's sources that it needs.
fuzz_targets = {
  'abi': [
    '../capi/jevbridge',
    '../capi/json',
    'deciders/agent/schema',
    'run/job',
    'setup/sources',
    'setup/task_keys',
    'setup/task_reader',
    'third_party/boost_asio',
  ],
  'audit': ['run/journal_check'],
  'domains': [],
  'dotenv': [
    'setup/layers',
    'setup/services',
    'setup/settings_source',
    'setup/settings_table',
    'setup/sources',
  ],
  'mcp': ['../capi/jevbridge', 'third_party/boost_asio'],
  'proxy': [
    'net/guard/bytes',
    'net/guard/forwarding',
    'net/guard/socks',
    'net/route',
    'third_party/boost_asio',
  ],
  'recipe': [],
  'steps': [],
}
fuzz_headers = [private_headers, include_directories('.', '../../examples')]

if '-fsanitize=fuzzer-no-link' in get_option('cpp_args')
  foreach name, needed : fuzz_targets
    sources = ['libfuzzer.cpp', 'targets' / name + '.cpp', name == 'mcp' ? protocol_sources : []]
    foreach source : needed
      sources += '../../src' / source + '.cpp'
    endforeach
    executable(
      name,
      sources,
      include_directories: fuzz_headers,
      dependencies: engine_deps,
      # The linker drops the exports that need an engine, so no input can start a browser.
      cpp_args: ['-ffunction-sections', '-fdata-sections', '-DJEVBRIDGE_RELEASE="fuzz"'],
      link_args: ['-fsanitize=fuzzer', '-Wl,--gc-sections'],
      gnu_symbol_visibility: 'inlineshidden',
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
