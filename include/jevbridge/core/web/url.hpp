#pragma once

// URLs as a browser reads them, which is more leniently than RFC 3986.

#include <arpa/inet.h>
#include <fmt/format.h>
#include <idn2.h>

#include <array>
#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/pchars.hpp>
#include <boost/url/url.hpp>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <jevbridge/core/data/error.hpp>
#include <jevbridge/core/data/inputs.hpp>
#include <jevbridge/core/text/text.hpp>

namespace jevbridge::core {

struct Url {
  /// In lower case, without the colon.
  std::string scheme;
  /// As `canonicalHost` spells it; empty where the scheme has none.
  std::string host;
  /// The scheme's own when the URL names none.
  std::uint16_t port = 0;
  /// Percent-decoded.
  std::string path;
  bool hasCredentials = false;

  bool isWeb() const { return scheme == "http" || scheme == "https"; }
};

/// The one spelling in which hosts are compared: lower-case ASCII with no final dot, IPv4 as four
/// decimals, IPv6 in its short form without brackets. Empty if `host` is not a host.
inline std::string canonicalHost(std::string_view host) {
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  std::string name = asciiLower(host);
  if (contains(name, std::string_view("\0", 1))) return {};
  std::array<char, INET6_ADDRSTRLEN> spelt{};
  if (in6_addr address{}; inet_pton(AF_INET6, name.c_str(), &address) == 1) {
    return inet_ntop(AF_INET6, &address, spelt.data(), spelt.size());
  }
  if (std::any_of(name.begin(), name.end(), [](unsigned char c) { return c >= 0x80; })) {
    char* ascii = nullptr;
    if (idn2_to_ascii_8z(name.c_str(), &ascii, IDN2_NONTRANSITIONAL) != IDN2_OK) return {};
    name = ascii;
    idn2_free(ascii);
  }
  name.erase(name.find_last_not_of('.') + 1);
  if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-._") != std::string::npos) {
    return {};
  }
  // Like a browser, inet_aton also reads "127.1", "0x7f.0.0.1" and "2130706433".
  if (in_addr address{}; inet_aton(name.c_str(), &address) != 0) {
    return inet_ntop(AF_INET, &address, spelt.data(), spelt.size());
  }
  return name;
}

