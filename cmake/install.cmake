# What `cmake --install` puts in a prefix. Every path in it is relative, so the prefix can move.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/skipbook)
set(plugin_dir ${CMAKE_INSTALL_DATADIR}/skipbook/plugin)

# The archive carries its libraries in lib/skipbook (see carry_libraries.cmake). They need each
# other, and only the older kind of search path, DT_RPATH, reaches a library's own dependencies.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set_property(TARGET skipbook APPEND PROPERTY INSTALL_RPATH "$ORIGIN/../lib/skipbook")
  set_property(TARGET skipbook APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)
  # Otherwise CMake pads the path in the build tree with empty entries: the working folder.
  set_target_properties(skipbook PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
endif()

install(TARGETS skipbook EXPORT skipbook)
# pip builds the pytest plugin in place, and what it leaves there is no part of it.
install(DIRECTORY plugin/ DESTINATION ${plugin_dir}
  PATTERN CMakeLists.txt EXCLUDE PATTERN __pycache__ EXCLUDE PATTERN ".*" EXCLUDE
  PATTERN build EXCLUDE PATTERN *.egg-info EXCLUDE)
install(FILES schema/manifest.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/skipbook)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/skipbook)
install(FILES cli/completion/skipbook.bash RENAME skipbook
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES cli/completion/skipbook.zsh RENAME _skipbook
  DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

configure_package_config_file(cmake/skipbook-config.cmake.in skipbook-config.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS plugin_dir
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(skipbook-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(EXPORT skipbook NAMESPACE skipbook:: FILE skipbook-targets.cmake DESTINATION ${package_dir})
install(FILES
  ${PROJECT_BINARY_DIR}/skipbook-config.cmake ${PROJECT_BINARY_DIR}/skipbook-config-version.cmake
  DESTINATION ${package_dir})
