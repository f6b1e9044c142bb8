#include "server/store/tests.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include "core/base/file.h"
#include "core/base/gzip.h"
#include "core/base/hash.h"
#include "server/embedded.h"

namespace skipbook {
namespace {

constexpr std::size_t key_bytes = sizeof(std::uint64_t);
constexpr TestNumber unnumbered = UINT32_MAX;
using Numbers = boost::unordered_flat_map<std::uint64_t, TestNumber>;

// Fills in the numbers of the tests that are stored, and returns how many the project has.
TestNumber look_up(Transaction& transaction, std::string_view project, Numbers& numbers) {
  TestNumber number = 0;
  for (const auto& [first, keys] :
       transaction.rows<std::int64_t, Blob>(embedded::list_test_keys_sql, project)) {
    number = static_cast<TestNumber>(first);
    for (std::size_t at = 0; at + key_bytes <= keys.bytes.size(); at += key_bytes, ++number) {
      const auto* key = reinterpret_cast<const unsigned char*>(&keys.bytes[at]);
      const auto found = numbers.find(boost::endian::load_little_u64(key));
      if (found != numbers.end()) found->second = number;
    }
  }
  return number;
}

class BlockWriter {
 public:
  BlockWriter(Transaction& transaction, std::string_view project, TestNumber next)
      : transaction_(&transaction), project_(project), next_(next) {}

  TestNumber add(std::uint64_t key, TestLine test) {
    if (lines_.size() >= mebibyte) flush();
    if (lines_.empty()) append_first_line(lines_);
    test.results = "l";
    append_test_line(lines_, test);
    boost::endian::native_to_little_inplace(key);
    keys_.append(reinterpret_cast<const char*>(&key), key_bytes);
    return next_++;
  }

  void flush() {
    const std::size_t tests = keys_.size() / key_bytes;
    append_last_line(lines_, tests, "");
    transaction_->execute(embedded::add_test_block_sql, project_, next_ - tests, tests, Blob{keys_},
                          Blob{gzip(lines_)});
    keys_.clear();
    lines_.clear();
  }

 private:
  Transaction* transaction_;
  std::string_view project_;
  TestNumber next_;
  std::string keys_;
  std::string lines_;
};

bool has_any(const Marks& marks, std::int64_t first, std::int64_t count) {
  for (std::int64_t test = first; test < first + count; ++test) {
    if (marks[static_cast<TestNumber>(test)] != Mark::absent) return true;
  }
  return false;
}

void read_block(Transaction& transaction, std::string_view project, std::int64_t first,
                const NumberedTestCallback& each) {
  const auto [lines] =
      transaction.first<std::string>(embedded::find_test_block_sql, project, first).value();
  auto number = static_cast<TestNumber>(first);
  TestLineReader reader([&](const TestLine& test) { each(number++, test); });
  try {
    reader.read(gunzip(lines));
  } catch (const GzipError& error) {
    throw DatabaseError(fmt::format("stored tests are damaged: {}", error.what()));
  }
  reader.finish();
}

}  // namespace

std::uint64_t test_key(const TestLine& test) {
  const std::uint64_t name = hash_number(test.short_name, hash_number(test.suite));
  return hash_params(test.type_param, test.value_param, name);
}

std::vector<TestNumber> number_tests(Transaction& transaction, std::string_view project,
                                     std::span<const std::uint64_t> keys,
                                     const TestLineSource& source) {
  Numbers numbers(keys.size());
  for (const std::uint64_t key : keys) numbers.emplace(key, unnumbered);
  const TestNumber stored = look_up(transaction, project, numbers);
  if (std::ranges::any_of(numbers, [](const auto& entry) { return entry.second == unnumbered; })) {
    BlockWriter writer(transaction, project, stored);
    auto key = keys.begin();
    source([&](const TestLine& test) {
      if (TestNumber& number = numbers.at(*key); number == unnumbered) {
        number = writer.add(*key, test);
      }
      ++key;
    });
    writer.flush();
  }
  std::vector<TestNumber> result;
  result.reserve(keys.size());
  for (const std::uint64_t key : keys) result.push_back(numbers.at(key));
  return result;
}

void each_test_after(Transaction& transaction, std::string_view project, std::size_t known,
                     const NumberedTestCallback& each) {
  for (const auto& [first, tests] : transaction.rows<std::int64_t, std::int64_t>(
           embedded::list_test_blocks_sql, project, known)) {
    read_block(transaction, project, first, each);
  }
}

void each_stored_test(Transaction& transaction, std::string_view project, const Marks& wanted,
                      const NumberedTestCallback& each) {
  for (const auto& [first, tests] :
       transaction.rows<std::int64_t, std::int64_t>(embedded::list_test_blocks_sql, project, 0)) {
    if (!has_any(wanted, first, tests)) continue;
    read_block(transaction, project, first, [&](TestNumber number, const TestLine& test) {
      if (wanted[number] != Mark::absent) each(number, test);
    });
  }
}

}  // namespace skipbook
