#pragma once

// Calls into `page/activity`, the hook in the page's own world. A page can forge the answers.

#include "browser/frame.hpp"

namespace jevbridge::browser::hook {

inline Reply call(Frames& frames, const Frame& frame, std::string_view name,
                  json::array arguments) {
  const auto function =
      fmt::format(R"((...all) => this[Symbol.for("jevbridge.activity")].{}(...all))", name);
  return frames.call(frame, World::main, function, std::move(arguments));
}

/// An action begins: the work that is pending now becomes background.
inline Reply begin(Frames& frames, const Frame& frame) {
  return call(frames, frame, "begin", {});
}

/// Gives whether the action has left nothing at all to wait for.
inline Reply isCalm(Frames& frames, const Frame& frame) {
  return call(frames, frame, "isCalm", {});
}

/// Answers once `paints` frames have passed and the action's work is done, or at `until`. Gives
/// `{unfinished, downloads}`.
inline Reply quiet(Frames& frames, const Frame& frame, TimePoint until, bool patient, int paints) {
  return call(frames, frame, "quiet", {-millisecondsSince(until), patient, paints});
}

/// Gives whether the page would take what is being dragged over it.
inline Reply acceptsDrop(Frames& frames, const Frame& frame) {
  return call(frames, frame, "acceptsDrop", {});
}

}  // namespace jevbridge::browser::hook
