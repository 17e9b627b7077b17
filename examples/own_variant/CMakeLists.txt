cmake_minimum_required(VERSION 3.25)

# Timings of an unoptimised solver would mean nothing.
set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type")
project(own_variant LANGUAGES CXX)

set(PUZZLEBENCH_GIT "" CACHE STRING "A git URL to fetch puzzlebench from, if it is not installed")
set(PUZZLEBENCH_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(PUZZLEBENCH_GIT)
  include(FetchContent)
  FetchContent_Declare(puzzlebench GIT_REPOSITORY ${PUZZLEBENCH_GIT} GIT_TAG ${PUZZLEBENCH_TAG})
  FetchContent_MakeAvailable(puzzlebench)
else()
  find_package(puzzlebench 1.0 REQUIRED)
endif()

add_executable(solve_one solve_one.cpp)
target_link_libraries(solve_one PRIVATE puzzlebench::core)

add_executable(my_bench my_bench.cpp)
target_link_libraries(my_bench PRIVATE puzzlebench::bench)
