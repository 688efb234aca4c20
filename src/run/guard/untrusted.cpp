#include "run/guard/untrusted.hpp"

#include "run/guard/detours.hpp"

namespace jevbridge::run {

namespace {

using core::AddressSpace;

/// The hosts that the operator opened to untrusted callers.
class Allowance {
 public:
  explicit Allowance(const core::Settings& settings)
      : hosts_(settings.allowPrivate, "JEVBRIDGE_ALLOW_PRIVATE") {}

  bool covers(const std::string& host, std::uint16_t port,
              std::optional<AddressSpace> space = std::nullopt) const {
    const bool loopback = (space ? space : core::evidentSpace(host)) == AddressSpace::loopback;
    return hosts_.matches(host, port) || (loopback && hosts_.matches("localhost", port));
  }

  static std::string settingFor(const std::string& host) {
    const bool loopback = core::evidentSpace(host) == AddressSpace::loopback;
    return fmt::format("--allow-private {} (JEVBRIDGE_ALLOW_PRIVATE)",
                       loopback ? "localhost" : host);
  }

 private:
  core::DomainList hosts_;
};

/// Whether the operator's proxy, by setting or by environment, would carry traffic for `host`.
bool operatorProxies(const core::Settings& settings, const net::Destination& destination) {
  return Detours(core::Task{}, settings).routeTo(destination).upstream.has_value();
}

}  // namespace

std::vector<Overreach> overreachOf(const core::Task& task, const core::Settings& settings,
                                   const net::Route& start) {
  const Allowance allowance(settings);
  std::vector<Overreach> excess;
  const bool local = start.space != AddressSpace::internet;
  if (local && !allowance.covers(start.target.host, start.target.port, start.space)) {
    excess.push_back({fmt::format("open {}, a {} address", start.target.authority(),
                                  core::spaceName(start.space)),
                      Allowance::settingFor(start.target.host)});
  }

  // A detour decides which server answers to a name, and so who gets its cookies.
  const core::DomainList allowed(settings.allowedDomains, "JEVBRIDGE_ALLOWED_DOMAINS");
  for (const auto& [name, text] : task.hostMappings) {
    const core::Url target = Detours::mappingTarget(text);
    const std::string what = fmt::format("map {} to {}", name, text);
    if (!allowed.empty() && !allowed.matches(target)) {
      excess.push_back({what, "JEVBRIDGE_HOST_MAPPINGS"});
    } else if (!allowance.covers(target.host, target.port == 0 ? start.target.port : target.port)) {
      excess.push_back({what, Allowance::settingFor(target.host)});
    }
  }
  net::Destination anywhere;
  anywhere.host = "any.invalid";
  anywhere.secure = true;
  if (!task.proxy.empty()) {
    const net::Address proxy = Detours::upstreamAt(task.proxy).address;
    const std::string what = "use the proxy " + proxy.authority();
    if (operatorProxies(settings, anywhere)) {
      excess.push_back({what, "JEVBRIDGE_PROXY"});
    } else if (!allowance.covers(proxy.host, proxy.port)) {
      excess.push_back({what, Allowance::settingFor(proxy.host)});
    }
  }
  if (!task.proxyBypass.empty() && operatorProxies(settings, anywhere)) {
    excess.push_back({"go round the operator's proxy", "JEVBRIDGE_PROXY_BYPASS"});
  }

  // Development servers have home-made certificates; public sites do not.
  if (!local && task.ignoreHttpsErrors && !settings.ignoreHttpsErrors) {
    excess.push_back({"ignore certificate errors", "JEVBRIDGE_IGNORE_HTTPS_ERRORS"});
  }
  if (!local && !task.caCert.empty() && task.caCert != settings.caCert) {
    excess.push_back({"trust the certificate authority " + task.caCert, "JEVBRIDGE_CA_CERT"});
  }
  return excess;
}

}  // namespace jevbridge::run
