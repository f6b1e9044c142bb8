#include "server/http/connection.h"

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>

#include "server/http/wire.h"

namespace skipbook {
namespace {

namespace asio = boost::asio;

constexpr std::size_t header_read_bytes = 1024;
constexpr std::size_t body_read_bytes = 65536;
constexpr auto no_throw = asio::as_tuple(awaited);
constexpr auto time_to_discard = std::chrono::seconds(2);

// A body in either direction must average 32 KB a second.
Clock::duration time_to_move(std::size_t bytes) { return std::chrono::microseconds(31 * bytes); }

HttpError too_slow() { return {Status::timeout, "the request did not arrive in time"}; }

// Runs `work` on the pool. The coroutine goes on, or gets the exception, back on the event loop.
template <class Work>
Task<> run_on(asio::thread_pool& pool, const Executor& loop, Work& work) {
  const auto start = [&pool, loop, &work](auto resume) {
    asio::post(pool,
               [&work, alive = asio::make_work_guard(loop), go = std::move(resume)]() mutable {
                 std::exception_ptr failure;
                 try {
                   work();
                 } catch (...) {
                   failure = std::current_exception();
                 }
                 asio::post(alive.get_executor(),
                            [back = std::move(go), thrown = std::move(failure)]() mutable {
                              std::move(back)(thrown);
                            });
               });
  };
  return asio::async_initiate<decltype(awaited)&, void(std::exception_ptr)>(start, awaited);
}

}  // namespace

Connection::Connection(Socket socket, Site& site) : socket_(std::move(socket)), site_(&site) {
  ++site_->traffic->connections;
}

Connection::~Connection() { --site_->traffic->connections; }

// The path of a plain request stays in this one coroutine, since each further one costs a frame.
Task<> Connection::serve() {
  for (bool keep_alive = true; keep_alive;) {
    RequestParser parser(envelope_);
    Exchange exchange;
    request_begun_ = false;
    waiting_since_ = Clock::now();
    set_deadline(*waiting_since_ + site_->limits.idle_timeout);
    while (!parse_header(parser, exchange)) {
      if (site_->stopping && is_idle()) co_return;
      const auto [error, size] =
          co_await socket_.async_read_some(buffer_.prepare(header_read_bytes), no_throw);
      if (error && !(expired_ && request_begun_)) co_return;
      buffer_.commit(size);
    }
    waiting_since_.reset();
    exchange.start = Clock::now();

    if (!exchange.reply) answer_at_once(parser, exchange);
    if (!exchange.reply) exchange.reply = co_await answer_later(parser, *exchange.route);

    const bool all_read = parser.is_done() && !exchange.is_malformed;
    keep_alive = all_read && parser.keep_alive() && !site_->stopping;
    // This may have nothing left to write, and then gives other connections their turn.
    const auto [error, size] =
        co_await asio::async_write(socket_, begin_answer(exchange, keep_alive), no_throw);
    if (error) co_return;
    if (!keep_alive && (!all_read || buffer_.size() > 0)) co_await discard_input();
    if (buffer_.capacity() > 2 * header_read_bytes) buffer_.shrink_to_fit();
  }
}

// Returns whether the header is over: whole, or with a reply that says what is wrong with it.
bool Connection::parse_header(RequestParser& parser, Exchange& exchange) {
  if (buffer_.size() == 0 && !request_begun_) return false;
  try {
    const bool is_first_piece = !std::exchange(request_begun_, true);
    parse_buffer(parser);
    if (parser.is_header_done()) return true;
    if (is_first_piece) set_deadline(Clock::now() + site_->limits.request_timeout);
    if (expired_) throw too_slow();
    return false;
  } catch (const HttpError& error) {
    exchange.reply = reply_with(error.response());
    exchange.is_malformed = true;
    return true;
  }
}

void Connection::parse_buffer(RequestParser& parser) {
  buffer_.consume(parser.take({static_cast<const char*>(buffer_.data().data()), buffer_.size()}));
}

void Connection::answer_at_once(const RequestParser& parser, Exchange& exchange) {
  auto [route, refusal] = site_->router->admit(envelope_);
  exchange.route = route;
  exchange.reply = std::move(refusal);
  if (!exchange.reply && route->handle_at_once != nullptr && parser.is_done()) {
    exchange.reply = site_->router->run(route->handle_at_once, envelope_.request);
  }
}

Task<Reply> Connection::answer_later(RequestParser& parser, const Route& route) {
  Workers& workers = site_->lanes.at(static_cast<std::size_t>(route.lane));
  Request& request = envelope_.request;
  Body body(route.body_limit, envelope_.has_gzip_body());
  request.body = &body;
  Reply reply;
  ++workers.waiting;
  try {
    if (workers.waiting > workers.most_waiting) {
      throw HttpError(Status::unavailable, "the server is busy; try again");
    }
    if (!parser.is_done()) {
      co_await read_body(parser);
      if (route.handle_at_once != nullptr)
        reply = site_->router->run(route.handle_at_once, request);
    }
    set_deadline(Clock::time_point::max());
    auto work = [&] { reply = site_->router->run(route.handle, request); };
    if (!reply) co_await run_on(workers.threads, socket_.get_executor(), work);
  } catch (const std::exception&) {
    reply = site_->router->reply_to_exception(request);
  }
  --workers.waiting;
  co_return reply;
}

Task<> Connection::read_body(RequestParser& parser) {
  Body& body = *envelope_.request.body;
  const auto patience = site_->limits.request_timeout;
  set_deadline(Clock::now() + patience);
  if (!envelope_.expect.empty() && !envelope_.is_http_1_0) {
    constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
    co_await asio::async_write(socket_, asio::buffer(go_on), no_throw);
  }
  for (parse_buffer(parser); !parser.is_done(); parse_buffer(parser)) {
    if (body.needs_spooling()) {
      const Clock::duration time_left =
          deadline_ - Clock::now();  // the disk is not the client's fault
      auto work = [&] { body.spool(site_->spool_folder); };
      set_deadline(Clock::time_point::max());
      co_await run_on(site_->spooler, socket_.get_executor(), work);
      set_deadline(Clock::now() + time_left);
    }
    const auto [error, size] =
        co_await socket_.async_read_some(buffer_.prepare(body_read_bytes), no_throw);
    if (expired_) throw too_slow();
    if (error) throw HttpError(Status::bad_request, "the body was cut short");
    buffer_.commit(size);
    set_deadline(std::min(deadline_ + time_to_move(size), Clock::now() + patience));
  }
}

// Returns what is still to be written.
std::array<asio::const_buffer, 2> Connection::begin_answer(const Exchange& exchange,
                                                           bool keep_alive) {
  const Response& response = *exchange.reply;
  const Status status = status_for(envelope_, response);
  write_head(head_, response,
             {.status = status,
              .date = site_->date,
              .is_private = site_->router->reads_are_private(),
              .keep_alive = keep_alive,
              .is_http_1_0 = envelope_.is_http_1_0});
  const bool has_body = !envelope_.is_head && status != Status::not_modified;
  const std::string_view body = has_body ? response.body : std::string_view{};
  const Clock::time_point now = Clock::now();
  site_->traffic->count(exchange.route, status,
                        std::chrono::duration<double>(now - exchange.start).count());
  set_deadline(now + site_->limits.request_timeout + time_to_move(body.size()));
  const std::size_t sent = has_body && socket_.native_non_blocking()
                               ? site_->files.send(socket_.native_handle(), head_, exchange.reply)
                               : 0;
  return {asio::buffer(head_) + sent, asio::buffer(body) + (sent - std::min(sent, head_.size()))};
}

// Closing with input unread resets the connection, which can cost the client our answer.
Task<> Connection::discard_input() {
  boost::system::error_code ignored;
  std::ignore = socket_.shutdown(Socket::shutdown_send, ignored);
  set_deadline(Clock::now() + time_to_discard);
  buffer_.clear();
  while (!expired_) {
    const auto [error, size] =
        co_await socket_.async_read_some(buffer_.prepare(max_header_bytes), no_throw);
    if (error) break;
  }
}

void Connection::set_deadline(Clock::time_point deadline) {
  deadline_ = deadline;
  expired_ = false;
}

// A cancellation is lost on an operation that has just completed, so it is repeated.
void Connection::check_deadline(Clock::time_point now) {
  if (now < deadline_) return;
  if (!std::exchange(expired_, true) && request_begun_) ++site_->traffic->timeouts;
  boost::system::error_code ignored;
  std::ignore = socket_.cancel(ignored);
}

Clock::duration Connection::time_waited(Clock::time_point now) const {
  return socket_.is_open() ? now - waiting_since_.value_or(now) : Clock::duration::zero();
}

bool Connection::is_idle() const {
  boost::system::error_code ignored;
  return !request_begun_ && socket_.available(ignored) == 0;
}

void Connection::close() {
  boost::system::error_code ignored;
  std::ignore = socket_.close(ignored);
}

}  // namespace skipbook
