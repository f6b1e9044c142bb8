#include "core/suggest/cover.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/text.h"
#include "core/suggest/survey.h"

namespace skipbook::suggest {
namespace {

// Past these, names are easier to read.
constexpr std::size_t most_params = 20;
constexpr std::size_t longest_param = 200;

// Whether the text is a pattern for itself alone, and the same in the next run.
bool is_usable_param(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '*' && c != '?'; };
  return !text.empty() && text.size() <= longest_param && trim(text) == text &&
         std::ranges::all_of(text, is_plain) && is_stable_param(text);
}

// Each dtype, each pair, and all together.
std::set<DtypeSet> parts_of(DtypeSet dtypes) {
  std::set<DtypeSet> parts;
  const auto members = dtypes.members();
  for (const Dtype first : members) {
    for (const Dtype second : members) {
      DtypeSet part;
      part.add(first);
      part.add(second);
      parts.insert(part);
    }
  }
  if (!dtypes.empty()) parts.insert(dtypes);
  return parts;
}

std::vector<TestId> ids_of(const std::vector<Candidate::Member>& members, DtypeSet dtypes = {}) {
  std::vector<TestId> ids;
  for (const Candidate::Member& member : members) {
    if (member.dtypes.includes(dtypes)) ids.push_back(member.test);
  }
  return ids;
}

class Coverer {
 public:
  Coverer(const Observations& observations, const ArchResults& results, Action action)
      : observations_(observations), results_(results), action_(action), hits_(tests().size()) {}

  Cover run(std::span<const Candidate> candidates) {
    std::vector<std::pair<const Candidate*, Survey>> surveys;
    for (const Candidate& candidate : candidates) {
      Survey survey(candidate, observations_, results_, action_);
      if (!survey.targets.empty()) surveys.emplace_back(&candidate, std::move(survey));
    }
    using Step = void (Coverer::*)(const Candidate&, const Survey&);
    const auto each = [&](Candidate::Kind kind, Step step) {
      for (const auto& [candidate, survey] : surveys) {
        if (candidate->kind == kind) (this->*step)(*candidate, survey);
      }
    };
    each(Candidate::Kind::suite, &Coverer::take_all);
    each(Candidate::Kind::suite, &Coverer::take_dtypes);
    each(Candidate::Kind::instances, &Coverer::take_all);
    each(Candidate::Kind::instances, &Coverer::take_dtypes);
    each(Candidate::Kind::suite, &Coverer::take_params);
    each(Candidate::Kind::instances, &Coverer::take_params);
    each(Candidate::Kind::name, &Coverer::take_lookalikes);
    take_names();
    drop_needless();
    return std::move(cover_);
  }

 private:
  const Inventory& tests() const { return observations_.tests(); }

  std::size_t count_open(const std::vector<TestId>& targets) const {
    return std::ranges::count_if(targets, [&](TestId test) { return hits_[test] == 0; });
  }

  void take(Pick pick) {
    for (const TestId test : pick.targets) ++hits_[test];
    cover_.picks.push_back(std::move(pick));
  }

  // Also notes the guess or the doubt, so ask it last.
  bool is_justified(const Survey& survey, const std::vector<TestId>& targets, std::size_t needed) {
    // A parameter that prints differently in each run must not count a test twice.
    std::set<TestId> names;
    for (const TestId test : targets) names.insert(observations_.name_id(test));
    if (!survey.is_proven && names.size() > 1) {
      (names.size() >= needed ? cover_.has_guess : cover_.has_doubt) = true;
    }
    return names.size() >= needed;
  }

  void take_all(const Candidate& candidate, const Survey& survey) {
    if (!survey.spared.empty()) return;
    Pick pick{.test = candidate.glob.text(), .targets = ids_of(survey.targets)};
    if (count_open(pick.targets) == 0) return;
    if (!is_justified(survey, pick.targets, survey.needed_for_all)) return;
    // A dtype that the whole suite has keeps the rule off the cases that it gains later.
    for (const DtypeSet dtype : parts_of(survey.targets.front().dtypes)) {
      if (candidate.kind != Candidate::Kind::suite || !pick.dtype.empty()) break;
      if (ids_of(survey.targets, dtype).size() == pick.targets.size()) pick.dtype = dtype;
    }
    take(std::move(pick));
  }

