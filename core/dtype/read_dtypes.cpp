#include "core/dtype/read_dtypes.h"

#include "core/base/text.h"
#include "core/dtype/context.h"
#include "core/dtype/mangled_type.h"
#include "core/dtype/mentions.h"

namespace skipbook {
namespace {

Meaning with_narrow_long(std::string_view text, const Mention& mention) {
  const std::string_view words = text.substr(mention.begin, mention.end - mention.begin);
  Meaning meaning = mention.meaning;
  if (meaning.doubt != Doubt::keyword) return meaning;  // an alias is taken at its word
  if (words == "long") meaning.dtype = Dtype::i32;
  if (words == "unsigned long") meaning.dtype = Dtype::u32;
  return meaning;
}

// `FloatTest/1.Sum` is one of several types, whatever its words say.
bool is_numbered_type(std::string_view name) {
  const std::string_view suite = name.substr(0, name.find('.'));
  return parse_count(suite.substr(suite.rfind('/') + 1)).has_value();
}

class Reading {
 public:
  explicit Reading(const DtypeAliases& aliases) : aliases_(aliases) {}

  void read(std::string_view text, MentionVerdict (*judge)(const Context&), bool is_cut,
            bool has_narrow_long = false) {
    if (text.empty()) return;
    // The last token may be the start of another, and the one before may be the first word of a
    // longer spelling, `unsigned sh`, or the first byte of a dump, `<F8-1`.
    std::size_t safe_end = text.size() + 1;
    if (is_cut) {
      while (tokens::is_alnum(tokens::at(text, text.size() - 1))) text.remove_suffix(1);
      safe_end = text.size();
      const auto joins = [](char c) { return tokens::is_joiner(c) || c == '-'; };
      while (joins(tokens::at(text, safe_end - 1))) --safe_end;
      note_unknown_type();  // the lost part may state one
    }
    MentionScanner scanner(text, aliases_);
    std::optional<Mention> previous;
    std::optional<Mention> current = scanner.next();
    while (current && current->end < safe_end) {
      const std::optional<Mention> next = scanner.next();
      note(has_narrow_long ? with_narrow_long(text, *current) : current->meaning,
           judge({text, previous ? &*previous : nullptr, *current, next ? &*next : nullptr}));
      previous = current;
      current = next;
    }
  }

  void note_unknown_type() { states_a_type_ = true; }

  DtypeSet result() const { return states_a_type_ ? stated_ : fallback_; }

 private:
  void note(const Meaning& meaning, MentionVerdict verdict) {
    if (verdict == MentionVerdict::no) return;
    if (verdict == MentionVerdict::yes) states_a_type_ = true;
    if (meaning.dtype) (verdict == MentionVerdict::yes ? stated_ : fallback_).add(*meaning.dtype);
  }

  const DtypeAliases& aliases_;
  DtypeSet stated_;
  DtypeSet fallback_;
  bool states_a_type_ = false;
};

}  // namespace

DtypeSet read_dtypes(const TestView& test, const DtypeAliases& aliases) {
  const std::string_view type = test.type_param;
  Reading reading(aliases);
  reading.read(test.name, judge_in_words, false);
  if (is_mangled_type(type)) {
    reading.read(types_in_mangled(type), judge_in_type, test.param_cut, test.is_from_windows);
  } else {
    reading.read(type, judge_in_type, test.param_cut, test.is_from_windows);
  }
  reading.read(test.value_param, judge_in_words, test.param_cut);
  if (test.param_cut && is_numbered_type(test.name)) reading.note_unknown_type();
  return reading.result();
}

}  // namespace skipbook
