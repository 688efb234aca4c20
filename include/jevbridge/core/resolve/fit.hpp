#pragma once

// How well a name fits what was asked for. A fit is whole, or it is no more than a suggestion.

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/dates.hpp>
#include <jevbridge/core/text/lexicon/names.hpp>
#include <jevbridge/core/text/quantities.hpp>
#include <jevbridge/core/text/showing.hpp>

namespace jevbridge::core {

/// Worst first.
enum class Fit : std::uint8_t {
  none,
  /// It holds the words and is another thing: "South Sudan", "web-staging", "Don't save".
  other,
  /// It leaves over words that may or may not matter: "Project settings" for "Settings".
  loose,
  /// It leaves over nothing that could change which thing is meant: "Inbox (3)".
  whole,
  /// It has the same words.
  same,
  exact,
};

/// What may be left over in a name, besides fillers and remarks.
struct Allowance {
  /// A list of the lexicon.
  std::string_view list;
  /// Texts that the name may repeat, such as its row's cells, with tabs between them.
  std::string_view known;
  /// Counts and sums: "Pay $40", "Show 12 results".
  bool amounts = false;
  /// Any line of the name may stand for it, as of a card; else only the first.
  bool anyLine = false;
  /// It is an option, where a few plain words in brackets may make another product of it.
  bool isChoice = false;
};

/// How something stands in a row or heading.
struct Standing {
  /// `exact` fills a cell, `same` a clause, and `whole` is a mention in a sentence.
  Fit fit = Fit::none;
  std::size_t cell = 0;
};

namespace detail {

inline bool isListed(std::string_view list, const Words& words, std::size_t at) {
  return Vocabulary::of(list).endAt(words, at, words.size()) > at;
}

/// The letters of `text` that are not ASCII, sorted.
inline std::u32string accentsOf(std::string_view text) {
  std::u32string letters;
  for (std::size_t at = 0; at < text.size(); at += letterAt(text, at).size) {
    const Letter letter = letterAt(text, at);
    if (letter.size > 1 && letter.spells()) letters += static_cast<char32_t>(letter.code);
  }
  std::ranges::sort(letters);
  return letters;
}

/// The clause around `span`. "or" parts two names of one thing.
inline Span clauseOf(const Words& words, Span span) {
  const auto goesOn = [&](std::size_t gap, std::size_t word) {
    return words.gapBefore(gap) <= Gap::space && words[word].text != "or";
  };
  while (goesOn(span.first, span.first - 1)) --span.first;
  while (goesOn(span.last, span.last)) ++span.last;
  return span;
}

/// Whether a short remark outside `clause` makes another thing of it.
inline bool hasVariantRemark(const Words& words, Span clause) {
  constexpr std::size_t longestRemark = 3;
  const Span line = words.widened(clause, Gap::pause);
  for (std::size_t at = line.first; at < line.last;) {
    const Span remark = words.widened({at, at + 1}, Gap::space);
    const bool outside = remark.last <= clause.first || remark.first >= clause.last;
    if (outside && remark.size() <= longestRemark &&
        Vocabulary::of(words::variants).isIn(words, remark)) {
      return true;
    }
    at = remark.last;
  }
  return false;
}

/// Whether `span` is followed by a bracket with a few plain words that are not known to be idle.
inline bool hasUnknownRemark(const Words& words, Span span) {
  if (span.last == words.size() || !contains(words.marksBefore(span.last), "(")) return false;
  const Span remark = words.widened({span.last, span.last + 1}, Gap::space);
  const auto isPlain = [](const Word& word) { return !word.capital && !word.isNumber(); };
  return remark.size() <= 3 &&
         std::all_of(words.begin() + remark.first, words.begin() + remark.last, isPlain) &&
         !Vocabulary::of(words::idleRemarks).isIn(words, remark);
}

}  // namespace detail

/// Something asked for by name, prepared for comparing with many names.
class Phrase {
 public:
  explicit Phrase(std::string_view text) : folded_(folded(text)), words_(text) {}

  const Words& words() const { return words_; }
  bool isNumber() const { return words_.size() == 1 && words_[0].isNumber(); }

  Fit fitTo(std::string_view name, const Allowance& allowance = {}) const {
    if (name.empty() || folded_.empty() || !words_.mayBeIn(name)) return Fit::none;
    if (words_.empty()) return fitOfSymbols(name);
    const Words words(name);
    Fit best = Fit::none;
    for (const Span span : words.find(words_)) {
      best = std::max(best, fitAt(words, withExtension(words, span), allowance));
      if (best == Fit::same && span.size() < words.size()) best = Fit::whole;
    }
    return best == Fit::same && folded(name) == folded_ ? Fit::exact : best;
  }

  /// `text` has tabs or line breaks between its cells.
  Standing standingIn(std::string_view text) const {
    if (folded_.empty() || !words_.mayBeIn(text)) return {};
    if (words_.empty()) return {showsText(text, folded_) ? Fit::same : Fit::none};
    const Words words(text);
    Standing best;
    for (const Span span : words.find(words_)) {
      const Fit fit = standingAt(words, withExtension(words, span));
      if (fit <= best.fit) continue;
      const auto cells = std::count_if(words.begin(), words.begin() + span.first + 1,
                                       [](const Word& word) { return word.before == Gap::part; });
      best = {fit, static_cast<std::size_t>(cells)};
    }
    return best;
  }

