# Run at every build, so that the commit is never stale. An unchanged file is left untouched.
set(commit "")
if(EXISTS ${source}/.git)
  execute_process(
    COMMAND git describe --always --dirty --abbrev=12 --exclude=*
    WORKING_DIRECTORY ${source}
    OUTPUT_VARIABLE commit
    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(commit STREQUAL "")
  set(commit unknown)
endif()
configure_file(${source}/bench/runs/build_info.cpp.in ${output} @ONLY)
