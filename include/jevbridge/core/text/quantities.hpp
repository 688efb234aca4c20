#pragma once

// The one reader of numbers, in the ways that locales write them.

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/lexicon/numbers.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::core {

struct Quantity {
  /// The words of its digits.
  Span span;
  double value = 0;
  /// What another locale would take it for: 1500 for "1.500".
  std::optional<double> otherwise;
  /// With its currency, as it is written; empty if it is no sum of money.
  std::string money;

  bool mayBe(double number) const { return value == number || otherwise == number; }
};

namespace detail {

/// The value of `spelt` if its decimal mark is `mark`, and every other mark parts thousands.
inline std::optional<double> valueOf(std::string_view spelt, char mark) {
  const auto point = std::min(spelt.find(mark), spelt.size());
  std::string plain;
  for (std::size_t at = 0; at < spelt.size(); ++at) {
    if (isDigit(spelt[at]) || at == point) {
      plain += at == point ? '.' : spelt[at];
      continue;
    }
    // Thousands come in threes; in India, in twos before the last three.
    const auto end = std::min(spelt.find_first_not_of("0123456789", at + 1), spelt.size());
    const bool grouped = end - at == 4 || (end - at == 3 && end != point && spelt[at] == ',');
    if (at > point || !grouped || spelt[at] == ':' || spelt[0] == '0') return std::nullopt;
  }
  return numberOf<double>(plain);
}

/// The number at `span` with the currency on either side of it; empty if there is none.
inline std::string_view moneyAt(const Words& words, Span span) {
  const Vocabulary& names = Vocabulary::of(words::currencyNames);
  const std::string_view before = words.marksBefore(span.first);
  const std::string_view after = words.marksBefore(span.last);
  const std::string_view digits = words.textOf(span);
  for (const auto sign : piecesOf(words::currencySigns, '|')) {
    const auto left = before.rfind(sign);
    if (left != std::string_view::npos && before.size() - left <= sign.size() + 1)
      return {before.begin() + left, digits.end()};
    // In "2 $20" the sign is the next number's.
    const bool leadsNext = span.last < words.size() && after.ends_with(sign) && after != sign &&
                           words[span.last].isNumber();
    if (const auto right = after.find(sign);
        right <= (after.starts_with('-') ? 2 : 1) && !leadsNext)
      return {digits.begin(), after.begin() + right + sign.size()};
  }
  const auto isName = [&](std::size_t index) { return names.is(Words(words[index].text), {0, 1}); };
  if (span.first > 0 && words[span.first].before <= Gap::space && isName(span.first - 1))
    return words.textOf({span.first - 1, span.last});
  if (words.gapBefore(span.last) <= Gap::space && isName(span.last))
    return words.textOf({span.first, span.last + 1});
  return {};
}

/// A minus before the number or its currency, one just after it, or an accountant's brackets.
inline bool isNegative(const Words& words, Span span, std::string_view money) {
  if (words[span.first].text.starts_with('-')) return true;
  if (!money.empty() && words.marksBefore(span.last).starts_with("- ")) return true;
  const std::string_view text = words.text();
  const std::string_view own = money.empty() ? words.textOf(span) : money;
  const std::string_view before = trimmed({text.begin(), own.begin()});
  const std::string_view after = trimmed({own.end(), text.end()});
  return before == "-" || (before.empty() && after == "-") || (before == "(" && after == ")");
}

}  // namespace detail

inline std::vector<Quantity> quantitiesIn(const Words& words) {
  std::vector<Quantity> quantities;
  for (Span span; span.last < words.size();) {
    span = {span.last, span.last + 1};
    if (!words[span.first].isNumber()) continue;
    while (words.gapBefore(span.last) == Gap::join && words.marksBefore(span.last) == " ")
      ++span.last;
    std::string spelt(words.textOf(span));
    const std::string_view before = words.marksBefore(span.first);
    if (before == "." ? span.first == 0 : before.ends_with(" .")) spelt.insert(0, "0.");
    std::string_view money = detail::moneyAt(words, span);
    // "Zone 1:20 €" is no time of day.
    if (const auto colon = spelt.rfind(':');
        colon != std::string::npos && money.starts_with(spelt)) {
      spelt.erase(0, colon + 1);
      money.remove_prefix(colon + 1);
    }
    std::vector<double> values;
    for (const char mark : {'.', ','}) {
      if (const auto value = detail::valueOf(spelt, mark)) values.push_back(*value);
    }
    if (values.empty()) continue;
    // Where the currency follows the sum, a full stop parts thousands and a comma need not.
    const bool continental =
        !money.empty() && isDigit(money[0]) && (contains(spelt, ".") || money.ends_with("€"));
    if (continental) std::ranges::reverse(values);
    const double sign = detail::isNegative(words, span, money) ? -1 : 1;
    quantities.push_back({span, sign * values.front(), std::nullopt, folded(money)});
    if (values.back() != values.front()) quantities.back().otherwise = sign * values.back();
  }
  return quantities;
}

/// The number that `text` is, with at most a currency before it and a unit after: "$1,042.50",
/// "1 042,50 €", "42 items". "42k" and "< 42" are not 42, and so are none.
inline std::optional<Quantity> soleQuantity(std::string_view text) {
  const Words words(text);
  const auto quantities = quantitiesIn(words);
  if (quantities.empty()) return std::nullopt;
  const Quantity& found = quantities[0];
  const Span rest{found.span.last, words.size()};
  // A country may come before its sign: "US$ 42".
  const bool plainStart = found.span.first == 0 || (found.span.first == 1 && !found.money.empty() &&
                                                    words[0].text.size() <= 3);
  const bool scaled =
      rest.size() > 0 && words[rest.first].before <= Gap::space &&
      (Phrases(words[rest.first].text).is(words::thousands) ||
       Phrases(words[rest.first].text).is(words::millions) ||
       (words[rest.first].before == Gap::tight && hasWords("M B", words.textOf(rest))));
  if (!plainStart || scaled || detail::hasAnyOf(text, {"<", ">", "≤", "≥", "~"}) ||
      std::any_of(words.begin() + rest.first, words.end(), std::mem_fn(&Word::isNumber))) {
    return std::nullopt;
  }
  return found;
}

inline std::optional<double> quantityOf(std::string_view text) {
  const auto quantity = soleQuantity(text);
  return quantity ? std::optional(quantity->value) : std::nullopt;
}

/// The sums of money in `text`, such as "$42.50" and "19,99 €".
inline std::vector<std::string> amountsIn(std::string_view text) {
  std::vector<std::string> amounts;
  if (std::ranges::none_of(text, isDigit)) return amounts;
  for (auto& quantity : quantitiesIn(Words(text))) {
    if (!quantity.money.empty()) amounts.push_back(std::move(quantity.money));
  }
  return amounts;
}

}  // namespace jevbridge::core
