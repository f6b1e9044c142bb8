#include "core/rules/glob.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/text.h"

namespace skipbook {
namespace {

constexpr auto npos = std::string_view::npos;

// A piece is a part of a pattern between stars.
bool piece_equals(std::string_view piece, std::string_view text) {
  return std::ranges::equal(piece, text, [](char p, char t) { return p == t || p == '?'; });
}

std::size_t find_piece(std::string_view piece, std::string_view text) {
  if (piece.find('?') == npos) return text.find(piece);
  for (std::size_t at = 0; at + piece.size() <= text.size(); ++at) {
    if (piece_equals(piece, text.substr(at, piece.size()))) return at;
  }
  return npos;
}

constexpr std::string_view filter_syntax = ":-";
constexpr std::string_view separators = " ,;";
constexpr std::string_view other_syntax = "|\\^!";  // of regular expressions and ignore files

// The next character that is another kind of pattern's syntax, or shows that two patterns ran
// together. Brackets hold pytest's parameters, where those characters are ordinary.
std::size_t find_refused(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '[') ++depth;
    if (c == ']' && depth > 0) --depth;
    if (static_cast<unsigned char>(c) < ' ') return at;
    if (depth > 0) continue;
    if (filter_syntax.find(c) != npos || separators.find(c) != npos ||
        other_syntax.find(c) != npos) {
      return at;
    }
  }
  return npos;
}

// What pasting from a chat or a document leaves: curly quotes, and spaces that cannot be seen.
std::size_t find_typography(std::string_view text) {
  if (is_ascii(text)) return npos;
  constexpr std::array<std::string_view, 7> marks{"\u201c", "\u201d", "\u2018", "\u2019",
                                                  "\u00a0", "\u200b", "\ufeff"};
  std::size_t first = npos;
  for (const std::string_view mark : marks) first = std::min(first, text.find(mark));
  return first;
}

}  // namespace

bool Glob::matches(std::string_view text) const {
  std::string_view pattern = pattern_;
  const auto first_star = pattern.find('*');
  if (first_star == npos) return piece_equals(pattern, text);

  const auto head = pattern.substr(0, first_star);
  const auto tail = pattern.substr(pattern.rfind('*') + 1);
  if (text.size() < head.size() + tail.size() || !piece_equals(head, text.substr(0, head.size())) ||
      !piece_equals(tail, text.substr(text.size() - tail.size()))) {
    return false;
  }
  text = text.substr(head.size(), text.size() - head.size() - tail.size());
  pattern = pattern.substr(head.size() + 1, pattern.size() - head.size() - 1 - tail.size());

  // Taking each inner piece as early as it fits leaves the most room for the rest.
  while (!pattern.empty()) {
    const auto piece = pattern.substr(0, pattern.find('*'));
    const auto at = find_piece(piece, text);
    if (at == npos) return false;
    text.remove_prefix(at + piece.size());
    pattern.remove_prefix(piece.size() + 1);
  }
  return true;
}

Glob Glob::parse_test(std::string_view text) {
  text = trim(text);
  if (text.empty()) throw InputError("a test pattern is empty");
  if (find_typography(text) != npos) {
    throw InputError(fmt::format("{} holds a curly quote or an invisible space; retype it in ASCII",
                                 quote(text)));
  }
  const auto at = find_refused(text);
  if (at == npos) return Glob(std::string(text));
  const char c = text[at];
  const char* cause = "is not in test names";
  if (filter_syntax.find(c) != npos) cause = "is --gtest_filter syntax";
  if (other_syntax.find(c) != npos) cause = "means nothing in a glob";
  const char* fix = "write a list of patterns";
  if (c == '-' || c == '!') fix = "a rule names the tests to skip, and `unless` exempts some";
  if (c == '^' || c == '\\') fix = "write the whole name as it is, with * for any text";
  throw InputError(fmt::format("the {} in {} {}; {} (? matches any one character)",
                               quote(text.substr(at, 1)), quote(text), cause, fix));
}

Glob Glob::for_test(std::string_view name) {
  std::string pattern(name);
  std::ranges::replace(pattern, '*', '?');
  if (pattern.ends_with(' ')) pattern.back() = '?';
  for (auto at = find_refused(pattern); at != npos; at = find_refused(pattern)) pattern[at] = '?';
  for (auto at = find_typography(pattern); at != npos; at = find_typography(pattern)) {
    const std::size_t bytes = pattern[at] == '\xc2' ? 2 : 3;
    pattern.replace(at, bytes, bytes, '?');
  }
  return Glob(std::move(pattern));
}

}  // namespace skipbook
