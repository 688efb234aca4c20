#include "run/guard/detours.hpp"

namespace jevbridge::run {

Detours::Detours(const core::Task& task, const core::Settings& settings)
    : bypass_(task.proxyBypass) {
  add(task.hostMappings);
  add(settings.hostMappings);
  const std::string& proxy = task.proxy.empty() ? settings.proxy : task.proxy;
  if (!proxy.empty()) proxy_ = upstreamAt(proxy);
  bypass_.insert(bypass_.end(), settings.proxyBypass.begin(), settings.proxyBypass.end());
  for (const auto& variable : settings.environment) {
    if (core::asciiLower(variable.first).ends_with("_proxy")) environment_.insert(variable);
  }
}

core::Url Detours::mappingTarget(const std::string& text) {
  core::Url bare;
  bare.host = core::canonicalHost(core::trimmed(text));
  if (!bare.host.empty()) return bare;
  const auto withPort = core::parseUrl("any://" + std::string(core::trimmed(text)));
  if (withPort && withPort->port != 0 && withPort->path.empty()) return *withPort;
  throw core::usageError(
      fmt::format(R"(hostMappings: "{}" is not an address. Write "127.0.0.1" or "127.0.0.1:8080".)",
                  core::shortened(text, 100)));
}

net::Upstream Detours::upstreamAt(const std::string& url) {
  const auto slashes = url.find("://");
  const bool bare = slashes == std::string::npos;
  const std::string scheme = bare ? "http" : core::asciiLower(url.substr(0, slashes));
  const std::string rest = bare ? url : url.substr(slashes + 3);
  const auto parsed = core::parseUrl("any://" + rest);
  net::Upstream upstream;
  upstream.socks = scheme == "socks5" || scheme == "socks5h";
  const bool known = scheme == "http" || (upstream.socks && parsed && !parsed->hasCredentials);
  if (!known || !parsed || parsed->host.empty()) {
    throw core::usageError("proxy must be http://[USER:PASSWORD@]HOST:PORT or socks5://HOST:PORT.");
  }
  upstream.address = net::parseAddress(core::strictSpelling("http://" + rest), "proxy");
  upstream.address.host = parsed->host;
  if (upstream.socks && parsed->port == 0) upstream.address.port = 1080;
  return upstream;
}

void Detours::add(const core::Strings& mappings) {
  std::vector<std::pair<std::string, std::string>> ordered(mappings.begin(), mappings.end());
  const auto precision = [](const auto& mapping) {
    return std::pair(!mapping.first.starts_with('*'), mapping.first.size());
  };
  std::sort(ordered.begin(), ordered.end(),
            [&](const auto& a, const auto& b) { return precision(a) > precision(b); });
  for (const auto& [from, to] : ordered) {
    mappings_.push_back({core::DomainList({from}, "hostMappings"), mappingTarget(to)});
  }
}

bool Detours::bypasses(const net::Destination& destination) const {
  return std::any_of(bypass_.begin(), bypass_.end(), [&](const std::string& entry) {
    if (entry == "<local>") return !core::contains(destination.host, ".");
    return net::exempts(core::asciiLower(core::trimmed(entry)), destination);
  });
}

net::Route Detours::routeTo(const net::Destination& destination) const {
  net::Route route;
  route.target = destination;
  for (const auto& [from, to] : mappings_) {
    if (!from.matches(destination.host, destination.port)) continue;
    route.target.host = to.host;
    if (to.port != 0) route.target.port = to.port;
    return route;
  }
  if (bypasses(destination)) return route;
  if (proxy_) {
    route.upstream = proxy_;
  } else if (const auto proxy = net::proxyFor(destination, environment_)) {
    route.upstream = net::Upstream{*proxy};
  }
  return route;
}

}  // namespace jevbridge::run
