# How tests and fuzz targets are declared.

enable_testing()
set(DART_TESTING_TIMEOUT 2400 CACHE STRING "Seconds after which a test is taken to hang")
file(WRITE ${PROJECT_BINARY_DIR}/DartConfiguration.tcl "TimeOut: ${DART_TESTING_TIMEOUT}\n")
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# puzzlebench_tests(NAME) builds this folder's GoogleTest program NAME_tests on the library NAME.
function(puzzlebench_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  puzzlebench_program(${name}_tests SOURCES ${sources} LINK puzzlebench::${name} puzzlebench_test_main)
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ${PUZZLEBENCH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  puzzlebench_untimed(${name}_tests)
endfunction()

# puzzlebench_test(NAME PROGRAM FILTER) runs some of a program's tests.
function(puzzlebench_test name program filter)
  add_test(NAME ${name} COMMAND ${program} --gtest_filter=${filter} --gtest_brief=1)
endfunction()

# The same, once for each vector target. One that this processor lacks is skipped.
function(puzzlebench_test_each_target name program filter)
  set(targets portable)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    list(APPEND targets sse4 avx2 avx512)
  elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    list(APPEND targets neon)
  endif()
  foreach(target IN LISTS targets)
    puzzlebench_test(${name}.${target} ${program} ${filter})
    set_tests_properties(${name}.${target} PROPERTIES ENVIRONMENT PUZZLEBENCH_TARGET=${target}
                                                      SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

# puzzlebench_fuzzer(NAME SOURCE LIBRARY) builds fuzz_NAME, with a short seeded pass as its test.
# Its seeds are in the folder NAME beside the source. Without libFuzzer it is only compiled.
function(puzzlebench_fuzzer name source library)
  if(NOT PUZZLEBENCH_FUZZ)
    add_library(fuzz_${name} OBJECT ${source})
    target_link_libraries(fuzz_${name} PRIVATE ${library})
    puzzlebench_warnings(fuzz_${name})
    return()
  endif()
  puzzlebench_program(fuzz_${name} SOURCES ${source} LINK ${library} -fsanitize=fuzzer)
  cmake_path(REPLACE_FILENAME source ${name} OUTPUT_VARIABLE seeds)
  set(corpus ${PROJECT_BINARY_DIR}/corpus/${name})
  file(MAKE_DIRECTORY ${corpus})
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} -seed=1 -runs=20000 -max_len=4096 ${corpus}
                                     ${CMAKE_CURRENT_SOURCE_DIR}/${seeds})
endfunction()
