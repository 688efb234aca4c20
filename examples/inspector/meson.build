inspector_files = custom_target(
  input: [run_views, 'web/inspector.css', 'web/inspector.html', 'web/stage.mjs', 'web/inspector.mjs'],
  output: 'page.html',
  command: make_page,
  install: true,
  install_dir: data_dir / 'inspector',
)

inspector_dep = declare_dependency(
  dependencies: loop_dep,
  sources: files('inspect.cpp', 'pages.cpp', 'server.cpp', 'workbench.cpp'),
)
