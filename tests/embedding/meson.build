executable('driver-c', 'drivers/driver.c', dependencies: jevbridge_dep)
executable('driver-cpp', 'drivers/driver.cpp', dependencies: [jevbridge_dep, core_dep, threads])
executable('interface', 'interface_test.cpp', dependencies: [jevbridge_dep, doctest_dep, threads])
