#include "net/http.hpp"

#include <deque>
#include <map>

#include "net/reply.hpp"

namespace jevbridge::net {

namespace {

constexpr std::size_t maxIdlePerOrigin = 32;
/// Routers forget idle connections without a word, and a request on one would hang.
constexpr std::int64_t maxIdleMs = 90'000;
constexpr std::int64_t warmingMs = 10'000;

/// The way to one server.
struct Way {
  Address address;
  std::optional<Address> proxy;

  std::string origin() const {
    return (address.secure ? "https://" : "http://") + address.hostHeader();
  }
  /// Proxies tunnel TLS, but want plain requests handed to them whole.
  bool forwarded() const { return proxy && !address.secure; }
};

std::string serialized(const HttpRequest& request, const Way& way) {
  core::Strings headers = {{"user-agent", "jevbridge"}};
  if (!way.address.credentials.empty()) headers["authorization"] = way.address.credentials;
  for (const auto& [name, value] : request.headers) headers[core::asciiLower(name)] = value;
  if (way.forwarded() && !way.proxy->credentials.empty()) {
    headers["proxy-authorization"] = way.proxy->credentials;
  }
  headers.erase("host");
  if (request.method != "GET") headers["content-length"] = std::to_string(request.body.size());

  std::string text = fmt::format("{} {}{} HTTP/1.1\r\nHost: {}\r\n", request.method,
                                 way.forwarded() ? way.origin() : "", way.address.target,
                                 way.address.hostHeader());
  const auto isControl = [](unsigned char c) { return c < 0x20 && c != '\t'; };
  for (const auto& [name, value] : headers) {
    const std::string line = name + ": " + value;
    if (std::any_of(line.begin(), line.end(), isControl)) {
      throw NetworkError("a key or header holds a line break or another control character", false);
    }
    text += line + "\r\n";
  }
  return (text += "\r\n") += request.body;
}

class PooledClient final : public HttpClient, public std::enable_shared_from_this<PooledClient> {
 public:
  PooledClient(IoExecutor executor, const core::Strings& environment)
      : environment_(environment), trust_(environment), background_(std::move(executor)) {}

  void warm(const std::string& url) override {
    spawn(background_.executor(), warmUp(shared_from_this(), url));
  }

  Async<HttpResponse> send(Scope& scope, HttpRequest request) override {
    const auto self = shared_from_this();
    const Way way = wayTo(request.url);
    if (request.perMinute > 0) co_await awaitTurn(scope, request);
    try {
      co_return co_await exchange(scope, request, way);
    } catch (const NetworkError& error) {
      throw failureAt(way.address, way.proxy, error);
    }
  }

  void close() override {
    closed_ = true;
    background_.cancel();
    for (auto& [origin, pool] : pools_) pool.idle.clear();
  }

 private:
  struct Idle {
    OpenStream stream;
    TimePoint since;
  };

  struct Pool {
    /// The most recently used is last.
    std::deque<Idle> idle;
    bool warming = false;
    /// A request is waiting for the connection that is being warmed.
    bool claimed = false;
    Signal warmed;

    void prune() {
      std::erase_if(idle, [](const Idle& each) {
        return !each.stream->quiet() || millisecondsSince(each.since) > maxIdleMs;
      });
    }
  };

  Way wayTo(const std::string& url) const {
    const Address address = parseAddress(url);
    return {address, proxyFor(address, environment_)};
  }

  Async<> awaitTurn(Scope& scope, const HttpRequest& request) {
    std::deque<TimePoint>& expiries = turns_[request.url];
    while (std::ssize(expiries) >= request.perMinute) {
      if (expiries.front() <= Clock::now()) {
        expiries.pop_front();
      } else {
        co_await scope.sleepUntil(expiries.front());
      }
    }
    expiries.push_back(after(60'000));
  }

  Async<OpenStream> open(Scope& scope, const Way& way, TimePoint until) {
    if (way.forwarded()) return dial(scope, *way.proxy, until);
    return openStream(scope, way.address, way.proxy, trust_, until);
  }

  void keep(Pool& pool, OpenStream stream) const {
    if (closed_ || pool.idle.size() >= maxIdlePerOrigin) return;
    stream->readAhead();
    pool.idle.push_back({std::move(stream), Clock::now()});
  }

  static Async<> warmUp(std::shared_ptr<PooledClient> self, std::string url) {
    const Way way = self->wayTo(url);
    Pool& pool = self->pools_[way.origin()];
    pool.prune();
    if (self->closed_ || pool.warming || !pool.idle.empty()) co_return;
    pool.warming = true;
    try {
      OpenStream stream = co_await self->open(self->background_, way, after(warmingMs));
      self->keep(pool, std::move(stream));
    } catch (const std::exception&) {
      // The request that follows meets the same failure, and has someone to tell.
    }
    pool.warming = pool.claimed = false;
    pool.warmed.notify();
  }

  Async<HttpResponse> exchange(Scope& scope, const HttpRequest& request, const Way& way) {
    const TimePoint until = after(request.timeoutMs);
    const std::string bytes = serialized(request, way);
    Pool& pool = pools_[way.origin()];
    if (pool.warming && pool.idle.empty() && !std::exchange(pool.claimed, true)) {
      co_await scope.wait(pool.warmed, until);
    }
    pool.prune();
    // Only a request that may be sent twice can risk a connection the server is just closing.
    if (request.repeatable && !pool.idle.empty()) {
      OpenStream kept = std::move(pool.idle.back().stream);
      pool.idle.pop_back();
      try {
        co_return co_await sendOn(scope, pool, std::move(kept), bytes, until);
      } catch (const ConnectionLost&) {
        pool.idle.clear();
      }
    }
    OpenStream fresh = co_await open(scope, way, until);
    co_return co_await sendOn(scope, pool, std::move(fresh), bytes, until);
  }

  Async<HttpResponse> sendOn(Scope& scope, Pool& pool, OpenStream stream, const std::string& bytes,
                             TimePoint until) const {
    scope.check();
    stream->send(bytes);
    Reply reply = co_await readReply(scope, *stream, ReplyPart::whole, until);
    if (reply.reusable) keep(pool, std::move(stream));
    co_return std::move(reply.response);
  }

  core::Strings environment_;
  Trust trust_;
  Scope background_;
  std::map<std::string, Pool> pools_;
  /// By URL, when each recent request stops counting against `perMinute`.
  std::map<std::string, std::deque<TimePoint>> turns_;
  bool closed_ = false;
};

}  // namespace

std::shared_ptr<HttpClient> HttpClient::create(IoExecutor executor,
                                               const core::Strings& environment) {
  return std::make_shared<PooledClient>(std::move(executor), environment);
}

}  // namespace jevbridge::net