  bool isIn(std::string_view text) const { return standingIn(text).fit >= Fit::whole; }

 private:
  Fit fitOfSymbols(std::string_view name) const {
    const std::string plain = folded(name);
    if (plain == folded_) return Fit::exact;
    return hasWords(plain, folded_) ? Fit::loose : Fit::none;
  }

  /// What rules `span` out wherever it stands; else `whole`.
  Fit fitOfSpelling(const Words& words, Span span) const {
    if (cutsWord(words, span)) {
      const bool inWord =
          words[span.first].before == Gap::tight || words.gapBefore(span.last) == Gap::tight;
      return inWord ? Fit::none : Fit::other;
    }
    const auto compares = [](std::string_view marks) {
      return detail::hasAnyOf(marks, {"<", ">", "≤", "≥"});
    };
    const bool bounded = words_[0].isNumber() && span.first == 0 &&
                         compares(words.marksBefore(0)) && !compares(folded_);
    // Accents may be left out, but other accents spell another name.
    const std::u32string asked = detail::accentsOf(folded_);
    const std::u32string shown =
        asked.empty() ? asked : detail::accentsOf(folded(words.textOf(span)));
    if (!std::ranges::includes(shown, asked) && !shown.empty()) return Fit::other;
    const bool other = bounded || symbolsDiffer(words, span, words_) ||
                       detail::hasVariantRemark(words, detail::clauseOf(words, span));
    return other ? Fit::other : Fit::whole;
  }

  Fit fitAt(const Words& words, Span span, const Allowance& allowance) const {
    if (const Fit fit = fitOfSpelling(words, span); fit != Fit::whole) return fit;
    if (span.size() == words.size()) return Fit::same;
    if (allowance.isChoice && detail::hasUnknownRemark(words, span)) return Fit::loose;
    const Span clause = detail::clauseOf(words, span);
    const Span before{clause.first, span.first};
    const Span after{span.last, clause.last};
    const auto leaves = [&](std::string_view list) {
      return Vocabulary::of(list).isIn(words, before) || Vocabulary::of(list).isIn(words, after);
    };
    if (leaves(words::denials) || Vocabulary::of(words::hedges).isIn(words, before) ||
        Vocabulary::of(words::reversals).isIn(words, before)) {
      return Fit::other;
    }
    if (isAccountedFor(words, before, allowance) && isAccountedFor(words, after, allowance))
      return namesAll(words, clause, allowance) ? Fit::whole : Fit::loose;
    if (leaves(words::variants)) return Fit::other;
    if (isNumber()) {
      // A number is itself with its unit or its kind: "2 guests", "Visa ending in 4242".
      const auto numbers = std::count_if(words.begin() + clause.first, words.begin() + clause.last,
                                         std::mem_fn(&Word::isNumber));
      if (numbers > 1 || leaves(words::bounds)) return Fit::other;
      return clause.first == 0 && clause.size() <= 4 ? Fit::whole : Fit::loose;
    }
    return isInLongerName(words, span, clause) ? Fit::other : Fit::loose;
  }

  /// Whether `clause` names the thing, and is not a remark on it as "France" is in "Paris, France".
  static bool namesAll(const Words& words, Span clause, const Allowance& allowance) {
    if (clause.first == 0) return true;
    if (words[clause.first].before == Gap::part) return allowance.anyLine;
    const std::string_view marks = words.marksBefore(clause.first);
    const std::string_view own = words.textOf(clause);
    const bool code = contains(marks, "(") && own.size() > 1 &&
                      std::ranges::all_of(own, [](char c) { return c >= 'A' && c <= 'Z'; });
    const bool afterAside = contains(marks, ")") && contains(words.marksBefore(0), "(");
    const bool afterNumber = clause.first == 1 && words[0].isNumber();
    const bool afterAssent = clause.first == 1 && detail::isListed(words::answers.yes, words, 0);
    const bool alternative = words[clause.first - 1].text == "or" || trimmed(marks) == "/";
    return code || afterAside || afterNumber || afterAssent || alternative;
  }

  bool isAccountedFor(const Words& words, Span rest, const Allowance& allowance) const {
    for (std::size_t at = rest.first; at < rest.last;) {
      std::size_t end = std::max(Vocabulary::of(words::fillers).endAt(words, at, rest.last),
                                 Vocabulary::of(allowance.list).endAt(words, at, rest.last));
      // "Plan A" has no article.
      if (words[at].text == "a" && at > 0 && words[at].capital) end = at;
      const bool amount = words[at].isNumber() || detail::isListed(words::currencyNames, words, at);
      if (amount && allowance.amounts && !words_[words_.size() - 1].isNumber() &&
          !Vocabulary::of(words::recordKinds).is(words_, {0, words_.size()})) {
        end = at + 1;
      }
      if (end == at && !allowance.known.empty()) {
        const std::size_t from = at + (detail::isListed(words::connectives, words, at) ? 1 : 0);
        const Phrase leftOver(words.textOf({from, rest.last}));
        if (leftOver.standingIn(allowance.known).fit >= Fit::same) end = rest.last;
      }
      if (end == at) return false;
      at = end;
    }
    return true;
  }

