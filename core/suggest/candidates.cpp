#include "core/suggest/candidates.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/dtype/read_dtypes.h"
#include "core/match/glob_index.h"

namespace skipbook::suggest {
namespace {

constexpr auto npos = std::string_view::npos;

std::string literal(std::string_view text) { return Glob::for_test(text).text(); }

// PyTorch ends each generated name in its dtype: `test_fft_cuda_float16`.
std::size_t find_dtype_suffix(std::string_view name) {
  const std::size_t last = name.rfind('_');
  const bool is_dtype = name.starts_with("test_") && last > 4 &&
                        !read_dtypes({.name = name.substr(last + 1)}).empty();
  return is_dtype ? last : npos;
}

Candidate::Member member_of(TestId test, const Observations& observations) {
  std::set<DtypeSet> readings;
  for (const TestView& view : observations.views_of(test)) readings.insert(read_dtypes(view));
  Candidate::Member member{test, readings.size() == 1 ? *readings.begin() : DtypeSet(), {}};
  for (const DtypeSet reading : readings) member.possible_dtypes.add(reading);
  return member;
}

}  // namespace

NameShape shape_of(const InventoryTest& test) {
  const std::string_view suite = test.suite();
  const std::string_view own = test.short_name();
  if (const std::size_t slash = suite.rfind('/'); slash != npos) {
    const auto index = parse_count(suite.substr(slash + 1));
    if (index || !test.view.type_param.empty()) {
      const std::string typed = literal(suite.substr(0, slash)) + "/*.";
      return {typed + "*", typed + literal(own), index};
    }
  }
  const std::string head = literal(suite) + ".";
  NameShape shape{.suite = head + "*"};
  std::size_t cut = own.find_first_of("/[");
  if (cut == npos) cut = find_dtype_suffix(own);
  if (cut == npos) return shape;
  shape.instances = head + literal(own.substr(0, cut + 1)) + (own[cut] == '[' ? "*]" : "*");
  if (own[cut] == '/') shape.index = parse_count(own.substr(cut + 1));
  return shape;
}

std::vector<Candidate> find_candidates(const Observations& observations,
                                       std::span<const ArchResults> results) {
  const Inventory& tests = observations.tests();
  std::set<std::pair<Candidate::Kind, std::string>> patterns;
  for (TestId test = 0; test < tests.size(); ++test) {
    if (std::ranges::none_of(results, [&](auto& each) { return each.seen[test].failed; })) continue;
    NameShape shape = shape_of(tests[test]);
    patterns.emplace(Candidate::Kind::suite, std::move(shape.suite));
    if (!shape.instances.empty()) {
      patterns.emplace(Candidate::Kind::instances, std::move(shape.instances));
    }
    if (const Glob name = Glob::for_test(tests[test].name()); !name.is_literal()) {
      patterns.emplace(Candidate::Kind::name, name.text());
    }
  }

  std::vector<Candidate> candidates;
  candidates.reserve(patterns.size());  // the index points into it
  std::vector<GlobIndex::Item> items;
  for (const auto& [kind, pattern] : patterns) {
    const auto position = static_cast<std::uint32_t>(candidates.size());
    items.push_back({&candidates.emplace_back(Candidate{Glob(pattern), kind}).glob, position});
  }
  GlobIndex index(items);
  for (TestId test = 0; test < tests.size(); ++test) {
    const auto found = index.find(tests[test].name());
    if (found.empty()) continue;
    const Candidate::Member member = member_of(test, observations);
    for (const std::uint32_t candidate : found) candidates[candidate].members.push_back(member);
  }
  return candidates;
}

}  // namespace skipbook::suggest
