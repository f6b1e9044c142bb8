// The tests of one backend that any of its machines has shown, and what each machine shows of them.
// A test that only other machines have is absent on this one, which is not a pass.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "core/evidence/evidence.h"

namespace skipbook {

// The observations that have the same facts.
struct Machine {
  const Facts* facts;
  std::vector<const Observation*> observations;
};

// One test of one binary on one machine.
struct Sighting {
  std::uint32_t place;    // in the roster, which is by name and then binary
  const KnownTest* test;  // of another machine, if it is absent here
  History history;
};

// It points into the evidence.
class Roster {
 public:
  Roster(const Evidence& evidence, Backend backend);

  const std::vector<Machine>& machines() const { return machines_; }

  // At least one for each place. A run that named no binary speaks for each binary that has the
  // test: with its failures, and with its passes too if there is only one.
  std::vector<Sighting> sightings(const Machine& machine) const;

  // Whether every binary was listed in full for the rule with this selection_key, on some machine.
  bool is_listed(std::string_view key) const;
  // Likewise for one machine's binaries, on its own arch: builds for two archs can differ in tests.
  bool is_listed_on(const Facts& machine, std::string_view key) const;

 private:
  struct Entry {
    std::string_view name;
    std::string_view binary;
    const KnownTest* test;
  };
  // One of each set must have a key. Binaries mostly share their listings, so the sets are few.
  using Listings = std::set<std::set<const SelectionKeys*>>;

  void add_tests(bool of_named_binaries);
  void find_listings();
  static bool meets(const Listings& listings, std::string_view key);

  std::vector<Machine> machines_;
  std::vector<Entry> entries_;
  Listings listings_;
  std::map<const Facts*, Listings> listings_by_machine_;
};

// One for each backend of the evidence.
std::map<Backend, Roster> rosters_of(const Evidence& evidence);

}  // namespace skipbook
