cmake_minimum_required(VERSION 3.25)

# Timings of an unoptimised solver would mean nothing.
set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type")
project(own_puzzle LANGUAGES CXX)

find_package(puzzlebench 1.1 REQUIRED)

add_executable(own_puzzle own_puzzle.cpp)
target_link_libraries(own_puzzle PRIVATE puzzlebench::bench)
