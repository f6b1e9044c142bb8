// What a rule selects. `condition_keys()` is the one list of keys: reading, writing, matching,
// explaining and reviewing all go through it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/truth.h"
#include "core/dtype/read_dtypes.h"
#include "core/facts/facts.h"
#include "core/facts/test.h"
#include "core/rules/arch_pattern.h"
#include "core/rules/glob.h"
#include "core/rules/range.h"

namespace skipbook {

// Labels that a run must all have; written `a+b`.
using LabelSet = std::vector<std::string>;

// Every key must hold. An empty key means any; otherwise one of its values must hold.
struct Conditions {
  std::vector<Glob> test;
  std::vector<Glob> param;
  std::vector<ArchPattern> arch;
  std::vector<DtypeSet> dtype;
  std::vector<Os> os;
  std::vector<Range> rocm;  // this and the next three hold at most one range
  std::vector<Range> cuda;
  std::vector<Range> gpus;
  std::vector<Range> memory;
  std::vector<LabelSet> labels;
};

// What conditions are held against.
class Subject {
 public:
  // With no `test`, every key about the test is unknown.
  explicit Subject(const Facts& facts, const TestView* test = nullptr)
      : facts_(&facts), test_(test) {}

  // For a query: the test has these dtypes, whatever its name says, and maybe more.
  void state_dtypes(DtypeSet dtypes) { stated_dtypes_ = dtypes; }
  // Chooses whose aliases the dtypes are read with. Null is none.
  void use_aliases(const DtypeAliases* aliases);

  const Facts& facts() const { return *facts_; }
  const TestView* test() const { return test_; }
  DtypeSet stated_dtypes() const { return stated_dtypes_; }
  // Read on first use, since few tests meet a rule that asks.
  DtypeSet dtypes();

 private:
  const Facts* facts_;
  const TestView* test_;
  DtypeSet stated_dtypes_;
  const DtypeAliases* aliases_ = nullptr;
  std::optional<DtypeSet> dtypes_;
};

struct Goal;

struct ConditionKey {
  enum class Form : std::uint8_t {
    globs,  // one value or a list; a comma is part of a value
    words,  // one value or a list; a comma separates values
    range,  // one value
  };
  std::string_view name;
  Form form;
  bool about_test;  // else it is about the run, and is the same for every test

  // Parses one value and adds it. Throws InputError.
  void (*add)(Conditions&, std::string_view value);
  // The values in their one normal spelling; none if the key is left out.
  std::vector<std::string> (*values)(const Conditions&);
  // `yes` if the key is left out.
  Truth (*holds)(const Conditions&, Subject&);
  // What the subject has for this key, for people; empty if it is unknown.
  std::string (*actual)(Subject&);
  // The facts, with this key's fact chosen in each way that matters to the goal; see choices.h.
  // Null for a key about the test.
  std::vector<Facts> (*choices)(const Goal&, const Facts&);
};

std::span<const ConditionKey> condition_keys();
// Null if there is no such key.
const ConditionKey* find_condition_key(std::string_view name);

Truth holds(const Conditions& conditions, Subject& subject);

}  // namespace skipbook
