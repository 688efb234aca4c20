subdir('web')

inspector_dep = declare_dependency(
  sources: files('http_server.cpp', 'inspect.cpp', 'pages.cpp', 'report.cpp', 'workbench.cpp'),
)
