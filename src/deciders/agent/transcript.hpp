#pragma once

#include <deque>
#include <string>
#include <string_view>

#include <jevbridge/core/data/json.hpp>

namespace jevbridge::deciders {

/// The agent's latest turns and its notes. However long the run, they stay within a bound.
class Transcript {
 public:
  /// Starts a turn with the model's own message.
  void begin(json::object message);
  void answer(std::string_view callId, std::string_view result);
  /// Adds a remark of the engine's.
  void tell(std::string_view text);
  void remember(std::string_view note);

  /// `task`, as many turns as fit in `maxBytes` (the last always), the notes, and `present`.
  json::array messages(std::string_view task, std::string_view present, std::size_t maxBytes) const;

 private:
  std::deque<json::array> turns_;
  std::deque<std::string> notes_;
};

}  // namespace jevbridge::deciders
