csv = cpp.find_library('csv', has_headers: 'csv.h', required: false)
if not csv.found()
  csv = dependency('libcsv', include_type: 'system')
endif

batch_dep = declare_dependency(
  sources: files(
    'batch.cpp',
    'command.cpp',
    'junit.cpp',
    'ledger.cpp',
    'lines.cpp',
    'table.cpp',
    'tally.cpp',
    'tasks.cpp',
  ),
  dependencies: [csv, threads, dependency('iconv')],
)
