# Uses an installed jevbridge, or else a checkout in subprojects/jevbridge.
project('book', 'cpp', default_options: ['cpp_std=c++17'])

executable('book', 'book.cpp', dependencies: dependency('jevbridge', fallback: 'jevbridge'))
