// A project's tests. Each is stored once, however many runs, shards and devices have it, and
// everything else names it by its number.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/upload/test_lines.h"
#include "server/store/database.h"
#include "server/store/marks.h"

namespace skipbook {

// What makes two tests the same: the name and the parameters, so that a test does not inherit the
// passes of one that had its index before. Addresses and byte dumps are left out, since they
// change from run to run.
std::uint64_t test_key(const TestLine& test);

// Gives each test of a run to a callback, in the same order each time that it is called.
using TestLineSource = std::function<void(const std::function<void(const TestLine&)>&)>;

// The number of each test, given their keys in the order of `source`. That is read only if some
// are new, which are then stored.
std::vector<TestNumber> number_tests(Transaction& transaction, std::string_view project,
                                     std::span<const std::uint64_t> keys,
                                     const TestLineSource& source);

using NumberedTestCallback = std::function<void(TestNumber, const TestLine&)>;

// The tests that were stored after the first `known`, by rising number, one at a time.
void each_test_after(Transaction& transaction, std::string_view project, std::size_t known,
                     const NumberedTestCallback& each);

// Likewise, those that `wanted` has.
void each_stored_test(Transaction& transaction, std::string_view project, const Marks& wanted,
                      const NumberedTestCallback& each);

}  // namespace skipbook
