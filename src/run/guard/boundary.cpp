#include "run/guard/boundary.hpp"

namespace jevbridge::run {

namespace {

namespace fs = std::filesystem;

/// Empty if it cannot be told.
fs::path withoutLinks(const fs::path& path) {
  std::error_code unreadable;
  return fs::weakly_canonical(path, unreadable);
}

}  // namespace

Boundary::Boundary(const core::Task& task, const core::Settings& settings,
                   const std::string& startUrl)
    : start_(core::parseUrl(startUrl).value_or(core::Url{})) {
  const auto add = [](auto& lists, const std::vector<std::string>& patterns, const char* setting) {
    if (!patterns.empty()) lists.push_back({core::DomainList(patterns, setting), setting});
  };
  add(allowed_, settings.allowedDomains,
      "the operator's allowedDomains (JEVBRIDGE_ALLOWED_DOMAINS)");
  add(allowed_, task.allowedDomains, "allowedDomains (--allowed-domain)");
  add(prohibited_, settings.prohibitedDomains,
      "the operator's prohibitedDomains (JEVBRIDGE_PROHIBITED_DOMAINS)");
  add(prohibited_, task.prohibitedDomains, "prohibitedDomains (--prohibited-domain)");
  if (start_.scheme == "file") {
    const fs::path path = start_.path;
    folder_ = withoutLinks(fs::is_directory(withoutLinks(path)) ? path / "." : path.parent_path());
    reach = core::AddressSpace::loopback;
  } else if (!start_.isWeb()) {
    reach = core::AddressSpace::internet;
  }
}

bool Boundary::isHome(const core::Url& url) const {
  const std::string site = core::siteOf(url);
  if (!site.empty() && site == core::siteOf(start_)) return true;
  return std::any_of(allowed_.begin(), allowed_.end(),
                     [&](const auto& list) { return list.domains.names(url); });
}

Boundary::Refusal Boundary::ofSpace(const std::string& host, core::AddressSpace space) const {
  if (space > core::AddressSpace::loopback) {
    return fmt::format("{} is a {} address, which no setting allows.", host,
                       core::spaceName(space));
  }
  if (!reach || core::reaches(*reach, space)) return std::nullopt;
  return fmt::format(
      "{} is a {} address, and a run whose start URL is {} reaches nothing more private. Make it "
      "the start URL (--url) to go there.",
      host, core::spaceName(space), core::spaceName(*reach));
}

Boundary::Refusal Boundary::ofHost(const std::string& host, std::uint16_t port) const {
  for (const auto& [domains, setting] : prohibited_) {
    if (domains.matches(host, port)) return fmt::format("{} is in {}.", host, setting);
  }
  const auto space = core::evidentSpace(host);
  return space ? ofSpace(host, *space) : std::nullopt;
}

Boundary::Refusal Boundary::ofFile(const core::Url& url) const {
  if (folder_.empty()) return "A run that starts on a web page cannot open local files.";
  const fs::path path = withoutLinks(url.path);
  const fs::path inside = path.lexically_relative(folder_);
  const bool local = url.host.empty() || url.host == "localhost";
  const bool within = !inside.empty() && *inside.begin() != "..";
  if (local && (within || url.path == start_.path)) return std::nullopt;
  return fmt::format("{} is outside {}, the start file's folder.", core::shortened(url.path, 200),
                     folder_.string());
}

Boundary::Refusal Boundary::ofRequest(const core::Url& url) const {
  if (url.scheme == "file") return ofFile(url);
  return url.isWeb() ? ofHost(url.host, url.port) : std::nullopt;
}

Boundary::Refusal Boundary::ofDocument(const std::string& text) const {
  const auto url = core::parseUrl(text);
  if (!url) return fmt::format("\"{}\" is not a URL.", core::shortened(text, 100));
  const bool blank = url->scheme == "about" && (url->path == "blank" || url->path == "srcdoc");
  if (blank || url->scheme == "chrome-error") return std::nullopt;
  if (url->scheme == "file") return ofFile(*url);
  if (!url->isWeb() && url->scheme != "data" && url->scheme != "blob") {
    return fmt::format("A run opens only web pages, and never {}: URLs.", url->scheme);
  }
  if (auto refusal = ofRequest(*url)) return refusal;
  for (const auto& [domains, setting] : allowed_) {
    if (domains.matches(*url)) continue;
    const std::string subject = url->isWeb() ? url->host : "A " + url->scheme + ": page";
    return fmt::format("{} is not in {}.", subject, setting);
  }
  return std::nullopt;
}

}  // namespace jevbridge::run
