# The libraries that the skipbook executable is built on. The plugin needs none of them.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13
    AND NOT SKIPBOOK_PATH_HEADER_IS_MENDED)
  message(FATAL_ERROR "On Windows, GCC 12 garbles paths that are not ASCII; use GCC 13 or later")
endif()
find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS json url)
find_package(CLI11 REQUIRED CONFIG)
find_package(CURL 7.87 REQUIRED)
# An ELF libcurl is opened on first use (see client/http/libcurl.h), by the name that the loader
# would have looked for. Any other is linked.
get_target_property(SKIPBOOK_CURL_FILE CURL::libcurl LOCATION)
file(REAL_PATH "${SKIPBOOK_CURL_FILE}" SKIPBOOK_CURL_FILE)
string(REGEX MATCH "libcurl[^/]*\\.so\\.[0-9]+" SKIPBOOK_CURL_NAME "${SKIPBOOK_CURL_FILE}")
find_package(EXPAT REQUIRED)
find_package(fmt 9 REQUIRED CONFIG)
if(SKIPBOOK_BUILD_SERVER)
  find_package(SQLite3 REQUIRED)
  find_path(SKIPBOOK_MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
endif()
find_package(ZLIB REQUIRED)
find_path(SKIPBOOK_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)  # used header-only
find_package(PkgConfig REQUIRED)
pkg_check_modules(SKIPBOOK_YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(SKIPBOOK_XXHASH REQUIRED IMPORTED_TARGET libxxhash)
