#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace skipbook {

// A mistake in what the user gave us. The message names the cause and, where it can, the fix.
// A command that lets it escape exits 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Returns what `read` does, and puts `place: ` before the message of an InputError from it.
auto at_place(std::string_view place, const auto& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(std::string(place) + ": " + error.what());
  }
}

}  // namespace skipbook
