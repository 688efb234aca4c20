#pragma once

// The one reader of lengths of time.

#include <optional>
#include <string>
#include <string_view>

#include <jevbridge/core/text/lexicon/numbers.hpp>
#include <jevbridge/core/text/words.hpp>

namespace jevbridge::core {

struct ClockReading {
  double seconds = 0;
  /// "10:30" may as well be a time of day, and a list of those moves up as slots are taken.
  bool mayBeTimeOfDay = false;
};

namespace detail {

inline std::string_view takeWhile(std::string_view& text, std::string_view letters) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(letters));
  text.remove_prefix(taken.size());
  return taken;
}

inline double secondsInUnit(std::string_view unit) {
  if (unit.empty()) return 0;
  if (hasWords(words::secondUnits, unit)) return 1;
  if (hasWords(words::minuteUnits, unit)) return 60;
  return hasWords(words::hourUnits, unit) ? 3600 : 0;
}

}  // namespace detail

/// "2 seconds" or "500ms", in milliseconds.
inline std::optional<double> millisecondsIn(std::string_view text) {
  const std::string written = folded(text);
  std::string_view rest = written;
  const auto amount = numberOf<double>(detail::takeWhile(rest, "0123456789."));
  const std::string_view unit = trimmed(rest);
  if (!amount || unit.empty()) return std::nullopt;
  if (hasWords(words::millisecondUnits, unit)) return amount;
  return detail::secondsInUnit(unit) == 1 ? std::optional(*amount * 1000) : std::nullopt;
}

/// Takes "4:59", "1:04:59", "59 s" or "4m 59s" off the start of `text`. It must show seconds.
inline std::optional<ClockReading> takeClock(std::string_view& text) {
  using detail::takeWhile;
  constexpr int mostParts = 4;
  std::string_view rest = text;
  double seconds = 0;
  for (int part = 0, colons = 0; part < mostParts; ++part) {
    const std::string_view digits = takeWhile(rest, "0123456789");
    if (digits.empty() || digits.size() > 4) break;
    const double number = numberOf<double>(digits).value_or(0);
    const bool goesOn = rest.size() > 2 && rest[0] == ':' && isDigit(rest[1]) && isDigit(rest[2]);
    double unit = 0;
    if (goesOn || colons > 0) {
      seconds = seconds * 60 + number;
    } else {
      takeWhile(rest, " ");
      unit = detail::secondsInUnit(takeWhile(rest, "abcdefghijklmnopqrstuvwxyz"));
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

}  // namespace jevbridge::core
