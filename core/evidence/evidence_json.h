// The JSON of audits, evidence and judgements. Users store audits, so a later release only adds
// members, and readers pass over those that they do not know.
#pragma once

#include <boost/json/object.hpp>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/file.h"
#include "core/evidence/judge.h"

namespace skipbook {

constexpr int evidence_format = 1;
constexpr std::size_t max_audit_bytes = 1024 * mebibyte;

// The JSON of evidence repeats each test's parameters for each device, so it is never held whole.
using TextSink = std::function<void(std::string_view piece)>;
using TextSource = std::function<void(const TextSink&)>;

// What `audit --json` prints. The judgements are for people and scripts; no reader needs them.
std::string audit_json(const Audit& audit, std::span<const Judgement> judgements);

// Whether a file that starts so is meant as an audit, rather than as a GoogleTest report.
bool looks_like_audit(std::string_view start);

// What `GET /stale?project=P&evidence=1` answers.
void write_evidence(const Evidence& evidence, const TextSink& out);

// Both throw InputError, which names the text as `origin`.
Audit parse_audit(std::string_view json, std::string_view origin);
Evidence parse_evidence(const TextSource& json, std::string_view origin);

// The facts that are known, by their keys in a rule. The reader throws InputError.
boost::json::object facts_json(const Facts& facts);
Facts parse_facts(const boost::json::object& object);

// The rule's id, place, action, reason and issue; its verdict; and each device with its counts.
boost::json::object judgement_json(const Judgement& judgement);

}  // namespace skipbook
