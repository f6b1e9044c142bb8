// What a set of reports saw of each test on each arch.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/facts/arch.h"
#include "core/inventory/inventory.h"

namespace skipbook::suggest {

using TestId = std::uint32_t;

// Every sighting of one test on one arch. With none set, it was not seen there.
struct Seen {
  bool failed : 1 = false;
  bool passed : 1 = false;
  bool undecided : 1 = false;  // it skipped itself, or a rule tolerated its failure
  bool off : 1 = false;        // it is disabled, or a rule skips it already
  bool in_whole : 1 = false;   // by a report that says that it left no test out
  bool in_plain : 1 = false;   // by one that does not say, and does not look filtered
  bool flaky : 1 = false;      // it ran, and tests of its name both passed and failed
  bool by_name : 1 = false;    // a test of its name was seen, perhaps with other parameters

  void add(Seen other);
};

struct ArchResults {
  Arch arch;
  std::vector<Seen> seen;  // by TestId
};

// A test is a name with its parameters, since builds can number their tests differently.
class Observations {
 public:
  // A report tells its arch only once it has been read, so its tests come first.
  void add_result(const TestRecord& test);
  void end_report(const Arch& arch, const RunRecord& run);
  // Whether a test of the report that is being read has an outcome, as none in a listing does.
  bool has_results() const { return has_results_; }

  // From a list that holds every test of its suites.
  void add_listed(const TestRecord& test);

  const Inventory& tests() const { return tests_; }
  // The same for all tests of one name.
  TestId name_id(TestId test) const { return first_namesake_[test]; }
  bool is_listed(TestId test) const { return listed_[name_id(test)]; }

  // The test as each kind of system among the reports sees it. The rules name no OS, so they must
  // be right for all of these.
  std::vector<TestView> views_of(TestId test) const;

  // In order of arch. An arch keeps only the features that tell its reports apart, so no device
  // matches two of them.
  std::vector<ArchResults> results() const;

 private:
  TestId intern(const TestRecord& test);

  Inventory tests_;
  std::unordered_map<std::string_view, TestId> first_by_name_;
  std::vector<TestId> first_namesake_;
  std::unordered_multimap<std::size_t, TestId> later_namesakes_;  // by a hash of all their text
  std::vector<bool> listed_;
  std::vector<std::pair<TestId, Seen>> report_;
  bool has_results_ = false;
  std::set<bool> are_from_windows_;
  std::vector<ArchResults> results_;
};

}  // namespace skipbook::suggest
