#include "run/guard/router.hpp"

namespace jevbridge::run {

namespace {

using core::AddressSpace;

/// A proxy finds names for itself, so our own look-up is only a second opinion.
constexpr std::int64_t secondOpinionMs = 300;

AddressSpace spaceOf(const net::IpAddress& address) {
  namespace ip = boost::asio::ip;
  const auto wide =
      address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4()) : address.to_v6();
  return core::spaceOf(wide.to_bytes());
}

/// For a name that this machine cannot resolve, though a proxy may.
AddressSpace presumedSpace(const std::string& host) {
  if (host == "metadata" || host == "metadata.google.internal") return AddressSpace::linkLocal;
  const bool local = !core::contains(host, ".") || host.ends_with(".internal") ||
                     host.ends_with(".local") || host.ends_with(".home.arpa");
  return local ? AddressSpace::privateNetwork : AddressSpace::internet;
}

}  // namespace

net::Destination destinationOf(const core::Url& url) {
  net::Destination destination;
  destination.secure = url.scheme != "http";
  destination.host = url.host;
  destination.port = url.port;
  return destination;
}

Router::Router(const core::Task& task, const core::Settings& settings, const std::string& startUrl,
               std::shared_ptr<NameCache> names)
    : boundary_(task, settings, startUrl), detours_(task, settings), names_(std::move(names)) {}

Async<net::Route> Router::locate(Scope& scope, net::Destination destination) {
  net::Route route = detours_.routeTo(destination);
  const TimePoint until = route.upstream ? after(secondOpinionMs) : never;
  route.addresses = co_await names_->addressesOf(scope, route.target.host, until);
  // The most public answer counts, or a name could widen a run's reach by adding a private one.
  route.space = route.addresses.empty() ? presumedSpace(route.target.host) : AddressSpace::reserved;
  for (const auto& address : route.addresses) route.space = std::min(route.space, spaceOf(address));
  co_return route;
}

Async<net::Route> Router::locateStart(Scope& scope) {
  net::Route route = co_await locate(scope, destinationOf(boundary_.start()));
  if (!boundary_.reach) boundary_.reach = route.space;
  route.space = *boundary_.reach;
  co_return route;
}

Async<net::Route> Router::route(Scope& scope, net::Destination destination) {
  const auto enforce = [](const Boundary::Refusal& refusal) {
    if (refusal) throw Refused(*refusal);
  };
  if (!boundary_.reach) co_await locateStart(scope);
  enforce(boundary_.ofHost(destination.host, destination.port));
  net::Route route = co_await locate(scope, destination);
  enforce(boundary_.ofHost(route.target.host, route.target.port));
  if (route.addresses.empty() && !route.upstream) {
    throw core::runtimeError("net::ERR_NAME_NOT_RESOLVED");
  }
  enforce(boundary_.ofSpace(destination.host, route.space));
  for (const auto& address : std::exchange(route.addresses, {})) {
    const auto refusal = boundary_.ofSpace(destination.host, spaceOf(address));
    if (route.upstream) enforce(refusal);  // The proxy might choose this one.
    if (refusal) continue;
    route.addresses.push_back(address);
    route.space = std::max(route.space, spaceOf(address));
  }
  co_return route;
}

}  // namespace jevbridge::run
