// Marks as they are stored and kept. A binary or a shard has few of its project's numbers, and
// those far apart, so the gaps between them take no room. Long stretches are alike, so a million
// tests are stored in a few kilobytes.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "server/store/marks.h"
#include "server/store/statement.h"

namespace skipbook {

class PackedMarks {
 public:
  PackedMarks() = default;
  explicit PackedMarks(const Marks& marks);
  // From the stored form. Throws DatabaseError.
  PackedMarks(std::int64_t first, Blob stored);

  // By rising number. A stretch has a Mark in each byte, and some may be `absent`.
  void each_stretch(
      const std::function<void(TestNumber first, std::string_view marks)>& each) const;
  Marks unpacked() const;
  bool empty() const { return bytes_.empty(); }

  TestNumber first() const { return first_; }
  std::string stored() const;
  std::string digest() const;

 private:
  TestNumber first_ = 0;
  std::string bytes_;
};

}  // namespace skipbook
