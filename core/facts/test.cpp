#include "core/facts/test.h"

#include "core/base/text.h"

namespace skipbook {

TestView test_named(std::string_view name) {
  // Brackets hold pytest's parameters, which are part of the name and nothing more.
  return {.name = name, .param_cut = name.find('/') < name.find('[')};
}

ListedParam::ListedParam(std::string_view printed) : text(trim(printed)) {
  constexpr std::size_t longest_whole = 250;
  constexpr std::string_view mark = "...";
  is_cut = printed.size() >= longest_whole && text.ends_with(mark);
  if (is_cut) text.remove_suffix(mark.size());
}

bool is_stable_param(std::string_view param) {
  constexpr auto npos = std::string_view::npos;
  for (auto at = param.find("0x"); at != npos; at = param.find("0x", at + 1)) {
    const bool ends_number = at > 0 && parse_count(param.substr(at - 1, 1));  // as in `640x480`
    if (!ends_number) return false;
  }
  return param.find("-byte object <") == npos;
}

}  // namespace skipbook
