// Sends a reply that is much in demand from a file in memory. The kernel then lends its pages to
// each socket, where it would otherwise fill new ones for every request.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string_view>

#include "server/http/response.h"
#include "server/os/system.h"

namespace skipbook {

// Only for the event loop's thread.
class FileSender {
 public:
  // Sends what a socket that does not block takes at once, of `head` and then the reply's body, and
  // returns the number of bytes. That is 0 for most replies; the caller writes the rest.
  std::size_t send(int socket, std::string_view head, const Reply& reply);

 private:
  struct Slot {
    std::weak_ptr<const Response> reply;
    std::size_t sends = 0;
    OpenFile file{nullptr, nullptr};
  };
  std::array<Slot, 13> slots_;  // by the reply's address, so a prime number of them
};

}  // namespace skipbook
