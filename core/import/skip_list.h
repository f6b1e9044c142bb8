// What every format is read into, before it becomes rules.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules/conditions.h"

namespace skipbook {

// Why tests are skipped, as far as the source tells. Either part may be empty.
struct Remark {
  std::string reason;
  std::string issue;
};

// Where a pattern holds. An empty member means any.
struct SkipScope {
  std::vector<ArchPattern> arch;
  std::vector<Os> os;
  std::vector<LabelSet> labels;
};

struct ImportNote {
  std::size_t line = 0;
  std::string message;
  bool is_omission = false;  // the source skips something that the result does not
  auto operator<=>(const ImportNote&) const = default;
};

struct SkipList {
  struct Entry {
    std::size_t line;
    Glob test;
    SkipScope scope;
    Remark remark;
  };

  // Leaves out a pattern that a rule cannot hold. Throws InputError past `max_rules` patterns.
  void add(std::size_t line, std::string_view pattern, const SkipScope& scope,
           const Remark& remark);
  void leave_out(std::size_t line, std::string_view what, std::string_view why);
  void note(std::size_t line, std::string message);

  std::deque<Entry> entries;
  std::vector<ImportNote> notes;
};

}  // namespace skipbook
