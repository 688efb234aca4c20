#pragma once

// The parts of a step after its verb: names, texts, keys, addresses and durations.

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <jevbridge/core/steps/placeholders.hpp>
#include <jevbridge/core/steps/tokens.hpp>
#include <jevbridge/core/text/durations.hpp>

namespace jevbridge::core {

namespace detail {

inline constexpr std::string_view negations = "not don't dont never without except unless avoid";
inline constexpr std::string_view conditions =
    "if when whenever until while once otherwise else or but after before because";
/// Words that make a phrase a description, which only a model could resolve.
inline constexpr std::string_view descriptions =
    "that which whose who where whichever whatever random valid suitable appropriate relevant "
    "matching twice times";
inline constexpr std::string_view superlatives =
    "cheapest lowest highest best newest oldest latest largest biggest smallest earliest fastest "
    "shortest longest nearest closest most least";
inline constexpr std::string_view determiners =
    "the a an any some my your our their its it them this these those something anything "
    "everything one both another up today's first second third last";

/// A longer name or text needs quotes.
inline constexpr std::size_t mostBareWords = 7;

inline bool isCapitalised(const Token& token) {
  const auto lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto word = token.source;
  return word[0] >= 'A' && word[0] <= 'Z' && (word.size() == 1 || std::ranges::any_of(word, lower));
}

/// Whether unquoted words can only be a name, and not prose about one.
inline bool readsAsName(Tokens tokens) {
  if (tokens.empty() || tokens.size() > mostBareWords) return false;
  const auto isProse = [&](const Token& token) {
    if (token.kind != Token::Kind::word)
      return token.text != "and" || token.kind == Token::Kind::quoted;
    if (&token == tokens.data() && isCapitalised(token)) return token.isWord(negations);
    return token.isWord(negations) || token.isWord(conditions) || token.isWord(descriptions) ||
           token.isWord(superlatives) ||
           (!isCapitalised(tokens[0]) && token.isWord("the my your it them"));
  };
  if (std::ranges::any_of(tokens, isProse)) return false;
  return isCapitalised(tokens[0]) || !tokens[0].isWord(determiners) ||
         leadingPhrase(tokens, "first name|last name") > 0;
}

inline std::optional<std::string> quotedText(Tokens tokens) {
  if (tokens.size() != 1) return std::nullopt;
  if (tokens[0].kind == Token::Kind::quoted) return tokens[0].text;
  if (placeholderIn(tokens[0].source)) return std::string(tokens[0].source);
  return std::nullopt;
}

inline std::optional<std::string> anyText(Tokens tokens) {
  if (auto text = quotedText(tokens)) return text;
  if (readsAsName(tokens)) return std::string(sourceOf(tokens));
  return std::nullopt;
}

inline constexpr std::string_view places =
    "row|card|section|item|form|panel|group|dialog|line|entry|list|table|column|menu";

/// `[the] [row of] NAME [row]`.
inline std::optional<std::string> placeName(Tokens tokens) {
  if (auto text = anyText(tokens); text && !leadingPhrase(tokens, "the")) return text;
  skipPhrase(tokens, "the");
  if (skipPhrase(tokens, places)) {
    skipPhrase(tokens, "of|for|with|containing|named|called");
  } else if (!skipEnding(tokens, places)) {
    return quotedText(tokens);
  }
  return anyText(tokens);
}

/// Moves a closing `near X` or `in the dialog` from `tokens` into `target`.
inline bool takePlace(Tokens& tokens, Target& target) {
  target.inDialog = skipEnding(tokens, "in the dialog|in the modal|in the popup|in the pop-up");
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    Tokens place = tokens.subspan(at);
    // "in" and "for" are common inside names, so they count only next to a quotation.
    const bool besideQuote =
        quotedText(tokens.last(1)) || std::ranges::any_of(tokens.first(at), [](const Token& token) {
          return token.kind == Token::Kind::quoted;
        });
    if (!skipPhrase(place, "near|next to|beside") &&
        !(besideQuote && skipPhrase(place, "in|inside|within|for|under|of|on"))) {
      continue;
    }
    const auto name = placeName(place);
    target.near = name.value_or("");
    tokens = tokens.first(at);
    return !trimmed(target.near).empty();
  }
  return true;
}

inline int takeOrdinal(Tokens& tokens) {
  constexpr std::array<std::string_view, 6> ordinals{"last",      "first|1st",  "second|2nd",
                                                     "third|3rd", "fourth|4th", "fifth|5th"};
  if (tokens.size() < 2 || !quotedText(tokens.subspan(1, 1))) return 0;
  for (std::size_t index = 0; index < ordinals.size(); ++index) {
    if (skipPhrase(tokens, ordinals[index])) return index == 0 ? -1 : static_cast<int>(index);
  }
  return 0;
}

inline void takeNoun(Tokens& tokens, Target& target, bool afterArticle) {
  for (const auto& [phrases, roles] : nouns) {
    Tokens name = tokens;
    if (skipEnding(name, phrases) && (afterArticle || !name.empty())) {
      target.noun = sourceOf(tokens.subspan(name.size()));
    } else if (name = tokens; skipPhrase(name, phrases)) {
      target.noun = sourceOf(tokens.first(tokens.size() - name.size()));
      if (!skipPhrase(name, "named|called|labelled|labeled") && !quotedText(name)) continue;
    } else {
      continue;
    }
    target.roles = roles;
    tokens = name;
    return;
  }
  target.noun.clear();
}

/// `at 120, 80`, or `[every | the first] css "..."`.
inline std::optional<Target> pinpointOf(Tokens tokens) {
  const bool saysAt = skipPhrase(tokens, "at|from|from at");
  if (tokens.size() == 1 && tokens[0].kind == Token::Kind::word &&
      pointLength(tokens[0].text) == tokens[0].text.size() &&
      (saysAt || contains(tokens[0].text, " "))) {
    return Target{.name = tokens[0].text, .by = Target::By::position};
  }
  if (saysAt || tokens.size() < 2 || !tokens[tokens.size() - 2].isWord("css")) return std::nullopt;
  Target target{.name = quotedText(tokens.last(1)).value_or(""), .by = Target::By::css};
  target.every = skipPhrase(tokens, "every|each|all");
  if (!target.every) skipPhrase(tokens, "the");
  std::vector<Token> rest(tokens.begin(), tokens.end());
  rest.erase(rest.end() - 2);
  tokens = rest;
  if (!target.every) target.ordinal = takeOrdinal(tokens);
  return tokens.size() == 1 && !trimmed(target.name).empty() ? std::optional(target) : std::nullopt;
}

/// `[every | the [first]] NAME [button] [near NAME]`.
inline std::optional<Target> targetOf(Tokens tokens) {
  if (auto pinpoint = pinpointOf(tokens)) return pinpoint;
  Target target;
  if (!takePlace(tokens, target)) return std::nullopt;
  const bool quotedNext = tokens.size() > 1 && quotedText(tokens.subspan(1, 1));
  target.every = skipPhrase(tokens, quotedNext ? "every|each|all" : "every|each|all the");
  const bool article = !target.every && skipPhrase(tokens, "the");
  target.ordinal = takeOrdinal(tokens);
  if (target.every && tokens.size() == 2 && quotedText(tokens.first(1))) {
    skipEnding(tokens, "buttons|links|checkboxes|boxes");
  }
  takeNoun(tokens, target, article || target.every || !target.near.empty());
  if (tokens.empty()) return target.roles.empty() ? std::nullopt : std::optional(target);
  const auto name = anyText(tokens);
  if (!name || trimmed(*name).empty()) return std::nullopt;
  target.name = *name;
  target.bare = !quotedText(tokens);
  // "the weather" and "every unread message" describe; "the Search button" names.
  const bool describes = target.bare && target.roles.empty() && !isCapitalised(tokens[0]);
  if ((article || target.every) && describes) return std::nullopt;
  return target;
}

/// Spellings of a key, the browser's own first.
inline constexpr std::array<std::string_view, 19> keyNames{"Enter|return",
                                                           "Tab",
                                                           "Escape|esc",
                                                           "Space|spacebar",
                                                           "Backspace",
                                                           "Delete|del",
                                                           "ArrowUp|up|uparrow",
                                                           "ArrowDown|down|downarrow",
                                                           "ArrowLeft|left|leftarrow",
                                                           "ArrowRight|right|rightarrow",
                                                           "PageUp|pgup",
                                                           "PageDown|pgdn",
                                                           "Home",
                                                           "End",
                                                           "Insert",
                                                           "Control|ctrl",
                                                           "Shift",
                                                           "Alt|option",
                                                           "Meta|cmd|command"};

inline std::optional<std::string> keyNamed(std::string_view word) {
  if (word.size() == 1) return std::string(word);
  const auto number = word.substr(1);
  if (word[0] == 'f' && hasWords("1 2 3 4 5 6 7 8 9 10 11 12", number)) {
    return "F" + std::string(number);
  }
  for (const auto names : keyNames) {
    const auto spellings = piecesOf(names, '|');
    if (std::ranges::any_of(spellings, [&](auto name) { return asciiLower(name) == word; })) {
      return std::string(spellings[0]);
    }
  }
  return std::nullopt;
}

/// `[the] Enter [key]` or a chord such as `Ctrl+A`, in the browser's spelling.
inline std::optional<std::string> chordOf(Tokens tokens) {
  skipPhrase(tokens, "the");
  const bool saysKey = skipEnding(tokens, "key|keys");
  if (tokens.empty()) return std::nullopt;
  std::string written;
  for (const auto& token : tokens) written += asciiLower(token.text);
  std::erase(written, ' ');
  if (written.size() > 1) std::ranges::replace(written, '-', '+');
  // In quotes these are more likely the label of a button.
  const bool likeLabel =
      hasWords("delete home end insert return up down left right option", written) ||
      (written.size() == 1);
  if (tokens[0].kind == Token::Kind::quoted && likeLabel && !saysKey) return std::nullopt;
  if (written.size() == 1)
    return std::string(tokens[0].kind == Token::Kind::word ? tokens[0].source : tokens[0].text);
  std::string chord;
  for (const auto part : piecesOf(written, '+')) {
    const auto key = keyNamed(part);
    if (!key) return std::nullopt;
    chord += (chord.empty() ? "" : "+") + *key;
  }
  return chord.empty() ? std::nullopt : std::optional(chord);
}

/// A URL, a path or a `{name}`; a bare host such as "example.org" too.
inline std::optional<std::string> addressOf(Tokens tokens) {
  if (tokens.size() != 1) return std::nullopt;
  const std::string text = quotedText(tokens).value_or(std::string(tokens[0].source));
  if (text.starts_with('/') || contains(text, "://")) return text;
  const bool marked = text.find_first_of("/.?#{:") < text.size() - 1;
  return marked && !text.empty() && !contains(text, " ") ? std::optional(text) : std::nullopt;
}

/// "2 seconds" or "500ms", in milliseconds.
inline std::optional<std::string> durationOf(Tokens tokens) {
  const auto amount = millisecondsIn(sourceOf(tokens));
  if (!amount || *amount >= 1e10) return std::nullopt;
  return std::to_string(static_cast<std::int64_t>(*amount));
}

}  // namespace detail
}  // namespace jevbridge::core
