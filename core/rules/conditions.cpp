#include "core/rules/conditions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/rules/choices.h"

namespace skipbook {
namespace {

// A key is a type with: `values`, its member of Conditions; `parse`; `holds`, for one value;
// `actual`; and `choices`. make_key turns it into a row of the table at the end.

struct KeyOfTest {
  static constexpr bool about_test = true;
  static constexpr std::nullptr_t choices = nullptr;
};

struct TestKey : KeyOfTest {
  static constexpr auto values = &Conditions::test;
  static Glob parse(std::string_view text) { return Glob::parse_test(text); }
  static Truth holds(const Glob& glob, Subject& subject) {
    return subject.test() ? truth_of(glob.matches(subject.test()->name)) : Truth::unknown;
  }
  static std::string actual(Subject& subject) {
    return subject.test() ? std::string(subject.test()->name) : "";
  }
};

struct ParamKey : KeyOfTest {
  static constexpr auto values = &Conditions::param;
  static Glob parse(std::string_view text) { return Glob(std::string(text)); }
  static Truth holds(const Glob& glob, Subject& subject) {
    const TestView* test = subject.test();
    if (test == nullptr) return Truth::unknown;
    // Only a final star is sure to cover whatever was cut off.
    if (test->param_cut && !glob.text().ends_with('*')) return Truth::unknown;
    for (const std::string_view param : {test->type_param, test->value_param}) {
      if (!param.empty() && glob.matches(param)) return Truth::yes;
    }
    return test->param_cut ? Truth::unknown : Truth::no;
  }
  static std::string actual(Subject& subject) {
    const TestView* test = subject.test();
    if (test == nullptr) return "";
    const bool two = !test->type_param.empty() && !test->value_param.empty();
    const auto text = fmt::format("{}{}{}", test->type_param, two ? ", " : "", test->value_param);
    return text.empty() && !test->param_cut ? "none" : text;
  }
};

struct DtypeKey : KeyOfTest {
  static constexpr auto values = &Conditions::dtype;
  static DtypeSet parse(std::string_view text) { return DtypeSet::parse(text); }
  static Truth holds(DtypeSet wanted, Subject& subject) {
    const DtypeSet own = subject.dtypes();
    if (own.includes(wanted)) return Truth::yes;
    if (!subject.stated_dtypes().empty()) return own.overlaps(wanted) ? Truth::unknown : Truth::no;
    return own.empty() || subject.test()->param_cut ? Truth::unknown : Truth::no;
  }
  static std::string actual(Subject& subject) { return subject.dtypes().text(); }
};

// A key about one fact of the run. `Key::compare` sees the fact only once it is known.
template <class Key, auto Values, auto Fact>
struct FactKey {
  static constexpr bool about_test = false;
  static constexpr auto values = Values;
  static Truth holds(const auto& value, Subject& subject) {
    const auto& fact = subject.facts().*Fact;
    return fact ? Key::compare(value, *fact) : Truth::unknown;
  }
  static std::string actual(Subject& subject) {
    const auto& fact = subject.facts().*Fact;
    return fact ? Key::show(*fact) : "";
  }
  static std::vector<Facts> choices(const Goal& goal, const Facts& facts) {
    std::vector<Facts> all;
    for (const auto& value : Key::choose(goal, facts.*Fact)) all.emplace_back(facts).*Fact = value;
    return all.empty() ? std::vector{facts} : all;
  }
};

struct ArchKey : FactKey<ArchKey, &Conditions::arch, &Facts::arch> {
  static ArchPattern parse(std::string_view text) { return ArchPattern::parse(text); }
  static Truth compare(const ArchPattern& pattern, const Arch& arch) {
    return pattern.matches(arch);
  }
  static std::string show(const Arch& arch) { return arch.text(); }
  // Which arch it is, arch_samples has chosen already.
  static std::vector<Arch> choose(const Goal& goal, const std::optional<Arch>& known) {
    return known ? choose_features(goal, *known) : std::vector<Arch>{};
  }
};

struct OsKey : FactKey<OsKey, &Conditions::os, &Facts::os> {
  static Os parse(std::string_view text) { return parse_os(text); }
  static Truth compare(Os wanted, Os os) {
    return truth_of(wanted == os || (wanted == Os::linux_os && os == Os::wsl));
  }
  static std::string show(Os os) { return std::string(name_of(os)); }
  static auto choose(const Goal& /*goal*/, const auto& /*known*/) {
    return std::array{Os::linux_os, Os::windows, Os::wsl};
  }
};

template <auto Values, auto Fact, Range (*Parse)(std::string_view)>
struct RangeKey : FactKey<RangeKey<Values, Fact, Parse>, Values, Fact> {
  static Range parse(std::string_view text) { return Parse(text); }
  static Truth compare(const Range& range, const auto& value) { return range.contains(value); }
  static std::string show(const Version& version) { return version.text(); }
  static std::string show(std::uint64_t number) {
    if (Parse != Range::of_bytes) return std::to_string(number);
    return fmt::format("{:.2f}GiB", static_cast<double>(number) / 0x1p30);
  }
  static auto choose(const Goal& goal, const auto& known) {
    return choose_in_ranges(goal, Values, known);
  }
};

struct LabelsKey : FactKey<LabelsKey, &Conditions::labels, &Facts::labels> {
  static LabelSet parse(std::string_view text) {
    LabelSet labels;
    for (const std::string_view piece : split(text, '+')) labels.push_back(parse_label(piece));
    std::ranges::sort(labels);
    return labels;
  }
  static Truth compare(const LabelSet& wanted, const std::vector<std::string>& labels) {
    return truth_of(std::ranges::all_of(
        wanted, [&](const auto& label) { return std::ranges::count(labels, label) > 0; }));
  }
  static std::string show(const std::vector<std::string>& labels) {
    return labels.empty() ? "none" : fmt::format("{}", fmt::join(labels, ", "));
  }
  static auto choose(const Goal& goal, const auto& /*known*/) { return choose_labels(goal); }
};

std::string spelling(const auto& value) { return value.text(); }
std::string spelling(Os os) { return std::string(name_of(os)); }
std::string spelling(const LabelSet& labels) { return fmt::format("{}", fmt::join(labels, "+")); }

template <class Key>
constexpr ConditionKey make_key(std::string_view name, ConditionKey::Form form) {
  return {
      .name = name,
      .form = form,
      .about_test = Key::about_test,
      .add = [](Conditions& conditions,
                std::string_view text) { (conditions.*Key::values).push_back(Key::parse(text)); },
      .values =
          [](const Conditions& conditions) {
            std::vector<std::string> texts;
            for (const auto& value : conditions.*Key::values) texts.push_back(spelling(value));
            return texts;
          },
      .holds =
          [](const Conditions& conditions, Subject& subject) {
            const auto& values = conditions.*Key::values;
            Truth truth = truth_of(values.empty());
            for (auto at = values.begin(); at != values.end() && truth != Truth::yes; ++at) {
              truth = either(truth, Key::holds(*at, subject));
            }
            return truth;
          },
      .actual = Key::actual,
      .choices = Key::choices,
  };
}

using enum ConditionKey::Form;
constexpr std::array key_table{
    make_key<TestKey>("test", globs),
    make_key<ParamKey>("param", globs),
    make_key<ArchKey>("arch", words),
    make_key<DtypeKey>("dtype", words),
    make_key<OsKey>("os", words),
    make_key<RangeKey<&Conditions::rocm, &Facts::rocm, Range::of_versions>>("rocm", range),
    make_key<RangeKey<&Conditions::cuda, &Facts::cuda, Range::of_versions>>("cuda", range),
    make_key<RangeKey<&Conditions::gpus, &Facts::gpus, Range::of_counts>>("gpus", range),
    make_key<RangeKey<&Conditions::memory, &Facts::memory, Range::of_bytes>>("memory", range),
    make_key<LabelsKey>("labels", words),
};

}  // namespace

std::span<const ConditionKey> condition_keys() { return key_table; }

const ConditionKey* find_condition_key(std::string_view name) {
  const auto keys = condition_keys();
  const auto found = std::ranges::find(keys, name, &ConditionKey::name);
  return found == keys.end() ? nullptr : &*found;
}

Truth holds(const Conditions& conditions, Subject& subject) {
  Truth truth = Truth::yes;
  for (const ConditionKey& key : key_table) {
    truth = both(truth, key.holds(conditions, subject));
    if (truth == Truth::no) break;
  }
  return truth;
}

void Subject::use_aliases(const DtypeAliases* aliases) {
  if (aliases != aliases_) dtypes_.reset();
  aliases_ = aliases;
}

DtypeSet Subject::dtypes() {
  if (!stated_dtypes_.empty() || test_ == nullptr) return stated_dtypes_;
  if (!dtypes_) {
    static const DtypeAliases none;
    TestView test = *test_;
    test.is_from_windows = test.is_from_windows || facts_->os == Os::windows;
    dtypes_ = read_dtypes(test, aliases_ ? *aliases_ : none);
  }
  return *dtypes_;
}

}  // namespace skipbook
