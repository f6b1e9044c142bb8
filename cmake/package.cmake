# `cpack` makes a .deb, which depends on the distribution's libraries, and a .tar.gz, which carries
# its own.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The skipbook authors")
set(CPACK_PACKAGE_VENDOR "The skipbook authors")
set(CPACK_PACKAGE_DESCRIPTION
  "Serves skip rules kept in YAML, and applies them to GoogleTest binaries by device.")
string(TOLOWER "skipbook-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
  CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/carry_libraries.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)

# The executable does not name the libcurl that it opens, so neither kind would find it by itself.
if(SKIPBOOK_CURL_NAME)
  cmake_path(REPLACE_FILENAME SKIPBOOK_CURL_FILE ${SKIPBOOK_CURL_NAME}
    OUTPUT_VARIABLE CPACK_SKIPBOOK_LIBCURL)
  execute_process(COMMAND dpkg-query --search */${SKIPBOOK_CURL_NAME} OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^[^:]+")
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "${CMAKE_MATCH_0} (>= 7.87)")
  endif()
endif()

include(CPack)
