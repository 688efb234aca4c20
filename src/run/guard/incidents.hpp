#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "net/guard/gatekeeper.hpp"
#include "run/guard/perimeter.hpp"

namespace jevbridge::run {

/// The latest connections that were refused or failed, kept to tell the caller why.
class Incidents {
 public:
  void refuse(const std::string& why, bool document);
  /// A refusal by the proxy, which cannot tell a page from its parts.
  void refuseConnection(const net::Destination& destination, const std::string& why);
  /// A tab shows an error page instead of `url`. If the proxy refused that, it was a document.
  void pageFailed(const std::string& url);
  void fail(const net::Destination& destination, std::string_view shownAs, std::string cause);
  /// Forgets that connections there were refused.
  void permit(const net::Destination& destination);

  std::vector<Perimeter::Refusal> takeRefusals() { return std::exchange(refusals_, {}); }
  std::string explained(std::string text, const std::string& url) const;

 private:
  struct Failure {
    std::string host;
    std::uint16_t port = 0;
    std::string shownAs;
    std::string cause;
  };

  std::vector<Perimeter::Refusal> refusals_;
  /// The newest first.
  std::deque<Failure> failures_;
  /// Why, by "host:port".
  core::Strings refusedConnections_;
};

}  // namespace jevbridge::run
