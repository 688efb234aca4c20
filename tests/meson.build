unit_sources = run_command(
  'sh', '-c', 'cd "$1" && ls unit/*_test.cpp', 'sh', meson.current_source_dir(),
  check: true,
).stdout().split()

doctest = dependency('doctest', include_type: 'system')
doctest_dep = declare_dependency(
  dependencies: doctest,
  link_whole: static_library('doctest_main', 'unit/main.cpp', dependencies: doctest),
)

test('unit', executable('unit', unit_sources, dependencies: [core_dep, doctest_dep]))
decider_sources = files(
  'deciders/asked_test.cpp',
  'deciders/near_misses_test.cpp',
  'deciders/wording_test.cpp',
)
test('deciders', executable('decider-tests', decider_sources, dependencies: [engine_dep, doctest_dep]))
subdir('embedding')
subdir('fuzz')
