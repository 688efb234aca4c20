# Copied beside the built programs, and installed; each page is put together from them when needed.
inspector_files = []
foreach name : [
  'dom.mjs',
  'inspector.css',
  'inspector.html',
  'inspector.mjs',
  'report.html',
  'report.mjs',
  'stage.mjs',
  'story.mjs',
  'views.css',
  'views.mjs',
]
  inspector_files += import('fs').copyfile(
    name,
    install: true,
    install_dir: data_dir / 'inspector/web',
  )
endforeach
