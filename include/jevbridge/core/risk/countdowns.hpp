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

#include <jevbridge/core/text/words.hpp>

namespace jevbridge::core {

namespace detail {

struct ClockReading {
  double seconds = 0;
  /// "10:30" may as well be a time of day, and a list of those moves up as slots are taken.
  bool mayBeTimeOfDay = false;
};

inline std::string_view takeWhile(std::string_view& text, std::string_view letters) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(letters));
  text.remove_prefix(taken.size());
  return taken;
}

inline double secondsInUnit(std::string_view unit) {
  if (unit.empty()) return 0;
  if (hasWords("s sec secs second seconds sek sekunde sekunden seconde secondes seg segundos",
               unit)) {
    return 1;
  }
  if (hasWords("m min mins minute minutes minuten minuto minutos", unit)) return 60;
  return hasWords("h hr hrs hour hours std", unit) ? 3600 : 0;
}

/// Takes "4:59", "1:04:59", "59 s" or "4m 59s" off the start of `text`. It must show seconds.
inline std::optional<ClockReading> takeClock(std::string_view& text) {
  constexpr int mostParts = 4;
  std::string_view rest = text;
  double seconds = 0;
  for (int part = 0, colons = 0; part < mostParts; ++part) {
    const std::string_view digits = takeWhile(rest, "0123456789");
    if (digits.empty() || digits.size() > 4) break;
    const double number = std::stod(std::string(digits));
    const bool goesOn = rest.size() > 2 && rest[0] == ':' && isDigit(rest[1]) && isDigit(rest[2]);
    double unit = 0;
    if (goesOn || colons > 0) {
      seconds = seconds * 60 + number;
    } else {
      takeWhile(rest, " ");
      unit = secondsInUnit(takeWhile(rest, "abcdefghijklmnopqrstuvwxyz"));
      if (unit == 0) break;
      seconds += number * unit;
    }
    if (unit == 1 || (colons > 0 && !goesOn)) {
      text = rest;
      return ClockReading{seconds, colons == 1};
    }
    colons += goesOn ? 1 : 0;
    takeWhile(rest, goesOn ? ":" : " ");
  }
  return std::nullopt;
}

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
    if (next != is.clocks.end() && keptTime(clock, *next, static_cast<double>(elapsedMs) / 1000))
      ++next;
  }
  return next == is.clocks.end();
}

}  // namespace jevbridge::core
