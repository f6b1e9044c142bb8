// Makes a binary run a chosen set of its tests, through the shortest filter that is exact.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/binary/name_patterns.h"
#include "client/binary/test_binary.h"
#include "core/inventory/inventory.h"

namespace skipbook {

// Deals tests out as GoogleTest does. Give it every listed test, in order.
class ShardDealer {
 public:
  explicit ShardDealer(const GtestFlags& flags);

  struct Deal {
    bool runnable;  // not disabled, or disabled tests were asked for
    bool ours;
    std::size_t round;  // each round gives every shard one runnable test
  };
  Deal deal(std::string_view suite, std::string_view name);

 private:
  Shard shard_;
  bool runs_disabled_;
  std::size_t dealt_ = 0;
};

struct ChosenRun {
  ProcessSpec spec;              // add flags and redirections as needed
  std::filesystem::path report;  // absent afterwards if the binary did not reach its end
};

class TestChooser {
 public:
  // `tests` and `listing` are all that `binary.list` gave. It borrows the first two arguments.
  TestChooser(const TestBinary& binary, const Inventory& tests, const RunRecord& listing);

  // `chosen` holds positions in `tests`, of any shard. The report, and the filter if it is long, go
  // in `folder`, so runs at the same time need one each. An earlier report there is removed.
  ChosenRun choose(std::span<const std::size_t> chosen, const std::filesystem::path& folder,
                   TestsForm report_form = TestsForm::xml) const;

  // GoogleTest copies its filter for each test that runs, so very many scattered tests are quicker
  // in several processes, each with a stretch of `chosen`. `start_up` is what one more costs.
  std::size_t cheapest_parts(std::span<const std::size_t> chosen,
                             std::chrono::duration<double> start_up) const;

 private:
  struct Filter {
    std::optional<std::string> text;  // none if the user's own will do
    bool replaces_sharding = false;
  };
  Filter filter_for(std::span<const std::size_t> chosen) const;
  NamePatterns patterns_for(std::span<const Want> wants, std::size_t most_prefixes,
                            std::string_view reserved) const;
  NamePatterns patterns_to_keep(const std::vector<bool>& is_chosen) const;
  std::optional<NamePatterns> patterns_to_drop(const std::vector<bool>& is_chosen) const;

  const TestBinary& binary_;
  const Inventory& tests_;
  bool lists_every_test_;
  bool writes_json_;
  std::size_t most_prefixes_;
  std::vector<std::size_t> by_name_;
};

}  // namespace skipbook
