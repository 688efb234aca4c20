unit_sources = run_command(
  'sh', '-c', 'cd "$1" && ls unit/*.cpp', 'sh', meson.current_source_dir(),
  check: true,
).stdout().split()

unit = executable(
  'unit',
  unit_sources,
  dependencies: [core_dep, dependency('doctest', include_type: 'system')],
)
test('unit', unit)
