// The inside of the listener. Asio is slow to compile, so only two source files include this.
#pragma once

#include <array>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/intrusive/list.hpp>
#include <optional>
#include <utility>

#include "server/http/file_sender.h"
#include "server/http/listener.h"

namespace skipbook {

// Naming the executor spares each operation a type-erased one.
using Executor = boost::asio::io_context::executor_type;
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, Executor>;
template <class T = void>
using Task = boost::asio::awaitable<T, Executor>;
constexpr boost::asio::use_awaitable_t<Executor> awaited;
using Clock = std::chrono::steady_clock;

class RequestParser;

struct Workers {
  boost::asio::thread_pool threads;
  std::size_t most_waiting;  // more requests than this get a 503
  std::size_t waiting = 0;
};

// What all connections share.
struct Site {
  Router* router;
  Traffic* traffic;
  Limits limits;
  std::filesystem::path spool_folder;

  // In the order of Lane. Uploads take turns at the database, and each may fill a file.
  std::array<Workers, 3> lanes{{{boost::asio::thread_pool(2), SIZE_MAX},
                                {boost::asio::thread_pool(2), 256},
                                {boost::asio::thread_pool(1), 64}}};
  boost::asio::thread_pool spooler{1};
  FileSender files;
  std::string date;  // kept current by the listener
  bool stopping = false;
};

using ListHook =
    boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>>;

// A connection has no timer: it notes its deadline, and the listener checks all of them now and
// then.
class Connection : public ListHook {
 public:
  Connection(Socket socket, Site& site);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  Task<> serve();

  void check_deadline(Clock::time_point now);
  // How long it has waited for a request's header; zero while it serves one.
  Clock::duration time_waited(Clock::time_point now) const;
  // Whether it is between requests, with no byte of the next one sent.
  bool is_idle() const;
  void close();

 private:
  // A request's way to its reply.
  struct Exchange {
    const Route* route = nullptr;
    Reply reply;
    bool is_malformed = false;
    Clock::time_point start;
  };

  bool parse_header(RequestParser& parser, Exchange& exchange);
  void parse_buffer(RequestParser& parser);
  void answer_at_once(const RequestParser& parser, Exchange& exchange);
  Task<Reply> answer_later(RequestParser& parser, const Route& route);
  Task<> read_body(RequestParser& parser);
  std::array<boost::asio::const_buffer, 2> begin_answer(const Exchange& exchange, bool keep_alive);
  Task<> discard_input();
  void set_deadline(Clock::time_point deadline);

  Socket socket_;
  Site* site_;
  boost::beast::flat_buffer buffer_;
  Envelope envelope_;
  std::string head_;
  Clock::time_point deadline_;
  bool expired_ = false;
  std::optional<Clock::time_point> waiting_since_;
  bool request_begun_ = false;
};

}  // namespace skipbook
