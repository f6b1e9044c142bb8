#include "server/store/marks.h"

#include <algorithm>

#include "core/upload/test_lines.h"

namespace skipbook {
namespace {

constexpr unsigned most_passes = 31;

bool has_failure(Mark mark) { return mark >= Mark::failed; }

unsigned passes_in(Mark mark) {
  return mark < Mark::passed ? 0 : static_cast<unsigned>(mark) & most_passes;
}

}  // namespace

Mark mark_of(std::string_view results) {
  Mark start = Mark::listed;
  unsigned passes = 0;
  for (const char letter : results) {
    const auto result = static_cast<TestResult>(letter);
    if (result == TestResult::passed) {
      start = std::max(start, Mark::passed);
      passes = std::min(passes + 1, most_passes);
    } else if (result == TestResult::failed) {
      start = std::max(start, passes > 0 ? Mark::flaky : Mark::failed);
      passes = 0;
    } else if (result == TestResult::skipped_itself) {
      // Passes after it count as they do after a failure: from nothing.
      const bool passes_later = results.ends_with(static_cast<char>(TestResult::passed));
      start =
          has_failure(start) || passes_later ? std::max(start, Mark::failed) : Mark::skipped_itself;
      passes = 0;
    } else if (result != TestResult::listed) {
      start =
          std::max(start, result == TestResult::disabled ? Mark::disabled : Mark::skipped_by_rule);
    }
  }
  return static_cast<Mark>(static_cast<unsigned>(start) + passes);
}

History history_of(Mark mark) {
  if (mark == Mark::skipped_itself) return {.last = Outcome::skipped, .broken = true};
  if (mark < Mark::passed) return {};
  return {.last = passes_in(mark) > 0 ? Outcome::passed : Outcome::failed,
          .passes = passes_in(mark),
          .broken = has_failure(mark),
          .flaky = mark >= Mark::flaky};
}

Mark worse_of(Mark a, Mark b) {
  if (a == Mark::absent || b == Mark::absent) return std::max(a, b);
  if (has_failure(a) || has_failure(b)) return Mark::failed;
  return a == Mark::skipped_itself || b == Mark::skipped_itself ? Mark::skipped_itself
                                                                : std::min(a, b);
}

Mark without_passes(Mark mark) {
  if (passes_in(mark) == 0) return mark;
  return has_failure(mark) ? Mark::failed : Mark::listed;
}

void Marks::set(TestNumber test, Mark mark) {
  if (bytes_.empty()) first_ = test;
  if (test < first_) {
    bytes_.insert(0, first_ - test, '\0');
    first_ = test;
  }
  if (test >= end()) bytes_.resize(test - first_ + 1);
  bytes_[test - first_] = static_cast<char>(mark);
}

void Marks::fill(TestNumber first, std::string_view marks) {
  if (marks.empty()) return;
  for (const TestNumber edge : {first, first + static_cast<TestNumber>(marks.size() - 1)}) {
    set(edge, (*this)[edge]);
  }
  char* own = &bytes_[first - first_];
  for (const char other : marks) {
    if (*own <= static_cast<char>(Mark::listed)) *own = std::max(*own, other);
    ++own;
  }
}

Marks Marks::for_tests_of(const Marks& members) const {
  Marks result;
  for (TestNumber test = members.first(); test < members.end(); ++test) {
    if (members[test] != Mark::absent) result.set(test, std::max((*this)[test], Mark::listed));
  }
  return result;
}

Marks Marks::without(const Marks& other) const {
  Marks result;
  for (TestNumber test = first(); test < end(); ++test) {
    if ((*this)[test] != Mark::absent && other[test] == Mark::absent)
      result.set(test, (*this)[test]);
  }
  return result;
}

std::size_t Marks::count(Mark mark) const {
  return std::ranges::count(bytes_, static_cast<char>(mark));
}

}  // namespace skipbook
