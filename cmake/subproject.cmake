# Inside another project's build, skipbook is a tool and no part of what that project is testing.
# All of this holds for skipbook's own folders only.

# The parent's add_compile_options() and the like are meant for its own code.
foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_LIBRARIES LINK_OPTIONS)
  set_property(DIRECTORY PROPERTY ${property} "")
endforeach()
set(CMAKE_CXX_CLANG_TIDY "")
set(CMAKE_UNITY_BUILD OFF)

if(NOT MSVC)
  # Unoptimised, it would slow down every test run of a debug build.
  add_compile_options($<$<OR:$<CONFIG:>,$<CONFIG:Debug>>:-O2>)
  # Its debug information would add hundreds of megabytes to the parent's build folder.
  add_compile_options($<$<CONFIG:Debug,RelWithDebInfo>:-g0>)
  if(NOT SKIPBOOK_WERROR)
    add_compile_options(-w)
  endif()
endif()
