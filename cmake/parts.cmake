# How every target of skipbook itself is compiled.
function(skipbook_compile_options target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
    COMPILE_WARNING_AS_ERROR ${SKIPBOOK_WERROR})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj)
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
  else()
    # Designated initializers leave members out on purpose. GCC 12's -Wrestrict misfires on
    # std::string (GCC bug 105329).
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
      -Wno-sign-conversion -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
    # Above the -O1 of a developer's build, these two misfire too, with pages of text for a user.
    set(released_by_gcc $<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>)
    target_compile_options(${target} PRIVATE
      $<${released_by_gcc}:-Wno-maybe-uninitialized> $<${released_by_gcc}:-Wno-free-nonheap-object>)
  endif()
endfunction()

# Sets `out` to every source in and below the current folder, so a new file needs no listing.
# Of the folders named `posix` and `windows`, only the one for this system counts.
function(skipbook_sources out)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "(^|/)posix/")
  else()
    list(FILTER sources EXCLUDE REGEX "(^|/)windows/")
  endif()
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# Makes the current folder a static library.
function(skipbook_library target)
  skipbook_sources(sources)
  add_library(${target} STATIC ${sources})
  skipbook_compile_options(${target})
endfunction()
