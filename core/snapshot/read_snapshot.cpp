#include <fmt/format.h>

#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "core/base/text.h"
#include "core/manifest/read_rule.h"
#include "core/snapshot/snapshot.h"

namespace skipbook {
namespace {

namespace json = boost::json;

// Gives JSON the shape that the manifest reader takes. Nodes are reused from rule to rule.
class NodePool {
 public:
  void clear() { used_ = 0; }

  YamlNode& convert(const json::value& value) {
    if (const auto* text = value.if_string()) return scalar(*text);
    if (value.is_null()) return make(YamlNode::Kind::null);
    if (!value.is_structured()) return scalar(json::serialize(value));
    YamlNode& node = make(value.is_array() ? YamlNode::Kind::list : YamlNode::Kind::map);
    if (value.is_array()) {
      for (const json::value& item : value.get_array()) node.items.push_back(&convert(item));
    } else {
      for (const auto& member : value.get_object()) {
        node.entries.push_back({&scalar(member.key()), &convert(member.value())});
      }
    }
    return node;
  }

 private:
  YamlNode& make(YamlNode::Kind kind) {
    if (used_ == nodes_.size()) nodes_.emplace_back();
    YamlNode& node = nodes_[used_++];
    node.kind = kind;
    node.text.clear();
    node.items.clear();
    node.entries.clear();
    return node;
  }

  YamlNode& scalar(std::string_view text) {
    YamlNode& node = make(YamlNode::Kind::scalar);
    node.text = text;
    return node;
  }

  std::deque<YamlNode> nodes_;
  std::size_t used_ = 0;
};

Place parse_place(std::string_view text) {
  const auto colon = text.rfind(':');
  const auto line = parse_count(text.substr(colon + 1));
  if (colon == std::string_view::npos || !line) throw InputError("'source' is not file:line");
  return {.file = std::string(text.substr(0, colon)), .line = *line};
}

Rule read_item(YamlNode& item) {
  SourceText source("", "");
  const NodeReader reader(source);
  for (const std::string_view key : {"id", "backend", "source"}) {
    if (item.find(key) == nullptr) throw InputError(fmt::format("it has no '{}'", key));
  }
  Rule rule;
  std::erase_if(item.entries, [&](const YamlNode::Entry& entry) {
    if (entry.key->text != "source") return read_scope_key(reader, entry, rule);
    rule.source = parse_place(entry.value->text);
    return true;
  });
  read_rule(reader, item, rule);
  if (source.reports() > 0) throw InputError(source.problems().front().message);
  return rule;
}

std::vector<Rule> read_items(const json::array& items) {
  if (items.size() > max_rules) {
    throw InputError(fmt::format("more than the limit of {} rules", max_rules));
  }
  std::vector<Rule> rules;
  rules.reserve(items.size());
  NodePool pool;
  for (const json::value& item : items) {
    try {
      pool.clear();
      Rule rule = read_item(pool.convert(item));
      // Rules that share their aliases share one reading of a test's dtypes.
      if (!rules.empty() && rule.dtype_aliases && rules.back().dtype_aliases &&
          *rule.dtype_aliases == *rules.back().dtype_aliases) {
        rule.dtype_aliases = rules.back().dtype_aliases;
      }
      rules.push_back(std::move(rule));
    } catch (const InputError& error) {
      throw InputError(fmt::format("rule {}: {}", rules.size() + 1, error.what()));
    }
  }
  return rules;
}

Snapshot read_snapshot(std::string_view text) {
  text = without_byte_order_mark(text);
  json::monotonic_resource memory;
  boost::system::error_code error;
  const json::value document = json::parse(text, error, &memory);
  if (error) throw InputError(fmt::format("it is not whole UTF-8 JSON ({})", error.message()));
  const auto member = [&](std::string_view name, json::kind kind) -> const json::value& {
    const auto* value = document.is_object() ? document.get_object().if_contains(name) : nullptr;
    if (value == nullptr || value->kind() != kind) {
      throw InputError(fmt::format("'{}' is missing or of the wrong type", name));
    }
    return *value;
  };
  if (const auto format = member("format", json::kind::int64).get_int64();
      format != snapshot_format) {
    throw InputError(fmt::format("it has format {}, which needs a newer skipbook", format));
  }
  Snapshot snapshot;
  snapshot.rule_set.revision = parse_revision(member("revision", json::kind::string).get_string());
  for (const auto& stated : member("query", json::kind::object).get_object()) {
    const auto* value = stated.value().if_string();
    snapshot.query.set(stated.key(), value ? std::string_view(*value) : "");
  }
  snapshot.rule_set.rules = read_items(member("skips", json::kind::array).get_array());
  return snapshot;
}

}  // namespace

Snapshot parse_snapshot(std::string_view json, std::string_view origin) {
  try {
    return read_snapshot(json);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is not a valid snapshot: {}", origin, error.what()));
  }
}

}  // namespace skipbook
