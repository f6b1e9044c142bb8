// GET /stale: each rule's verdict, or the evidence that it rests on.
#include <array>

#include "core/base/gzip.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/evidence/evidence_json.h"
#include "core/evidence/stale_report.h"
#include "server/evidence/asked_projects.h"
#include "server/http/route.h"
#include "server/services.h"

namespace skipbook {
namespace {

bool wants_evidence(const Parameters& parameters) {
  constexpr std::array<std::string_view, 2> values{"0", "1"};
  return parse_choice("value for 'evidence'", parameters.get("evidence").value_or("0"), values) ==
         1;
}

// For a client that takes gzip, as `prune` does, only the compressed answer is ever whole.
Response evidence_response(const Request& request, const Evidence& evidence) {
  std::string body;
  if (request.accepts_gzip) {
    Gzip packed;
    write_evidence(evidence, [&](std::string_view piece) { packed.add(piece); });
    body = packed.finish();
  } else {
    std::size_t size = 0;  // a string that grows holds its text twice
    write_evidence(evidence, [&](std::string_view piece) { size += piece.size(); });
    body.reserve(size);
    write_evidence(evidence, [&](std::string_view piece) { body += piece; });
  }
  const std::uint64_t hash = hash_number(body);
  return tagged_response(json_type, hash, std::move(body), request.accepts_gzip);
}

Reply stale(Services& services, const Request& request) {
  const Parameters parameters(request.query, {"project", "evidence"});
  const std::vector<std::string> projects = asked_projects(services.evidence, parameters);
  if (wants_evidence(parameters)) {
    // Evidence is of one project; left out, that is the runs that name none.
    const auto view = services.evidence.view(parameters.get("project") ? projects.front() : "");
    return reply_with(evidence_response(request, view->evidence));
  }
  StaleReport report;
  for (const std::string& project : projects) {
    const auto view = services.evidence.view(project);
    report.add(view->revision->id(), view->evidence, view->judgements);
  }
  return reply_with(content_response(request, json_type, report.json()));
}

const RouteRegistration registration({.path = "/stale", .handle = stale});

}  // namespace
}  // namespace skipbook
