// Which of a binary's tests evidence must list. All of a million would be too many to keep.
#pragma once

#include <string>
#include <vector>

#include "core/evidence/evidence.h"
#include "core/match/matcher.h"

namespace skipbook {

// A hash of the keys by which a rule chooses tests. Its devices, `unless` and words do not count.
std::string selection_key(const Rule& rule);

// The tests that rules choose, exempt or not. Not for use by two threads at once.
class Selection {
 public:
  // Of the rules that can apply on a device with these facts. With no facts, that is all of them.
  Selection(const std::vector<const Rule*>& rules, const Facts& facts);
  Selection(const Selection&) = delete;
  Selection& operator=(const Selection&) = delete;

  bool wants(TestView test);
  // For Observation::listed, once every test of the binary has been offered.
  std::shared_ptr<const SelectionKeys> keys() const { return keys_; }

 private:
  std::vector<Rule> choosers_;
  Matcher matcher_;
  std::shared_ptr<SelectionKeys> keys_ = std::make_shared<SelectionKeys>();
};

}  // namespace skipbook
