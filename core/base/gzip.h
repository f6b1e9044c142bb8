#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

struct z_stream_s;

namespace skipbook {

class GzipError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::string gzip(std::string_view bytes);
// The gzip of `start` and then the content of `packed`, which is from gzip() and under 4 GiB. Only
// `start` is compressed.
std::string gzip_joined(std::string_view start, std::string_view packed);
// For our own data, since it sets no limit. Throws GzipError.
std::string gunzip(std::string_view compressed);

// Compresses piece by piece, so only the result is ever whole in memory.
class Gzip {
 public:
  Gzip();

  void add(std::string_view bytes);
  // Hands over what is compressed so far, for a caller that writes it out as it goes.
  std::string take() { return std::exchange(compressed_, {}); }
  // Call once, after the last piece. Returns what has not been taken.
  std::string finish();

 private:
  friend std::string gzip_joined(std::string_view start, std::string_view packed);
  void deflate_waiting(int flush);

  std::unique_ptr<z_stream_s, void (*)(z_stream_s*)> stream_;
  std::string waiting_;
  std::string compressed_;
};

// Decompresses piece by piece, in constant memory.
class Gunzip {
 public:
  Gunzip();

  // Takes what it can from the front of `input`, and gives the next piece, which lasts until the
  // next call. An empty piece means that it needs more input. Throws GzipError.
  std::string_view next(std::string_view& input);
  // Call at the end of the input. Throws GzipError if that was cut short.
  void finish() const;

 private:
  std::unique_ptr<z_stream_s, void (*)(z_stream_s*)> stream_;
  std::string piece_;
  bool at_end_ = false;
};

}  // namespace skipbook
