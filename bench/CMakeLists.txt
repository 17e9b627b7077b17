find_package(benchmark REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_path(PUZZLEBENCH_HWLOC_HEADERS hwloc.h REQUIRED) # The library is opened at run time.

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

puzzlebench_sources(sources commands diff inspect judge machine measure mining process puzzle report
                    runs scaling terminal)
puzzlebench_library(bench ${build_info} catalog.cpp program.cpp ${sources})
add_dependencies(puzzlebench_bench puzzlebench_build_info)
target_link_libraries(
  puzzlebench_bench
  PUBLIC puzzlebench::generators
  PRIVATE benchmark::benchmark fmt::fmt $<BUILD_INTERFACE:CLI11::CLI11>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:Boost::headers>
          ${CMAKE_DL_LIBS})
target_include_directories(puzzlebench_bench SYSTEM PRIVATE ${PUZZLEBENCH_HWLOC_HEADERS})

# The adapter holds the solving loops. Nothing else here is timed.
puzzlebench_untimed(puzzlebench_bench)
set_source_files_properties(puzzle/adapter.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

# Loading OpenSSL takes as long as thousands of instances do. Where it has a static library, the
# program takes SHA-256 alone from that, and the shared one goes unused.
cmake_path(REPLACE_EXTENSION OPENSSL_CRYPTO_LIBRARY .a OUTPUT_VARIABLE static_crypto)
puzzlebench_program(puzzlebench SOURCES main.cpp LINK puzzlebench::bench puzzlebench::generators)
if(EXISTS ${static_crypto})
  target_link_libraries(puzzlebench PRIVATE ${static_crypto})
endif()

if(PUZZLEBENCH_TESTS)
  add_subdirectory(tests)
  puzzlebench_program(ablation SOURCES studies/ablation.cpp LINK puzzlebench::bench fmt::fmt)
  puzzlebench_sources(calibration studies/calibration)
  puzzlebench_program(calibration SOURCES ${calibration} LINK puzzlebench::bench fmt::fmt)
  puzzlebench_untimed(calibration)
  set_target_properties(calibration PROPERTIES UNITY_BUILD ${PUZZLEBENCH_UNITY})
endif()
