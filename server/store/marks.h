// What became of a project's tests in one run, at a byte for each test's number.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/evidence/evidence.h"

namespace skipbook {

using TestNumber = std::uint32_t;

// These values are stored. The last three each start a range of 32, in which the rest of the byte
// counts the passes that came last, for a run that repeats its tests.
enum class Mark : std::uint8_t {
  absent = 0,
  listed = 1,
  disabled = 2,
  skipped_by_rule = 3,
  skipped_itself = 4,
  passed = 32,
  failed = 64,
  flaky = 96,  // a pass came before a failure
};

// From the letters of an upload; see TestResult.
Mark mark_of(std::string_view results);
History history_of(Mark mark);
// For a test that one run names twice. That is never two passes.
Mark worse_of(Mark a, Mark b);
Mark without_passes(Mark mark);
constexpr bool is_untracked_skip(Mark mark) {
  return mark == Mark::disabled || mark == Mark::skipped_itself;
}

class Marks {
 public:
  Mark operator[](TestNumber test) const {
    return test >= first_ && test < end() ? static_cast<Mark>(bytes_[test - first_]) : Mark::absent;
  }
  // Takes constant time for rising numbers.
  void set(TestNumber test, Mark mark);
  // Takes from `other`, which may be packed, the tests that are absent here or only listed.
  void fill_from(const auto& other) {
    other.each_stretch([&](TestNumber first, std::string_view marks) { fill(first, marks); });
  }
  void each_stretch(const auto& each) const { each(first_, std::string_view(bytes_)); }

  // The tests of `members`, each with its mark here, or as listed if it has none.
  Marks for_tests_of(const Marks& members) const;
  Marks without(const Marks& other) const;

  // Outside this range every test is absent.
  TestNumber first() const { return first_; }
  TestNumber end() const { return first_ + static_cast<TestNumber>(bytes_.size()); }
  std::size_t count(Mark mark) const;
  std::size_t tests() const { return bytes_.size() - count(Mark::absent); }

 private:
  void fill(TestNumber first, std::string_view marks);

  TestNumber first_ = 0;
  std::string bytes_;
};

}  // namespace skipbook
