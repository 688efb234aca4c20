#pragma once

#include <libpsl.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/web/address.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::core {

/// What "the same site" means: the registrable domain ("example.co.uk"), or the host itself where
/// it has none. All local files are one site, and a URL without a host has none.
inline std::string siteOf(const Url& url) {
  if (url.scheme == "file") return "file:";
  if (url.host.empty() || parseAddress(url.host)) return url.host;
  const char* domain = psl_registrable_domain(psl_builtin(), url.host.c_str());
  return domain ? domain : url.host;
}

inline std::string siteOf(std::string_view url) {
  const auto parsed = parseUrl(url);
  return parsed ? siteOf(*parsed) : std::string();
}

/// Hosts by pattern: "example.com", "*.example.com" (which includes example.com) or "*". A pattern
/// may name a port, and may be written as a URL.
class DomainList {
 public:
  DomainList() = default;

  /// Throws a usage error, which names `setting`, for an entry that is no pattern.
  DomainList(const std::vector<std::string>& patterns, std::string_view setting) {
    for (const auto& text : patterns) {
      const auto pattern = parse(trimmed(text));
      if (!pattern) {
        throw usageError(
            fmt::format(R"({}: "{}" is not a host. Write "example.com", "*.example.com" or "*".)",
                        setting, shortened(text, 100)));
      }
      patterns_.push_back(*pattern);
    }
  }

  bool empty() const { return patterns_.empty(); }

  /// `host` is canonical.
  bool matches(std::string_view host, std::uint16_t port) const {
    return !host.empty() && std::any_of(patterns_.begin(), patterns_.end(), [&](const auto& each) {
      if (each.port != 0 && each.port != port) return false;
      if (each.host.empty() || host == each.host) return true;
      return each.subdomains && host.ends_with("." + each.host);
    });
  }

  bool matches(const Url& url) const { return matches(url.host, url.port); }

  /// Whether a pattern other than "*" matches.
  bool names(const Url& url) const {
    DomainList named = *this;
    std::erase_if(named.patterns_, [](const auto& each) { return each.host.empty(); });
    return named.matches(url);
  }

 private:
  struct Pattern {
    /// Empty for any.
    std::string host;
    bool subdomains = false;
    std::uint16_t port = 0;
  };

  static std::optional<Pattern> parse(std::string_view text) {
    if (const auto slashes = text.find("://"); slashes != std::string_view::npos) {
      text.remove_prefix(slashes + 3);
    }
    if (text.ends_with("/*")) text.remove_suffix(1);
    if (text.ends_with('/')) text.remove_suffix(1);
    Pattern pattern;
    if (text == "*") return pattern;
    pattern.subdomains = text.starts_with("*.") || text.starts_with('.');
    if (pattern.subdomains) text.remove_prefix(text.find('.') + 1);
    pattern.host = canonicalHost(text);
    if (!pattern.host.empty()) return pattern;
    const auto url = parseUrl("any://" + std::string(text));
    if (!url || url->host.empty() || text.find_first_of("/?#@") != std::string_view::npos) {
      return std::nullopt;
    }
    pattern.host = url->host;
    pattern.port = url->port;
    return pattern;
  }

  std::vector<Pattern> patterns_;
};

}  // namespace jevbridge::core
