// Archs, ranges and dtypes. The first three lines are tried as each kind of value, against each
// other, and together as a test's name, type parameter and value parameter.
#include <string>

#include "core/dtype/read_dtypes.h"
#include "core/rules/arch_pattern.h"
#include "core/rules/range.h"
#include "tests/fuzz/harness.h"

namespace skipbook::fuzz {
namespace {

// Learning more of a fact may settle an answer, but never changes a settled one.
bool refines(Truth with_more, Truth with_less) {
  return with_less == Truth::unknown || with_more == with_less;
}

void check_arch(std::string_view pattern_text, std::string_view arch_text) {
  const auto arch = accepted([&] { return Arch::parse(arch_text); });
  if (arch) expect(Arch::parse(arch->text()) == *arch, "an arch reads back as itself", arch_text);
  const auto pattern = accepted([&] { return ArchPattern::parse(pattern_text); });
  if (!pattern) return;
  const ArchPattern again = ArchPattern::parse(pattern->text());
  expect(again.text() == pattern->text(), "an arch pattern has one normal spelling", pattern_text);
  if (pattern->is_exact()) {
    expect(pattern->matches(Arch::parse(pattern->text())) == Truth::yes,
           "an exact pattern matches its own arch", pattern_text);
  }
  if (!arch) return;
  const Truth truth = pattern->matches(*arch);
  expect(again.matches(*arch) == truth, "the normal spelling means the same", pattern_text);
  expect(refines(truth, pattern->matches({.name = arch->name})), "features only settle a match");
  expect(truth == Truth::no || pattern->backend() == backend_of(*arch),
         "a pattern matches only archs of its backend", pattern_text);
}

using RangeParser = Range (*)(std::string_view);

void check_range(RangeParser parse, std::string_view text, std::string_view other_text,
                 const Version& version) {
  const auto range = accepted([&] { return parse(text); });
  if (!range) return;
  const Range again = parse(range->text());
  expect(again.text() == range->text(), "a range has one normal spelling", text);
  expect(again.is_within(*range) && range->is_within(again), "that means the same", text);
  const Truth truth = range->contains(version);
  Version shorter = version;
  shorter.parts.resize((version.parts.size() + 1) / 2);
  expect(refines(truth, range->contains(shorter)), "more parts only settle a range", text);

  const auto other = accepted([&] { return parse(other_text); });
  if (!other) return;
  if (range->is_within(*other)) {
    expect(truth <= other->contains(version), "what meets a range meets a wider one", text);
  }
  Version whole = version;
  whole.parts.resize(4);
  if (const auto joined = accepted([&] { return parse(range->text() + "," + other->text()); })) {
    expect(joined->contains(whole) == both(range->contains(whole), other->contains(whole)),
           "a comma means both", joined->text());
  }
}

void check_dtypes(const TestView& test) {
  if (const auto set = accepted([&] { return DtypeSet::parse(test.name); })) {
    expect(DtypeSet::parse(set->text()) == *set, "a set of dtypes reads back", test.name);
  }
  const DtypeSet read = read_dtypes(test);
  if (test.name.find_first_of("qQ") == std::string::npos &&
      test.type_param.find_first_of("qQ") == std::string::npos &&
      test.value_param.find_first_of("qQ") == std::string::npos) {
    expect(read_dtypes(test, {{"qq", Dtype::f4}}) == read, "an absent alias changes nothing");
  }
  // A false dtype is worse than a missed one.
  const DtypeSet cut = read_dtypes({test.name, test.type_param, test.value_param, true});
  expect(read.includes(cut), "a parameter that may go on shows no more than if it ended there",
         cut.text());
}

}  // namespace

void try_input(std::string_view input) {
  auto lines = lines_of(input, 3);
  lines.resize(3);
  check_arch(lines[0], lines[1]);
  const auto version = accepted([&] { return Version::parse(lines[2]); });
  if (version) expect(Version::parse(version->text()) == *version, "a version reads back");
  for (const RangeParser parse : {Range::of_versions, Range::of_counts, Range::of_bytes}) {
    check_range(parse, lines[0], lines[1], version.value_or(Version{{6, 2}}));
  }
  check_dtypes({lines[0], lines[1], lines[2]});
}

}  // namespace skipbook::fuzz
