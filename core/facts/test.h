#pragma once

#include <string_view>

namespace skipbook {

// One test as rules see it. It borrows its text.
struct TestView {
  std::string_view name;         // the whole `Suite.Name`
  std::string_view type_param;   // empty if it has none
  std::string_view value_param;  // likewise
  bool param_cut = false;        // the parameters are given only in part, or not at all
  bool is_from_windows = false;  // so a `long` among its types has 32 bits

  // The one that tells it from the other instances of its test.
  std::string_view param() const { return value_param.empty() ? type_param : value_param; }
};

// A test of which only the name is known. If that shows it to have a parameter, as `Gemm/0.Run`
// and `All/Gemm.Run/0` do, the parameter is unknown.
TestView test_named(std::string_view name);

// A parameter as `--gtest_list_tests` prints it, which is cut if it is long.
struct ListedParam {
  explicit ListedParam(std::string_view printed);

  std::string_view text;  // without the dots that mark a cut
  bool is_cut;
};

// Whether a parameter prints the same in every run, as an address or a dump of bytes does not.
bool is_stable_param(std::string_view param);

}  // namespace skipbook
