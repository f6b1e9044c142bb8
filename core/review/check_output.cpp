#include "core/review/check_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/json/value.hpp>

#include "core/base/text.h"
#include "core/review/suites_output.h"

namespace skipbook {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;
using Level = Finding::Level;

std::string_view name_of(Level level) { return level == Level::error ? "error" : "warning"; }

Place place_of(const Rule& rule, const fs::path& folder) {
  return {(folder / rule.source.file).generic_string(), rule.source.line, rule.source.column};
}

json::object place_json(const Place& place, std::string_view message) {
  return {
      {"file", place.file}, {"line", place.line}, {"column", place.column}, {"message", message}};
}

// The runner decodes just these, so a general percent-encoder would garble the rest.
std::string command_text(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) == std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format("%{:02X}", c);
    }
  }
  return escaped;
}

std::string annotation(Level level, const Place& place, std::string_view title,
                       std::string_view message) {
  const std::string file = fs::path(place.file).lexically_normal().generic_string();
  return fmt::format("::{} file={},line={},col={},title=skipbook {}::{}\n", name_of(level),
                     command_text(file, "%\r\n:,"), place.line, place.column, title,
                     command_text(message, "%\r\n"));
}

std::string dtype_counts(const SuiteHits& suite) {
  if (suite.dtypes.rbegin()->first.empty()) return "";
  std::vector<std::string> parts;
  for (const auto& [dtypes, count] : suite.dtypes) {
    parts.push_back(fmt::format("{}: {}", dtypes.empty() ? "no dtype" : dtypes, count));
  }
  return fmt::format("  ({})", fmt::join(parts, ", "));
}

std::string hits_text(const RuleHits& hits, const fs::path& folder) {
  const Rule& rule = *hits.rule;
  std::string text = fmt::format(
      "{}: {} {}{} hits {} in {}\n", printable(place_of(rule, folder).text()), name_of(rule.action),
      quote(rule.when.test.front().text()), rule.when.test.size() > 1 ? ", ..." : "",
      counted(hits.count, "test"), counted(hits.suites.size(), "suite"));
  const std::size_t shown = std::min(hits.suites.size(), shown_suites);
  for (const SuiteHits& suite : std::span(hits.suites).first(shown)) {
    text += fmt::format("    {}: {} of {}{}\n", printable(suite.suite), suite.count, suite.size,
                        dtype_counts(suite));
  }
  if (hits.suites.size() == shown) return text;
  return text + fmt::format("    and {}\n", counted(hits.suites.size() - shown, "more suite"));
}

std::string totals(const CheckResult& result, std::string_view revision) {
  std::string text;
  if (const std::string scope = result.scope.text(); !scope.empty()) text = "For " + scope + ".\n";
  if (const auto& tests = result.tests) {
    text += fmt::format(
        "{}; untracked skips: {} disabled, {}\n", counted(tests->count, "test"),
        count_tests(tests->disabled),
        tests->has_outcomes
            ? fmt::format("{} that skip themselves", count_tests(tests->skip_themselves))
            : "and only a run's report shows those that skip themselves");
    if (tests->other_rules > 0) {
      text += fmt::format("Left out: {} of {}, for other runs\n", tests->other_rules,
                          counted(result.all_rules, "rule"));
    }
    if (tests->unjudged_rules > 0) {
      text += fmt::format(
          "Not judged: {} with no match, maybe for other tests; give --project, --backend and "
          "unfiltered tests\n",
          counted(tests->unjudged_rules, "rule"));
    }
  }
  text += fmt::format("{}, {} untracked, revision {}", counted(result.rules, "rule"),
                      result.untracked_rules, revision);
  for (const Level level : {Level::error, Level::warning}) {
    const auto count = std::ranges::count(result.findings, level, &Finding::level);
    if (count > 0) text += ", " + counted(count, name_of(level));
  }
  return text + "\n";
}

