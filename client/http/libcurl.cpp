#include "client/http/libcurl.h"

#include "client/os/shared_library.h"

#ifdef SKIPBOOK_LIBCURL  // the shared library's name; see cmake/dependencies.cmake
#define FUNCTION(name) SharedLibrary(SKIPBOOK_LIBCURL).function<decltype(name)>(#name)
#else
#define FUNCTION(name) name
#endif

namespace skipbook {

const Libcurl& libcurl() {
  static const Libcurl functions{.init = FUNCTION(curl_easy_init),
                                 .set = FUNCTION(curl_easy_setopt),
                                 .perform = FUNCTION(curl_easy_perform),
                                 .info = FUNCTION(curl_easy_getinfo),
                                 .header = FUNCTION(curl_easy_header),
                                 .error_text = FUNCTION(curl_easy_strerror),
                                 .cleanup = FUNCTION(curl_easy_cleanup),
                                 .append = FUNCTION(curl_slist_append),
                                 .free_list = FUNCTION(curl_slist_free_all),
                                 .parse_date = FUNCTION(curl_getdate)};
  return functions;
}

}  // namespace skipbook
