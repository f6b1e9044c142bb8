// The exchange between a plugin and its child is lines of fields with tabs between them. Both sides
// use this header, so it needs nothing but C++17.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace skipbook {

inline constexpr std::string_view exchange_name = "skipbook-exchange";
inline constexpr std::string_view exchange_version = "1";

inline void append_escaped(std::string& out, std::string_view text) {
  const auto holds = [&](char c) { return text.find(c) != std::string_view::npos; };
  if (!holds('\t') && !holds('\n') && !holds('\\')) {
    out += text;
    return;
  }
  for (const char c : text) {
    if (c == '\t' || c == '\n' || c == '\\') out += '\\';
    if (c == '\t' || c == '\n') {
      out += c == '\t' ? 't' : 'n';
    } else {
      out += c;
    }
  }
}

inline void append_record(std::string& out, std::initializer_list<std::string_view> fields) {
  for (const std::string_view field : fields) {
    append_escaped(out, field);
    out += '\t';
  }
  out.back() = '\n';
}

class Record {
 public:
  // Takes a line without its ending, and unescapes it in place. The fields point into it.
  void parse(std::string& line) { parse(line.data(), line.size()); }
  void parse(char* text, std::size_t size) {
    const std::string_view line(text, size);
    fields_.clear();
    const bool has_escapes = line.find('\\') != std::string::npos;
    for (std::size_t start = 0; start <= line.size();) {
      // Most tests have no parameters, and an empty field needs no search.
      const bool is_empty = start == size || text[start] == '\t';
      const std::size_t end = is_empty ? start : std::min(line.find('\t', start), size);
      char* const field = text + start;
      fields_.emplace_back(field, has_escapes ? unescape(field, end - start) : end - start);
      start = end + 1;
    }
  }

  // Empty past the last field.
  std::string_view operator[](std::size_t index) const {
    return index < fields_.size() ? fields_[index] : std::string_view{};
  }

 private:
  // Returns the new size.
  static std::size_t unescape(char* text, std::size_t size) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size; ++i) {
      char c = text[i];
      if (c == '\\' && i + 1 < size) {
        c = text[++i];
        if (c == 't') c = '\t';
        if (c == 'n') c = '\n';
      }
      text[kept++] = c;
    }
    return kept;
  }

  std::vector<std::string_view> fields_;
};

}  // namespace skipbook
