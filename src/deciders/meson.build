subdir('steps')
subdir('models')
subdir('jev')
subdir('agent')
