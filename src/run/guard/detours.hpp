#pragma once

#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/task/settings.hpp>
#include <jevbridge/core/web/domains.hpp>

#include "net/guard/gatekeeper.hpp"

namespace jevbridge::run {

/// The host mappings and proxies of a development or company network. The task's come before the
/// operator's, and those before the environment's proxy variables.
class Detours {
 public:
  /// Throws a usage error for a mapping or proxy that cannot be read.
  Detours(const core::Task& task, const core::Settings& settings);

  /// The host, and the port if it names one, that a mapping leads to.
  static core::Url mappingTarget(const std::string& text);
  static net::Upstream upstreamAt(const std::string& url);

  /// A route without its addresses. A mapped host is reached directly.
  net::Route routeTo(const net::Destination& destination) const;

 private:
  struct Mapping {
    core::DomainList from;
    core::Url to;
  };

  void add(const core::Strings& mappings);
  bool bypasses(const net::Destination& destination) const;

  std::vector<Mapping> mappings_;
  std::optional<net::Upstream> proxy_;
  std::vector<std::string> bypass_;
  core::Strings environment_;
};

}  // namespace jevbridge::run
