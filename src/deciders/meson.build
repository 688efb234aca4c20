subdir('steps')
subdir('jev')
subdir('agent')
subdir('recipe')