json::object hits_json(const RuleHits& hits) {
  json::object object{
      {"id", hits.rule->id}, {"source", hits.rule->source.text()}, {"count", hits.count}};
  json::array& suites = object["suites"].emplace_array();
  for (const SuiteHits& suite : hits.suites) {
    json::object item{{"suite", suite.suite}, {"count", suite.count}, {"size", suite.size}};
    json::object& dtypes = item["dtypes"].emplace_object();
    for (const auto& [name, count] : suite.dtypes) dtypes[name.empty() ? "unknown" : name] = count;
    suites.push_back(std::move(item));
  }
  return object;
}

void add_tests_json(json::object& object, const TestsChecked& tests) {
  object["tests"] = tests.count;
  object["other_rules"] = tests.other_rules;
  object["unjudged_rules"] = tests.unjudged_rules;
  object["disabled"] = count_tests(tests.disabled);
  object["disabled_suites"] = suites_json(tests.disabled);
  if (tests.has_outcomes) {
    object["skip_themselves"] = count_tests(tests.skip_themselves);
    object["skip_themselves_suites"] = suites_json(tests.skip_themselves);
  }
  json::array& hits = object["hits"].emplace_array();
  for (const RuleHits& rule_hits : tests.hits) hits.push_back(hits_json(rule_hits));
}

}  // namespace

std::string check_text(const CheckResult& result, std::string_view revision,
                       const fs::path& folder) {
  std::string text;
  if (const auto& tests = result.tests) {
    for (const RuleHits& hits : tests->hits) text += hits_text(hits, folder);
    if (!tests->disabled.empty())
      text += "Disabled by name:\n" + suite_lines(tests->disabled, "    ");
    if (!tests->skip_themselves.empty()) {
      text += "Skip themselves:\n" + suite_lines(tests->skip_themselves, "    ");
    }
    if (!text.empty()) text += '\n';
  }
  for (const Finding& finding : result.findings) {
    const Place place = place_of(*finding.rule, folder);
    text += fmt::format("{}:{}: {}: {}\n", printable(place.text()), place.column,
                        name_of(finding.level), finding.message);
  }
  return text + totals(result, revision);
}

json::object check_json(const CheckResult& result, std::string_view revision,
                        const fs::path& folder) {
  json::object object{{"revision", revision},
                      {"rules", result.rules},
                      {"untracked_rules", result.untracked_rules},
                      {"errors", json::array()},
                      {"warnings", json::array()}};
  for (const Finding& finding : result.findings) {
    json::object item = place_json(place_of(*finding.rule, folder), finding.message);
    item["kind"] = finding.kind;
    item["id"] = finding.rule->id;
    json::value& list = object[finding.level == Level::error ? "errors" : "warnings"];
    list.as_array().push_back(std::move(item));
  }
  if (result.tests) add_tests_json(object, *result.tests);
  return object;
}

std::string check_github(const CheckResult& result, std::string_view revision,
                         const fs::path& folder) {
  std::string text;
  for (const Finding& finding : result.findings) {
    text +=
        annotation(finding.level, place_of(*finding.rule, folder), finding.kind, finding.message);
  }
  return text + totals(result, revision);
}

std::string problems_text(std::span<const Problem> problems) {
  std::string text;
  for (const Problem& problem : problems) text += problem.text() + "\n";
  return text + counted(problems.size(), "error") + "\n";
}

json::object problems_json(std::span<const Problem> problems) {
  json::object object;
  json::array& errors = object["errors"].emplace_array();
  for (const Problem& problem : problems) {
    json::object item = place_json(problem.place, problem.message);
    item["kind"] = "invalid";
    errors.push_back(std::move(item));
  }
  return object;
}

std::string problems_github(std::span<const Problem> problems) {
  std::string text;
  for (const Problem& problem : problems) {
    text += annotation(Level::error, problem.place, "invalid", problem.message);
  }
  return text + counted(problems.size(), "error") + "\n";
}

}  // namespace skipbook
