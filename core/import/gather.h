#pragma once

#include <deque>
#include <vector>

#include "core/import/skip_list.h"
#include "core/rules/rule.h"

namespace skipbook {

Rule rule_of(SkipList::Entry entry);

// Few rules that select exactly what the entries do, in the order of the source. Entries share a
// rule only if they share a remark.
std::vector<Rule> gather_rules(std::deque<SkipList::Entry> entries);

}  // namespace skipbook
