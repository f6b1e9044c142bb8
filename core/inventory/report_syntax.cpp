#include "core/inventory/report_syntax.h"

#include <algorithm>
#include <array>
#include <boost/json/serialize.hpp>
#include <cctype>
#include <span>

#include "core/base/text.h"

namespace skipbook {
namespace {

using namespace std::string_view_literals;
using Level = ReportSyntax::Level;

std::span<const std::string> skip_messages(const TestRecord& test) {
  return {&test.skip_message, test.outcome == TestOutcome::skipped ? 1U : 0U};
}

class XmlSyntax : public ReportSyntax {
 public:
  explicit XmlSyntax(std::string& out) : out_(out) {}

  void open(Level level) override {
    if (level == Level::run) out_ += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    indent(level).append("<").append(tag(level));
  }

  void field(std::string_view name, std::string_view value) override {
    out_.append(" ").append(name).append("=\"");
    escape(value, true);
    out_ += '"';
  }

  void results(const TestRecord& test) override {
    out_ += ">\n";
    for (const std::string& text : test.failures) result("failure", text);
    for (const std::string& text : skip_messages(test)) result("skipped", text);
  }

  void properties(Level level, const Properties& properties) override {
    if (level != Level::test) out_ += ">\n";
    if (properties.empty()) return;
    indent(level) += "  <properties>\n";
    for (const auto& [name, value] : properties) {
      indent(level) += "    <property";
      field("name", name);
      field("value", value);
      out_ += "/>\n";
    }
    indent(level) += "  </properties>\n";
  }

  void close(Level level) override { indent(level).append("</").append(tag(level)).append(">\n"); }

 private:
  static std::string_view tag(Level level) {
    return std::array{"testsuites"sv, "testsuite"sv, "testcase"sv}.at(static_cast<int>(level));
  }

  std::string& indent(Level level) { return out_.append(2 * static_cast<std::size_t>(level), ' '); }

  void result(std::string_view name, std::string_view text) {
    indent(Level::test).append("  <").append(name);
    field("message", text);
    out_ += '>';
    escape(text, false);
    out_.append("</").append(name).append(">\n");
  }

  void escape(std::string_view text, bool in_attribute) {
    for (const char c : valid_utf8(text)) {
      switch (c) {
        case '<':
          out_ += "&lt;";
          break;
        case '>':
          out_ += "&gt;";
          break;
        case '&':
          out_ += "&amp;";
          break;
        case '"':
          out_ += "&quot;";
          break;
        case '\r':
          out_ += "&#x0D;";
          break;
        case '\n':
          out_ += in_attribute ? "&#x0A;" : "\n";
          break;
        case '\t':
          out_ += in_attribute ? "&#x09;" : "\t";
          break;
        default:
          if (static_cast<unsigned char>(c) >= ' ') out_ += c;  // XML cannot hold the rest
      }
    }
  }

  std::string& out_;
};

class JsonSyntax : public ReportSyntax {
 public:
  explicit JsonSyntax(std::string& out) : out_(out) {}

  void open(Level level) override {
    if (level != Level::run) next_line();
    begin('{');
  }

  void field(std::string_view name, std::string_view value) override {
    constexpr std::array numbers{"tests"sv,  "failures"sv, "disabled"sv,   "skipped"sv,
                                 "errors"sv, "line"sv,     "random_seed"sv};
    std::string text(value);
    if (name == "time") text += 's';
    if (name == "status" || name == "result") {
      std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::toupper(c); });
    }
    const bool is_number = std::ranges::count(numbers, name) > 0 && parse_count(value);
    key(name) += is_number ? text : string(text);
  }

  void results(const TestRecord& test) override {
    result_list("failures", "failure", test.failures);
    result_list("skipped", "message", skip_messages(test));
  }

  void properties(Level level, const Properties& properties) override {
    for (const auto& [name, value] : properties) key(name) += string(value);
    if (level == Level::test) return;
    key(level == Level::run ? "testsuites" : "testsuite");
    begin('[');
  }

  void close(Level level) override {
    if (level != Level::test) end(']');
    end('}');
    if (level == Level::run) out_ += '\n';
  }

 private:
  static std::string string(std::string_view text) {
    return boost::json::serialize(boost::json::string_view(valid_utf8(text)));
  }

  void next_line() {
    out_.append(is_first_ ? "\n" : ",\n").append(2 * depth_, ' ');
    is_first_ = false;
  }

  std::string& key(std::string_view name) {
    next_line();
    return out_.append(string(name)).append(": ");
  }

  void begin(char bracket) {
    out_ += bracket;
    ++depth_;
    is_first_ = true;
  }

  void end(char bracket) {
    out_.append("\n").append(2 * --depth_, ' ') += bracket;
    is_first_ = false;
  }

  void result_list(std::string_view list, std::string_view name,
                   std::span<const std::string> texts) {
    if (texts.empty()) return;
    key(list);
    begin('[');
    for (const std::string& text : texts) {
      open(Level::test);
      field(name, text);
      if (name == "failure") field("type", "");
      end('}');
    }
    end(']');
  }

  std::string& out_;
  std::size_t depth_ = 0;
  bool is_first_ = true;
};

}  // namespace

std::unique_ptr<ReportSyntax> make_xml_syntax(std::string& out) {
  return std::make_unique<XmlSyntax>(out);
}

std::unique_ptr<ReportSyntax> make_json_syntax(std::string& out) {
  return std::make_unique<JsonSyntax>(out);
}

}  // namespace skipbook
