#include "core/review/diff_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/json/parse.hpp>

#include "core/base/text.h"
#include "core/review/suites_output.h"
#include "core/snapshot/snapshot.h"

namespace skipbook {
namespace {

namespace json = boost::json;

// Makes users' text safe for where it is shown.
using Escape = std::string (*)(std::string_view);

// Nothing in a code span is markup, a link or a mention, and only a fence as long as its own ends
// it.
std::string code_span(std::string_view text) {
  const std::string_view kept = first_bytes(text, 400);
  const std::string shown = printable(kept) + (kept.size() < text.size() ? "..." : "");
  std::string fence = "`";
  while (shown.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", shown);
}

std::string_view kind_of(const RuleChange& change) {
  if (change.before == nullptr) return "added";
  return change.after == nullptr ? "removed" : "changed";
}

std::string rules_summary(const Diff& diff) {
  std::string others;
  if (diff.other_rules > 0) {
    others = fmt::format(" Left out: {} for other runs.", counted(diff.other_rules, "change"));
  }
  if (diff.rules.empty()) return "No rule changes." + others;
  const auto count = [&](std::string_view kind) {
    return std::ranges::count(diff.rules, kind, kind_of);
  };
  const auto untracked = std::ranges::count_if(diff.rules, &RuleChange::is_newly_untracked);
  return fmt::format("Rules: {} added, {} removed, {} changed.{}{}", count("added"),
                     count("removed"), count("changed"),
                     untracked == 0 ? "" : fmt::format(" Newly untracked: {}.", untracked), others);
}

std::vector<std::string> key_lines(const RuleChange& change, Escape escape) {
  const auto show = [&](const std::string& value) {
    return value.empty() ? "(none)" : escape(value);
  };
  const bool is_edit = kind_of(change) == "changed";
  std::vector<std::string> lines;
  if (is_edit && std::ranges::count(change.keys, "test", &KeyChange::key) == 0) {
    const auto& globs = change.rule().when.test;
    lines.push_back("test: " + escape(globs.front().text()) + (globs.size() > 1 ? ", ..." : ""));
  }
  for (const auto& [key, before, after] : change.keys) {
    lines.push_back(is_edit ? fmt::format("{}: {} -> {}", key, show(before), show(after))
                            : fmt::format("{}: {}", key, show(before + after)));
  }
  return lines;
}

std::string headline(const TestChange& change, Escape escape) {
  constexpr std::array<std::string_view, 4> verbs{"skips", "tolerates failures of", "unskips",
                                                  "no longer tolerates failures of"};
  std::vector<std::string> archs;
  for (const std::string& arch : change.archs) {
    archs.push_back(arch == "any other" ? fmt::format("any other {} arch", name_of(change.backend))
                                        : escape(arch));
  }
  if (archs.empty()) {
    archs.push_back(change.backend == Backend::cpu
                        ? "the cpu"
                        : fmt::format("every {} arch", name_of(change.backend)));
  }
  std::string text = fmt::format(
      "{} {} on {}", verbs.at(static_cast<int>(change.effect)),
      tests_in_suites(change.suites, change.effect <= Effect::tolerated ? "more test" : "test"),
      fmt::join(archs, ", "));
  if (change.conditional == 0) return text;
  const bool all = change.conditional == count_tests(change.suites);
  return fmt::format("{} ({}depending on {})", text,
                     all ? "" : fmt::format("{} of them ", change.conditional),
                     fmt::join(change.depends_on, ", "));
}

std::string tests_summary(const Diff& diff) {
  if (diff.tests.empty()) return "None of the given tests is affected.";
  std::string text =
      fmt::format("Newly skipped or tolerated: {}.", counted(diff.new_tests, "test"));
  if (diff.cut_tests == 0) return text;
  return fmt::format(
      "{} The listing cut the parameters of {} short, so they count in case; give the binary or a "
      "report to be sure.",
      text, diff.cut_tests);
}

json::object change_json(const RuleChange& change) {
  json::object object{{"change", kind_of(change)}, {"untracked", change.is_newly_untracked()}};
  if (change.before != nullptr) object["old"] = json::parse(rule_json(*change.before));
  if (change.after != nullptr) object["new"] = json::parse(rule_json(*change.after));
  if (kind_of(change) == "changed") {
    json::array& keys = object["keys"].emplace_array();
    for (const KeyChange& key : change.keys) keys.emplace_back(key.key);
  }
  return object;
}

}  // namespace

std::string diff_text(const Diff& diff) {
  std::string text;
  if (const std::string scope = diff.scope.text(); !scope.empty()) text = "For " + scope + ".\n";
  for (const RuleChange& change : diff.rules) {
    text +=
        fmt::format("{} {}{}\n    {}\n", kind_of(change), printable(change.rule().source.text()),
                    change.is_newly_untracked() ? "  UNTRACKED: it names no issue" : "",
                    fmt::join(key_lines(change, printable), "\n    "));
  }
  text += rules_summary(diff) + "\n";
  if (!diff.has_tests) return text;
  for (const TestChange& change : diff.tests) {
    text +=
        fmt::format("\n{}\n{}", headline(change, printable), suite_lines(change.suites, "    "));
  }
  return text + "\n" + tests_summary(diff) + "\n";
}

std::string diff_markdown(const Diff& diff) {
  constexpr std::size_t bytes_for_each_part = 300'000;
  std::string text = "## Changes to test skips\n\n";
  if (const std::string scope = diff.scope.text(); !scope.empty()) {
    text += fmt::format("For {}.\n\n", code_span(scope));
  }
  text += rules_summary(diff) + (diff.has_tests ? " " + tests_summary(diff) : "") + "\n";
  for (const TestChange& change : diff.tests) {
    text += fmt::format("\n### {}\n\n", headline(change, code_span));
    const std::size_t shown =
        text.size() > bytes_for_each_part ? 0 : std::min(change.suites.size(), shown_suites);
    for (const SuiteTests& suite : std::span(change.suites).first(shown)) {
      text += fmt::format("- {}: **{}**, {}\n", code_span(suite.suite), suite.tests.size(),
                          code_span(sample_of(suite)));
    }
    const auto rest = std::span(change.suites).subspan(shown);
    if (!rest.empty()) text += fmt::format("- and {}\n", tests_in_suites(rest, "more test"));
  }
  if (!diff.rules.empty()) text += "\n### Rules\n\n";
  const std::size_t limit = text.size() + bytes_for_each_part;
  std::size_t left = diff.rules.size();
  for (const RuleChange& change : diff.rules) {
    if (text.size() > limit) return text + fmt::format("- and {}\n", counted(left, "more rule"));
    text +=
        fmt::format("- {} {}{}\n  - {}\n", kind_of(change), code_span(change.rule().source.text()),
                    change.is_newly_untracked() ? " **untracked: it names no issue**" : "",
                    fmt::join(key_lines(change, code_span), "\n  - "));
    --left;
  }
  return text;
}

json::object diff_json(const Diff& diff) {
  constexpr std::array<std::string_view, 4> effects{"skipped", "tolerated", "unskipped",
                                                    "enforced"};
  json::object object;
  object["other_rules"] = diff.other_rules;
  json::array& rules = object["rules"].emplace_array();
  for (const RuleChange& change : diff.rules) rules.push_back(change_json(change));
  if (!diff.has_tests) return object;
  object["new_tests"] = diff.new_tests;
  object["cut_tests"] = diff.cut_tests;
  json::array& tests = object["tests"].emplace_array();
  for (const TestChange& change : diff.tests) {
    json::object item{
        {"effect", effects.at(static_cast<int>(change.effect))},
        {"backend", name_of(change.backend)},
        {"count", count_tests(change.suites)},
        {"conditional", change.conditional},
    };
    item["archs"] = json::array(change.archs.begin(), change.archs.end());
    item["depends_on"] = json::array(change.depends_on.begin(), change.depends_on.end());
    item["suites"] = suites_json(change.suites);
    tests.push_back(std::move(item));
  }
  return object;
}

}  // namespace skipbook
