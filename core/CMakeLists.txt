find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)

puzzlebench_library(
  core
  bricks/bricks.cpp
  bricks/drawing.cpp
  bricks/rules.cpp
  bricks/text.cpp
  bricks/variants/bitboard.cpp
  bricks/variants/fast.cpp
  bricks/variants/pruned.cpp
  bricks/variants/reference.cpp
  maze/drawing.cpp
  maze/maze.cpp
  maze/rules.cpp
  maze/text.cpp
  maze/variants/bitboard.cpp
  maze/variants/exhaustive.cpp
  maze/variants/fast.cpp
  maze/variants/lexicographic.cpp
  maze/variants/orders.cpp
  maze/variants/plain_search.cpp
  maze/variants/reference.cpp
  schedule/profile.cpp
  schedule/schedule.cpp
  schedule/workers.cpp
  simd/target.cpp
  support/error.cpp
  text/picture.cpp
  text/reader.cpp
  text/scanner.cpp
  text/source.cpp
  text/text_buffer.cpp
  text/tidy.cpp
  text/unicode.cpp)
target_link_libraries(puzzlebench_core PRIVATE TBB::tbb fmt::fmt hwy::hwy)

# GCC compiles implicit constructors without the NEON target's AES feature, and then refuses to
# inline those of vectors into them. It emits no AES instruction unasked, so this costs no machine.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(bricks/variants/fast.cpp maze/variants/fast.cpp
                              PROPERTIES COMPILE_OPTIONS -march=armv8-a+crypto)
endif()

if(PUZZLEBENCH_TESTS)
  add_subdirectory(tests)
endif()
if(PUZZLEBENCH_TESTS AND PUZZLEBENCH_PROGRAM)
  find_package(benchmark REQUIRED)
  puzzlebench_program(kernels SOURCES benchmarks/kernels.cpp
                      LINK puzzlebench::core benchmark::benchmark hwy::hwy)
endif()
