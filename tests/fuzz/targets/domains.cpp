// Three lines: a domain pattern, a URL, and a reference on that URL's page.

#include <jevbridge/core/web/domains.hpp>

#include "target.hpp"

namespace jevbridge::fuzz {
namespace {

std::optional<core::DomainList> listOf(std::string_view pattern) {
  return unlessRefused([&] { return core::DomainList({std::string(pattern)}, "allowedDomains"); });
}

void checkHost(const core::Url& url) {
  require(core::canonicalHost(url.host) == url.host, "a host has one spelling");
  require(url.scheme == "file" || url.host.ends_with(core::siteOf(url)), "a host is in its site");
  if (const auto address = core::parseAddress(url.host)) {
    require(core::evidentSpace(url.host) == core::spaceOf(*address), "an address has a space");
  }
  // In a pattern, a leading dot means subdomains.
  if (url.host.empty() || url.host.starts_with('.')) return;
  const auto own = listOf(url.host);
  require(own && own->matches(url), "a host is a pattern for itself");
  require(!own->matches("x" + url.host, url.port) && !own->matches(url.host + ".x", url.port) &&
              !own->matches("x." + url.host, url.port),
          "a plain pattern matches no other host");
}

void checkUrl(std::string_view text, const core::Url& url) {
  checkHost(url);
  if (!url.isWeb() || core::contains(core::asciiLower(text), "blob:")) return;
  const std::string strict = core::strictSpelling(text);
  const auto again = core::parseUrl(strict);
  require(again && again->host == url.host && again->port == url.port && again->path == url.path,
          "the strict spelling means the same");
  const auto standard = core::parseUri(strict);
  require(standard && standard->host_address() == url.host,
          "an RFC 3986 parser finds the same host in it");
}

void checkDomains(std::string_view input) {
  const std::string_view pattern = takeLine(input);
  const std::string_view page = takeLine(input);
  const auto list = listOf(pattern);
  const auto url = core::parseUrl(page);
  if (url) checkUrl(page, *url);
  if (list && url && !list->names(*url) && list->matches(*url)) {
    require(core::contains(pattern, "*"), "only a star matches every host");
  }
  require(url || core::hostOf(page).empty(), "what is no URL has no host");
  require(core::passwordOf(page).empty() || core::contains(page, "@"), "a password ends in @");
  if (const auto resolved = unlessRefused([&] { return core::resolveUrl(page, input); })) {
    const auto target = core::parseUrl(*resolved);
    require(target.has_value(), "a reference resolves to a URL");
    const bool onPage = url && url->isWeb() && (input.starts_with('?') || input.starts_with('#'));
    require(!onPage || target->host == url->host, "a query or fragment stays on its host");
  }
}

const Target domains("domains", checkDomains);

}  // namespace
}  // namespace jevbridge::fuzz
