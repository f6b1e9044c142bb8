#include "server/evidence/gather.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "server/store/runs.h"

namespace skipbook {
namespace {

using ChosenTest = TestIndex::ChosenTest;

// Calls `each` with those of `items` that have a mark, and that mark. They are by rising `number`.
void each_marked(const auto& items, const PackedMarks& marks, const auto& each) {
  auto item = items.begin();
  marks.each_stretch([&](TestNumber first, std::string_view stretch) {
    const auto is_before = [&](const auto& other) { return other.number < first; };
    if (item != items.end() && is_before(*item)) {
      item = std::partition_point(item, items.end(), is_before);
    }
    for (; item != items.end() && item->number - first < stretch.size(); ++item) {
      const auto mark = static_cast<Mark>(stretch[item->number - first]);
      if (mark != Mark::absent) each(*item, mark);
    }
  });
}

// Follows one binary's chosen tests through its runs on one device, oldest first.
class Replay {
 public:
  Replay(const TestIndex& index, const PackedMarks& inventory, Selection& selection) {
    std::unordered_map<std::string_view, std::size_t> positions;
    each_marked(index.chosen(), inventory, [&](const ChosenTest& chosen, Mark /*mark*/) {
      if (!selection.wants(chosen.test->view())) return;
      const auto [position, is_new] = positions.emplace(chosen.test->name, names_.size());
      if (is_new) names_.emplace_back();
      names_[position->second].holder = &chosen;
      members_.push_back({chosen.number, position->second, &chosen});
    });
  }

  void follow(Transaction& transaction, const StoredRun& run) {
    if (members_.empty()) return;
    // Most runs go as the one before did.
    if (std::exchange(marks_id_, run.marks) != run.marks) {
      marks_ = load_marks(transaction, run.marks);
    }
    each_marked(members_, marks_, [&](const Member& member, Mark mark) {
      Name& name = names_[member.name];
      const History later = history_of(mark);
      // Clocks tell no order within a tie, so the failure is taken to be the later.
      if (name.broken_at == run.started && !later.broken) return;
      // With other parameters it is another test, which has taken over the name.
      if (std::exchange(name.holder, member.test) != member.test) name.history = {};
      name.history.follow(later);
      if (later.broken) name.broken_at = run.started;
    });
  }

  std::vector<TestEvidence> tests() const {
    std::vector<TestEvidence> tests;
    tests.reserve(names_.size());
    for (const Name& name : names_) tests.push_back({name.holder->test, name.history});
    return tests;
  }

 private:
  struct Name {
    const ChosenTest* holder = nullptr;  // the one that had it last
    History history;
    UnixMilliseconds broken_at = 0;
  };
  struct Member {
    TestNumber number;
    std::size_t name;
    const ChosenTest* test;
  };

  std::vector<Name> names_;
  std::vector<Member> members_;  // by rising number
  std::optional<std::int64_t> marks_id_;
  PackedMarks marks_;
};

void observe(Transaction& transaction, const EvidenceSources& sources, const StoredDevice& device,
             Evidence& evidence) {
  std::map<std::string, std::vector<StoredRun>> runs;
  for (const StoredRun& run :
       list_runs(transaction, device.id, sources.policy.oldest_counted(sources.now))) {
    runs[run.binary].push_back(run);
  }
  Selection selection(sources.rules, device.facts);
  for (const StoredInventory& inventory : device.inventories) {
    Replay replay(sources.index, inventory.marks, selection);
    for (const StoredRun& run : runs[inventory.binary]) replay.follow(transaction, run);
    // A binary that has gone on in filtered runs may have gained tests since it was last listed.
    const UnixMilliseconds oldest_listing = sources.policy.oldest_counted(inventory.last_run);
    const bool is_listed = inventory.last_complete_run >= oldest_listing ||
                           (inventory.binary.empty() && device.has_every_test);
    evidence.observations.push_back(
        {.binary = inventory.binary,
         .facts = device.facts,
         .tests = replay.tests(),
         .listed = is_listed ? selection.keys()
                             : std::make_shared<SelectionKeys>(listed_selections(
                                   transaction, device.id, inventory.binary, oldest_listing))});
  }
}

}  // namespace

Evidence gather_evidence(Transaction& transaction, const EvidenceSources& sources) {
  Evidence evidence;
  std::map<std::optional<Backend>, bool> has_every_test;
  for (const StoredDevice& device : sources.devices) {
    observe(transaction, sources, device, evidence);
    has_every_test[device.facts.backend] |= device.has_every_test;
  }
  evidence.all_binaries =
      !has_every_test.empty() &&
      std::ranges::all_of(has_every_test, [](const auto& backend) { return backend.second; });
  return evidence;
}

}  // namespace skipbook
