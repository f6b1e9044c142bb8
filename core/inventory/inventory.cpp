#include "core/inventory/inventory.h"

#include <algorithm>

namespace skipbook {

std::string_view Inventory::keep(std::string_view text) {
  constexpr std::size_t block_size = std::size_t{256} << 10;
  if (text.empty()) return {};
  if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < text.size()) {
    blocks_.emplace_back().reserve(std::max(block_size, text.size()));
  }
  std::vector<char>& block = blocks_.back();
  return {&*block.insert(block.end(), text.begin(), text.end()), text.size()};
}

void Inventory::add_without_params(const TestRecord& test) {
  const bool loses_params = !test.type_param.empty() || !test.value_param.empty();
  tests_.push_back({.view = {.name = keep(test.name), .param_cut = loses_params},
                    .suite_size = static_cast<std::uint32_t>(test.suite.name.size()),
                    .outcome = test.outcome,
                    .skip_cause = test.skip_cause()});
}

void Inventory::add(const TestRecord& test) {
  add_without_params(test);
  if (test.type_param != last_type_param_) last_type_param_ = keep(test.type_param);
  TestView& view = tests_.back().view;
  view = {view.name, last_type_param_, keep(test.value_param), test.param_cut};
}

void Inventory::mark_as_from_windows() {
  for (InventoryTest& test : tests_) test.view.is_from_windows = true;
}

}  // namespace skipbook
