#include "core/inventory/latin1.h"

#include "core/base/text.h"

namespace skipbook {

std::string latin1_to_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return std::string(bytes);
  std::string text;
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    if (code >= 0x80) text += static_cast<char>(0xC0 | (code >> 6));
    text += static_cast<char>(code >= 0x80 ? code & 0xBF : code);
  }
  return text;
}

std::string utf8_to_latin1(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  std::string bytes;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char lead = text[i];
    const bool is_pair = (lead == '\xC2' || lead == '\xC3') && i + 1 < text.size();
    bytes += is_pair ? static_cast<char>(text[++i] | (lead == '\xC3' ? 0x40 : 0)) : lead;
  }
  return bytes;
}

}  // namespace skipbook
