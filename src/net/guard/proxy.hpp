#pragma once

#include <memory>
#include <string>

#include "net/guard/gatekeeper.hpp"

namespace jevbridge::net {

/// A SOCKS5 proxy on loopback through which a session's pages make every connection. Chromium
/// leaves names to it, so the address that was checked is the address that is reached.
class GuardProxy {
 public:
  GuardProxy(const IoExecutor& executor, std::weak_ptr<Gatekeeper> gatekeeper);
  GuardProxy(const GuardProxy&) = delete;
  GuardProxy& operator=(const GuardProxy&) = delete;
  /// Stops listening and drops every connection.
  ~GuardProxy();

  /// In the syntax of Chromium's --proxy-server.
  std::string rules() const;
  /// Asks about each open connection again, and drops those that would not be made now.
  void review();
  /// Drops every connection, and asks `gatekeeper` about new ones. Without one, none is made.
  void answerTo(std::weak_ptr<Gatekeeper> gatekeeper);

 private:
  struct Server;
  std::shared_ptr<Server> server_;
};

}  // namespace jevbridge::net
