// A --gtest_filter string, or a plain list of patterns.
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/text.h"
#include "core/import/formats.h"
#include "core/import/remarks.h"
#include "core/manifest/yaml_advice.h"

namespace skipbook {
namespace {

constexpr auto npos = std::string_view::npos;

// One line, or several that end in `:` or `\` and so continue each other.
struct Filter {
  struct Piece {
    std::size_t line;
    std::string_view text;
  };
  std::vector<Piece> before_dash;  // every piece, if there is no dash
  std::vector<Piece> after_dash;
  bool has_dash = false;
  bool is_flag = false;  // written as `--gtest_filter=...`
};

// Brackets hold pytest's parameters, where no character is syntax.
std::size_t find_outside_brackets(std::string_view text, std::string_view characters) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '[') ++depth;
    if (text[i] == ']' && depth > 0) --depth;
    if (depth == 0 && characters.find(text[i]) != npos) return i;
  }
  return npos;
}

// What a list keeps from the script that it was copied out of.
std::string_view without_quotes(std::string_view text) {
  constexpr std::string_view marks = "\"',\\ \t";
  text.remove_prefix(std::min(text.find_first_not_of(marks), text.size()));
  return text.substr(0, text.find_last_not_of(marks) + 1);
}

bool take_flag(std::string_view& text) {
  for (const std::string_view flag : {"--gtest_filter=", "GTEST_FILTER="}) {
    if (!text.starts_with(flag)) continue;
    text = without_quotes(text.substr(flag.size()));
    return true;
  }
  return false;
}

std::vector<std::string_view> patterns_in(std::string_view text) {
  std::vector<std::string_view> patterns;
  while (!text.empty()) {
    const std::size_t end = std::min(find_outside_brackets(text, ":"), text.size());
    if (const auto pattern = without_quotes(text.substr(0, end)); !pattern.empty())
      patterns.push_back(pattern);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return patterns;
}

// Cutting such a line at `:` and `-` would make patterns out of words that are none.
std::optional<std::string_view> why_not_patterns(std::string_view text) {
  if (text.starts_with("//")) return "a comment starts with #";
  if (text.find("::") != npos && text.find(".py") != npos) {
    return "write a pytest id as Class.test_name or module.test_name";
  }
  for (std::string_view pattern : patterns_in(text)) {
    if (pattern.starts_with('-')) pattern = trim(pattern.substr(1));
    if (find_outside_brackets(pattern, " \t") != npos) {
      return "a pattern has no spaces; put a # before a comment";
    }
  }
  return std::nullopt;
}

// A line that shows the whole file to be something else.
std::optional<std::string_view> why_no_list(std::string_view text) {
  if (text.starts_with('[') || text == "test_categories:" || text == "skips:") {
    return "this is no list of patterns; check --format";
  }
  if (find_outside_brackets(text, "$=") < find_outside_brackets(text, " ")) {
    return "this is a script, not a list; run it and pipe the variable in, as in "
           "`source FILE; echo \"$VARIABLE\" | skipbook import --format filter -`";
  }
  return std::nullopt;
}

void add_line(Filter& filter, std::size_t line, std::string_view text) {
  const std::size_t dash = filter.has_dash ? npos : find_outside_brackets(text, "-");
  if (dash != npos) {
    for (const auto pattern : patterns_in(text.substr(0, dash))) {
      filter.before_dash.push_back({line, pattern});
    }
    filter.has_dash = true;
    text.remove_prefix(dash + 1);
  }
  auto& pieces = filter.has_dash ? filter.after_dash : filter.before_dash;
  for (const auto pattern : patterns_in(text)) pieces.push_back({line, pattern});
}

std::vector<Filter> read_filters(SourceText& source, SkipList& list) {
  std::vector<Filter> filters;
  bool continues = false;
  bool has_patterns = false;
  for (std::size_t line = 1; line <= source.line_count(); ++line) {
    const std::string_view written = without_comment(source.line(line));
    std::string_view text = without_quotes(written);
    if (text.empty()) continue;
    const bool is_flag = take_flag(text);
    if (const auto why = why_no_list(text)) {
      source.report({static_cast<std::uint32_t>(line), 1}, std::string(*why));
      return {};
    }
    const bool goes_on = text.ends_with(':') || text == "-" || written.ends_with('\\');
    const auto why_not = why_not_patterns(text);
    if (why_not) list.leave_out(line, text, *why_not);
    if (why_not && !continues && !goes_on) continue;
    const bool dashed_anew = continues && filters.back().has_dash && text.starts_with('-');
    if (!continues || dashed_anew || is_flag) filters.push_back({.is_flag = is_flag});
    // The dash of a line that is left out still makes the patterns before it a selection.
    if (why_not) text = find_outside_brackets(text, "-") == npos ? "" : "-";
    add_line(filters.back(), line, text);
    continues = goes_on;
    has_patterns = has_patterns || !why_not;
  }
  if (!has_patterns) filters.clear();
  return filters;
}

}  // namespace

SkipList read_filter(SourceText& source) {
  SkipList list;
  if (report_conflict_markers(source)) return list;
  const std::vector<Filter> filters = read_filters(source, list);
  if (filters.empty() && source.reports() == 0) {
    source.report({1, 1}, list.notes.empty() ? "there is no pattern to import"
                                             : "no line is a list of patterns; check --format");
  }
  // Where other lines than the first have a dash, one without selects tests, as in Chromium's
  // lists.
  const bool dashes_tell =
      !filters.empty() && std::any_of(filters.begin() + 1, filters.end(),
                                      [](const Filter& filter) { return filter.has_dash; });
  const Comments comments(source, [](std::string_view) { return true; });
  Remark remark;
  std::size_t remark_line = 0;
  for (const Filter& filter : filters) {
    const bool selects = filter.has_dash || filter.is_flag;
    if (selects && !filter.before_dash.empty() && filter.before_dash[0].text != "*") {
      list.note(filter.before_dash[0].line,
                fmt::format("{} selects tests, so it is no skip; only patterns after a - are",
                            quote(filter.before_dash[0].text)));
    }
    for (const auto& [line, pattern] : selects ? filter.after_dash : filter.before_dash) {
      if (std::exchange(remark_line, line) != line) remark = comments.about(line);
      if (!selects && dashes_tell) {
        list.leave_out(line, pattern,
                       "other lines have a - and this has none, so it may select tests");
      } else {
        list.add(line, pattern, {}, remark);
      }
    }
  }
  return list;
}

}  // namespace skipbook
