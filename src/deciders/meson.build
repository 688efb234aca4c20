subdir('steps')
subdir('jev')
subdir('agent')
