#include "server/http/listener.h"

#include <fmt/core.h>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "server/http/connection.h"
#include "server/unix_time.h"

namespace skipbook {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr auto tick = 250ms;
constexpr auto time_awake = 20us;
constexpr auto pause_when_full = 50ms;
constexpr auto least_wait_to_evict = 1s;
constexpr auto time_to_stop = 20s;

tcp::endpoint resolve(asio::io_context& context, std::string_view address) {
  const std::size_t colon = address.rfind(':');
  std::string_view host = address.substr(0, colon);
  const std::string_view port = colon == std::string_view::npos ? "" : address.substr(colon + 1);
  if (host.empty() || parse_count(port).value_or(UINT64_MAX) > UINT16_MAX) {
    throw InputError(
        fmt::format("cannot listen on {}: give HOST:PORT, such as 127.0.0.1:8080, or "
                    "0.0.0.0:8080 for every address",
                    quote(address)));
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return *tcp::resolver(context).resolve(host, port).begin();
}

std::string url_of(const tcp::endpoint& endpoint) {
  const std::string host = endpoint.address().to_string();
  return fmt::format("http://{}:{}", endpoint.address().is_v6() ? '[' + host + ']' : host,
                     endpoint.port());
}

}  // namespace

class Listener::Loop {
 public:
  explicit Loop(std::string_view address) {
    try {
      const tcp::endpoint endpoint = resolve(context_, address);
      acceptor_.open(endpoint.protocol());
      acceptor_.set_option(tcp::acceptor::reuse_address(true));
      acceptor_.set_option(tcp::no_delay(true));  // accepted sockets inherit it
      acceptor_.bind(endpoint);
      acceptor_.listen();
    } catch (const boost::system::system_error& error) {
      throw InputError(
          fmt::format("cannot listen on {}: {}", quote(address), error.code().message()));
    }
  }

  void run(Site& site) {
    site_ = &site;
    site.date = http_time(unix_now());
    signals_.add(SIGINT);
    signals_.add(SIGTERM);
    signals_.async_wait([this](auto /*error*/, int /*signal*/) { stop(); });
    start(accept());
    start(keep_time());
    log_event("listening on " + url_of(acceptor_.local_endpoint()));
    while (context_.run_one() > 0) stay_awake();
    log_event("stopped");
  }

 private:
  // Under load the next request is microseconds away, and to sleep and be woken costs more than to
  // look for it.
  void stay_awake() {
    for (auto last_work = Clock::now(); Clock::now() - last_work < time_awake;) {
      if (context_.poll() > 0) last_work = Clock::now();
    }
  }

  void start(Task<> task) {
    asio::co_spawn(context_.get_executor(), std::move(task),
                   [this](const std::exception_ptr& thrown) {
                     try {
                       if (thrown) std::rethrow_exception(thrown);
                     } catch (const std::exception& error) {
                       log_.fault(fmt::format("dropped a connection: {}", error.what()));
                     }
                   });
  }

  Task<> accept() {
    while (!site_->stopping) {
      Socket socket(context_.get_executor());
      const auto [error] = co_await acceptor_.async_accept(socket, asio::as_tuple(awaited));
      if (!error) {
        while (site_->traffic->connections >= site_->limits.connections && !site_->stopping) {
          log_.fault(fmt::format("at the limit of {} connections", site_->limits.connections));
          if (co_await make_room()) break;
        }
        start(serve(std::move(socket)));
      } else if (!site_->stopping) {
        ++site_->traffic->accept_failures;
        log_.fault("cannot accept a connection: " + error.message());
        co_await make_room();
      }
    }
  }

  Task<> serve(Socket socket) {
    Connection connection(std::move(socket), *site_);
    connections_.push_back(connection);
    co_await connection.serve();
    if (site_->stopping) ticker_.cancel();
  }

  // Closes the oldest connection that only waits, so that idle clients cannot lock others out.
  // If there is none, it pauses instead. Returns which.
  Task<bool> make_room() {
    const Clock::time_point now = Clock::now();
    for (Connection& connection : connections_) {
      if (connection.time_waited(now) < least_wait_to_evict) continue;
      connection.close();
      ++site_->traffic->evictions;
      co_return true;
    }
    asio::steady_timer timer(context_, pause_when_full);
    co_await timer.async_wait(awaited);
    co_return false;
  }

  Task<> keep_time() {
    while (!site_->stopping || !connections_.empty()) {
      ticker_.expires_after(tick);
      co_await ticker_.async_wait(asio::as_tuple(awaited));
      site_->date = http_time(unix_now());
      const Clock::time_point now = Clock::now();
      for (Connection& connection : connections_) {
        now < give_up_at_ ? connection.check_deadline(now) : connection.close();
      }
    }
  }

  void stop() {
    log_event("stopping");
    signals_.clear();  // so a second signal ends the process at once
    site_->stopping = true;
    give_up_at_ = Clock::now() + time_to_stop;
    acceptor_.close();
    ticker_.cancel();
    for (Connection& connection : connections_) {
      if (connection.is_idle()) connection.close();
    }
  }

  // Workers post to the loop, but only its own thread touches a socket.
  asio::io_context context_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
  asio::basic_socket_acceptor<tcp, Executor> acceptor_{context_};
  asio::signal_set signals_{context_};
  asio::steady_timer ticker_{context_};
  Site* site_ = nullptr;
  boost::intrusive::list<Connection, boost::intrusive::constant_time_size<false>> connections_;
  Clock::time_point give_up_at_ = Clock::time_point::max();
  ThrottledLog log_;
};

Listener::Listener(std::string_view address) : loop_(std::make_unique<Loop>(address)) {}
Listener::~Listener() = default;

void Listener::run(Router& router, Traffic& traffic, const Limits& limits,
                   const std::filesystem::path& spool_folder) {
  Site site{.router = &router, .traffic = &traffic, .limits = limits, .spool_folder = spool_folder};
  loop_->run(site);
}

}  // namespace skipbook
