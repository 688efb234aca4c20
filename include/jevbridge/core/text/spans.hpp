#pragma once

// The runs of a sentence that could be a text of their own, such as a name, a number or a date.

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/dates.hpp>
#include <jevbridge/core/text/lexicon/editing.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::core {

struct Passage {
  std::string text;
  /// Higher for one that stands out from what surrounds it.
  double weight = 0;
};

namespace detail {

/// What lies between spaces, less the punctuation around it.
struct Token {
  std::string_view text;
  bool afterMark = false;
  bool beforeMark = false;
  bool endsSentence = false;
  bool isFiller = false;
  /// It has a digit, or a capital that does not just begin a sentence.
  bool standsOut = false;
};

inline std::vector<Token> tokensOf(std::string_view sentence) {
  std::vector<Token> tokens;
  for (const auto line : piecesOf(sentence, '\n')) {
    for (const auto piece : piecesOf(line)) {
      const auto first = piece.find_first_not_of("\"'([");
      const auto last = piece.find_last_not_of("\"')],;:.!?");
      if (first == std::string_view::npos || last == std::string_view::npos || last < first)
        continue;
      Token token{piece.substr(first, last + 1 - first)};
      const Words read(token.text);
      const bool opens = tokens.empty() || tokens.back().endsSentence;
      token.afterMark = first > 0 || opens || tokens.back().beforeMark;
      token.beforeMark = last + 1 < piece.size();
      token.endsSentence = piece.find_first_of(".!?", last + 1) != std::string_view::npos;
      token.standsOut = !digitsOf(piece).empty() || contains(piece, "@") ||
                        (!opens && !read.empty() && read[0].capital);
      token.isFiller = !token.standsOut && Phrases(token.text).is(words::betweenTexts);
      tokens.push_back(token);
    }
    if (!tokens.empty()) tokens.back().beforeMark = tokens.back().endsSentence = true;
  }
  return tokens;
}

}  // namespace detail

/// Each run of a few words, and each longer one that goes to the end of its clause, as it is spelt.
inline std::vector<Passage> spansOf(std::string_view sentence) {
  constexpr std::size_t mostWords = 5;
  constexpr std::size_t mostWordsOfClause = 40;
  const auto tokens = detail::tokensOf(sentence);
  const auto parts = [&](std::size_t inside, std::size_t outside) {
    return outside >= tokens.size() || tokens[outside].isFiller ||
           (tokens[inside].standsOut && !tokens[outside].standsOut);
  };
  std::vector<Passage> spans;
  for (std::size_t first = 0; first < tokens.size(); ++first) {
    const bool opens = tokens[first].afterMark || parts(first, first - 1);
    double weight = (opens ? 2 : 0) + (tokens[first].standsOut ? 2 : 0);
    if (tokens[first].isFiller) weight -= 3;
    for (auto last = first; last < std::min(tokens.size(), first + mostWordsOfClause); ++last) {
      const detail::Token& token = tokens[last];
      const bool closes = token.beforeMark || parts(last, last + 1);
      const bool isShort = last - first < mostWords && !tokens[first].isFiller;
      if ((!token.isFiller && isShort) || (opens && token.beforeMark)) {
        spans.push_back(
            {{tokens[first].text.begin(), token.text.end()}, weight + (closes ? 2 : 0)});
      }
      // The full stop of "Dr. Ito" ends nothing.
      if (token.endsSentence && (token.text.size() > 3 || !token.standsOut)) break;
      weight -= token.isFiller || token.beforeMark ? 1 : 0.1;
    }
  }
  return spans;
}

/// Each day that `text` may be, as a native date field takes it: "03/04/2027" has two.
inline std::vector<std::string> isoDatesOf(std::string_view text) {
  if (const auto date = dateIn(text)) return {isoText(*date)};
  const auto parts = detail::datePartsOf(text);
  std::vector<std::string> days;
  for (std::size_t month = 0; parts.year != 0 && parts.numbers.size() == 2 && month < 2; ++month) {
    const Date date = detail::monthOf(parts.year, parts.numbers[month]) /
                      std::chrono::day(parts.numbers[1 - month]);
    if (date.ok()) days.push_back(isoText(date));
  }
  return days;
}

/// "4:05 PM" as "16:05"; empty unless `text` is a time of day and nothing else.
inline std::string isoTimeOf(std::string_view text) {
  std::string rest = asciiLower(text);
  std::erase_if(rest, [](char c) { return c == ' ' || c == '.'; });
  const bool late = rest.ends_with("pm");
  const bool byHalves = late || rest.ends_with("am");
  if (byHalves) rest.resize(rest.size() - 2);
  const auto pieces = piecesOf(rest, ':');
  if (pieces.size() != 2 && !(byHalves && pieces.size() == 1)) return "";
  const auto hour = numberOf<unsigned>(pieces[0]);
  const auto minute = numberOf<unsigned>(pieces.size() == 2 ? pieces[1] : "0");
  if (!hour || !minute || *hour > (byHalves ? 12U : 23U) || *minute > 59) return "";
  return fmt::format("{:02}:{:02}", byHalves ? *hour % 12 + (late ? 12 : 0) : *hour, *minute);
}

}  // namespace jevbridge::core
