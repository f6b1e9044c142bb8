#include "core/evidence/roster.h"

#include <algorithm>
#include <unordered_set>

#include "core/evidence/judge.h"

namespace skipbook {
namespace {

bool may_have_same_tests(const Facts& listing, const Facts& machine) {
  return !listing.arch || !machine.arch || listing.arch->name == machine.arch->name;
}

}  // namespace

Roster::Roster(const Evidence& evidence, Backend backend) {
  for (const Observation& observation : evidence.observations) {
    if (observation.facts.backend != backend) continue;
    auto machine = std::ranges::find_if(
        machines_, [&](const Machine& other) { return *other.facts == observation.facts; });
    if (machine == machines_.end()) machine = machines_.insert(machine, {&observation.facts, {}});
    machine->observations.push_back(&observation);
  }
  add_tests(true);
  add_tests(false);
  find_listings();
}

void Roster::add_tests(bool of_named_binaries) {
  std::vector<Entry> added;
  // Machines mostly share their tests, so this leaves few to sort.
  std::map<std::string_view, std::unordered_set<const KnownTest*>> seen;
  for (const Machine& machine : machines_) {
    for (const Observation* observation : machine.observations) {
      const std::string_view binary = binary_stem(observation->binary);
      if (binary.empty() == of_named_binaries) continue;
      auto& seen_in_binary = seen[binary];
      for (const auto& [test, history] : observation->tests) {
        if (seen_in_binary.insert(test.get()).second &&
            !std::ranges::binary_search(entries_, std::string_view(test->name), {}, &Entry::name)) {
          added.push_back({test->name, binary, test.get()});
        }
      }
    }
  }
  if (added.empty()) return;
  entries_.insert(entries_.end(), added.begin(), added.end());
  const auto key_of = [](const Entry& entry) { return std::pair(entry.name, entry.binary); };
  std::ranges::stable_sort(entries_, {}, key_of);
  entries_.erase(std::ranges::unique(entries_, {}, key_of).begin(), entries_.end());
}

void Roster::find_listings() {
  std::map<std::string_view, std::vector<const Observation*>> by_binary;
  for (const Machine& machine : machines_) {
    for (const Observation* observation : machine.observations) {
      by_binary[binary_stem(observation->binary)].push_back(observation);
    }
  }
  // Runs with no name are no binary of their own while named ones have all of their tests.
  if (by_binary.contains("") && std::ranges::count(entries_, "", &Entry::binary) == 0) {
    std::vector<const Observation*> any;
    for (const auto& [binary, all] : by_binary) any.insert(any.end(), all.begin(), all.end());
    by_binary[""] = std::move(any);
  }
  for (const Machine& machine : machines_) {
    for (const Observation* observation : machine.observations) {
      std::set<const SelectionKeys*> anywhere;
      std::set<const SelectionKeys*> here;
      for (const Observation* other : by_binary.at(binary_stem(observation->binary))) {
        anywhere.insert(other->listed.get());
        if (may_have_same_tests(other->facts, *machine.facts)) here.insert(other->listed.get());
      }
      listings_.insert(std::move(anywhere));
      listings_by_machine_[machine.facts].insert(std::move(here));
    }
  }
}

std::vector<Sighting> Roster::sightings(const Machine& machine) const {
  std::vector<Sighting> sightings;
  std::vector<bool> is_present(entries_.size());
  for (const Observation* observation : machine.observations) {
    const std::string_view binary = binary_stem(observation->binary);
    for (const auto& [test, history] : observation->tests) {
      const auto namesakes =
          std::ranges::equal_range(entries_, std::string_view(test->name), {}, &Entry::name);
      const auto meant = binary.empty()
                             ? namesakes
                             : std::ranges::equal_range(namesakes, binary, {}, &Entry::binary);
      const bool is_trouble = history.broken && history.passes < passes_needed(Action::skip);
      if (meant.size() > 1 && !is_trouble) continue;
      for (const Entry& entry : meant) {
        const auto place = static_cast<std::uint32_t>(&entry - entries_.data());
        is_present[place] = true;
        sightings.push_back({place, test.get(), history});
      }
    }
  }
  for (std::uint32_t place = 0; place < entries_.size(); ++place) {
    if (!is_present[place]) sightings.push_back({place, entries_[place].test, {}});
  }
  return sightings;
}

bool Roster::meets(const Listings& listings, std::string_view key) {
  return std::ranges::all_of(listings, [&](const auto& choices) {
    return std::ranges::any_of(choices, [&](const auto* keys) { return keys->contains(key); });
  });
}

bool Roster::is_listed(std::string_view key) const { return meets(listings_, key); }

bool Roster::is_listed_on(const Facts& machine, std::string_view key) const {
  return meets(listings_by_machine_.at(&machine), key);
}

std::map<Backend, Roster> rosters_of(const Evidence& evidence) {
  std::map<Backend, Roster> rosters;
  for (const Observation& observation : evidence.observations) {
    if (const auto backend = observation.facts.backend) {
      rosters.try_emplace(*backend, evidence, *backend);
    }
  }
  return rosters;
}

}  // namespace skipbook
