#include "core/evidence/long_lists.h"

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/value_stack.hpp>

#include "core/base/text.h"

namespace skipbook {
namespace {

namespace json = boost::json;
using Code = boost::system::error_code;
using Text = json::string_view;

// The events of Boost.JSON's parser, which names these members.
class Events {
 public:
  static constexpr std::size_t max_object_size = json::object::max_size();
  static constexpr std::size_t max_array_size = json::array::max_size();
  static constexpr std::size_t max_key_size = json::string::max_size();
  static constexpr std::size_t max_string_size = json::string::max_size();

  explicit Events(const LongLists& lists) : lists_(&lists) {
    document_.reset();
    item_.reset();
  }

  json::value document() { return document_.release(); }

  bool on_object_begin(Code& /*code*/) {
    ++depth_;
    return true;
  }
  bool on_object_end(std::size_t size, Code& /*code*/) {
    --depth_;
    stack().push_object(size);
    return end_value();
  }
  bool on_array_begin(Code& /*code*/) {
    in_list_ = in_list_ || (depth_ == lists_->depth && key_ == lists_->name);
    ++depth_;
    return true;
  }
  bool on_array_end(std::size_t size, Code& /*code*/) {
    if (--depth_ == lists_->depth && in_list_) {
      in_list_ = false;
      document_.push_uint64(lists_->end());
      size = 1;
    }
    stack().push_array(size);
    return end_value();
  }

  bool on_key_part(Text part, std::size_t size, Code& /*code*/) {
    key_.resize(size - part.size());
    key_.append(part.data(), part.size());
    return true;
  }
  bool on_key(Text last, std::size_t size, Code& code) {
    on_key_part(last, size, code);
    stack().push_key(key_);
    return true;
  }
  bool on_string_part(Text part, std::size_t /*size*/, Code& /*code*/) {
    stack().push_chars(part);
    return true;
  }
  bool on_string(Text last, std::size_t /*size*/, Code& /*code*/) {
    stack().push_string(last);
    return end_value();
  }
  bool on_int64(std::int64_t number, Text /*text*/, Code& /*code*/) {
    stack().push_int64(number);
    return end_value();
  }
  bool on_uint64(std::uint64_t number, Text /*text*/, Code& /*code*/) {
    stack().push_uint64(number);
    return end_value();
  }
  bool on_double(double number, Text /*text*/, Code& /*code*/) {
    stack().push_double(number);
    return end_value();
  }
  bool on_bool(bool value, Code& /*code*/) {
    stack().push_bool(value);
    return end_value();
  }
  bool on_null(Code& /*code*/) {
    stack().push_null();
    return end_value();
  }

  static bool on_document_begin(Code& /*code*/) { return true; }
  static bool on_document_end(Code& /*code*/) { return true; }
  static bool on_number_part(Text /*part*/, Code& /*code*/) { return true; }
  static bool on_comment_part(Text /*part*/, Code& /*code*/) { return true; }
  static bool on_comment(Text /*last*/, Code& /*code*/) { return true; }

 private:
  json::value_stack& stack() { return in_list_ ? item_ : document_; }

  bool end_value() {
    key_.clear();
    if (in_list_ && depth_ == lists_->depth + 1) {
      lists_->add(item_.release());
      item_.reset();
    }
    return true;
  }

  const LongLists* lists_;
  json::value_stack document_;
  json::value_stack item_;
  std::string key_;
  std::size_t depth_ = 0;
  bool in_list_ = false;
};

}  // namespace

json::value parse_without(const LongLists& lists, const TextSource& text, Code& error) {
  json::basic_parser<Events> parser({}, lists);
  text([&](std::string_view piece) {
    if (error) return;
    if (!parser.done()) {
      piece.remove_prefix(parser.write_some(true, piece.data(), piece.size(), error));
    }
    if (!error && !trim(piece).empty()) error = json::error::extra_data;
  });
  if (!error && !parser.done()) parser.write_some(false, "", 0, error);
  return error ? nullptr : parser.handler().document();
}

}  // namespace skipbook
