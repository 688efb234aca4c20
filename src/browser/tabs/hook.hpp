#pragma once

// Calls into `page/activity`, the hook in the page's own world. A page can forge the answers.

#include <jevbridge/core/page/observation.hpp>

#include "browser/frame.hpp"

namespace jevbridge::browser::hook {

inline Reply call(Frames& frames, const Frame& frame, std::string_view name,
                  json::array arguments) {
  const auto function =
      fmt::format(R"((...all) => this[Symbol.for("jevbridge.activity")].{}(...all))", name);
  return frames.call(frame, World::main, function, std::move(arguments));
}

/// An action begins: the work that is pending now becomes background.
inline Reply begin(Frames& frames, const Frame& frame, std::size_t action) {
  return frames.callAlong(frame, "begin", json::array(1, json::value(action)));
}

/// Gives whether the action has left nothing at all to wait for.
inline Reply isCalm(Frames& frames, const Frame& frame) {
  return frames.callAlong(frame, "isCalm", {});
}

/// Answers once `paints` frames have passed and the action's work is done, or at `until`. Gives
/// `{unfinished, outlasted, hollow, downloads, startUpMs}`.
inline Reply quiet(Frames& frames, const Frame& frame, TimePoint until, bool patient, int paints) {
  return call(frames, frame, "quiet", {-millisecondsSince(until), patient, paints});
}

/// Runs the timers that actions have set for up to `reachMs`, and then, if `closing`, tells the
/// page that it is being left. Stops, to be called again, once a request is sent. With `pausing` it
/// also stops between the two, if a timer has run. Gives `{sent, done, paused}`.
inline Reply leave(Frames& frames, const Frame& frame, std::int64_t reachMs, bool retrying,
                   bool closing, bool pausing) {
  return call(frames, frame, "leave", {reachMs, retrying, closing, pausing});
}

/// Gives what would act on input at this point: "script", "browser" or "nothing".
inline Reply handlerAt(Frames& frames, const Frame& frame, core::Point point) {
  json::array arguments{point.x, point.y};
  return frames.call(frame, World::main, R"((x, y) => this[Symbol.for("jevbridge.wiring")](x, y))",
                     std::move(arguments));
}

/// Gives whether the page would take what is being dragged over it.
inline Reply acceptsDrop(Frames& frames, const Frame& frame) {
  return call(frames, frame, "acceptsDrop", {});
}

}  // namespace jevbridge::browser::hook
