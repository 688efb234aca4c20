csv = cpp.find_library('csv', has_headers: 'csv.h', required: false)
if not csv.found()
  csv = dependency('libcsv', include_type: 'system')
endif

engine_deps += [csv, dependency('iconv')]
engine_sources += files(
  'batch.cpp',
  'batches.cpp',
  'ledger.cpp',
  'lines.cpp',
  'table.cpp',
  'tasks.cpp',
)
