#include "server/pages/render.h"

#include <algorithm>
#include <boost/json/value.hpp>
#include <kainjow/mustache.hpp>
#include <stdexcept>

#include "core/base/text.h"
#include "server/embedded.h"

namespace skipbook {
namespace {

namespace mustache = kainjow::mustache;

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

// Text is escaped here rather than by its tag, so not even `{{{raw}}}` can yield markup.
mustache::data data_of(const boost::json::value& value) {
  if (const Fields* fields = value.if_object()) {
    mustache::data object;
    for (const auto& field : *fields) object.set(field.key(), data_of(field.value()));
    return object;
  }
  if (const Items* items = value.if_array(); items != nullptr && !items->empty()) {
    mustache::data list(mustache::data::type::list);
    for (const auto& item : *items) list.push_back(data_of(item));
    return list;
  }
  if (const auto* text = value.if_string(); text != nullptr && !text->empty()) {
    std::string line(*text);
    std::ranges::replace(line, '\n', ' ');  // a reason may be written on several lines
    return mustache::html_escape(printable(line));
  }
  if (value.is_number()) return with_commas(value.to_number<std::uint64_t>());
  return value == true;
}

}  // namespace

std::string render_page(std::string_view content, const Fields& fields) {
  constexpr std::string_view folder = "server/pages/templates/";
  mustache::data data = data_of(fields);
  for (const embedded::File& file : embedded::files()) {
    if (!file.path.starts_with(folder)) continue;
    const std::string name(file.path.substr(folder.size()));
    const mustache::partial partial = [&file] { return std::string(file.content); };
    data.set(name, partial);
    if (name == content) data.set("content.html", partial);
  }
  mustache::mustache layout{std::string(embedded::layout_html)};
  layout.set_custom_escape([](const std::string& escaped) { return escaped; });
  std::string html = layout.render(data);
  if (!layout.is_valid()) throw std::logic_error("a broken template: " + layout.error_message());
  return html;
}

std::string shortened(std::string_view text) {
  const std::string_view kept = first_bytes(text, 300);
  return std::string(kept) + (kept.size() < text.size() ? "…" : "");
}

}  // namespace skipbook
