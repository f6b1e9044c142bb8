// Parses a JSON document whose bulk is in lists of one name, without ever holding those lists.
#pragma once

#include <boost/json/value.hpp>
#include <functional>
#include <string_view>

#include "core/evidence/evidence_json.h"

namespace skipbook {

struct LongLists {
  std::string_view name;
  std::size_t depth;  // how many objects and lists are around one
  // In the document, the list that has just ended holds only the number that this returns.
  std::function<std::size_t()> end;
  std::function<void(const boost::json::value& item)> add;
};

// Null if the text is not whole JSON; `error` then says why.
boost::json::value parse_without(const LongLists& lists, const TextSource& text,
                                 boost::system::error_code& error);

}  // namespace skipbook
