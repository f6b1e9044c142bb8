// The functions of libcurl that are used.
//
// A shared libcurl brings some thirty other libraries, which take several times as long to load as
// all the rest of skipbook's start. Most processes ask no server, so it is opened on first use.
#pragma once

#include <curl/curl.h>

namespace skipbook {

struct Libcurl {
  decltype(&curl_easy_init) init;
  decltype(&curl_easy_setopt) set;
  decltype(&curl_easy_perform) perform;
  decltype(&curl_easy_getinfo) info;
  decltype(&curl_easy_header) header;
  decltype(&curl_easy_strerror) error_text;
  decltype(&curl_easy_cleanup) cleanup;
  decltype(&curl_slist_append) append;
  decltype(&curl_slist_free_all) free_list;
  decltype(&curl_getdate) parse_date;
};

// Throws LibraryError.
const Libcurl& libcurl();

}  // namespace skipbook
