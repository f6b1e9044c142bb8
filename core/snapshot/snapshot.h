// The JSON that `/skips` answers with. Saved, it is a source of rules in its own right.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/base/file.h"
#include "core/rules/rule_set.h"
#include "core/snapshot/query.h"

namespace skipbook {

constexpr int snapshot_format = 1;
constexpr std::size_t max_snapshot_bytes = 256 * mebibyte;

struct Snapshot {
  Query query;
  RuleSet rule_set;
};

// One item of `skips`. A server prepares these once for each revision.
std::string rule_json(const Rule& rule);

// How a snapshot begins. All that follows depends only on its items.
std::string snapshot_head(std::string_view revision, const Query& query);

// A snapshot of items from rule_json.
std::string snapshot_json(std::string_view revision, const Query& query,
                          std::span<const std::string_view> items);

// A snapshot of the rules that the query admits.
std::string snapshot_json(const RuleSet& rule_set, const Query& query);

// As strict as loading a manifest. Throws InputError, which names the text as `origin`.
Snapshot parse_snapshot(std::string_view json, std::string_view origin);

}  // namespace skipbook
