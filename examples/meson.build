data_dir = get_option('datadir') / 'jevbridge'
program_rpath = own_folder / '..' / get_option('libdir')

# The programs reach the engine through the shared library alone; core_dep links Boost, fmt and utf8proc.
common_deps = [jevbridge_dep, core_dep, declare_dependency(include_directories: '.')]
common_dep = declare_dependency(
  dependencies: common_deps,
  link_with: static_library(
    'common',
    'common/engine_flags.cpp',
    'common/flags.cpp',
    'common/installation.cpp',
    'common/interrupt.cpp',
    'common/plumbing.cpp',
    'common/terminal.cpp',
    cpp_args: '-DJEVBRIDGE_DATA_FROM_BIN="@0@"'.format('..' / data_dir),
    dependencies: [common_deps, dependency('CLI11', version: '>=2.1', include_type: 'system')],
  ),
)
# Not in one group, since a program that links the engine statically has Asio's compiled part already.
loop_dep = declare_dependency(
  dependencies: threads,
  link_with: static_library(
    'loop',
    'common/boost_asio.cpp',
    'common/loop.cpp',
    dependencies: [common_deps, threads],
    override_options: ['unity=off'],
  ),
)

subdir('demo')
subdir('hosts')
subdir('inspector')
subdir('mcp')

executable(
  'jevbridge',
  'cli/batch.cpp',
  'cli/csv.cpp',
  'cli/doctor.cpp',
  'cli/follow.cpp',
  'cli/install/changes.cpp',
  'cli/install/command.cpp',
  'cli/install/config_text.cpp',
  'cli/install/hosts.cpp',
  'cli/install/installer.cpp',
  'cli/install/jsonc.cpp',
  'cli/junit.cpp',
  'cli/live_check.cpp',
  'cli/login.cpp',
  'cli/main.cpp',
  'cli/record.cpp',
  'cli/report.cpp',
  'cli/run.cpp',
  'cli/tally.cpp',
  'cli/task_flags.cpp',
  'cli/topics.cpp',
  'cli/verify.cpp',
  'cli/views.cpp',
  dependencies: [common_dep, inspector_dep],
  link_depends: [demo_site, host_files, inspector_files],
  install: true,
  install_rpath: program_rpath,
)

executable(
  'jevbridge-mcp',
  mcp_sources,
  dependencies: [common_dep, loop_dep],
  install: true,
  install_rpath: program_rpath,
)
