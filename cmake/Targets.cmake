# How the project's libraries, programs and tests are declared.

# Headers are included as <puzzlebench/core/...> here just as they are once installed.
set(puzzlebench_include_root ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${puzzlebench_include_root}/puzzlebench)
foreach(folder core generators bench)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder}
       ${puzzlebench_include_root}/puzzlebench/${folder} SYMBOLIC)
endforeach()

# Our warnings are private, and off altogether inside someone else's build.
function(puzzlebench_warnings target)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU") # It takes the files of a unity build for headers.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
  if(NOT PROJECT_IS_TOP_LEVEL)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                           -Wno-sign-conversion -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # False for std::string: GCC bug 105651.
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang") # It blames us for the insides of std::stable_sort.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
  if(PUZZLEBENCH_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# For code that is never timed: a release at -O1 compiles far sooner.
function(puzzlebench_untimed)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()

# puzzlebench_sources(VARIABLE FOLDER...) lists the sources in some folders and below them.
function(puzzlebench_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Most of a small file's time goes on the libraries' headers, so a folder's files are compiled as
# one unit. Highway's kernels include themselves again for each target, and stay apart.
function(puzzlebench_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PUZZLEBENCH_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE path)
    string(REGEX MATCH "^[a-z]+/" folder ${path})
    if(folder AND NOT path MATCHES "(fast|tidy|adapter)\\.cpp$")
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# puzzlebench_library(NAME SOURCE...) declares puzzlebench::NAME.
function(puzzlebench_library name)
  set(target puzzlebench_${name})
  add_library(${target} STATIC ${ARGN})
  add_library(puzzlebench::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${puzzlebench_include_root}>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  puzzlebench_warnings(${target})
  puzzlebench_unity(${target} ${ARGN})
endfunction()

# puzzlebench_program(NAME SOURCES source... LINK library...)
function(puzzlebench_program name)
  cmake_parse_arguments(arg "" "" "SOURCES;LINK" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  target_compile_features(${name} PRIVATE cxx_std_20)
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  # Loading a library that is never called can take longer than a whole job.
  target_link_options(${name} PRIVATE LINKER:--as-needed)
  puzzlebench_warnings(${name})
endfunction()
