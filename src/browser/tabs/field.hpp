#pragma once

#include <optional>
#include <string>

#include "browser/tabs/attempt.hpp"

namespace jevbridge::browser {

/// What `element::state` gives; nothing once the element is gone or the page has moved on.
using FieldState = std::optional<json::object>;

Async<FieldState> stateFrom(Attempt& attempt, Reply reply);
Async<FieldState> stateOf(Attempt& attempt);
Async<FieldState> focus(Attempt& attempt, bool selectAll, std::size_t box = 0);

inline bool hasFocus(const FieldState& state) {
  return state && core::flagAt(*state, "focused");
}

/// Asks, as it is made, whether the target holds `text`.
class ReadBack {
 public:
  ReadBack(Attempt& attempt, std::string text);

  /// What it shows instead; nothing if it holds the text or the page has moved on.
  Async<std::optional<std::string>> mismatch();

 private:
  Attempt& attempt_;
  std::string text_;
  /// For a password, whose value is never sent to us.
  std::optional<Reply> holds_;
  Reply state_;
};

}  // namespace jevbridge::browser
