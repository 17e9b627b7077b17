find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}" flags)
set(build_info ${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp)
add_custom_target(
  puzzlebench_build_info
  COMMAND
    ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR} -Doutput=${build_info}
    -Dversion=${PROJECT_VERSION} -Dtype=$<CONFIG> -Dflags=${flags}
    "-Dcompiler=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" -P
    ${PROJECT_SOURCE_DIR}/cmake/WriteBuildInfo.cmake
  BYPRODUCTS ${build_info}
  VERBATIM)

puzzlebench_library(
  bench
  ${build_info}
  cli/completion.cpp
  cli/flags.cpp
  cli/help.cpp
  cli/parser.cpp
  commands/bench.cpp
  commands/compare.cpp
  commands/datasets.cpp
  commands/diff.cpp
  commands/generate.cpp
  commands/inspect.cpp
  commands/judge.cpp
  commands/list.cpp
  commands/measuring.cpp
  commands/mine.cpp
  commands/report.cpp
  commands/solve.cpp
  commands/suite.cpp
  io/figures.cpp
  io/interrupt.cpp
  io/output.cpp
  io/table.cpp
  io/terminal.cpp
  io/words.cpp
  measure/analysis.cpp
  measure/job.cpp
  measure/machine.cpp
  measure/regression.cpp
  measure/run_file.cpp
  measure/run_store.cpp
  measure/session.cpp
  measure/statistics.cpp
  measure/stopwatch.cpp
  outside/answers.cpp
  outside/launcher.cpp
  outside/process_tree.cpp
  outside/supervisor.cpp
  outside/verdict.cpp
  program.cpp
  report/canvas.cpp
  report/charts.cpp
  report/csv.cpp
  report/findings.cpp
  report/histogram.cpp
  report/html.cpp
  report/judgement.cpp
  report/markdown.cpp
  report/plots.cpp
  report/report.cpp
  report/tables.cpp)
add_dependencies(puzzlebench_bench puzzlebench_build_info)
target_link_libraries(
  puzzlebench_bench
  PUBLIC puzzlebench::generators
  PRIVATE benchmark::benchmark fmt::fmt $<BUILD_INTERFACE:CLI11::CLI11>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# Loading OpenSSL takes as long as thousands of instances do. Where it has a static library, the
# program takes SHA-256 alone from that, and the shared one goes unused.
cmake_path(REPLACE_EXTENSION OPENSSL_CRYPTO_LIBRARY .a OUTPUT_VARIABLE static_crypto)
puzzlebench_program(puzzlebench SOURCES main.cpp LINK puzzlebench::bench puzzlebench::generators)
if(EXISTS ${static_crypto})
  target_link_libraries(puzzlebench PRIVATE ${static_crypto})
endif()

if(PUZZLEBENCH_TESTS)
  add_subdirectory(tests)
  puzzlebench_program(ablation SOURCES studies/ablation.cpp LINK puzzlebench::bench)
  puzzlebench_program(task_sizes SOURCES studies/task_sizes.cpp LINK puzzlebench::bench fmt::fmt)
endif()
