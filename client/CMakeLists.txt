skipbook_library(skipbook_client)
target_link_libraries(skipbook_client
  PUBLIC skipbook_core
  PRIVATE Boost::url CURL::libcurl Threads::Threads ${CMAKE_DL_LIBS})
if(SKIPBOOK_CURL_NAME)
  set_property(SOURCE http/libcurl.cpp PROPERTY
    COMPILE_DEFINITIONS SKIPBOOK_LIBCURL="${SKIPBOOK_CURL_NAME}")
  # libcurl stays on the link line, so that its folder is still searched at run time.
  target_link_options(skipbook_client INTERFACE LINKER:--as-needed)
endif()
