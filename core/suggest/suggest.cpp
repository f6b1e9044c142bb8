#include "core/suggest/suggest.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/manifest/load.h"
#include "core/manifest/write.h"
#include "core/match/matcher.h"
#include "core/suggest/merge.h"
#include "core/suggest/survey.h"

namespace skipbook::suggest {
namespace {

Backend shared_backend(const std::vector<ArchResults>& results) {
  const Arch& first = results.front().arch;
  for (const ArchResults& each : results) {
    if (backend_of(each.arch) == backend_of(first)) continue;
    throw InputError(
        fmt::format("{} and {} have different backends, and a manifest has one; give "
                    "each backend's reports separately",
                    first.name, each.arch.name));
  }
  return backend_of(first);
}

RuleSet load_back(const std::string& manifest) {
  if (manifest.size() > max_manifest_bytes) {
    throw InputError(
        fmt::format("the manifest would be over the limit of {} MiB; give fewer "
                    "reports, or --tests so that patterns can replace names",
                    max_manifest_bytes / mebibyte));
  }
  return parse_manifests({{"suggestion.yaml", manifest}});
}

// Holds the text that the user gets to the matcher that a run uses.
void verify(const std::vector<const Rule*>& rules, const Observations& observations,
            const ArchResults& results, const std::vector<bool>& left_out) {
  Matcher matcher(rules, {.backend = backend_of(results.arch), .arch = results.arch});
  for (TestId test = 0; test < results.seen.size(); ++test) {
    const Seen seen = results.seen[test];
    if (!seen.passed && !seen.failed) continue;
    for (const TestView& view : observations.views_of(test)) {
      const Rule* rule = deciding_rule(matcher.match(view));
      const bool is_right = rule == nullptr ? left_out[test] || !(seen.failed || seen.flaky)
                                            : is_target(seen, rule->action);
      if (is_right) continue;
      throw std::logic_error(
          fmt::format("the suggested rules are wrong for {} on {}; this is a bug", quote(view.name),
                      results.arch.text()));
    }
  }
}

}  // namespace

Suggestion suggest_rules(const Observations& observations, const Options& options,
                         const ProgressCallback& progress) {
  const Inventory& tests = observations.tests();
  const std::vector<ArchResults> results = observations.results();
  const Backend backend = shared_backend(results);
  const std::vector<Candidate> candidates = find_candidates(observations, results);
  std::size_t steps = 0;
  const auto step = [&] {
    if (progress) progress(++steps, 3 * results.size());
  };

  Suggestion suggestion;
  std::vector<Rule> rules;
  std::vector left_out(results.size(), std::vector<bool>(tests.size()));
  for (const Action action : {Action::skip, Action::flaky}) {
    std::vector<Cover> covers;
    for (std::size_t arch = 0; arch < results.size(); ++arch) {
      const Cover& cover =
          covers.emplace_back(cover_failures(candidates, observations, results[arch], action));
      suggestion.has_guess = suggestion.has_guess || cover.has_guess;
      suggestion.has_doubt = suggestion.has_doubt || cover.has_doubt;
      for (const TestId test : cover.left_out) {
        left_out[arch][test] = true;
        suggestion.left_out.push_back(
            fmt::format("{} on {}", quote(tests[test].name()), results[arch].arch.text()));
      }
      step();
    }
    for (Rule& rule : merge_picks(covers, results)) {
      const char* shown = action == Action::skip ? "Failed in every run" : "Failed in some runs";
      rule.action = action;
      rule.reason = options.reason.empty() ? shown : options.reason;
      rule.issue = options.issue;
      rules.push_back(std::move(rule));
    }
  }
  suggestion.rules = rules.size();
  suggestion.manifest = write_manifest(backend, options.project, rules);

  const RuleSet loaded = load_back(suggestion.manifest);
  for (std::size_t arch = 0; arch < results.size(); ++arch) {
    verify(rules_for_project(loaded.rules, options.project), observations, results[arch],
           left_out[arch]);
    for (const Seen seen : results[arch].seen) {
      suggestion.failures += seen.failed ? 1 : 0;
      suggestion.flaky += seen.failed && seen.flaky ? 1 : 0;
    }
    step();
  }
  return suggestion;
}

}  // namespace skipbook::suggest
