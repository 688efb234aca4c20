#pragma once

// What the lines around a table say of its size: "21-40 of 57", "Page 2 of 3", "57 results".

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/lexicon/looking.hpp>
#include <jevbridge/core/text/lexicon/tables.hpp>
#include <jevbridge/core/text/quantities.hpp>

namespace jevbridge::core {

struct Tally {
  /// The rows that are shown, and all that there are.
  std::optional<std::int64_t> first;
  std::optional<std::int64_t> last;
  std::optional<std::int64_t> rows;
  std::optional<std::int64_t> page;
  std::optional<std::int64_t> pages;

  bool isAtEnd() const { return last && rows ? *last >= *rows : page && pages && *page >= *pages; }
};

/// The first of each kind in `lines`. The table may count its rows by its `name`: "57 orders".
inline Tally tallyIn(std::string_view lines, std::string_view name) {
  constexpr std::size_t longestLine = 200;
  Tally tally;
  std::optional<std::int64_t> counted;
  for (const auto line : piecesOf(lines, '\n')) {
    if (line.size() > longestLine) continue;
    const Words words(line);
    const auto numbers = quantitiesIn(words);
    const auto valueOf = [&](std::size_t at) {
      return numberOf<std::int64_t>(digitsOf(words.textOf(numbers[at].span)));
    };
    // The text before a number, or after the last.
    const auto before = [&](std::size_t at) {
      const std::size_t from = at == 0 ? 0 : words[numbers[at - 1].span.last - 1].end;
      const std::size_t to =
          at == numbers.size() ? words.text().size() : words[numbers[at].span.first].begin;
      return trimmed(words.text().substr(from, to - from));
    };
    const auto isTotal = [&](std::size_t at) {
      return at < numbers.size() && numbers[at].money.empty() && !before(at + 1).starts_with('+') &&
             (before(at) == "/" || Phrases(before(at)).is(words::outOf));
    };
    for (std::size_t at = 0; at < numbers.size(); ++at) {
      const std::size_t word = numbers[at].span.first;
      const Phrases lead(word == 0 ? "" : words.textOf({word - 1, word}));
      if (isTotal(at + 2) && (before(at + 1) == "-" || Phrases(before(at + 1)).is(words::upTo))) {
        if (!tally.rows)
          tally = {valueOf(at), valueOf(at + 1), valueOf(at + 2), tally.page, tally.pages};
        at += 2;
      } else if (lead.is(words::pages) && !tally.page) {
        tally.page = valueOf(at);
        if (isTotal(at + 1)) tally.pages = valueOf(at + 1);
      } else if (lead.is(words::showing) && isTotal(at + 1) && !counted) {
        counted = valueOf(at + 1);
      }
    }
    if (numbers.size() != 1 || counted || !numbers[0].money.empty()) continue;
    const auto isIdle = [](std::string_view text) {
      return Words(text).empty() || Phrases(text).is(words::inAll);
    };
    const Span noun{numbers[0].span.last, numbers[0].span.last + 1};
    if (noun.last > words.size() || !isIdle(before(0)) || before(1).starts_with('+')) continue;
    const std::string_view what = words.textOf(noun);
    if ((Phrases(what).is(words::records) || folded(what) == folded(name)) &&
        isIdle(words.text().substr(words[noun.first].end))) {
      counted = valueOf(0);
    }
  }
  if (!tally.rows) tally.rows = counted;
  return tally;
}

}  // namespace jevbridge::core
