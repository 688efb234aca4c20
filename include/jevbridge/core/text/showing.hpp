#pragma once

// Whether a text shows something, as a reader would say.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/lexicon/answers.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::core {

/// The symbols in `text` that can tell two names apart: "€", "↑", "%".
inline std::u32string symbolsOf(std::string_view text) {
  std::u32string symbols;
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = detail::letterAt(text, at);
    const auto category = utf8proc_category(code);
    const bool symbol = category >= UTF8PROC_CATEGORY_SM && category <= UTF8PROC_CATEGORY_SO;
    if (code == '%' || (symbol && code != '+' && code != '|' && code != '`'))
      symbols += static_cast<char32_t>(code);
    at += size;
  }
  return symbols;
}

/// Whether `span` has other symbols than `wanted`, or lacks one that belongs to a number. Any
/// other may be drawn as a picture.
inline bool symbolsDiffer(const Words& words, Span span, const Words& wanted) {
  const std::u32string asked = symbolsOf(wanted.text());
  if (asked.empty()) return false;
  const std::u32string shown =
      symbolsOf({words.marksBefore(span.first).begin(), words.marksBefore(span.last).end()});
  if (shown.empty()) return std::ranges::any_of(wanted, &Word::isNumber);
  return std::ranges::any_of(asked, [&](char32_t symbol) {
    return std::ranges::count(shown, symbol) < std::ranges::count(asked, symbol);
  });
}

/// `span` and the file's extension that follows it, if one does.
inline Span withExtension(const Words& words, Span span) {
  const std::size_t at = span.last;
  const bool extension = at < words.size() && words.marksBefore(at) == "." &&
                         !words[at].isNumber() && words[at].text.size() <= 4 &&
                         !contains(words.textOf(words.widened(span, Gap::join)), "@") &&
                         (words.marksBefore(at - 1) != "." || words[at - 1].isNumber());
  if (!extension) return span;
  const Span whole{span.first, words.widened({at, at + 1}, Gap::tight).last};
  return words.gapBefore(whole.last) > Gap::join ? whole : span;
}

/// Whether `span` is only a piece of a word, number or identifier. A reference's number, a number
/// before its unit, a name before its "'s" and a file's name before its extension stand alone.
inline bool cutsWord(const Words& words, Span span) {
  span = withExtension(words, span);
  const Word& first = words[span.first];
  const bool reference = first.isNumber() && first.before == Gap::join &&
                         !words[span.first - 1].isNumber() && first.text.size() >= 3;
  if (first.before <= Gap::join && first.before != Gap::apostrophe && !reference) return true;
  const Gap after = words.gapBefore(span.last);
  if (after > Gap::join) return false;
  const std::string& next = words[span.last].text;
  if (after == Gap::apostrophe) return next != "s";
  constexpr std::string_view units = "g kg mg m cm mm km l ml s ms h min kb mb gb tb px am pm";
  return !(after == Gap::tight && words[span.last - 1].isNumber() && hasWords(units, next));
}

/// Whether the clause around `span` says that it is not so.
inline bool isDenied(const Words& words, Span span) {
  constexpr std::size_t reach = 5;
  const Span clause = words.widened(span, Gap::space);
  for (std::size_t at = span.first; at-- > clause.first && span.first - at <= reach;) {
    if (Vocabulary::of(words::conjunctions).is(words, {at, at + 1})) break;
    if (Vocabulary::of(words::hedges).is(words, {at, span.first})) return true;
    // "Order no 1042".
    const bool numero = words[at].text == "no" && words[at + 1].isNumber();
    if (!numero && Vocabulary::of(words::denials).endAt(words, at, span.first) > at) return true;
  }
  if (Vocabulary::of(words::lateDenials).endAt(words, span.last, clause.last) > span.last)
    return true;
  // "Paid: no".
  const Span answer{span.last, span.last + 1};
  return span.last < words.size() && trimmed(words.marksBefore(span.last)) == ":" &&
         words.gapBefore(answer.last) > Gap::space && hasWords("no false", words[span.last].text);
}

namespace detail {

/// The first line of `text` in which something begins that passes `test(words, span)`.
template <class Test>
std::string_view lineWhere(std::string_view text, const Words& wanted, Test test) {
  for (const auto line : piecesOf(text, '\n')) {
    if (!wanted.mayBeIn(line, 1)) continue;
    // What begins in this line may run on into the next ones.
    const std::size_t start = line.begin() - text.begin();
    const auto end =
        text.find('\n', start + line.size() + (wanted.size() > 1 ? wanted.text().size() : 0));
    const Words words(text.substr(start, end - start));
    const std::size_t lineEnd = words.text().find('\n');
    for (const Span span : words.find(wanted)) {
      if (words[span.first].begin < lineEnd && test(words, span)) return line;
    }
  }
  return {};
}

}  // namespace detail

/// The line of `text` that shows `wanted`; empty if none does. It may be a part of a sentence, but
/// cuts no word, number or negation.
inline std::string_view lineShowing(std::string_view text, std::string_view wanted) {
  const Words sought(wanted);
  if (sought.empty()) {
    const std::string symbols = folded(wanted);
    for (const auto line : piecesOf(symbols.empty() ? "" : text, '\n')) {
      if (contains(folded(line), symbols)) return line;
    }
    return {};
  }
  return detail::lineWhere(text, sought, [&](const Words& words, Span span) {
    return !cutsWord(words, span) && !symbolsDiffer(words, span, sought) && !isDenied(words, span);
  });
}

inline bool showsText(std::string_view text, std::string_view wanted) {
  return !lineShowing(text, wanted).empty();
}

/// The line of `text` that keeps `wanted` from being absent; empty if none does. "Errors" and
/// "TypeError" mention "error", but "Invoice 1042" does not mention "Invoice 104".
inline std::string_view lineMentioning(std::string_view text, std::string_view wanted) {
  const Words sought(wanted);
  if (sought.empty()) return lineShowing(text, wanted);
  const bool numbered = sought[sought.size() - 1].isNumber();
  const auto any = [](const Words&, Span) { return true; };
  if (const auto line = detail::lineWhere(text, sought, any); !line.empty() || numbered)
    return line;
  const std::string start = " " + wordsOfKey(wanted);
  for (const auto line : piecesOf(text, '\n')) {
    if (sought.mayBeIn(line) && contains(" " + wordsOfKey(line), start)) return line;
  }
  return {};
}

}  // namespace jevbridge::core
