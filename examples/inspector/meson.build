subdir('web')

inspector_dep = declare_dependency(
  dependencies: loop_dep,
  sources: files('inspect.cpp', 'pages.cpp', 'report.cpp', 'server.cpp', 'workbench.cpp'),
)
