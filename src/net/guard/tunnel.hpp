#pragma once

#include <memory>
#include <optional>

#include "net/guard/forwarding.hpp"
#include "net/guard/gatekeeper.hpp"

namespace jevbridge::net {

/// One connection from the browser, and its other half once that is permitted.
class Tunnel : public std::enable_shared_from_this<Tunnel> {
 public:
  Tunnel(Socket browser, std::weak_ptr<Gatekeeper> gatekeeper);

  /// Reads the request, connects, and carries bytes until either end closes.
  static Async<> serve(std::shared_ptr<Tunnel> self, bool plainHttp);
  /// Closes it unless the gatekeeper would still route it the same way.
  static Async<> review(std::shared_ptr<Tunnel> self);
  void close();

 private:
  Async<Route> askForRoute();
  Async<> open();
  Async<> openThrough(Upstream upstream);
  static Async<> carryRequests(std::shared_ptr<Tunnel> self);
  Async<> carryReplies();
  Async<bool> passOn(std::string_view reply);
  void reportEnd();
  bool mayOweReply() const;
  Async<bool> preventResend(std::string_view cause);
  void report(std::string_view shownAs, std::string cause) const;

  Scope scope_;
  std::weak_ptr<Gatekeeper> gatekeeper_;
  Socket browser_;
  Socket server_;
  Destination destination_;
  std::optional<Route> route_;
  std::optional<Forwarding> forwarding_;
  /// The server's bytes since the browser last spoke. While not zero, its next ones begin a
  /// request.
  std::size_t replied_ = 1;
  /// That request may change something, for all that its bytes show.
  bool writing_ = false;
  /// When the last request that got a reply began, when that did, and when the latest began.
  TimePoint asked_;
  TimePoint answered_;
  TimePoint spoke_;
};

}  // namespace jevbridge::net
