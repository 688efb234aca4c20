#pragma once

#include <string>
#include <vector>

#include <jevbridge/core/text/lexicon/risk.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::core {

/// The sums of money in `text`, such as "$42.50" and "19,99 €".
inline std::vector<std::string> amountsIn(std::string_view text) {
  const std::string lower = folded(text);
  const auto isLetter = [&](std::size_t at) {
    return at < lower.size() && lower[at] >= 'a' && lower[at] <= 'z';
  };
  const auto isDigitAt = [&](std::size_t at) { return at < lower.size() && isDigit(lower[at]); };
  std::vector<std::string> amounts;
  for (auto first = lower.find_first_of("0123456789"); first != std::string::npos;) {
    const auto stop = lower.find_first_not_of("0123456789.,'", first);
    const auto end = lower.find_last_of("0123456789", stop) + 1;
    const std::size_t left = first > 0 && lower[first - 1] == ' ' ? first - 1 : first;
    const std::size_t right = end < lower.size() && lower[end] == ' ' ? end + 1 : end;
    const bool endsClock = first > 1 && lower[first - 1] == ':' && isDigitAt(first - 2);
    anyEntry(words::currencies, [&](std::string_view sign) {
      // In "0:59 $20" the sign is the next number's.
      const bool leadsNext =
          endsClock && isDigitAt(lower.find_first_not_of(' ', right + sign.size()));
      const std::size_t start = left - sign.size();
      const bool word = sign.front() >= 'a' && sign.front() <= 'z';
      if (std::string_view(lower).substr(0, left).ends_with(sign) &&
          !(word && isLetter(start - 1))) {
        amounts.push_back(lower.substr(start, end - start));
      } else if (lower.compare(right, sign.size(), sign) == 0 && !isLetter(right + sign.size()) &&
                 !leadsNext) {
        amounts.push_back(lower.substr(first, right + sign.size() - first));
      } else {
        return false;
      }
      return true;
    });
    first = lower.find_first_of("0123456789", end);
  }
  return amounts;
}

}  // namespace jevbridge::core
