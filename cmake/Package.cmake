# CPack's packages, and the notices that they must carry.

# Code of these libraries ends up inside ours, from a static library or from headers. Each notice is
# that of the Debian package that was built against. Boost's licence asks for none in compiled form.
set(libraries OpenSSL CLI11 utf8proc nlohmann-json Highway fmt oneTBB Google-Benchmark)
set(packages libssl-dev libcli11-dev libutf8proc-dev nlohmann-json3-dev libhwy-dev libfmt-dev
             libtbb-dev libbenchmark-dev)
file(READ LICENSE copyright)
string(PREPEND copyright "puzzlebench\n\n")
foreach(library package IN ZIP_LISTS libraries packages)
  string(APPEND copyright "\n\n======== It contains code of ${library} ========\n\n")
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(READ /usr/share/doc/${package}/copyright notice)
  else()
    set(notice "This build found no notice. Add it before you distribute the build.\n")
  endif()
  string(APPEND copyright "${notice}")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/copyright "${copyright}")
install(FILES ${PROJECT_BINARY_DIR}/copyright TYPE DOC)
# The notices refer to this text, which only Debian systems are sure to have.
install(FILES /usr/share/common-licenses/Apache-2.0 TYPE DOC OPTIONAL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The puzzlebench project")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It makes data sets for brick breaking and the stacked maze, solves them exactly,\n\
measures serial against parallel throughput, and judges other programs.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libhwloc15 (>= 2.4)") # It is opened at run time, and not linked.
# The program runs without these. Linking the libraries needs them.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "cmake, libtbb-dev, libbenchmark-dev, libhwy-dev, libfmt-dev, libssl-dev, libutf8proc-dev")
include(CPack)
