#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "core/snapshot/snapshot.h"

namespace skipbook {
namespace {

namespace json = boost::json;

void add_conditions(json::object& object, const Conditions& conditions) {
  for (const ConditionKey& key : condition_keys()) {
    const auto values = key.values(conditions);
    if (values.empty()) continue;
    if (key.form == ConditionKey::Form::range) {
      object[key.name] = values.front();
    } else {
      object[key.name] = json::array(values.begin(), values.end());
    }
  }
}

}  // namespace

std::string rule_json(const Rule& rule) {
  json::object object;
  const auto add = [&](std::string_view key, std::string_view value) {
    if (!value.empty()) object[key] = value;
  };
  add("id", rule.id);
  add("project", rule.project);
  add("backend", name_of(rule.backend));
  add_conditions(object, rule.when);
  if (!rule.unless.empty()) {
    json::array& exemptions = object["unless"].emplace_array();
    for (const Conditions& exemption : rule.unless) {
      add_conditions(exemptions.emplace_back(json::object()).get_object(), exemption);
    }
  }
  if (rule.dtype_aliases) {
    json::object& aliases = object["dtype_aliases"].emplace_object();
    for (const auto& [spelling, dtype] : *rule.dtype_aliases) aliases[spelling] = name_of(dtype);
  }
  add("action", name_of(rule.action));
  if (rule.fails_with) add("fails_with", rule.fails_with->text());
  add("reason", rule.reason);
  add("issue", rule.issue);
  add("owner", rule.owner);
  add("review_by", rule.review_by);
  add("source", rule.source.text());
  return json::serialize(object);
}

std::string snapshot_head(std::string_view revision, const Query& query) {
  json::object stated;
  for (const auto& [name, value] : query.stated()) stated[name] = value;
  return fmt::format(R"({{"format":{},"revision":"{}","query":{},"skips":[)", snapshot_format,
                     revision, json::serialize(stated));
}

std::string snapshot_json(std::string_view revision, const Query& query,
                          std::span<const std::string_view> items) {
  std::string text = snapshot_head(revision, query);
  std::size_t size = text.size() + 4;
  for (const std::string_view item : items) size += item.size() + 2;
  text.reserve(size);
  // One rule a line, so that people can read it and a saved one diffs well.
  for (const std::string_view& item : items)
    text.append(&item == items.data() ? "\n" : ",\n").append(item);
  text += items.empty() ? "]}\n" : "\n]}\n";
  return text;
}

std::string snapshot_json(const RuleSet& rule_set, const Query& query) {
  std::vector<std::string> items;
  for (const Rule& rule : rule_set.rules) {
    if (query.admits(rule)) items.push_back(rule_json(rule));
  }
  const std::vector<std::string_view> views(items.begin(), items.end());
  return snapshot_json(rule_set.revision, query, views);
}

}  // namespace skipbook
