#include "core/review/slips.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/rules/issue.h"

namespace skipbook {
namespace {

using Level = Finding::Level;
constexpr auto npos = std::string_view::npos;

// The first character that has a meaning in a regular expression or a shell, and is in no usual
// name. pytest's parameters can hold any, in brackets that follow a test's own name.
std::size_t find_foreign_syntax(std::string_view pattern) {
  const std::size_t open = pattern.find('[');
  const std::size_t at = pattern.substr(0, open).find_first_of("$+(){}");
  if (at != npos || open == npos) return at;
  if (pattern.find('/') < open) return open;
  return pattern.ends_with("]$") || pattern.ends_with("]+") ? pattern.size() - 1 : npos;
}

}  // namespace

void find_pattern_slip(const Rule& rule, const Glob& pattern, std::vector<Finding>& findings) {
  const std::string_view text = pattern.text();
  if (const std::size_t at = find_foreign_syntax(text); at != npos) {
    findings.push_back({&rule, Level::warning, "syntax",
                        fmt::format("the {} in {} stands for itself; a pattern covers the whole "
                                    "name, and has only * and ?",
                                    quote(text.substr(at, 1)), quote(text))});
  } else if (text.find_first_of(".*?") == npos) {
    findings.push_back({&rule, Level::warning, "suite-name",
                        fmt::format("{} matches nothing, since a pattern covers the whole "
                                    "Suite.Name; for a suite write {}",
                                    quote(text), quote(pattern.text() + ".*"))});
  }
}

void find_negated_labels(const Rule& rule, std::vector<Finding>& findings) {
  const auto look_at = [&](const Conditions& conditions) {
    for (const LabelSet& labels : conditions.labels) {
      for (const std::string& label : labels) {
        if (!label.starts_with('-')) continue;
        findings.push_back({&rule, Level::warning, "syntax",
                            fmt::format("the - in the label {} is part of its name; to leave out "
                                        "runs, write `unless: {{labels: {}}}`",
                                        quote(label), label.substr(1))});
      }
    }
  };
  look_at(rule.when);
  std::ranges::for_each(rule.unless, look_at);
}

void find_overdue(const Rule& rule, std::string_view today, std::vector<Finding>& findings) {
  if (rule.review_by.empty() || rule.review_by >= today) return;
  findings.push_back(
      {&rule, Level::warning, "overdue",
       fmt::format("its review is overdue since {}{}{}", rule.review_by,
                   rule.owner.empty() ? "" : "; the owner is ", printable(rule.owner))});
}

std::size_t find_untracked(std::span<const Rule* const> rules, std::vector<Finding>& findings) {
  std::map<std::string_view, std::vector<const Rule*>> by_file;
  for (const Rule* rule : rules) {
    if (rule->issue == untracked_issue) by_file[rule->source.file].push_back(rule);
  }
  std::size_t count = 0;
  for (const auto& [file, untracked] : by_file) {
    const std::size_t more = untracked.size() - 1;
    findings.push_back({untracked.front(), Level::warning, "untracked",
                        fmt::format("this rule is untracked{}; name an issue",
                                    more == 0 ? "" : fmt::format(", like {} more here", more))});
    count += untracked.size();
  }
  return count;
}

}  // namespace skipbook
