#include "core/review/near_name.h"

#include <algorithm>

#include "core/dtype/tokens.h"

namespace skipbook {
namespace {

constexpr auto npos = std::string_view::npos;

std::string_view without_param(std::string_view name) {
  return name.substr(0, name.find_first_of("/["));
}

std::size_t literals_in(std::string_view pattern) {
  return std::ranges::count_if(pattern, [](char c) { return c != '*' && c != '?'; });
}

// How many slips still leave a word recognisable.
std::size_t slips_for(std::string_view pattern) {
  return std::min<std::size_t>((literals_in(pattern) + 2) / 3, 4);
}

}  // namespace

NearNames::NearNames(std::span<const GivenTests> given) {
  for (const GivenTests& input : given) {
    for (const InventoryTest& test : input.tests) {
      if (suites_.empty() || suites_.back().name != test.suite())
        suites_.push_back({test.suite(), {}});
      std::vector<Cases>& tests = suites_.back().tests;
      if (tests.empty() ||
          without_param(tests.back().front()->short_name()) != without_param(test.short_name())) {
        tests.emplace_back();
      }
      tests.back().push_back(&test);
    }
  }
}

// The fewest edits that make the pattern match, or some number above `limit`.
std::size_t NearNames::distance(std::string_view pattern, std::string_view text,
                                std::size_t limit) {
  row_.resize(text.size() + 1);
  row_[0] = 0;
  for (std::size_t j = 1; j <= text.size(); ++j) {
    const bool can_start = text[j - 1] == '/' || text.substr(0, j).ends_with("DISABLED_");
    row_[j] = can_start ? 0 : row_[j - 1] + 1;
  }
  for (const char c : pattern) {
    work_left_ -= std::ssize(row_);
    const std::size_t gap = c == '*' ? 0 : 1;
    std::size_t diagonal = row_[0];
    std::size_t least = row_[0] += gap;
    for (std::size_t j = 1; j <= text.size(); ++j) {
      const std::size_t change =
          c == '?' || tokens::folded(c) == tokens::folded(text[j - 1]) ? 0 : gap;
      const std::size_t best = std::min({diagonal + change, row_[j] + gap, row_[j - 1] + gap});
      diagonal = std::exchange(row_[j], best);
      least = std::min(least, best);
    }
    if (least > limit) return least;
  }
  std::size_t least = row_.back();
  for (auto end = text.find('/'); end != npos; end = text.find('/', end + 1)) {
    least = std::min(least, row_[end]);
  }
  return least;
}

const InventoryTest* NearNames::find_in_parts(std::string_view suite, std::string_view name,
                                              std::size_t slips_in_name) {
  const std::size_t slips_in_suite = slips_for(suite);
  std::size_t to_beat = slips_in_suite + slips_in_name + 1;
  const Cases* nearest = nullptr;
  for (const Suite& candidate : suites_) {
    if (to_beat == 0 || work_left_ < 0) break;
    const std::size_t limit = std::min(slips_in_suite, to_beat - 1);
    const std::size_t in_suite = distance(suite, candidate.name, limit);
    if (in_suite > limit) continue;
    for (const Cases& cases : candidate.tests) {
      if (in_suite >= to_beat || work_left_ < 0) break;
      const std::size_t left = std::min(slips_in_name, to_beat - 1 - in_suite);
      const std::size_t in_name =
          distance(without_param(name), without_param(cases.front()->short_name()), left);
      if (in_name > left) continue;
      to_beat = in_suite + in_name;
      nearest = &cases;
    }
  }
  if (nearest == nullptr || work_left_ < 0) return nullptr;

  const InventoryTest* best = nearest->front();
  to_beat = distance(name, best->short_name(), name.size());
  for (const InventoryTest* test : *nearest) {
    if (to_beat == 0 || work_left_ < 0) break;
    const std::size_t found = distance(name, test->short_name(), to_beat - 1);
    if (found >= to_beat) continue;
    to_beat = found;
    best = test;
  }
  return best;
}

const InventoryTest* NearNames::find(std::string_view pattern) {
  const auto dot = pattern.find('.');
  const std::string_view suite = pattern.substr(0, dot);
  const std::string_view name = dot == npos ? "*" : pattern.substr(dot + 1);
  const std::size_t slips = slips_for(without_param(name));
  const InventoryTest* near = find_in_parts(suite, name, slips);
  const auto else_try = [&](std::string_view in_suite, std::string_view in_name, std::size_t most) {
    if (near == nullptr && literals_in(in_suite) + literals_in(without_param(in_name)) > 0) {
      near = find_in_parts(in_suite, in_name, most);
    }
  };
  if (const auto slash = suite.find('/'); slash != npos) {
    else_try(suite.substr(slash + 1), name, slips);  // another prefix
  }
  if (dot == npos) else_try("*", pattern, slips_for(without_param(pattern)));  // no suite
  if (literals_in(suite) > 0) else_try(suite, name, name.size() + slips);      // a renamed test
  else_try("*", name, 0);                                                      // a renamed suite
  return near;
}

}  // namespace skipbook
