#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/task/emulation.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::run {

/// What a session's shape does to its requests: stubs, headers, credentials and being offline.
struct Shaping {
  struct Command {
    std::string_view method;
    json::object params;
  };

  /// The globs of the URLs that it may have to do something about.
  std::vector<std::string> globs() const;
  /// What answers the request in the server's place, if anything. `paused` is CDP's event.
  std::optional<Command> answerTo(const json::object& paused) const;
  /// All the headers to send it with; empty to leave it as it is.
  json::array headersFor(const json::object& paused) const;

  core::Emulation emulation;
  /// The page whose site gets the headers and credentials.
  core::Url home;
  /// Whether a stub may supply markup or a script, which is to run code in that site.
  bool mayStubCode = true;
  /// Whether a tab may show this URL.
  std::function<bool(const std::string& url)> permitsDocument;
};

}  // namespace jevbridge::run
