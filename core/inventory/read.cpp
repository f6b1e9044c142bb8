#include "core/inventory/read.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/inventory/form_reader.h"

namespace skipbook {
namespace {

constexpr std::size_t piece_size = std::size_t{256} << 10;

FormError unreadable() { return {0, "cannot read: " + std::generic_category().message(errno)}; }

// Returns how many bytes were added.
std::size_t read_more(std::istream& in, std::string& buffer) {
  const std::size_t held = buffer.size();
  buffer.resize(held + piece_size);
  in.read(&buffer[held], piece_size);
  if (in.bad()) throw unreadable();
  buffer.resize(held + in.gcount());
  return in.gcount();
}

std::unique_ptr<FormReader> reader_for(std::string_view head, const TestCallback& each) {
  const auto holds = [&](std::string_view text) { return head.find(text) != std::string::npos; };
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) {
    throw FormError(0, "this is UTF-16 text; save it as UTF-8");
  }
  if (head.substr(0, 512).find('\0') != std::string::npos) {
    throw FormError(0, "this is not text; unpack an archive, or make a test binary executable");
  }
  head = trim(head);
  if (head.empty()) throw FormError(0, "it is empty; expected a listing or a report of tests");
  // Log lines before a listing can start with either bracket.
  if (head.starts_with("<?xml") || (head.starts_with('<') && holds("<testsuite"))) {
    return make_xml_reader(each);
  }
  if (head.starts_with('{') && (holds("\"tests\"") || holds("\"testsuites\""))) {
    return make_json_reader(each);
  }
  return make_listing_reader(each);
}

RunRecord read_pieces(std::istream& in, const TestCallback& each,
                      const ProgressCallback& progress) {
  if (!in) throw unreadable();
  std::string buffer;
  std::uint64_t done = read_more(in, buffer);
  buffer.erase(0, buffer.size() - without_byte_order_mark(buffer).size());
  const std::unique_ptr<FormReader> reader = reader_for(buffer, each);
  while (in) {
    const std::size_t last_break = buffer.rfind('\n');
    const std::size_t size = last_break == std::string::npos ? buffer.size() : last_break + 1;
    reader->read(std::string_view(buffer).substr(0, size));
    buffer.erase(0, size);
    if (progress) progress(done, 0);
    done += read_more(in, buffer);
  }
  reader->read(buffer);
  return reader->finish();
}

}  // namespace

RunRecord read_tests(std::istream& in, std::string_view origin, const TestCallback& each,
                     const ProgressCallback& progress) {
  try {
    return read_pieces(in, each, progress);
  } catch (const FormError& error) {
    const std::string line = error.line == 0 ? "" : fmt::format(":{}", error.line);
    throw UnreadableTests(fmt::format("{}{}: {}", printable(origin), line, error.what()));
  }
}

RunRecord read_tests(const std::filesystem::path& file, const TestCallback& each,
                     const ProgressCallback& progress) {
  std::error_code has_no_size;
  const std::uint64_t size = std::filesystem::file_size(file, has_no_size);
  const std::string origin = file.string();
  std::ifstream in(file, std::ios::binary);
  return read_tests(in, origin, each, [&](std::uint64_t done, std::uint64_t /*total*/) {
    if (progress) progress(done, has_no_size ? 0 : size);
  });
}

}  // namespace skipbook
