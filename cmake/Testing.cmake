# How tests and fuzz targets are declared.

enable_testing()
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# puzzlebench_tests(NAME SOURCES source... LINK library...) builds GoogleTest sources as NAME_tests.
function(puzzlebench_tests name)
  puzzlebench_program(${name}_tests ${ARGN})
  target_link_libraries(${name}_tests PRIVATE GTest::gmock GTest::gtest_main rapidcheck)
endfunction()

# puzzlebench_test(NAME PROGRAM FILTER [VARIABLE=VALUE...]) runs some of a program's tests.
function(puzzlebench_test name program filter)
  add_test(NAME ${name} COMMAND ${program} --gtest_filter=${filter} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${ARGN}" SKIP_REGULAR_EXPRESSION
                                          "this processor lacks the target")
endfunction()

# puzzlebench_fuzzer(NAME SOURCE LIBRARY) builds fuzz_NAME, with a short seeded pass as its test.
# Its seeds are in the folder NAME beside the source. Without libFuzzer it is compiled all the same.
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
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} -seed=1 -runs=20000 -max_len=8192 ${corpus}
                                     ${CMAKE_CURRENT_SOURCE_DIR}/${seeds})
endfunction()
