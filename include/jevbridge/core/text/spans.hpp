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
struct Chunk {
  std::string_view text;
  bool afterMark = false;
  bool beforeMark = false;
  bool endsSentence = false;
  bool isFiller = false;
  /// It has a digit, or a capital that does not just begin a sentence.
  bool standsOut = false;
};

inline std::vector<Chunk> chunksOf(std::string_view sentence) {
  std::vector<Chunk> chunks;
  for (const auto line : piecesOf(sentence, '\n')) {
    for (const auto piece : piecesOf(line)) {
      const auto first = piece.find_first_not_of("\"'([");
      const auto last = piece.find_last_not_of("\"')],;:.!?");
      if (first == std::string_view::npos || last == std::string_view::npos || last < first)
        continue;
      Chunk chunk{piece.substr(first, last + 1 - first)};
      const Words read(chunk.text);
      const bool opens = chunks.empty() || chunks.back().endsSentence;
      chunk.afterMark = first > 0 || opens || chunks.back().beforeMark;
      chunk.beforeMark = last + 1 < piece.size();
      chunk.endsSentence = piece.find_first_of(".!?", last + 1) != std::string_view::npos;
      chunk.standsOut = !digitsOf(piece).empty() || contains(piece, "@") ||
                        (!opens && !read.empty() && read[0].capital);
      chunk.isFiller = !chunk.standsOut && Phrases(chunk.text).is(words::betweenTexts);
      chunks.push_back(chunk);
    }
    if (!chunks.empty()) chunks.back().beforeMark = chunks.back().endsSentence = true;
  }
  return chunks;
}

}  // namespace detail

/// Each run of a few words, and each longer one that goes to the end of its clause, as it is spelt.
inline std::vector<Passage> spansOf(std::string_view sentence) {
  constexpr std::size_t mostWords = 5;
  constexpr std::size_t mostWordsOfClause = 40;
  const auto chunks = detail::chunksOf(sentence);
  const auto parts = [&](std::size_t inside, std::size_t outside) {
    return outside >= chunks.size() || chunks[outside].isFiller ||
           (chunks[inside].standsOut && !chunks[outside].standsOut);
  };
  std::vector<Passage> spans;
  for (std::size_t first = 0; first < chunks.size(); ++first) {
    const bool opens = chunks[first].afterMark || parts(first, first - 1);
    double weight = (opens ? 2 : 0) + (chunks[first].standsOut ? 2 : 0);
    if (chunks[first].isFiller) weight -= 3;
    for (auto last = first; last < std::min(chunks.size(), first + mostWordsOfClause); ++last) {
      const detail::Chunk& chunk = chunks[last];
      const bool closes = chunk.beforeMark || parts(last, last + 1);
      const bool isShort = last - first < mostWords && !chunks[first].isFiller;
      if ((!chunk.isFiller && isShort) || (opens && chunk.beforeMark)) {
        spans.push_back(
            {{chunks[first].text.begin(), chunk.text.end()}, weight + (closes ? 2 : 0)});
      }
      // The full stop of "Dr. Ito" ends nothing.
      if (chunk.endsSentence && (chunk.text.size() > 3 || !chunk.standsOut)) break;
      weight -= chunk.isFiller || chunk.beforeMark ? 1 : 0.1;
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
