#pragma once

#include <memory>
#include <string>

#include "browser/context.hpp"
#include "browser/window.hpp"
#include "run/guard/incidents.hpp"
#include "run/guard/router.hpp"

namespace jevbridge::run {

/// Checks in the browser what the proxy cannot: which requests are a tab's page, local files, and
/// everything in a browser that does not use our proxy. Interception slows every request of the
/// browser, so it is on only while a boundary needs it.
class Interceptor : public std::enable_shared_from_this<Interceptor> {
 public:
  Interceptor(const IoExecutor& executor, std::shared_ptr<browser::Context> context,
              std::weak_ptr<browser::Window> window, std::shared_ptr<Incidents> incidents,
              bool proxied);

  Async<> enforce(Scope& scope, std::shared_ptr<Router> router);
  void close();

 private:
  /// What a request's frame is to this session.
  enum class Frame : std::uint8_t { foreign, child, tab };

  Async<> attach(Scope& scope);
  static Async<> decide(std::shared_ptr<Interceptor> self, json::object request);
  Async<bool> permits(const json::object& request);
  Async<bool> handsOver(const json::object& request);
  Async<Frame> classify(std::string frameId);
  Async<Boundary::Refusal> refusalByAddress(core::Url url);
  bool owns(const std::string& frameId) const;

  Scope background_;
  std::shared_ptr<browser::Context> context_;
  std::weak_ptr<browser::Window> window_;
  std::shared_ptr<Incidents> incidents_;
  std::shared_ptr<Router> router_;
  bool proxied_;
  bool sawFiles_ = false;
  /// A browser session of our own, since only that sees a popup's first request. In another's
  /// browser it is the connection's own, which comes after the tap: no unapproved write waits here.
  std::string session_;
  browser::Cdp::Subscription subscription_;
};

}  // namespace jevbridge::run
