// GET /missing: inventories compared across backends and archs.
#include "server/evidence/missing.h"

#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/review/missing_output.h"
#include "server/evidence/asked_projects.h"
#include "server/http/route.h"
#include "server/services.h"

namespace skipbook {
namespace {

namespace json = boost::json;

// An arch or a backend in its normal spelling; empty if it is left out.
std::string builds_asked(const Parameters& parameters, std::string_view name) {
  const std::string text = lowercase(parameters.get(name).value_or(""));
  if (text.empty()) return "";
  try {
    const bool is_arch = text.starts_with("gfx") || text.starts_with("sm_");
    return is_arch ? Arch::parse(text).name : std::string(name_of(parse_backend(text)));
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("parameter '{}' takes an arch or a backend: {}", name, error.what()));
  }
}

json::object comparison_json(const std::string& project, const BuildComparison& comparison,
                             const InventoryDifference& difference) {
  const auto list = [](const auto& names) { return json::array(names.begin(), names.end()); };
  json::object object{{"project", project}, {"b", comparison.b}, {"compared", comparison.compared}};
  object["a"] = list(comparison.a);
  if (!comparison.compared) return object;
  object["binaries_only_in_a"] = list(comparison.binaries_only_in_a);
  for (auto& member : missing_json(difference)) object[member.key()] = std::move(member.value());
  return object;
}

Reply missing(Services& services, const Request& request) {
  const Parameters parameters(request.query, {"project", "a", "b"});
  const std::string a = builds_asked(parameters, "a");
  const std::string b = builds_asked(parameters, "b");
  json::object answer;
  json::array& comparisons = answer["comparisons"].emplace_array();
  for (const std::string& project : asked_projects(services.evidence, parameters)) {
    compare_builds(services.evidence, *services.catalog.current(), project, a, b,
                   [&](const BuildComparison& comparison, const InventoryDifference& difference) {
                     comparisons.push_back(comparison_json(project, comparison, difference));
                   });
  }
  if (comparisons.empty() && !(a.empty() && b.empty())) {
    throw HttpError(Status::not_found, "no two builds that 'a' and 'b' name have runs that count");
  }
  return reply_with(content_response(request, json_type, valid_utf8(json::serialize(answer))));
}

const RouteRegistration registration({.path = "/missing", .handle = missing});

}  // namespace
}  // namespace skipbook
