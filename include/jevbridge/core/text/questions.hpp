#pragma once

// Whether a goal wants to be told something.

#include <string_view>

#include <jevbridge/core/text/lexicon/editing.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::core {

namespace detail {

inline bool anyClauseOpensWith(const Words& goal, std::string_view list) {
  const Vocabulary& vocabulary = Vocabulary::of(list);
  for (std::size_t at = 0; at < goal.size(); ++at) {
    const bool opens = goal.gapBefore(at) >= Gap::pause;
    if (opens && vocabulary.endAt(goal, at, goal.size()) > at &&
        Vocabulary::of(words::askingToDo).endAt(goal, at, goal.size()) == at) {
      return true;
    }
  }
  return false;
}

/// A goal may quote a question that it only wants typed.
inline std::string withoutQuotations(std::string_view goal) {
  std::string rest;
  bool quoted = false;
  for (const char c : normalised(goal)) {
    if (c == '"') quoted = !quoted;
    if (!quoted) rest += c;
  }
  return std::string(trimmed(rest));
}

}  // namespace detail

inline bool isYesOrNoQuestion(std::string_view goal) {
  const std::string own = detail::withoutQuotations(goal);
  const Phrases phrases(own);
  if (phrases.has(words::askingToTell) && phrases.has("whether|if")) return true;
  return own.ends_with('?') && detail::anyClauseOpensWith(Words(own), words::askingWhether);
}

inline bool isQuestion(std::string_view goal) {
  const std::string own = detail::withoutQuotations(goal);
  const Words read(own);
  const bool counts = Vocabulary::of(words::askingHowMany).endAt(read, 0, read.size()) > 1;
  return counts || Phrases(own).has(words::askingToTell) || isYesOrNoQuestion(goal) ||
         (own.ends_with('?') && detail::anyClauseOpensWith(read, words::askingWhich));
}

}  // namespace jevbridge::core
