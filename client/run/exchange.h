// The child's side of the exchange with a plugin; docs/protocols.md has the format.
#pragma once

#include <iosfwd>

namespace skipbook {

// Reads one request and writes its answer. A user's mistake becomes a `stop` record. Throws
// std::runtime_error if the request is malformed or cut short, having written no decision.
void answer_exchange(std::istream& in, std::ostream& out);

}  // namespace skipbook
