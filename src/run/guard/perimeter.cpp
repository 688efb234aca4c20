#include "run/guard/perimeter.hpp"

#include <deque>
#include <map>
#include <set>

#include <jevbridge/core/ledger/sent.hpp>

#include "net/guard/proxy.hpp"
#include "run/guard/interceptor.hpp"
#include "run/guard/untrusted.hpp"

namespace jevbridge::run {

namespace {

core::Stop blocked(const std::string& why) {
  return {core::Status::blocked, why};
}

Async<> locateEarly(IoExecutor executor, std::shared_ptr<Router> router) {
  Scope scope(std::move(executor));
  co_await router->locateStart(scope);
}

class GuardedPerimeter final : public Perimeter,
                               public net::Gatekeeper,
                               public std::enable_shared_from_this<GuardedPerimeter> {
 public:
  explicit GuardedPerimeter(IoExecutor executor)
      : executor_(std::move(executor)), names_(std::make_shared<NameCache>(executor_)) {}
  ~GuardedPerimeter() override { names_->close(); }

  Async<> set(Scope& scope, const core::Task& given, const core::Settings& settings,
              std::string startUrl, Consent consent) override {
    const core::Task task = withEarlierNetwork(given);
    const auto router = std::make_shared<Router>(task, settings, startUrl, names_);
    const core::Url& start = router->boundary().start();
    if (task.untrustedCaller && !start.isWeb() && startUrl != "about:blank") {
      throw blocked("This caller may open only http and https URLs, and no local file.");
    }
    if (const auto why = router->boundary().ofDocument(startUrl)) throw blocked(*why);
    if (task.untrustedCaller) {
      co_await vet(scope, task, settings, *router, std::move(consent));
    } else if (start.isWeb()) {
      spawn(executor_, locateEarly(executor_, router));
    }

    router_ = router;
    earlier_ = task;
    if (proxy_) proxy_->review();
    if (interceptor_) co_await interceptor_->enforce(scope, router_);
  }

  std::shared_ptr<net::Gatekeeper> gatekeeper() override { return shared_from_this(); }

  Async<> watch(Scope& scope, std::shared_ptr<browser::Context> context,
                std::weak_ptr<browser::Window> window) override {
    window_ = window;
    proxy_ = context->proxy;
    subscription_ = context->cdp->listen(
        browser::Cdp::everySession,
        [this](std::string_view method, const json::object& params) { overhear(method, params); });
    interceptor_ = std::make_shared<Interceptor>(executor_, std::move(context), std::move(window),
                                                 incidents_, proxy_ != nullptr);
    co_await interceptor_->enforce(scope, router_);
  }

  std::optional<std::string> refusal(const std::string& url) const override {
    if (!router_ || url.empty()) return std::nullopt;
    return router_->boundary().ofDocument(url);
  }

  bool isHome(const std::string& url) const override {
    const auto parsed = core::parseUrl(url);
    return router_ && parsed && router_->boundary().isHome(*parsed);
  }

  std::string explained(std::string text, const std::string& url) const override {
    return incidents_->explained(std::move(text), url);
  }

  std::vector<Refusal> takeRefusals() override { return incidents_->takeRefusals(); }

  void close() override {
    subscription_.reset();
    if (interceptor_) interceptor_->close();
    if (proxy_) std::exchange(proxy_, nullptr)->answerTo({});
    names_->close();
  }

  Async<net::Route> route(Scope& scope, net::Destination destination) override {
    try {
      std::shared_ptr<Router> asked;
      net::Route route;
      // The boundary may be drawn anew during a look-up.
      while (std::exchange(asked, router_) != router_) {
        route = co_await asked->route(scope, destination);
      }
      incidents_->permit(destination);
      co_return route;
    } catch (const Refused& refused) {
      incidents_->refuseConnection(destination, refused.what());
      throw core::runtimeError(fmt::format("net::ERR_BLOCKED_BY_CLIENT: {}", refused.what()));
    }
  }

  bool awaitsWrite(const net::Destination& destination) const override {
    return std::any_of(writes_.begin(), writes_.end(),
                       [&](const auto& each) { return each.second == destination.authority(); });
  }

  bool multiplexes(const net::Destination& destination) const override {
    return multiplexing_.contains(destination.authority());
  }

  void endedOnReply(const net::Destination& destination, TimePoint asked,
                    TimePoint replied) override {
    constexpr std::size_t mostExchanges = 32;
    if (lastExchanges_.size() == mostExchanges) lastExchanges_.pop_front();
    lastExchanges_.push_back({destination.authority(), asked, replied});
  }

  void failed(const net::Destination& destination, std::string_view shownAs,
              std::string cause) override {
    incidents_->fail(destination, shownAs, std::move(cause));
  }

 private:
  /// A session keeps its proxy and mappings until a task names others, and its trust for good.
  core::Task withEarlierNetwork(core::Task task) const {
    if (!router_) return task;
    if ((!task.caCert.empty() && task.caCert != earlier_.caCert) ||
        (task.ignoreHttpsErrors && !earlier_.ignoreHttpsErrors)) {
      throw core::usageError("caCert and ignoreHttpsErrors apply when a session opens.");
    }
    task.caCert = earlier_.caCert;
    task.ignoreHttpsErrors = earlier_.ignoreHttpsErrors;
    if (task.proxy.empty()) task.proxy = earlier_.proxy;
    if (task.proxyBypass.empty()) task.proxyBypass = earlier_.proxyBypass;
    if (task.hostMappings.empty()) task.hostMappings = earlier_.hostMappings;
    if (!proxy_ && (!task.proxy.empty() || !task.hostMappings.empty())) {
      throw core::usageError("proxy and hostMappings need a browser that jevbridge launched.");
    }
    return task;
  }

  /// Lets an untrusted caller go only where the operator, or a person, agrees.
  Async<> vet(Scope& scope, const core::Task& task, const core::Settings& settings, Router& router,
              Consent consent) {
    net::Route start;
    if (router.boundary().start().isWeb()) start = co_await router.locateStart(scope);
    if (const auto why = router.boundary().ofSpace(start.target.host, start.space)) {
      throw blocked(*why);
    }
    auto excess = overreachOf(task, settings, start);
    std::erase_if(excess, [&](const Overreach& each) { return consented_.contains(each.what); });
    if (excess.empty()) co_return;
    std::string what;
    for (const auto& each : excess) what += (what.empty() ? "" : ", and ") + each.what;
    bool agreed = false;
    if (consent) agreed = co_await consent(what);
    if (!agreed) {
      throw blocked(fmt::format("This caller may not {}. The operator can allow it with {}.",
                                excess.front().what, excess.front().setting));
    }
    for (const auto& each : excess) consented_.insert(each.what);
  }

  bool owns(const std::string& frameId) const {
    const auto window = window_.lock();
    return window && window->owns(frameId);
  }

  /// Learns from the tabs' events what the proxy cannot see in a connection.
  void overhear(std::string_view method, const json::object& params) {
    constexpr std::size_t mostWrites = 256;
    if (method == "Network.requestWillBeSent") {
      const json::object& request = core::objectAt(params, "request");
      const std::string verb = core::stringAt(request, "method");
      if (!writes_.empty()) endWrite(params, "redirectResponse");
      if (verb == "GET" || verb == "HEAD" || verb == "OPTIONS") return;
      const auto url = core::parseUrl(core::stringAt(request, "url"));
      if (!url || url->scheme != "https" || !owns(core::stringAt(params, "frameId"))) return;
      if (writes_.size() >= mostWrites) writes_.erase(writes_.begin());
      writes_[core::stringAt(params, "requestId")] = destinationOf(*url).authority();
    } else if (method == "Network.responseReceived" || method == "Network.loadingFailed") {
      if (!writes_.empty()) endWrite(params, "response");
      noteProtocol(core::objectAt(params, "response"));
    } else if (method == "Page.frameNavigated") {
      const json::object& frame = core::objectAt(params, "frame");
      if (frame.contains("parentId") || !owns(core::stringAt(frame, "id"))) return;
      incidents_->pageFailed(core::stringAt(frame, "unreachableUrl"));
    }
  }

  /// After HTTP 408 in HTTP/1.1, Chromium closes the connection and sends the request again,
  /// without a word. Under TLS that shows only as a whole exchange between the request's start and
  /// its last sending.
  void endWrite(const json::object& params, std::string_view responseKey) {
    const auto write = writes_.extract(core::stringAt(params, "requestId"));
    const json::object& timing = core::objectAt(core::objectAt(params, responseKey), "timing");
    const auto window = window_.lock();
    auto* entry = write && window ? window->sent().find(write.key()) : nullptr;
    if (!entry) return;
    const auto at = [&](double milliseconds) {
      const std::chrono::duration<double> time(core::numberAt(timing, "requestTime") +
                                               milliseconds / 1000);
      return TimePoint(std::chrono::duration_cast<Clock::duration>(time));
    };
    const auto isFirstTry = [&](const Exchange& each) {
      return each.authority == write.mapped() && at(0) <= each.asked &&
             each.replied <= at(core::numberAt(timing, "sendStart"));
    };
    if (std::ranges::none_of(lastExchanges_, isFirstTry)) return;
    entry->fate = core::Sent::Fate::lost;
    entry->fault = "the browser seems to have sent it a second time, as it does after HTTP 408";
  }

  void noteProtocol(const json::object& response) {
    constexpr std::size_t mostServers = 1024;
    if (core::stringAt(response, "protocol") != "h2") return;
    const auto url = core::parseUrl(core::stringAt(response, "url"));
    if (multiplexing_.size() >= mostServers) multiplexing_.clear();
    if (url) multiplexing_.insert(destinationOf(*url).authority());
  }

  IoExecutor executor_;
  std::shared_ptr<NameCache> names_;
  std::shared_ptr<Incidents> incidents_ = std::make_shared<Incidents>();
  std::shared_ptr<Router> router_;
  /// The task that drew the boundary.
  core::Task earlier_;
  std::shared_ptr<net::GuardProxy> proxy_;
  std::shared_ptr<Interceptor> interceptor_;
  std::weak_ptr<browser::Window> window_;
  browser::Cdp::Subscription subscription_;
  /// What a person has agreed to in this session.
  std::set<std::string> consented_;
  /// The unanswered HTTPS requests that may change something: "host:port" by request id.
  core::Strings writes_;
  struct Exchange {
    std::string authority;
    TimePoint asked;
    TimePoint replied;
  };
  /// The last exchange of each TLS connection that has lately ended with one.
  std::deque<Exchange> lastExchanges_;
  /// The "host:port" of the servers that have answered in HTTP/2.
  std::set<std::string> multiplexing_;
};

}  // namespace

std::shared_ptr<Perimeter> Perimeter::create(IoExecutor executor) {
  return std::make_shared<GuardedPerimeter>(std::move(executor));
}

}  // namespace jevbridge::run
