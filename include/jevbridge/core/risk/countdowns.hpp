#pragma once

// Telling a clock that ticks from a text that has changed.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/durations.hpp>

namespace jevbridge::core {

namespace detail {

struct ClockedText {
  std::vector<ClockReading> clocks;
  /// All else but spaces and punctuation.
  std::string rest;

  explicit ClockedText(std::string_view source) {
    const std::string lower = folded(source);
    for (std::string_view text = lower; !text.empty();) {
      const std::string_view from = text;
      const auto clock = takeClock(text);
      if (clock) clocks.push_back(*clock);
      if (!clock && takeWhile(text, "0123456789").empty()) text.remove_prefix(1);
      std::ranges::copy_if(
          from.substr(0, from.size() - text.size()), std::back_inserter(rest),
          [&](char c) { return isDigit(c) ? !clock : (c >= 'a' && c <= 'z') || (c & 0x80) != 0; });
    }
  }
};

inline bool keptTime(const ClockReading& was, const ClockReading& is, double elapsedSeconds) {
  const double moved = is.seconds - was.seconds;
  if (moved >= 0 && is.mayBeTimeOfDay) return moved == 0;
  // A page's timers run late when it is busy.
  return moved == 0 || std::abs(std::abs(moved) - elapsedSeconds) <= 2 + elapsedSeconds / 4;
}

}  // namespace detail

/// Whether `now` is `before` but for clocks that have moved by about `elapsedMs`. A clock may also
/// be gone, since a row is read without the digits that were seen to tick.
inline bool onlyTimePassed(std::string_view before, std::string_view now, std::int64_t elapsedMs) {
  if (before == now) return true;
  const detail::ClockedText was(before);
  const detail::ClockedText is(now);
  if (was.clocks.empty() || was.rest != is.rest) return false;
  auto next = is.clocks.begin();
  for (const auto& clock : was.clocks) {
    if (next != is.clocks.end() &&
        detail::keptTime(clock, *next, static_cast<double>(elapsedMs) / 1000))
      ++next;
  }
  return next == is.clocks.end();
}

}  // namespace jevbridge::core
