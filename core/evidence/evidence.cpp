#include "core/evidence/evidence.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/text.h"

namespace skipbook {
namespace {

constexpr std::array<std::string_view, 6> outcome_names{"not_run", "passed",  "skipped",
                                                        "failed",  "crashed", "timed_out"};

// An address is `0x` and at least nine hex digits, more than a 32-bit constant has.
std::uint64_t hash_without_addresses(std::string_view text, std::uint64_t hash) {
  constexpr std::size_t least_digits = 9;
  std::size_t start = 0;
  for (auto at = text.find("0x"); at != std::string_view::npos; at = text.find("0x", at + 2)) {
    const std::size_t end =
        std::min(text.find_first_not_of("0123456789abcdef", at + 2), text.size());
    if (end - at - 2 < least_digits || at < start) continue;
    hash = hash_number(text.substr(start, at - start), hash);
    start = end;
  }
  return hash_number(text.substr(start), hash);
}

bool has_same_params(const KnownTest& a, const KnownTest& b) {
  return hash_params(a.type_param, a.value_param) == hash_params(b.type_param, b.value_param);
}

void follow(Observation& earlier, Observation later) {
  std::unordered_map<std::string, std::size_t> positions;
  for (std::size_t i = 0; i < earlier.tests.size(); ++i) positions[earlier.tests[i].test->name] = i;
  for (TestEvidence& news : later.tests) {
    const auto position = positions.find(news.test->name);
    if (position == positions.end()) {
      earlier.tests.push_back(std::move(news));
    } else if (TestEvidence& old = earlier.tests[position->second];
               has_same_params(*old.test, *news.test)) {
      old.history.follow(news.history);
    } else {
      old = std::move(news);
    }
  }
  auto listed = std::make_shared<SelectionKeys>(*earlier.listed);
  listed->insert(later.listed->begin(), later.listed->end());
  earlier.listed = std::move(listed);
}

}  // namespace

std::shared_ptr<const KnownTest> known_test(const TestView& test) {
  return std::make_shared<KnownTest>(KnownTest{std::string(test.name), std::string(test.type_param),
                                               std::string(test.value_param), test.param_cut});
}

std::uint64_t hash_params(std::string_view type_param, std::string_view value_param,
                          std::uint64_t seed) {
  constexpr std::string_view dump = "-byte object <";
  std::uint64_t hash = hash_number(type_param, seed);
  std::string_view rest = value_param;
  for (auto at = rest.find(dump); at != std::string_view::npos; at = rest.find(dump)) {
    hash = hash_without_addresses(rest.substr(0, at), hash);
    rest.remove_prefix(std::min(rest.find('>', at), rest.size()));
  }
  return hash_without_addresses(rest, hash);
}

std::string_view binary_stem(std::string_view name) {
  constexpr std::string_view ending = ".exe";
  const bool has_it = name.size() > ending.size() && lowercase(name).ends_with(ending);
  return name.substr(0, name.size() - (has_it ? ending.size() : 0));
}

std::string_view name_of(Outcome outcome) { return outcome_names.at(static_cast<int>(outcome)); }

Outcome parse_outcome(std::string_view text) {
  return static_cast<Outcome>(parse_choice("outcome", text, outcome_names));
}

void History::record(Outcome outcome) {
  const bool passed = outcome == Outcome::passed;
  follow({.last = outcome, .passes = passed ? 1U : 0U, .broken = !passed});
}

void History::follow(const History& later) {
  if (later.last == Outcome::not_run) return;
  last = later.last;
  passes = later.broken ? later.passes : passes + later.passes;
  flaky = later.broken ? later.flaky : flaky;
  broken = broken || later.broken;
}

Evidence combine(std::vector<Audit> audits) {
  std::ranges::stable_sort(audits, {}, &Audit::started);
  Evidence evidence;
  std::set<std::string> seen;
  for (Audit& audit : audits) {
    if (seen.empty()) evidence.project = audit.project;
    if (audit.project != evidence.project) {
      throw InputError(fmt::format("the audits are of the projects {} and {}; take one at a time",
                                   quote(evidence.project), quote(audit.project)));
    }
    if (!seen.insert(audit.id).second) continue;
    const auto same = std::ranges::find_if(evidence.observations, [&](const Observation& known) {
      return known.binary == audit.observation.binary && known.facts == audit.observation.facts;
    });
    if (same == evidence.observations.end()) {
      evidence.observations.push_back(std::move(audit.observation));
    } else {
      follow(*same, std::move(audit.observation));
    }
  }
  return evidence;
}

}  // namespace skipbook
