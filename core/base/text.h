#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skipbook {

std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);

// At most the first `bytes`, and never a part of a character.
std::string_view first_bytes(std::string_view text, std::size_t bytes);

bool is_ascii(std::string_view text);
// Without the bytes that are not UTF-8, any of which would make JSON or XML unreadable.
std::string valid_utf8(std::string_view text);

// The pieces between separators, each trimmed. Empty pieces are kept.
std::vector<std::string_view> split(std::string_view text, char separator);

// Decimal digits and nothing else.
std::optional<std::uint64_t> parse_count(std::string_view text);

// Users' text for one line of a terminal: control characters are shown as escapes.
std::string printable(std::string_view text);

// Users' text for a message: printable, in single quotes, and cut if it is long.
constexpr std::size_t longest_quote = 120;
std::string quote(std::string_view text);

// "1 rule", "2 rules".
std::string counted(std::size_t count, std::string_view noun);

// Insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b);

// The choice that `word` is probably a typo of.
std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> choices);

// "did you mean 'x'?" for a probable typo, else "use one of: x, y".
std::string choice_hint(std::string_view word, std::span<const std::string_view> choices);

// The position of `word` in `choices`, ignoring case. Throws InputError, naming it a `kind`.
std::size_t parse_choice(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> choices);

}  // namespace skipbook
