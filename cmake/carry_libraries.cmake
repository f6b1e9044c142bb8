# CPack runs this on the staged files. For the archive, it adds the libraries that skipbook loads.
cmake_policy(VERSION 3.22)
if(NOT CPACK_GENERATOR STREQUAL "TGZ" OR NOT CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()
set(prefix ${CPACK_TEMPORARY_DIRECTORY})

# The C and C++ runtimes stay the machine's own: glibc must match its loader, and the GPU runtime
# that skipbook opens may need a newer libstdc++ than this machine has.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${prefix}/bin/skipbook LIBRARIES ${CPACK_SKIPBOOK_LIBCURL}
  RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so")
list(APPEND libraries ${CPACK_SKIPBOOK_LIBCURL})
file(COPY ${libraries} DESTINATION ${prefix}/lib/skipbook FOLLOW_SYMLINK_CHAIN)

# Their licences travel with them, where the distribution can say what those are.
list(TRANSFORM libraries REPLACE "^.*/" "*/")
execute_process(COMMAND dpkg-query --search ${libraries} OUTPUT_VARIABLE owners ERROR_QUIET)
string(REPLACE "\n" ";" owners "${owners}")
list(TRANSFORM owners REPLACE ":.*" "")
foreach(owner IN LISTS owners)
  if(EXISTS /usr/share/doc/${owner}/copyright)
    file(COPY /usr/share/doc/${owner}/copyright DESTINATION ${prefix}/share/doc/skipbook/${owner})
  endif()
endforeach()
