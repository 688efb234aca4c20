#include "net/route.hpp"

#include <openssl/evp.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v4.hpp>
#include <boost/asio/ip/network_v6.hpp>
#include <vector>

#include <jevbridge/core/web/url.hpp>

namespace jevbridge::net {

namespace {

namespace ip = boost::asio::ip;

std::string basicCredentials(const std::string& plain) {
  std::vector<unsigned char> encoded(plain.size() / 3 * 4 + 5);
  const int size =
      EVP_EncodeBlock(encoded.data(), reinterpret_cast<const unsigned char*>(plain.data()),
                      static_cast<int>(plain.size()));
  return "Basic " + std::string(encoded.begin(), encoded.begin() + size);
}

std::string bracketed(const std::string& host) {
  return core::contains(host, ":") ? "[" + host + "]" : host;
}

/// The name and value of a proxy variable. Its lower-case spelling wins, as in curl.
std::pair<std::string, std::string> variable(const core::Strings& environment,
                                             const std::string& name) {
  for (const auto& spelling : {core::asciiLower(name), name}) {
    const auto found = environment.find(spelling);
    if (found == environment.end() || core::trimmed(found->second).empty()) continue;
    return {spelling, std::string(core::trimmed(found->second))};
  }
  return {};
}

bool inNetwork(const std::string& host, const std::string& network) {
  boost::system::error_code failure;
  const auto address = ip::make_address(host, failure);
  if (failure) return false;
  if (address.is_v4()) {
    const auto range = ip::make_network_v4(network, failure);
    return !failure &&
           ip::network_v4(address.to_v4(), range.prefix_length()).canonical() == range.canonical();
  }
  const auto range = ip::make_network_v6(network, failure);
  return !failure &&
         ip::network_v6(address.to_v6(), range.prefix_length()).canonical() == range.canonical();
}

}  // namespace

std::string Address::authority() const {
  return fmt::format("{}:{}", bracketed(host), port);
}

std::string Address::hostHeader() const {
  return port == (secure ? 443 : 80) ? bracketed(host) : authority();
}

bool Address::isLoopback() const {
  boost::system::error_code failure;
  const auto address = ip::make_address(host, failure);
  return failure ? host == "localhost" || host.ends_with(".localhost") : address.is_loopback();
}

Address parseAddress(std::string_view url, std::string_view what) {
  const auto parsed = core::parseUri(url);
  const std::string scheme = parsed ? core::asciiLower(parsed->scheme()) : "";
  const bool secure = scheme == "https" || scheme == "wss";
  if (!secure && scheme != "http" && scheme != "ws") {
    throw core::environmentError(fmt::format("{} is not a valid http or https URL.", what));
  }
  Address address;
  address.secure = secure;
  address.host = core::canonicalHost(parsed->host_address());
  address.port = secure ? 443 : 80;
  if (!parsed->port().empty()) address.port = parsed->port_number();
  if (address.host.empty() || address.port == 0) {
    throw core::environmentError(fmt::format("{} has no valid host and port.", what));
  }
  address.target = std::string_view(parsed->encoded_target());
  if (!address.target.starts_with('/')) address.target.insert(0, "/");
  if (parsed->has_userinfo()) {
    address.credentials = basicCredentials(parsed->user() + ":" + parsed->password());
  }
  return address;
}

bool exempts(std::string entry, const Address& address) {
  if (entry == "*") return true;
  if (core::contains(entry, "/")) return inNetwork(address.host, entry);
  entry.erase(0, entry.find_first_not_of("*."));
  if (entry.empty()) return false;
  for (const auto& name : {address.host, bracketed(address.host), address.authority()}) {
    if (name == entry || name.ends_with("." + entry)) return true;
  }
  return false;
}

std::optional<Address> proxyFor(const Address& address, const core::Strings& environment) {
  if (address.isLoopback()) return std::nullopt;
  auto [name, url] = variable(environment, address.secure ? "HTTPS_PROXY" : "HTTP_PROXY");
  if (url.empty()) std::tie(name, url) = variable(environment, "ALL_PROXY");
  if (url.empty()) return std::nullopt;

  const std::string exemptions = core::asciiLower(variable(environment, "NO_PROXY").second);
  std::vector<std::string> entries;
  boost::split(entries, exemptions, boost::is_any_of(", "));
  for (const auto& entry : entries) {
    if (exempts(entry, address)) return std::nullopt;
  }

  if (!core::contains(url, "://")) url.insert(0, "http://");
  if (!core::asciiLower(url).starts_with("http://")) {
    throw core::environmentError(fmt::format(
        "{} must name an http:// proxy. Change it, or add {} to NO_PROXY.", name, address.host));
  }
  return parseAddress(url, name);
}

}  // namespace jevbridge::net
