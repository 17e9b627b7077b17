puzzlebench_tests(bench)
puzzlebench_test(bench bench_tests *)
puzzlebench_fuzzer(output fuzz/output.cpp puzzlebench::bench)
puzzlebench_fuzzer(runs fuzz/runs.cpp puzzlebench::bench)

# A build whose variant `mine` does as the environment says, for `diff` to pair.
puzzlebench_program(planted SOURCES planted.cpp LINK puzzlebench::bench)
puzzlebench_program(own_puzzle SOURCES ../../examples/own_puzzle/own_puzzle.cpp
                    LINK puzzlebench::bench)
puzzlebench_program(mutant SOURCES programs/mutant.cpp LINK puzzlebench::bench)
puzzlebench_untimed(planted own_puzzle mutant)

# A submission for `judge` and `compare` to run. Sanitizers would change how it crashes.
puzzlebench_program(bricks_submission SOURCES programs/bricks.cpp)
target_compile_options(bricks_submission PRIVATE -O2 -fno-sanitize=all)
target_link_options(bricks_submission PRIVATE -fno-sanitize=all)

# puzzlebench builds these itself. Here they only meet our warnings, and get flags for clang-tidy.
# It lends those to the other examples, which need the library's headers.
add_library(own_programs OBJECT ../../examples/own_program/solver.cpp ../studies/amdahl/sleeper.cpp)
target_link_libraries(own_programs PRIVATE puzzlebench::bench)
target_compile_options(own_programs PRIVATE -fopenmp)
puzzlebench_warnings(own_programs)

# The program as users meet it. Debian's own Python is the one that has SciPy for compare.py.
find_program(PUZZLEBENCH_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS commands/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REPLACE test_ commands. name ${name})
  add_test(NAME ${name} COMMAND ${PUZZLEBENCH_PYTHON} -B ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT PUZZLEBENCH_BUILD=${PROJECT_BINARY_DIR})
endforeach()

# The program sleeps, so its true speedups are known on any machine. No other test runs beside it.
add_test(NAME amdahl COMMAND ${PUZZLEBENCH_PYTHON} -B ${PROJECT_SOURCE_DIR}/bench/studies/amdahl/amdahl.py
                             $<TARGET_FILE:puzzlebench> 0.5)
set_tests_properties(amdahl PROPERTIES RUN_SERIAL ON)

# These spend their time in compilers, a browser or other programs, so sanitizers leave them out.
set_tests_properties(amdahl commands.judge commands.page commands.readme commands.sources
                     PROPERTIES LABELS outside)
