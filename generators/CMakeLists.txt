find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

# The recipes and the mined files go inside the library, so that it works without this tree.
file(GLOB paths CONFIGURE_DEPENDS ../datasets/recipes.json ../datasets/mined/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
set(carried_files "")
foreach(path IN LISTS paths)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND carried_files "\n{\"${name}\", R\"file(${text})file\"},")
endforeach()
configure_file(datasets/carried_files.cpp.in carried_files.cpp @ONLY)

puzzlebench_sources(sources bricks datasets families json maze mining suites)
puzzlebench_library(generators ${CMAKE_CURRENT_BINARY_DIR}/carried_files.cpp ${sources})
target_link_libraries(
  puzzlebench_generators
  PUBLIC puzzlebench::core
  PRIVATE fmt::fmt OpenSSL::Crypto $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(PUZZLEBENCH_TESTS)
  add_subdirectory(tests)
endif()
