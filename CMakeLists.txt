cmake_minimum_required(VERSION 3.25)
project(
  puzzlebench
  VERSION 1.2.0
  DESCRIPTION "Generates, solves and benchmarks two exhaustive-search puzzles on all cores"
  LANGUAGES CXX)

set(can_test OFF)
if(PROJECT_IS_TOP_LEVEL)
  find_package(GTest QUIET)
  find_package(rapidcheck QUIET)
  if(GTest_FOUND AND rapidcheck_FOUND)
    set(can_test ON)
  endif()
endif()

option(PUZZLEBENCH_TESTS "Build the tests and the developers' tools" ${can_test})
option(PUZZLEBENCH_PROGRAM "Build the program as well as the solver libraries" ON)
option(PUZZLEBENCH_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(PUZZLEBENCH_WERROR "Treat warnings as errors" OFF)
option(PUZZLEBENCH_UNITY "Compile each folder as one unit, which is far quicker from clean" ON)
option(PUZZLEBENCH_FUZZ "Build the libFuzzer targets (needs clang)" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(GNUInstallDirs)
include(cmake/Targets.cmake)
if(PUZZLEBENCH_TESTS)
  include(cmake/Testing.cmake)
endif()

if(PUZZLEBENCH_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

add_subdirectory(core)
add_subdirectory(generators)
if(PUZZLEBENCH_PROGRAM)
  add_subdirectory(bench)
endif()
if(PUZZLEBENCH_INSTALL)
  include(cmake/Install.cmake)
endif()
