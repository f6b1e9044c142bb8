// The text of `--gtest_list_tests`, among whatever else the program printed.
#include <fmt/core.h>

#include <cctype>
#include <optional>

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/inventory/form_reader.h"

namespace skipbook {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::size_t longest_line = 16 * mebibyte;

struct Entry {
  std::string_view name;
  std::string_view param;
  bool param_cut = false;
};

// Reads `Name` or `Name  # Label = parameter`. Only the second form vouches for an odd name.
std::optional<Entry> parse_entry(std::string_view text, std::string_view label) {
  const std::size_t at = text.find(label);
  Entry entry{text.substr(0, at)};
  entry.name = entry.name.substr(0, entry.name.find_last_not_of(" \t") + 1);
  if (entry.name.empty()) return std::nullopt;
  if (at == npos) {
    const auto first = static_cast<unsigned char>(entry.name.front());
    const bool is_name = (std::isalnum(first) != 0 || first == '_' || first >= 0x80) &&
                         entry.name.find_first_of(" \t") == npos && !entry.name.ends_with(':') &&
                         !entry.name.ends_with("..");
    return is_name ? std::optional(entry) : std::nullopt;
  }
  const ListedParam param(text.substr(at + label.size()));
  return Entry{entry.name, param.text, param.is_cut};
}

std::string without_colours(std::string_view line) {
  std::string plain;
  for (std::size_t at = line.find("\x1B["); at != npos; at = line.find("\x1B[")) {
    plain += line.substr(0, at);
    const std::size_t last = line.find_first_not_of("0123456789;?", at + 2);
    line.remove_prefix(last == npos ? line.size() : last + 1);
  }
  return plain.append(line);
}

class ListingReader : public FormReader {
 public:
  explicit ListingReader(const TestCallback& each) : each_(each) {}

  void read(std::string_view piece) override {
    for (std::size_t end = piece.find('\n'); end != npos; end = piece.find('\n')) {
      line_ += piece.substr(0, end);
      end_line();
      piece.remove_prefix(end + 1);
    }
    line_ += piece;
    if (line_.size() > longest_line) {
      throw FormError(number_ + 1, fmt::format("a line is longer than the limit of {} MiB",
                                               longest_line / mebibyte));
    }
  }

  RunRecord finish() override {
    end_line();
    if (run_.tests == 0) {
      throw FormError(0,
                      "no tests found; expected the output of --gtest_list_tests, or a report of "
                      "GoogleTest (XML or JSON) or pytest (JUnit XML) with nothing before it");
    }
    return run_;
  }

 private:
  void end_line() {
    ++number_;
    if (line_.find('\x1B') != npos) line_ = without_colours(line_);
    while (line_.ends_with('\r')) line_.pop_back();
    if (!trim(line_).empty() && !read_suite(line_) && !read_test(line_)) pass_over(line_);
    line_.clear();
  }

  bool read_suite(std::string_view line) {
    if (line.starts_with(' ')) return false;
    const std::optional<Entry> suite = parse_entry(line, "  # TypeParam =");
    if (!suite || !suite->name.ends_with('.')) return false;
    test_.suite.name = suite->name.substr(0, suite->name.size() - 1);
    test_.type_param = suite->param;
    type_param_cut_ = suite->param_cut;
    interruption_ = 0;
    return true;
  }

  bool read_test(std::string_view line) {
    if (!line.starts_with("  ")) return false;
    const std::optional<Entry> test = parse_entry(line.substr(2), "  # GetParam() =");
    if (!test) return false;
    // Before the listing starts, anything but a sure test is taken for a log line.
    const bool in_doubt = test_.suite.name.empty() || interruption_ != 0;
    if (in_doubt && run_.tests == 0 && test->param.empty()) return false;
    if (test_.suite.name.empty()) {
      throw FormError(number_, fmt::format("the test {} has no suite above it", quote(test->name)));
    }
    if (in_doubt) {
      throw FormError(interruption_,
                      fmt::format("other output interrupts the listing, so {} on line {} may or "
                                  "may not be a test; save standard output alone, or list with "
                                  "--gtest_output=json:FILE",
                                  quote(test->name), number_));
    }
    test_.set_name(test->name);
    test_.value_param = test->param;
    test_.param_cut = type_param_cut_ || test->param_cut;
    ++run_.tests;
    each_(test_);
    return true;
  }

  void pass_over(std::string_view line) {
    if (run_.tests == 0 && line.starts_with("[==========] Running ")) {
      throw FormError(number_,
                      "this is the console output of a run; use its report, which "
                      "--gtest_output=xml:FILE writes");
    }
    if (interruption_ == 0) interruption_ = number_;
  }

  const TestCallback& each_;
  RunRecord run_;
  TestRecord test_;
  bool type_param_cut_ = false;
  std::string line_;
  std::size_t number_ = 0;
  std::size_t interruption_ = 0;  // the first other line since the suite's
};

}  // namespace

std::unique_ptr<FormReader> make_listing_reader(const TestCallback& each) {
  return std::make_unique<ListingReader>(each);
}

}  // namespace skipbook
