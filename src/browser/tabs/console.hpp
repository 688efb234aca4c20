#pragma once

#include <optional>
#include <string>
#include <vector>

#include "browser/cdp.hpp"

namespace jevbridge::browser {

/// A `Runtime.RemoteObject` as a console would show it.
std::string remoteText(const json::object& remote);
/// The message of a `Runtime.ExceptionDetails`, without its stack.
std::string exceptionText(const json::object& details);

/// A line of a page's console: something logged, or an uncaught exception.
class ConsoleLine {
 public:
  /// `event` is a `Runtime.consoleAPICalled` or a `Runtime.exceptionThrown`.
  ConsoleLine(std::string sessionId, const json::object& event, int step);

  std::string text() const;
  /// Whether it has objects that its event showed only in part.
  bool abridged() const;
  /// Asks the page for those, once. `text` has them when the replies have come.
  std::vector<Reply> unfold(Cdp& cdp);

  std::string level;
  std::string stack;
  int step;
  int count = 1;

 private:
  struct Part {
    std::string text;
    /// Set while `text` is abridged.
    std::string objectId;
    std::optional<Reply> content;
  };
  void add(const json::object& remote);

  std::string sessionId_;
  mutable std::vector<Part> parts_;
};

}  // namespace jevbridge::browser
