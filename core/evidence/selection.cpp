#include "core/evidence/selection.h"

#include "core/base/hash.h"
#include "core/rules/rule_set.h"

namespace skipbook {
namespace {

// The part of a rule that is the same on every device.
Rule chooser_of(const Rule& rule) {
  return {.backend = rule.backend,
          .when = {.test = rule.when.test, .param = rule.when.param, .dtype = rule.when.dtype},
          .dtype_aliases = rule.when.dtype.empty() ? nullptr : rule.dtype_aliases};
}

}  // namespace

std::string selection_key(const Rule& rule) { return hash_hex(content_of(chooser_of(rule)), 12); }

Selection::Selection(const std::vector<const Rule*>& rules, const Facts& facts) : matcher_({}, {}) {
  Subject any_test(facts);
  for (const Rule* rule : rules) {
    if (applies(*rule, any_test) != Truth::no && keys_->insert(selection_key(*rule)).second) {
      choosers_.push_back(chooser_of(*rule));
    }
  }
  matcher_ = Matcher(rules_for_project(choosers_, ""), {});
}

// A `long` among a test's types is another dtype on Windows.
bool Selection::wants(TestView test) {
  if (!matcher_.match(test).empty()) return true;
  test.is_from_windows = true;
  return !test.type_param.empty() && !matcher_.match(test).empty();
}

}  // namespace skipbook