  /// Whether a proper name goes on beside `span`: "Mary Ann Lee", "iPhone 15 Pro".
  bool isInLongerName(const Words& words, Span span, Span clause) const {
    if (Vocabulary::of(words::places).is(words_, {0, words_.size()})) return false;
    const auto isName = [&](std::size_t at) {
      return words[at].capital && !detail::isListed(words::places, words, at) &&
             !detail::isListed(words::recordKinds, words, at);
    };
    return (span.first > clause.first && words[span.first].capital && isName(span.first - 1)) ||
           (span.last < clause.last && isName(span.last));
  }

  Fit standingAt(const Words& words, Span span) const {
    if (const Fit fit = fitOfSpelling(words, span); fit != Fit::whole) return fit;
    const Span clause = detail::clauseOf(words, span);
    if (continuesBefore(words, span, clause) || continuesAfter(words, span, clause))
      return Fit::other;
    // "Reports to" may be followed by a link, which is no cell of its own.
    const bool continuesProse = span.first > 0 && span.first == clause.first &&
                                !words[span.first - 1].capital &&
                                detail::isListed(words::connectives, words, span.first - 1);
    const bool afterLabel = span.first > 0 && contains(words.marksBefore(span.first), ":");
    if (continuesProse || afterLabel) return Fit::whole;
    if (words.widened(span, Gap::pause).size() == span.size()) return Fit::exact;
    const bool leads =
        span.first == clause.first || (span.first == clause.first + 1 &&
                                       detail::isListed(words::recordKinds, words, clause.first));
    const bool joinsMore = span.last < clause.last && !words[span.last - 1].isNumber() &&
                           detail::isListed(words::connectives, words, span.last);
    return leads && !joinsMore ? Fit::same : Fit::whole;
  }

  static bool isNeutral(const Words& words, std::size_t at) {
    return detail::isListed(words::connectives, words, at) ||
           detail::isListed(words::recordKinds, words, at) ||
           detail::isListed(words::recordStates, words, at) ||
           (detail::isListed(words::fillers, words, at) && words[at].text.size() > 1) ||
           (words[at].text == "a" && !words[at].capital);
  }

  /// An address or reference number is complete in itself.
  static bool isIdentifier(const Words& words, std::size_t at) {
    const std::string_view whole = words.textOf(words.widened({at, at + 1}, Gap::join));
    return contains(whole, "@") || digitsOf(whole).size() >= 3;
  }

  /// In a sentence, only capitals show where a name goes on.
  static bool isSentence(Span span, Span clause) { return clause.size() > span.size() + 2; }

  static bool continuesBefore(const Words& words, Span span, Span clause) {
    if (span.first == clause.first) return false;
    const std::size_t at = span.first - 1;
    const Span before{clause.first, span.first};
    const auto endsWith = [&](std::string_view list) { return detail::isListed(list, words, at); };
    if (endsWith(words::denials) || endsWith(words::variants) || endsWith(words::hedges))
      return true;
    if (words[span.first].isNumber() || words[at].isNumber() || isIdentifier(words, at) ||
        contains(words.textOf(span), "@") || isNeutral(words, at) ||
        Vocabulary::of(words::errands).is(words, before)) {
      return false;
    }
    return (words[at].capital && (words[span.first].capital || at == clause.first)) ||
           !isSentence(span, clause);
  }

  static bool continuesAfter(const Words& words, Span span, Span clause) {
    const std::size_t at = span.last;
    if (at == clause.last || words[at].before == Gap::apostrophe) return false;
    if (detail::isListed(words::variants, words, at)) return true;
    // "Bank of America".
    if (words[at].text == "of" && words[at - 1].capital && !isSentence(span, clause)) return true;
    // "Sensor 140 B", "RTX 4070 Ti".
    const bool suffix = words[at].capital && words[at].text.size() <= 5 && at + 1 == clause.last;
    if (isNeutral(words, at) || (isIdentifier(words, span.last - 1) && !suffix) ||
        contains(words.textOf(words.widened({at, at + 1}, Gap::join)), "@") ||
        detail::isListed(words::currencyNames, words, at)) {
      return false;
    }
    if (words[at].isNumber()) {
      // "Backup 2" is another backup, but a price, a count of something or a day only follows.
      const bool alone = at + 1 == clause.last && words.marksBefore(at) == " " &&
                         words.textOf({at, at + 1}) == digitsOf(words[at].text) &&
                         detail::moneyAt(words, {at, at + 1}).empty();
      return alone && !words[at - 1].isNumber() && !monthNamed(words[at - 1].text);
    }
    return words[at].capital || (!words[at - 1].isNumber() && !isSentence(span, clause));
  }

  std::string folded_;
  Words words_;
};

}  // namespace jevbridge::core
