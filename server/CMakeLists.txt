include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

# An object library, since a linker drops routes that register themselves from a static one.
skipbook_sources(sources)
add_library(skipbook_server OBJECT ${sources})
skipbook_compile_options(skipbook_server)
target_link_libraries(skipbook_server
  PUBLIC skipbook_core
  PRIVATE Boost::url SQLite::SQLite3 Threads::Threads)
target_include_directories(skipbook_server SYSTEM PRIVATE ${SKIPBOOK_MUSTACHE_INCLUDE_DIR})

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS *.sql *.html *.css *.svg)
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schema/migrations/*.sql)
skipbook_embed(skipbook_server server/embedded.h
  ${embedded} ${migrations} ${PROJECT_SOURCE_DIR}/schema/openapi.yaml)
