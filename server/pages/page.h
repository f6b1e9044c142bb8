// A page is one file here, with a template, that registers itself:
//
//   const PageRegistration registration({.path = "/why", .content = "why.html", .fill = fill});
//
// All pages lie directly under `/`, so that their links can be relative.
#pragma once

#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "server/evidence/reader.h"
#include "server/http/parameters.h"
#include "server/http/response.h"
#include "server/pages/render.h"

namespace skipbook {

// One request for a page. Whatever is thrown from `fill` is shown above what it has filled so far.
struct Visit {
  using Arguments = std::vector<Parameters::Entry>;

  // The address of a page ("./", "rules") for the same project. Empty values are left out.
  std::string link(std::string_view page, const Arguments& arguments = {}) const;

  // The rows of `total` that the `page` parameter asks for. It also fills in pager.html.
  struct Slice {
    std::size_t begin;
    std::size_t end;
  };
  Slice paginate(std::size_t total, std::size_t per_page);

  // As it was typed, without spaces around it; empty if it was left out.
  std::string_view typed(std::string_view parameter) const;

  EvidenceReader* evidence;
  std::string_view path;
  Parameters parameters;
  std::string project;
  std::shared_ptr<const ProjectView> view;
  std::vector<std::string> builds;  // the view's, in BuildOrder
  Fields fields;
};

struct Page {
  std::string_view path;
  std::string_view title;
  std::string_view content;                  // its template
  std::vector<std::string_view> parameters;  // besides `project`
  void (*fill)(Visit&);
};

struct PageRegistration {
  explicit PageRegistration(const Page& page) noexcept;
};

// For the options of a <select> or <datalist>; see options.html.
Items options(const std::vector<std::string>& values, std::string_view chosen = {});

// Puts gfx942 before gfx1100, which the alphabet does not.
struct BuildOrder {
  bool operator()(std::string_view a, std::string_view b) const {
    return std::tuple(a.substr(0, 2), a.size(), a) < std::tuple(b.substr(0, 2), b.size(), b);
  }
};

}  // namespace skipbook