  void take_dtypes(const Candidate& candidate, const Survey& survey) {
    if (survey.has_cut_spared) return;
    std::set<DtypeSet> open;
    std::set<DtypeSet> spared;
    for (const Candidate::Member& member : survey.targets) {
      if (hits_[member.test] == 0) open.insert(member.dtypes);
    }
    for (const Candidate::Member& member : survey.spared) spared.insert(member.possible_dtypes);
    std::set<DtypeSet> choices;
    for (const DtypeSet dtypes : open) choices.merge(parts_of(dtypes));
    std::vector<Pick> picks;
    for (const DtypeSet choice : choices) {
      if (std::ranges::any_of(spared, [&](DtypeSet its) { return its.includes(choice); })) continue;
      picks.push_back({.test = candidate.glob.text(),
                       .dtype = choice,
                       .targets = ids_of(survey.targets, choice)});
    }
    std::ranges::stable_sort(picks, std::greater{}, [](auto& pick) { return pick.targets.size(); });
    for (Pick& pick : picks) {
      if (count_open(pick.targets) > 1 &&
          is_justified(survey, pick.targets, survey.needed_for_part)) {
        take(std::move(pick));
      }
    }
  }

  // An index shifts when a case is added, and a parameter does not.
  void take_params(const Candidate& candidate, const Survey& survey) {
    if (survey.has_cut_spared) return;
    std::map<std::string_view, std::vector<TestId>> by_param;
    for (const Candidate::Member& member : survey.targets) {
      const InventoryTest& test = tests()[member.test];
      const std::string_view param = test.view.param();
      if (hits_[member.test] == 0 && is_usable_param(param) && shape_of(test).index) {
        by_param[param].push_back(member.test);
      }
    }
    if (by_param.empty()) return;
    for (const Candidate::Member& member : survey.spared) {
      by_param.erase(tests()[member.test].view.type_param);
      by_param.erase(tests()[member.test].view.value_param);
    }
    if (by_param.size() > most_params) return;
    for (auto& [param, targets] : by_param) {
      if (candidate.kind == Candidate::Kind::instances ||
          (spans_tests(targets) && is_justified(survey, targets, survey.needed_for_part))) {
        take({.test = candidate.glob.text(),
              .param = std::string(param),
              .targets = std::move(targets)});
      }
    }
  }

  bool spans_tests(const std::vector<TestId>& targets) const {
    return shape_of(tests()[targets.front()]).instances !=
           shape_of(tests()[targets.back()]).instances;
  }

  // `test_op[*]` is written `test_op[?]`, which also matches `test_op[+]`.
  void take_lookalikes(const Candidate& candidate, const Survey& survey) {
    Pick pick{.test = candidate.glob.text(), .targets = ids_of(survey.targets)};
    if (count_open(pick.targets) == 0) return;
    for (const Candidate::Member& member : survey.spared) {
      const Glob exempt = Glob::for_test(tests()[member.test].name());
      std::erase_if(pick.targets,
                    [&](TestId test) { return exempt.matches(tests()[test].name()); });
      pick.unless.push_back(exempt.text());
    }
    if (count_open(pick.targets) > 0) take(std::move(pick));
  }

  void take_names() {
    for (TestId test = 0; test < hits_.size(); ++test) {
      if (hits_[test] > 0 || !is_target(results_.seen[test], action_)) continue;
      if (const Glob name = Glob::for_test(tests()[test].name()); name.is_literal()) {
        take({.test = name.text(), .targets = {test}});
      } else {
        cover_.left_out.push_back(test);
      }
    }
  }

  // Later picks can cover all that an earlier one was taken for.
  void drop_needless() {
    for (Pick& pick : cover_.picks) {
      if (std::ranges::any_of(pick.targets, [&](TestId test) { return hits_[test] == 1; }))
        continue;
      for (const TestId test : pick.targets) --hits_[test];
      pick.targets.clear();
    }
    std::erase_if(cover_.picks, [](const Pick& pick) { return pick.targets.empty(); });
  }

  const Observations& observations_;
  const ArchResults& results_;
  Action action_;
  std::vector<std::uint32_t> hits_;  // for each test, how many picks cover it
  Cover cover_;
};

}  // namespace

Cover cover_failures(std::span<const Candidate> candidates, const Observations& observations,
                     const ArchResults& results, Action action) {
  return Coverer(observations, results, action).run(candidates);
}

}  // namespace skipbook::suggest
