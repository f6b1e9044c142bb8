#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "core/evidence/evidence_json.h"
#include "core/inventory/latin1.h"

namespace skipbook {
namespace {

namespace json = boost::json;

// An object's text without its closing brace, for members that are written piece by piece.
std::string opened(const json::object& object) {
  std::string text = json::serialize(object);
  text.pop_back();
  return text;
}

// One item a line, so that people can read and search it.
void write_list(const TextSink& out, std::string_view name, const auto& items, const auto& write) {
  out(fmt::format(",\n\"{}\":[", name));
  const char* separator = "\n";
  for (const auto& item : items) {
    out(std::exchange(separator, ",\n"));
    write(item);
  }
  out("]");
}

// A name or a parameter need not be UTF-8, so each byte is a character, as in GoogleTest's JSON.
json::object test_json(const KnownTest& test, const History& history) {
  json::object object{{"name", latin1_to_utf8(test.name)}};
  if (!test.type_param.empty()) object["type_param"] = latin1_to_utf8(test.type_param);
  if (!test.value_param.empty()) object["value_param"] = latin1_to_utf8(test.value_param);
  if (test.param_cut) object["param_cut"] = true;
  object["outcome"] = name_of(history.last);
  object["passes"] = history.passes;
  if (history.broken) object["broken"] = true;
  if (history.flaky) object["flaky"] = true;
  return object;
}

// It leaves the object open.
void write_observation(const TextSink& out, json::object head, const Observation& observation) {
  head["binary"] = observation.binary;
  head["device"] = facts_json(observation.facts);
  head["listed"] = json::array(observation.listed->begin(), observation.listed->end());
  out(opened(head));
  write_list(out, "tests", observation.tests, [&](const TestEvidence& each) {
    out(json::serialize(test_json(*each.test, each.history)));
  });
}

}  // namespace

json::object facts_json(const Facts& facts) {
  json::object object;
  if (facts.backend) object["backend"] = name_of(*facts.backend);
  if (facts.arch) object["arch"] = facts.arch->text();
  if (facts.rocm) object["rocm"] = facts.rocm->text();
  if (facts.cuda) object["cuda"] = facts.cuda->text();
  if (facts.gpus) object["gpus"] = *facts.gpus;
  if (facts.memory) object["memory"] = *facts.memory;
  if (facts.os) object["os"] = name_of(*facts.os);
  if (facts.labels) object["labels"] = json::array(facts.labels->begin(), facts.labels->end());
  return object;
}

json::object judgement_json(const Judgement& judgement) {
  json::array devices;
  for (const DeviceJudgement& device : judgement.devices) {
    json::object object = facts_json(device.facts);
    object["verdict"] = name_of(device.verdict);
    object["tests"] = device.tests.size();
    for (std::size_t i = 0; i < standing_count; ++i) {
      object[name_of(static_cast<Standing>(i))] = device.counts.at(i);
    }
    devices.push_back(std::move(object));
  }
  const Rule& rule = *judgement.rule;
  return {{"id", rule.id},
          {"source", rule.source.text()},
          {"action", name_of(rule.action)},
          {"reason", rule.reason},
          {"issue", rule.issue},
          {"verdict", name_of(judgement.verdict)},
          {"overdue", judgement.overdue},
          {"devices", std::move(devices)},
          {"not_audited", json::array(judgement.not_audited.begin(), judgement.not_audited.end())}};
}

std::string audit_json(const Audit& audit, std::span<const Judgement> judgements) {
  std::string text;
  const TextSink out = [&](std::string_view piece) { text += piece; };
  write_observation(out,
                    {{"kind", "audit"},
                     {"format", evidence_format},
                     {"id", audit.id},
                     {"started", audit.started},
                     {"project", audit.project},
                     {"revision", audit.revision},
                     {"interrupted", audit.interrupted}},
                    audit.observation);
  write_list(out, "rules", judgements, [&](const Judgement& judgement) {
    json::object object = judgement_json(judgement);
    // An audit speaks of its own device alone.
    for (const DeviceJudgement& here : judgement.devices) {
      object["verdict"] = here.tests.empty() ? "matches_nothing" : name_of(here.verdict);
    }
    out(json::serialize(object));
  });
  out("}\n");
  return text;
}

void write_evidence(const Evidence& evidence, const TextSink& out) {
  out(opened({{"kind", "evidence"},
              {"format", evidence_format},
              {"project", evidence.project},
              {"all_binaries", evidence.all_binaries}}));
  write_list(out, "observations", evidence.observations, [&](const Observation& observation) {
    write_observation(out, {}, observation);
    out("}");
  });
  out("}\n");
}

}  // namespace skipbook
