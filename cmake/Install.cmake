# The install rules, the CMake package and CPack's packages.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/puzzlebench)
set(folders core generators)

if(PUZZLEBENCH_PROGRAM)
  list(APPEND folders bench)
  # Libraries from outside the system's folders, such as conda's, must still be found.
  set_target_properties(puzzlebench PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS puzzlebench)
  if(NOT CMAKE_CROSSCOMPILING)
    set(manual ${PROJECT_BINARY_DIR}/puzzlebench.1)
    set(completion ${PROJECT_BINARY_DIR}/puzzlebench.bash)
    add_custom_command(
      OUTPUT ${manual} ${completion}
      COMMAND puzzlebench --man > ${manual}
      COMMAND puzzlebench --completion > ${completion}
      DEPENDS puzzlebench)
    add_custom_target(puzzlebench_manual ALL DEPENDS ${manual} ${completion})
    install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${completion} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
            RENAME puzzlebench)
  endif()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Headers.cmake)
foreach(header IN LISTS installed_headers)
  cmake_path(GET header PARENT_PATH folder)
  if(PUZZLEBENCH_PROGRAM OR NOT folder MATCHES ^bench)
    install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/puzzlebench/${folder})
  endif()
endforeach()
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

list(TRANSFORM folders PREPEND puzzlebench_ OUTPUT_VARIABLE libraries)
install(TARGETS ${libraries} EXPORT puzzlebench-targets)
install(EXPORT puzzlebench-targets NAMESPACE puzzlebench:: DESTINATION ${package_folder})
configure_package_config_file(cmake/puzzlebench-config.cmake.in puzzlebench-config.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(puzzlebench-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/Findutf8proc.cmake ${PROJECT_BINARY_DIR}/puzzlebench-config.cmake
              ${PROJECT_BINARY_DIR}/puzzlebench-config-version.cmake DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
