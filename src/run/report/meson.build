make_page = [find_program('python3'), files('page.py'), '@OUTPUT@', '@INPUT@']
# The inspector shows a run with these too.
run_views = files('web/views.css', 'web/dom.mjs', 'web/story.mjs', 'web/views.mjs')

engine_sources += files('report.cpp')
engine_sources += custom_target(
  input: [run_views, 'web/report.html', 'web/report.mjs'],
  output: 'report_page.hpp',
  command: make_page,
)
