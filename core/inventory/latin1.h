// GoogleTest writes a parameter's bytes, which need not be UTF-8: raw in XML, and as \u00XX in
// JSON. So both forms are parsed as Latin-1, and each character is then turned back into its byte.
#pragma once

#include <string>
#include <string_view>

namespace skipbook {

std::string latin1_to_utf8(std::string_view bytes);

// A character beyond Latin-1 stays as it is.
std::string utf8_to_latin1(std::string_view text);

}  // namespace skipbook
