// Many tests in memory: their names, parameters and outcomes, at 64 bytes each besides their text.
// Whoever needs properties or failure text takes them from the records as they stream by.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "core/inventory/record.h"

namespace skipbook {

// Its text belongs to the inventory, and stays in place when that grows or is moved.
struct InventoryTest {
  TestView view;
  std::uint32_t suite_size = 0;
  TestOutcome outcome = TestOutcome::listed;
  SkipCause skip_cause = SkipCause::none;

  std::string_view name() const { return view.name; }
  std::string_view suite() const { return view.name.substr(0, suite_size); }
  std::string_view short_name() const { return view.name.substr(suite_size + 1); }
  bool is_disabled() const { return has_disabled_name(suite(), name()); }
};

class Inventory {
 public:
  Inventory() = default;
  Inventory(Inventory&&) noexcept = default;
  Inventory& operator=(Inventory&&) noexcept = default;

  void add(const TestRecord& test);
  // For a test whose parameters will not be asked for, as they are most of the memory.
  void add_without_params(const TestRecord& test);
  // Marks every test so far, since a report may tell its OS only at its end.
  void mark_as_from_windows();

  // In the order of adding.
  std::size_t size() const { return tests_.size(); }
  bool empty() const { return tests_.empty(); }
  const InventoryTest& operator[](std::size_t index) const { return tests_[index]; }
  auto begin() const { return tests_.begin(); }
  auto end() const { return tests_.end(); }

 private:
  std::string_view keep(std::string_view text);

  std::deque<InventoryTest> tests_;
  std::deque<std::vector<char>> blocks_;
  std::string_view last_type_param_;  // a typed suite's tests share it
};

}  // namespace skipbook
