#include "net/connect.hpp"

#include <fcntl.h>
#include <netdb.h>

#include <boost/asio/post.hpp>
#include <cstring>
#include <list>
#include <mutex>
#include <optional>
#include <thread>

#include "net/http.hpp"

namespace jevbridge::net {

namespace {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;

/// How long one address has to itself before the next is tried beside it (RFC 8305).
constexpr std::int64_t headStartMs = 250;

/// `getaddrinfo` cannot be interrupted, and Asio's resolver would make the engine's shutdown wait
/// for it. So each look-up has a thread of its own, which the waiter may walk away from.
class Lookup : public std::enable_shared_from_this<Lookup> {
 public:
  explicit Lookup(IoExecutor executor) : executor_(std::move(executor)) {}

  void run(const std::string& host) {
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* found = nullptr;
    status = getaddrinfo(host.c_str(), nullptr, &hints, &found);
    for (const addrinfo* each = found; each; each = each->ai_next) {
      Tcp::endpoint endpoint;
      if (each->ai_addrlen > endpoint.capacity()) continue;
      std::memcpy(endpoint.data(), each->ai_addr, each->ai_addrlen);
      addresses.push_back(endpoint.address());
    }
    if (found) freeaddrinfo(found);

    const std::lock_guard lock(mutex_);
    if (!executor_) return;
    asio::post(*executor_, [self = shared_from_this()] {
      self->finished = true;
      if (self->waiter) self->waiter->notify();
    });
  }

  void abandon() {
    const std::lock_guard lock(mutex_);
    executor_.reset();
    waiter = nullptr;
  }

  Signal* waiter = nullptr;
  bool finished = false;
  /// Readable once `finished`.
  int status = 0;
  std::vector<IpAddress> addresses;

 private:
  std::mutex mutex_;
  std::optional<IoExecutor> executor_;
};

/// Connection attempts that run side by side; those that lose close with it.
struct Race {
  std::list<Socket> sockets;
  Socket* winner = nullptr;
  std::size_t failures = 0;
  std::string failure;
  Signal changed;
};

void enter(const std::shared_ptr<Race>& race, const IoExecutor& executor,
           const Tcp::endpoint& endpoint) {
  Socket& socket = race->sockets.emplace_back(executor);
  socket.async_connect(endpoint, [weak = std::weak_ptr(race), &socket](auto failure) {
    const auto race = weak.lock();
    if (!race) return;
    if (failure) {
      ++race->failures;
      race->failure = failure.message();
    } else if (!race->winner) {
      race->winner = &socket;
    }
    race->changed.notify();
  });
  // Asio leaves sockets open across exec, and the host may start programs of its own.
  if (socket.is_open()) fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
}

}  // namespace

Async<std::vector<IpAddress>> resolve(Scope& scope, std::string host, TimePoint until) {
  boost::system::error_code notLiteral;
  std::vector<IpAddress> addresses(1, asio::ip::make_address(host, notLiteral));
  if (!notLiteral) co_return addresses;
  if (host == "localhost" || host.ends_with(".localhost")) {
    addresses = {asio::ip::address_v4::loopback(), asio::ip::address_v6::loopback()};
    co_return addresses;
  }

  Signal finished;
  const auto lookup = std::make_shared<Lookup>(scope.executor());
  lookup->waiter = &finished;
  const std::unique_ptr<Lookup, void (*)(Lookup*)> leave(lookup.get(),
                                                         [](Lookup* left) { left->abandon(); });
  std::thread([lookup, host] { lookup->run(host); }).detach();
  while (!lookup->finished) {
    if (Clock::now() >= until) throw NetworkError("looking up " + host + " timed out", true);
    co_await scope.wait(finished, until);
  }
  if (lookup->addresses.empty()) {
    throw NetworkError(fmt::format("cannot find {}: {}", host, gai_strerror(lookup->status)),
                       lookup->status == EAI_AGAIN);
  }
  co_return lookup->addresses;
}

Async<Socket> connect(Scope& scope, std::vector<IpAddress> addresses, std::uint16_t port,
                      TimePoint until) {
  const auto race = std::make_shared<Race>();
  TimePoint nextStart = Clock::now();
  while (!race->winner) {
    if (race->failures == addresses.size()) {
      throw NetworkError("cannot connect: " + race->failure, true);
    }
    if (Clock::now() >= until) throw NetworkError("connecting timed out", true);
    const std::size_t started = race->sockets.size();
    if (started < addresses.size() && (race->failures == started || Clock::now() >= nextStart)) {
      enter(race, scope.executor(), Tcp::endpoint(addresses[started], port));
      nextStart = started + 1 < addresses.size() ? after(headStartMs) : never;
    }
    co_await scope.wait(race->changed, std::min(until, nextStart));
  }
  boost::system::error_code alreadyClosed;
  race->winner->set_option(Tcp::no_delay(true), alreadyClosed);
  co_return std::move(*race->winner);
}

}  // namespace jevbridge::net
