cmake_minimum_required(VERSION 3.16)
project(book CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(jevbridge 0.1 REQUIRED)

add_executable(book book.cpp)
target_link_libraries(book jevbridge::jevbridge)

add_executable(book-static book.cpp)
target_link_libraries(book-static jevbridge::static)
