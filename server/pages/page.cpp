#include "server/pages/page.h"

#include <algorithm>
#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <limits>

#include "core/base/error.h"
#include "core/base/text.h"
#include "server/embedded.h"
#include "server/evidence/asked_projects.h"
#include "server/http/route.h"
#include "server/services.h"

namespace skipbook {
namespace {

constexpr std::string_view content_policy =
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'";

// A request's header could not hold a longer link anyway.
constexpr std::size_t longest_argument = 2000;

std::vector<Page>& registered_pages() {
  static std::vector<Page> pages;
  return pages;
}

const Page& page_at(std::string_view path) {
  return *std::ranges::find(registered_pages(), path, &Page::path);
}

std::string_view relative(std::string_view path) { return path == "/" ? "./" : path.substr(1); }

Items navigation(const Visit& visit) {
  Items tabs;
  for (const std::string_view path :
       {"/", "/rules", "/unskip", "/missing-suites", "/untracked", "/why"}) {
    tabs.push_back(Fields{{"label", page_at(path).title},
                          {"href", visit.link(relative(path))},
                          {"current", path == visit.path}});
  }
  return tabs;
}

void fill_layout(Visit& visit, const Services& services, const std::vector<std::string>& projects) {
  Items faults;
  for (const Fault& fault : services.catalog.faults()) {
    faults.push_back(Fields{{"of_manifests", fault.kind == Fault::Kind::manifests},
                            {"message", shortened(fault.message)}});
  }
  visit.fields["faults"] = std::move(faults);
  visit.fields["tabs"] = navigation(visit);
  visit.fields["home"] = visit.link("./");
  visit.fields["project"] = visit.project;
  visit.fields["several_projects"] = projects.size() > 1;
  visit.fields["projects"] = options(projects, visit.project);
  // One rule is seldom also another project's.
  visit.fields["switch_to"] = visit.path == "/rule" ? "rules" : relative(visit.path);
  visit.fields["revision"] = services.catalog.current()->id();
}

void fill_content(Visit& visit, const Page& page, std::string_view query) {
  std::vector<std::string_view> names = page.parameters;
  names.emplace_back("project");
  visit.parameters = Parameters(query, names, Parameters::Style::form);
  visit.project = asked_projects(*visit.evidence, visit.parameters).front();
  visit.view = visit.evidence->view(visit.project);
  visit.builds = visit.view->builds;
  std::ranges::sort(visit.builds, BuildOrder());

  Fields typed;
  for (const auto& [name, value] : visit.parameters.all()) typed[name] = value;
  visit.fields["typed"] = std::move(typed);
  visit.fields["builds"] = options(visit.builds);
  visit.fields["has_runs"] = !visit.builds.empty();
  page.fill(visit);
  visit.fields["filled"] = true;
}

Reply serve_page(Services& services, const Request& request) {
  const Page& page = page_at(request.path);
  const std::vector<std::string> projects = services.evidence.projects();
  Visit visit{.evidence = &services.evidence,
              .path = page.path,
              .parameters = Parameters("", {}),
              .project = projects.front(),
              .fields = {{"title", page.title}, {"filled", false}}};
  Status status = Status::ok;
  try {
    fill_content(visit, page, request.query);
  } catch (const HttpError& error) {
    status = error.response().status;
    visit.fields["error"] = error.what();
  } catch (const InputError& error) {
    status = Status::bad_request;
    visit.fields["error"] = error.what();
  }
  fill_layout(visit, services, projects);

  Response response = content_response(request, "text/html; charset=utf-8",
                                       render_page(page.content, visit.fields));
  if (status != Status::ok) {
    response.status = status;
    response.caching = Caching::never;
    response.etag.clear();
  }
  response.add_header("Content-Security-Policy", content_policy);
  // An address may hold the names of private tests, which an issue tracker need not learn.
  response.add_header("Referrer-Policy", "no-referrer");
  return reply_with(std::move(response));
}

Reply style(Services& /*services*/, const Request& request) {
  return reply_with(
      content_response(request, "text/css; charset=utf-8", std::string(embedded::style_css)));
}

Reply icon(Services& /*services*/, const Request& request) {
  return reply_with(content_response(request, "image/svg+xml", std::string(embedded::icon_svg)));
}

const RouteRegistration style_route({.path = "/style.css", .handle = style});
const RouteRegistration icon_route({.path = "/icon.svg", .handle = icon});

}  // namespace

PageRegistration::PageRegistration(const Page& page) noexcept {
  registered_pages().push_back(page);
  registered_routes().push_back({.path = page.path, .handle = serve_page});
}

std::string Visit::link(std::string_view page, const Arguments& arguments) const {
  std::string address(page);
  const auto add = [&](std::string_view name, std::string_view value) {
    if (value.empty() || value.size() > longest_argument) return;
    address += address.size() == page.size() ? '?' : '&';
    address.append(name).append("=").append(
        boost::urls::encode(value, boost::urls::unreserved_chars));
  };
  add("project", project);
  for (const auto& [name, value] : arguments) add(name, value);
  return address;
}

Visit::Slice Visit::paginate(std::size_t total, std::size_t per_page) {
  const std::size_t last = std::max<std::size_t>(1, (total + per_page - 1) / per_page);
  // A list may have shrunk since a link to it was made.
  const std::size_t number = std::min(
      last, parameters.count("page", std::numeric_limits<std::uint32_t>::max()).value_or(1));
  const auto link_to = [&](std::size_t other) {
    if (other < 1 || other > last) return std::string();
    Arguments arguments = parameters.all();
    std::erase_if(arguments, [](const auto& entry) {
      return entry.first == "project" || entry.first == "page";
    });
    arguments.emplace_back("page", std::to_string(other));
    return link(relative(path), arguments);
  };
  const Slice slice{(number - 1) * per_page, std::min(total, number * per_page)};
  if (last > 1) {
    fields["pager"] = Fields{{"first", slice.begin + 1},
                             {"last", slice.end},
                             {"total", total},
                             {"previous", link_to(number - 1)},
                             {"next", link_to(number + 1)}};
  }
  return slice;
}

std::string_view Visit::typed(std::string_view parameter) const {
  return trim(parameters.get(parameter).value_or(""));
}

Items options(const std::vector<std::string>& values, std::string_view chosen) {
  Items items;
  for (const std::string& value : values)
    items.push_back(Fields{{"value", value}, {"selected", value == chosen}});
  return items;
}

}  // namespace skipbook