namespace detail {

/// The scheme that `text` starts with, in lower case; else empty.
inline std::string schemeOf(std::string_view text) {
  const auto colon = text.find(':');
  std::string scheme = asciiLower(text.substr(0, colon == std::string_view::npos ? 0 : colon));
  const bool valid =
      !scheme.empty() && scheme[0] >= 'a' &&
      scheme.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-.") == std::string::npos;
  return valid ? scheme : std::string();
}

inline std::uint16_t defaultPort(std::string_view scheme) {
  if (scheme == "http" || scheme == "ws") return 80;
  return scheme == "https" || scheme == "wss" ? 443 : 0;
}

/// Appends `part`, escaping what RFC 3986 forbids there and keeping the escapes it has.
inline void appendEscaped(std::string& out, std::string_view part, std::string_view alsoAllowed) {
  const auto isHex = [&](std::size_t i) {
    return i < part.size() && std::isxdigit(static_cast<unsigned char>(part[i])) != 0;
  };
  for (std::size_t i = 0; i < part.size(); ++i) {
    const char c = part[i];
    const bool kept = (c != '@' && boost::urls::pchars(c)) || contains(alsoAllowed, {&c, 1}) ||
                      (c == '%' && isHex(i + 1) && isHex(i + 2));
    out += kept ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
}

/// A URL or reference, divided where a browser divides it.
struct UrlParts {
  explicit UrlParts(std::string_view lax) {
    std::string text(trimmed(lax));
    std::erase_if(text, [](char c) { return c == '\t' || c == '\n' || c == '\r'; });
    scheme = schemeOf(text);
    if (!scheme.empty()) text.erase(0, scheme.size() + 1);
    const auto pathEnd = std::min(text.find_first_of("?#"), text.size());
    path = text.substr(0, pathEnd);
    queryAndFragment = text.substr(pathEnd);
    const bool networked = defaultPort(scheme) != 0;
    if (networked || scheme.empty() || scheme == "file") std::ranges::replace(path, '\\', '/');
    hasAuthority = networked || path.starts_with("//");
    if (!hasAuthority) return;
    path.erase(0, networked || scheme.empty() ? path.find_first_not_of('/') : 2);
    host = path.substr(0, path.find('/'));
    path.erase(0, host.size());
    credentials = host.substr(0, host.rfind('@') + 1);
    host.erase(0, credentials.size());
    if (const auto colon = host.rfind(':'); colon != std::string::npos && !host.ends_with(']')) {
      port = host.substr(colon + 1);
      host.erase(colon);
    }
  }

  std::string scheme;
  bool hasAuthority = false;
  /// With the "@" that ends them.
  std::string credentials;
  std::string host;
  std::string port;
  std::string path;
  std::string queryAndFragment;
};

inline std::string percentDecoded(std::string_view part) {
  std::string strict;
  appendEscaped(strict, part, "");
  return boost::urls::pct_string_view(strict).decode();
}

/// Boost 1.81 takes the start of "127.0.0.1.example" for an address, unless it is escaped.
inline std::string withHostEscaped(std::string uri) {
  const UrlParts parts(uri);
  in_addr address{};
  if (parts.host.empty() || !isDigit(parts.host[0]) ||
      inet_pton(AF_INET, parts.host.c_str(), &address) == 1) {
    return uri;
  }
  const auto at = uri.find("//" + parts.credentials + parts.host);
  return at == std::string::npos ? uri : uri.insert(at + 2 + parts.credentials.size(), "%3");
}

}  // namespace detail

/// Null unless `text` is an absolute URL. A `blob:` URL reads as the origin that made it.
inline std::optional<Url> parseUrl(std::string_view text) {
  text = trimmed(text);
  const detail::UrlParts parts(text.substr(text.starts_with("blob:http") ? 5 : 0));
  Url url{parts.scheme, canonicalHost(detail::percentDecoded(parts.host)),
          detail::defaultPort(parts.scheme), detail::percentDecoded(parts.path),
          !parts.credentials.empty()};
  const bool needsHost = url.port != 0 || !parts.host.empty();
  const bool bracketsFit = parts.host.starts_with('[') == contains(url.host, ":");
  if (url.scheme.empty() || (needsHost && url.host.empty()) || !bracketsFit) return std::nullopt;
  if (parts.port.empty()) return url;
  const char* end = parts.port.data() + parts.port.size();
  const auto read = std::from_chars(parts.port.data(), end, url.port);
  return read.ec == std::errc() && read.ptr == end ? std::optional(url) : std::nullopt;
}

/// Respells what a browser accepts as the RFC 3986 reference that means the same, for Boost.URL.
inline std::string strictSpelling(std::string_view lax) {
  const detail::UrlParts parts(lax);
  std::string out = parts.scheme.empty() ? "" : parts.scheme + ":";
  if (parts.hasAuthority) {
    const std::string host = canonicalHost(detail::percentDecoded(parts.host));
    const std::string_view credentials = parts.credentials;
    detail::appendEscaped(out += "//", credentials.substr(0, credentials.size() - 1), "");
    if (!credentials.empty()) out += '@';
    out += contains(host, ":") ? "[" + host + "]" : host;
    if (!parts.port.empty()) detail::appendEscaped(out += ':', parts.port, "");
  } else if (out.empty() && contains(parts.path.substr(0, parts.path.find('/')), ":")) {
    out = "./";
  }
  const std::string rest = parts.path + parts.queryAndFragment;
  const auto hash = rest.find('#');
  detail::appendEscaped(out, rest.substr(0, hash), "/?@");
  if (hash != std::string::npos) detail::appendEscaped(out += '#', rest.substr(hash + 1), "/?@");
  return out;
}

/// Null unless `text` is an absolute URI by RFC 3986.
inline std::optional<boost::urls::url> parseUri(std::string_view text) {
  const std::string escaped = detail::withHostEscaped(std::string(text));
  const auto parsed = boost::urls::parse_uri(escaped);
  if (!parsed) return std::nullopt;
  boost::urls::url uri = *parsed;
  if (escaped != text) uri.normalize_authority();
  return uri;
}

/// Empty for a URL without a host, and for text that is no URL.
inline std::string hostOf(std::string_view url) {
  const auto parsed = parseUrl(url);
  return parsed ? parsed->host : std::string();
}

inline std::string passwordOf(std::string_view url) {
  const std::string credentials = detail::UrlParts(url).credentials;
  const auto colon = credentials.find(':');
  if (colon == std::string::npos) return {};
  return detail::percentDecoded(credentials.substr(colon + 1, credentials.size() - colon - 2));
}

/// Where `reference` leads from the page at `base`; a usage error if it leads nowhere.
inline std::string resolveUrl(std::string_view base, std::string_view reference) {
  if (parseUrl(reference)) return std::string(trimmed(reference));
  const auto invalid = [&] {
    return usageError(fmt::format("\"{}\" is not a URL.", shortened(reference, 200)));
  };
  const std::string strictBase = detail::withHostEscaped(strictSpelling(base));
  const std::string strictReference = detail::withHostEscaped(strictSpelling(reference));
  // Boost 1.81 asserts on some URLs that have a scheme but no authority.
  const bool relative = detail::schemeOf(strictReference).empty();
  if (!relative || !parseUrl(base) || !detail::UrlParts(base).hasAuthority) throw invalid();
  const auto from = boost::urls::parse_uri(strictBase);
  const auto to = boost::urls::parse_uri_reference(strictReference);
  boost::urls::url resolved;
  if (!from || !to || !boost::urls::resolve(*from, *to, resolved) || !parseUrl(resolved.buffer())) {
    throw invalid();
  }
  if (resolved.encoded_host().starts_with('%')) resolved.normalize_authority();
  return std::string(resolved.buffer());
}

inline std::string fileUrl(const std::filesystem::path& path) {
  constexpr auto allowed = boost::urls::pchars + boost::urls::grammar::lut_chars('/');
  return "file://" +
         boost::urls::encode(std::filesystem::absolute(path).lexically_normal().string(), allowed);
}

/// The page that a person means by `text`: a URL, a local file, or a bare host such as
/// "example.com/docs" or "localhost:3000".
inline std::string startUrl(std::string_view text) {
  std::string given(trimmed(text));
  const auto refuse = [&](std::string_view why) {
    return usageError(fmt::format("Cannot open \"{}\": {}.", shortened(given, 200), why));
  };
  const std::string scheme = detail::schemeOf(given);
  const bool portFollows = !scheme.empty() && given.size() > scheme.size() + 1 &&
                           std::isdigit(static_cast<unsigned char>(given[scheme.size() + 1])) != 0;
  std::error_code unreadable;
  if (!scheme.empty() && !portFollows) {
    const auto url = parseUrl(given);
    if (!url) throw refuse("it is not a valid URL");
    if (url->isWeb() && !given.starts_with("blob:")) return given;
    if (given == "about:blank") return given;
    if (url->scheme != "file") throw refuse("the start page must be http, https or a local file");
    if (!std::filesystem::exists(url->path, unreadable)) throw refuse("there is no such file");
    return given;
  }
  if (std::filesystem::is_regular_file(given, unreadable)) return fileUrl(given);
  const std::string path = given.substr(0, given.find_first_of("?#"));
  if (std::filesystem::is_regular_file(path, unreadable)) {
    return fileUrl(path) + given.substr(path.size());
  }
  const auto url = parseUrl("http://" + given);
  const bool pathLike = given.starts_with('/') || given.starts_with('.') || given.starts_with('~');
  if (pathLike || !url || url->host.ends_with(".html") || url->host.ends_with(".htm")) {
    throw refuse("it is neither a URL nor an existing file");
  }
  const bool numeric = url->host.find_first_not_of("0123456789.") == std::string::npos;
  const bool local = numeric || contains(url->host, ":") || url->host == "localhost" ||
                     url->host.ends_with(".localhost") || (url->port != 80 && url->port != 443);
  if (!local && !contains(url->host, ".")) throw refuse("it is neither a URL nor an existing file");
  return (local && url->port != 443 ? "http://" : "https://") + given;
}

/// `url` with each `{name}` filled in. One that begins the URL or lies in its host stands as it
/// is; further on it is one piece of the path or query, and is encoded.
template <class TextOf>
std::string expandedUrl(std::string_view url, const Inputs& inputs, TextOf textOf) {
  const auto scheme = url.find("://");
  std::size_t start = url.starts_with('{') ? url.find('}') + 1 : 0;
  if (scheme < url.find_first_of("/?#")) {
    start = std::min(url.find_first_of("/?#", scheme + 3), url.size());
  }
  return expanded(url.substr(0, start), inputs, textOf) +
         expanded(url.substr(start), inputs, [&](const Input& input) {
           return boost::urls::encode(textOf(input), boost::urls::unreserved_chars);
         });
}

}  // namespace jevbridge::core
