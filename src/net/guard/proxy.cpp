#include "net/guard/proxy.hpp"

#include <fcntl.h>

#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "net/guard/tunnel.hpp"

namespace jevbridge::net {

namespace {

namespace asio = boost::asio;
using Acceptor = asio::ip::tcp::acceptor;

/// Asio leaves sockets open across exec, and the host may start programs of its own.
void keepFromChildren(int descriptor) {
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

Acceptor listenOnLoopback(const IoExecutor& executor) {
  try {
    Acceptor acceptor(executor, {asio::ip::address_v4::loopback(), 0}, false);
    keepFromChildren(acceptor.native_handle());
    return acceptor;
  } catch (const boost::system::system_error& error) {
    throw core::environmentError("Cannot listen on 127.0.0.1 for the network guard: " +
                                 error.code().message());
  }
}

}  // namespace

struct GuardProxy::Server {
  Server(const IoExecutor& executor, std::weak_ptr<Gatekeeper> keeper)
      : scope(executor),
        gatekeeper(std::move(keeper)),
        plain(listenOnLoopback(executor)),
        opaque(listenOnLoopback(executor)) {}

  static Async<> accept(std::shared_ptr<Server> self, bool plainHttp) {
    Acceptor& acceptor = plainHttp ? self->plain : self->opaque;
    while (true) {
      boost::system::error_code failure;
      Socket browser =
          co_await acceptor.async_accept(asio::redirect_error(asio::use_awaitable, failure));
      if (!acceptor.is_open()) co_return;
      if (failure) {
        co_await self->scope.sleepUntil(after(50));  // Out of descriptors, most likely.
        continue;
      }
      keepFromChildren(browser.native_handle());
      browser.set_option(asio::ip::tcp::no_delay(true), failure);
      const auto tunnel = std::make_shared<Tunnel>(std::move(browser), self->gatekeeper);
      std::erase_if(self->tunnels, [](const auto& each) { return each.expired(); });
      self->tunnels.push_back(tunnel);
      spawn(self->scope.executor(), Tunnel::serve(tunnel, plainHttp));
    }
  }

  Scope scope;
  std::weak_ptr<Gatekeeper> gatekeeper;
  /// SOCKS does not say what a connection will carry, so plain HTTP has a port of its own.
  Acceptor plain;
  Acceptor opaque;
  std::vector<std::weak_ptr<Tunnel>> tunnels;
};

GuardProxy::GuardProxy(const IoExecutor& executor, std::weak_ptr<Gatekeeper> gatekeeper)
    : server_(std::make_shared<Server>(executor, std::move(gatekeeper))) {
  for (const bool plainHttp : {true, false}) spawn(executor, Server::accept(server_, plainHttp));
}

GuardProxy::~GuardProxy() {
  boost::system::error_code alreadyClosed;
  server_->plain.close(alreadyClosed);
  server_->opaque.close(alreadyClosed);
  answerTo({});
}

void GuardProxy::answerTo(std::weak_ptr<Gatekeeper> gatekeeper) {
  server_->gatekeeper = std::move(gatekeeper);
  for (const auto& each : server_->tunnels) {
    if (const auto tunnel = each.lock()) tunnel->close();
  }
}

std::string GuardProxy::rules() const {
  return fmt::format("http=socks5://127.0.0.1:{};socks=socks5://127.0.0.1:{}",
                     server_->plain.local_endpoint().port(),
                     server_->opaque.local_endpoint().port());
}

void GuardProxy::review() {
  for (const auto& each : server_->tunnels) {
    if (const auto tunnel = each.lock()) spawn(server_->scope.executor(), Tunnel::review(tunnel));
  }
}

}  // namespace jevbridge::net
