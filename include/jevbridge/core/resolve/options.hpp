#pragma once

// Which entry of a native list is meant.

#include <algorithm>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/page/controls.hpp>
#include <jevbridge/core/resolve/fit.hpp>
#include <jevbridge/core/text/values.hpp>

namespace jevbridge::core {

namespace detail {

/// The number that a label such as "05", "May" or "Five" shows.
inline std::optional<double> numberShownBy(std::string_view label) {
  if (const auto month = monthNamed(label)) return *month;
  const auto* word = std::ranges::find(words::smallNumbers, asciiLower(label));
  if (word != words::smallNumbers.end()) return word - words::smallNumbers.begin() + 1;
  return label.size() <= 2 ? numberOf<double>(label) : std::nullopt;
}

/// The first word, if most labels have it: it tells none apart.
inline std::string commonStartOf(const std::vector<Option>& options) {
  if (options.size() < 2) return "";
  const std::string& last = options.back().label;
  const std::string start = last.substr(0, last.find(' ') + 1);
  const auto count = std::ranges::count_if(options, [&](const Option& option) {
    return option.label.starts_with(start) || option.value.empty();
  });
  return count == std::ssize(options) ? start : "";
}

}  // namespace detail

/// Whether an option only asks for a choice, as "Choose…" and "-- Actions --" do.
inline bool isPrompt(std::string_view label) {
  const std::string plain = folded(label);
  return plain.empty() || plain.starts_with('-') || plain.ends_with("...") ||
         Phrases(plain).startsOrEndsWith(words::prompts);
}

/// The indexes of the options that `text` names best. One alone is a whole fit; several are a tie,
/// which may be of suggestions. What an option shows beats the value that another hides.
inline std::vector<std::size_t> matchOptions(const std::vector<Option>& options,
                                             std::string_view text) {
  const Phrase phrase(text);
  const auto number = phrase.isNumber() ? numberOf<double>(trimmed(text)) : std::nullopt;
  const std::string common = detail::commonStartOf(options);
  enum Points : std::uint8_t { nothing, suggested, byValue, whole, sameValue, same, exact };
  const auto points = [&](std::size_t index) {
    const Option& option = options[index];
    if (text.empty()) return option.label.empty() || option.value.empty() ? exact : nothing;
    // A label may repeat its code: "CH Switzerland".
    const std::string known = common + '\t' + (option.value.size() <= 3 ? option.value : "");
    const Fit fit = phrase.fitTo(option.label, {.known = known, .isChoice = true});
    if (fit >= Fit::same) return fit == Fit::exact ? exact : same;
    const auto shown = number ? detail::numberShownBy(option.label) : std::nullopt;
    if (shown) return shown == number ? sameValue : nothing;
    if (fit == Fit::whole) return whole;
    const bool showsAnother = number && std::ranges::any_of(option.label, isDigit);
    if (showsAnother && isSameValue(option.label, text)) return whole;
    if (!showsAnother && phrase.fitTo(option.value) == Fit::exact) return byValue;
    return fit == Fit::none ? nothing : suggested;
  };
  std::vector<std::size_t> found(options.size());
  std::iota(found.begin(), found.end(), 0);
  keepBest(found, points);
  if (!found.empty() && points(found[0]) == suggested)
    return found.size() > 1 ? found : std::vector<std::size_t>();
  prefer(found, [&](std::size_t index) { return !options[index].disabled; });
  prefer(found, [&](std::size_t index) { return options[index].label == text; });
  // Lists repeat their popular entries at the top.
  const auto repeatsFirst = [&](std::size_t index) {
    return options[index].label == options[found[0]].label &&
           options[index].value == options[found[0]].value;
  };
  if (found.size() > 1 && std::ranges::all_of(found, repeatsFirst)) found.resize(1);
  return found;
}

}  // namespace jevbridge::core
