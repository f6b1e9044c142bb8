#include "server/store/packed_marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>

#include "core/base/gzip.h"
#include "core/base/hash.h"

namespace skipbook {
namespace {

// A gap is this byte, which is no Mark, and then how many tests are absent.
constexpr char gap_sign = '\xff';
constexpr std::size_t gap_bytes = 1 + sizeof(TestNumber);
constexpr char absent = static_cast<char>(Mark::absent);

void append_gap(std::string& bytes, std::size_t tests) {
  if (tests <= gap_bytes) {
    bytes.append(tests, absent);
    return;
  }
  std::array<unsigned char, sizeof(TestNumber)> count{};
  boost::endian::store_little_u32(count.data(), static_cast<TestNumber>(tests));
  bytes.append(1, gap_sign).append(count.begin(), count.end());
}

}  // namespace

PackedMarks::PackedMarks(const Marks& marks) {
  marks.each_stretch([&](TestNumber first, std::string_view all) {
    std::size_t end = 0;
    for (auto start = all.find_first_not_of(absent); start < all.size();
         start = all.find_first_not_of(absent, end)) {
      if (bytes_.empty()) {
        first_ = first + static_cast<TestNumber>(start);
      } else {
        append_gap(bytes_, start - end);
      }
      end = std::min(all.find(absent, start), all.size());
      bytes_ += all.substr(start, end - start);
    }
  });
}

PackedMarks::PackedMarks(std::int64_t first, Blob stored) : first_(static_cast<TestNumber>(first)) {
  try {
    bytes_ = gunzip(gunzip(stored.bytes));
  } catch (const GzipError& error) {
    throw DatabaseError(fmt::format("a run's outcomes are damaged: {}", error.what()));
  }
}

void PackedMarks::each_stretch(
    const std::function<void(TestNumber first, std::string_view marks)>& each) const {
  TestNumber first = first_;
  for (std::string_view rest = bytes_;; rest.remove_prefix(gap_bytes)) {
    const std::string_view marks = rest.substr(0, rest.find(gap_sign));
    each(first, marks);
    rest.remove_prefix(marks.size());
    if (rest.size() < gap_bytes) return;
    first += static_cast<TestNumber>(marks.size()) +
             boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(&rest[1]));
  }
}

Marks PackedMarks::unpacked() const {
  Marks marks;
  marks.fill_from(*this);
  return marks;
}

// One pass of deflate copies at most 258 bytes at a time, so its output is itself repetitive.
std::string PackedMarks::stored() const { return gzip(gzip(bytes_)); }

std::string PackedMarks::digest() const { return fmt::format("{}+{}", hash_hex(bytes_), first_); }

}  // namespace skipbook
