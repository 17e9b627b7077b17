find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(utf8proc REQUIRED)

puzzlebench_sources(sources bricks maze schedule search simd support text)
puzzlebench_library(core puzzles.cpp ${sources})
target_link_libraries(puzzlebench_core PRIVATE TBB::tbb fmt::fmt hwy::hwy utf8proc::utf8proc)

# The C library has iconv, but the header of GNU libiconv hides it wherever that is installed, as in
# most conda environments. FindIconv overlooks this.
find_library(PUZZLEBENCH_LIBICONV iconv)
if(PUZZLEBENCH_LIBICONV)
  target_link_libraries(puzzlebench_core PRIVATE ${PUZZLEBENCH_LIBICONV})
endif()

# GCC compiles implicit constructors without the NEON target's AES feature, and then refuses to
# inline those of vectors into them. It emits no AES instruction unasked, so this costs no machine.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(bricks/variants/fast.cpp maze/variants/fast.cpp maze/tidy.cpp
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
