#include "core/prune/list_edit.h"

#include <algorithm>

#include "core/base/text.h"

namespace skipbook {
namespace {

// "FFT kernels" may head a section whose other rules have comments of their own.
constexpr std::size_t most_words_in_heading = 3;

std::string_view line_text(const YamlText& text, std::size_t line) {
  return text.slice({text.start_of(line), text.start_of(line + 1)});
}

bool starts_at(const YamlText& text, std::size_t line, std::size_t column, char sign) {
  const std::string_view own = line_text(text, line);
  return own.find_first_not_of(' ') == column && own[column] == sign;
}

bool is_list_over(const YamlText& text, const ItemLines& last) {
  const std::size_t next = text.line_at(text.next_token(text.start_of(last.last + 1)));
  return next <= last.last || !starts_at(text, next, last.dash, '-') ||
         line_text(text, next).starts_with("---");
}

// Whether it reads as a remark, rather than as a heading or a rule that is commented out.
bool is_remark(const YamlText& text, std::size_t first, std::size_t last) {
  std::size_t words = 0;
  for (std::size_t line = first; line <= last; ++line) {
    const std::string_view own = trim(trim(line_text(text, line)).substr(1));
    if (own.find_first_of("-=#*~_") == 0 || own.ends_with(':')) return false;
    words += split(own, ' ').size();
  }
  return words > most_words_in_heading;
}

// The first line of the remark that opens the item's paragraph, or else its own.
std::size_t start_of_remark(const YamlText& text, const ItemLines& item) {
  std::size_t first = item.first;
  while (first > 1 && starts_at(text, first - 1, item.dash, '#')) --first;
  const bool opens_paragraph = first > 1 && text.is_blank(first - 1);
  return opens_paragraph && is_remark(text, first, item.first - 1) ? first : item.first;
}

std::size_t next_filled_line(const YamlText& text, std::size_t line) {
  while (text.start_of(line) < text.content().size() && text.is_blank(line)) ++line;
  return line;
}

}  // namespace

ItemLines lines_of_item(const YamlText& text, const YamlNode& map) {
  const std::size_t at = text.dash_before(map);
  const std::size_t first = text.line_at(at);
  const std::size_t dash = at - text.start_of(first);
  std::size_t last = map.flow ? map.end.line : text.last_line_of(first, dash);
  // The last lines of a `|` text can look like comments.
  for (const YamlNode::Entry& entry : map.entries) {
    if (entry.value->kind != YamlNode::Kind::scalar) continue;
    const std::size_t end = text.offset(entry.value->end);
    last = std::max(last, text.line_at(text.content().find_last_not_of(" \r\n", end - 1)));
  }
  return {first, last, dash};
}

std::vector<TextEdit> erase_items(const YamlText& text, const std::vector<ItemLines>& deleted) {
  std::vector<ItemLines> stretches;
  for (const ItemLines& item : deleted) {
    if (!stretches.empty() && next_filled_line(text, stretches.back().last + 1) == item.first) {
      stretches.back().last = item.last;
    } else {
      stretches.push_back(item);
    }
  }
  std::vector<TextEdit> edits;
  for (const ItemLines& stretch : stretches) {
    const std::size_t next = next_filled_line(text, stretch.last + 1);
    const bool is_set_apart = text.is_blank(stretch.last + 1);
    const bool heads_no_other =
        (is_set_apart && starts_at(text, next, stretch.dash, '#')) || is_list_over(text, stretch);
    const std::size_t first = heads_no_other ? start_of_remark(text, stretch) : stretch.first;
    // Of two blank lines that would meet, one goes.
    const bool takes_blank = is_set_apart && text.is_blank(first - 1);
    edits.push_back(text.erase_lines(first - (takes_blank ? 1 : 0), stretch.last));
  }
  return edits;
}

}  // namespace skipbook
