#include "browser/tabs/same_content.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/text/text.hpp>

namespace jevbridge::browser {

namespace {

using core::digitsOf;
using core::isDigit;

constexpr std::string_view digits = "0123456789";

/// In folded text. Whatever is not ASCII counts as a letter.
bool isLetter(char c) {
  return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80;
}

/// The runs of digits, without their leading zeros.
std::vector<std::string> numbersIn(std::string_view text) {
  std::vector<std::string> numbers;
  bool inside = false;
  for (const char c : text) {
    if (isDigit(c) && !inside) numbers.emplace_back();
    inside = isDigit(c);
    if (inside && !(c == '0' && numbers.back().empty())) numbers.back() += c;
  }
  return numbers;
}

/// What an amount can mean, each as "-1234.5"; nothing if `text` is not one. "1,234" has two
/// readings. Whatever stands before or after the digits is taken for a unit.
std::vector<std::string> readingsOf(std::string_view text) {
  auto first = text.find_first_of(digits);
  if (first == std::string_view::npos) return {};
  if (first > 0 && text[first - 1] == '.') --first;
  const std::string_view body = text.substr(first, text.find_last_of(digits) + 1 - first);
  if (body.find_first_not_of("0123456789.,' ") != std::string_view::npos) return {};
  const std::string sign = core::contains(text.substr(0, first), "-") ? "-" : "";
  const auto mark = body.find_last_of(".,");
  if (mark == std::string_view::npos) return {sign + digitsOf(body) + '.'};

  const std::string whole = mark == 0 ? "0" : digitsOf(body.substr(0, mark));
  std::string fraction = digitsOf(body.substr(mark));
  const bool repeated = body.find(body[mark]) != mark;
  std::vector<std::string> readings;
  if (fraction.size() == 3) readings.push_back(sign + whole + fraction + '.');
  fraction.erase(fraction.find_last_not_of('0') + 1);
  if (!repeated) readings.push_back(sign + whole + '.' + fraction);
  return readings;
}

/// Whether `shown` is `typed` with only separators dropped and only punctuation added.
bool sameButForSeparators(std::string_view typed, std::string_view shown, bool hasLetters) {
  const std::string_view separators = hasLetters ? " -" : " -()/.,:+";
  while (!typed.empty() || !shown.empty()) {
    if (!typed.empty() && !shown.empty() && typed.front() == shown.front()) {
      typed.remove_prefix(1);
      shown.remove_prefix(1);
    } else if (!shown.empty() && !isDigit(shown.front()) && !isLetter(shown.front())) {
      shown.remove_prefix(1);
    } else if (!typed.empty() && separators.find(typed.front()) != std::string_view::npos) {
      typed.remove_prefix(1);
    } else {
      return false;
    }
  }
  return true;
}

/// The lengths of the runs of digits: "422" for an ISO date.
std::string groupingOf(std::string_view text) {
  std::string lengths;
  for (auto at = text.find_first_of(digits); at != std::string_view::npos;) {
    const auto end = std::min(text.find_first_not_of(digits, at), text.size());
    lengths += std::to_string(end - at);
    at = text.find_first_of(digits, end);
  }
  return lengths;
}

bool gainedCountryCode(std::string_view typed, std::string_view shown) {
  const std::string national = digitsOf(typed);
  const std::string full = digitsOf(shown);
  return shown.starts_with('+') && !typed.starts_with('+') && national.size() >= 6 &&
         full.ends_with(national) && full.size() <= national.size() + 3;
}

}  // namespace

bool sameContent(std::string_view typedText, std::string_view shownText) {
  const std::string typed = core::folded(typedText);
  const std::string shown = core::folded(shownText);
  if (typed == shown) return true;
  const bool hasLetters = std::any_of(typed.begin(), typed.end(), isLetter);
  if (!hasLetters) {
    // A mask for the other order keeps the digits of "2027-03-04", as "20/27/0304".
    const std::string groupings = groupingOf(typed) + " " + groupingOf(shown);
    if (groupings == "422 224" || groupings == "224 422") return false;
    if (gainedCountryCode(typed, shown)) return true;
    const auto meant = readingsOf(typed);
    const auto held = readingsOf(shown);
    if (!meant.empty() && !held.empty()) {
      return std::find_first_of(meant.begin(), meant.end(), held.begin(), held.end()) !=
             meant.end();
    }
    const auto numbers = numbersIn(typed);
    if (numbers.size() > 1 && numbers == numbersIn(shown)) return true;
  }
  return sameButForSeparators(typed, shown, hasLetters);
}

}  // namespace jevbridge::browser
