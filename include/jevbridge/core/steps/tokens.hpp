#pragma once

// A goal cut into words, quoted texts and separators.

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/words.hpp>

namespace jevbridge::core {

struct Token {
  enum class Kind : std::uint8_t {
    word,
    quoted,
    /// A comma or "and", after which a verb may be left out.
    conjunction,
    /// A new line, semicolon, full stop, "then", bullet or number.
    stop,
    /// A quotation mark that nothing closes.
    strayQuote,
  };
  Kind kind = Kind::word;
  /// A word in lower case; what a quotation holds.
  std::string text;
  /// The token as it was written; points into the goal.
  std::string_view source;

  bool isWord(std::string_view among) const { return kind == Kind::word && hasWords(among, text); }
  bool separates() const { return kind == Kind::conjunction || kind == Kind::stop; }
};

using Tokens = std::span<const Token>;

inline std::string_view sourceOf(Tokens tokens) {
  if (tokens.empty()) return {};
  return {tokens.front().source.begin(), tokens.back().source.end()};
}

namespace detail {

struct Quotes {
  std::string_view open;
  std::array<std::string_view, 3> close;
  /// Its closing mark is also an apostrophe, so it counts only at the end of a word.
  bool single = false;
};

inline constexpr std::array<Quotes, 10> quotePairs{{
    {"\"", {"\"", "”"}},
    {"“", {"”", "\"", "“"}},
    {"”", {"”"}},
    {"„", {"“", "”"}},
    {"«", {"»"}},
    {"「", {"」"}},
    {"`", {"`"}},
    {"'", {"'", "’"}, true},
    {"‘", {"’", "'"}, true},
    {"’", {"’"}, true},
}};

/// The length of the "120, 80" that `text` starts with; else zero.
inline std::size_t pointLength(std::string_view text) {
  const auto numberEnd = [&](std::size_t from) {
    std::size_t at = from;
    while (
        at < text.size() && at < from + 8 &&
        (isDigit(text[at]) || (text[at] == '.' && at + 1 < text.size() && isDigit(text[at + 1])))) {
      ++at;
    }
    return at > from && isDigit(text[from]) ? at : 0;
  };
  const std::size_t comma = numberEnd(0);
  if (comma == 0 || text.substr(comma, 1) != ",") return 0;
  return numberEnd(comma + (text.substr(comma + 1, 1) == " " ? 2 : 1));
}

class Tokenizer {
 public:
  Tokenizer(std::string_view goal, bool inFile)
      : rest_(goal), inFile_(inFile), oneLine_(!inFile && !contains(trimmed(goal), "\n")) {}

  std::vector<Token> run() {
    while (!rest_.empty()) {
      if (const auto blank = blankAt(0)) {
        rest_.remove_prefix(blank);
      } else if (const auto point = pointSize()) {
        take(Token::Kind::word, point);
      } else if (const auto size = markerSize()) {
        take(Token::Kind::stop, size);
      } else if (separatorAt(0)) {
        take(rest_[0] == ',' ? Token::Kind::conjunction : Token::Kind::stop, 1);
      } else if (!takeQuoted()) {
        takeWord();
      }
    }
    return std::move(tokens_);
  }

 private:
  std::size_t blankAt(std::size_t at) const {
    for (const std::string_view blank : {" ", "\t", "\u00A0", "\u3000", "\uFEFF", "\u200B"}) {
      if (rest_.substr(at).starts_with(blank)) return blank.size();
    }
    return 0;
  }

  bool endsWordAt(std::size_t at) const {
    return at >= rest_.size() || blankAt(at) > 0 || rest_[at] == '\n' || rest_[at] == '\r';
  }

  /// A comma or full stop inside a word, as in "1,000" or "a@b.org", is part of it.
  bool separatorAt(std::size_t at) const {
    const char c = rest_[at];
    if (c == '\n' || c == '\r' || c == ';') return true;
    if (c != ',' && c != '.' && c != '!') return false;
    const bool afterQuote = at == 0 && !tokens_.empty() &&
                            tokens_.back().kind == Token::Kind::quoted &&
                            tokens_.back().source.end() == rest_.begin();
    return afterQuote || endsWordAt(at + 1);
  }

  bool startsClause() const { return tokens_.empty() || tokens_.back().separates(); }

  /// The length of the "120, 80" that follows "at", or an end of a drag; else zero.
  std::size_t pointSize() const {
    if (startsClause() || !isDigit(rest_[0])) return 0;
    const auto clause =
        std::find_if(tokens_.rbegin(), tokens_.rend(), std::mem_fn(&Token::separates));
    const bool drags = clause.base()->isWord("drag") && tokens_.back().isWord("from to onto");
    return drags || tokens_.back().isWord("at") ? pointLength(rest_) : 0;
  }

  /// The length of a bullet, a step's number, an arrow or a comment here; else zero.
  std::size_t markerSize() {
    for (const std::string_view arrow : {"->", "=>", "→"}) {
      const bool apart = startsClause() || tokens_.back().kind == Token::Kind::quoted;
      if (apart && rest_.starts_with(arrow)) return arrow.size();
    }
    if (inFile_ && rest_[0] == '#' && endsWordAt(1))
      return std::min(rest_.find('\n'), rest_.size());
    if (!startsClause()) return numberSize();
    for (const std::string_view bullet : {"-", "*", "+", ">", "•", "–", "—", "·", "[ ]"}) {
      if (rest_.starts_with(bullet)) return bullet.size();
    }
    const bool startsLine = tokens_.empty() || tokens_.back().text == "\n";
    if (startsLine && rest_.starts_with('#')) return std::min(rest_.find('\n'), rest_.size());
    return numberSize();
  }

  /// "1.", "2)", "(3)" or "Step 4:". Inside a clause only the list's next number counts.
  std::size_t numberSize() {
    const bool named = asciiLower(rest_.substr(0, 5)) == "step ";
    std::size_t at = named ? 5 : static_cast<std::size_t>(rest_.starts_with('('));
    const std::size_t first = at;
    int number = 0;
    for (; at < rest_.size() && at < first + 4 && isDigit(rest_[at]); ++at) {
      number = number * 10 + (rest_[at] - '0');
    }
    if (at == first || at == rest_.size()) return 0;
    const bool closed = contains(".):", rest_.substr(at, 1));
    if (closed && at + 1 < rest_.size() && isDigit(rest_[at + 1])) return 0;
    if (startsClause()) {
      if (!closed && !endsWordAt(at)) return 0;
    } else if (!closed || !oneLine_ || lastNumber_ == 0 || number != lastNumber_ + 1 ||
               trimmed(rest_.substr(at + 1)).empty()) {
      return 0;
    }
    // Without its mark a number may be a count, as in "3 times", so it has to be the next one.
    if (!closed && number != lastNumber_ + 1) return 0;
    lastNumber_ = number;
    return closed ? at + 1 : at;
  }

  std::size_t closingSize(const Quotes& quotes, std::size_t at, std::size_t variants) const {
    for (const auto close : std::span(quotes.close).first(variants)) {
      if (close.empty() || !rest_.substr(at).starts_with(close)) continue;
      const auto next = at + close.size();
      if (!quotes.single || endsWordAt(next) || contains(",.;:!", rest_.substr(next, 1))) {
        return close.size();
      }
    }
    return 0;
  }

  /// Looks for the first `variants` closing marks.
  bool takeQuoted(const Quotes& quotes, std::size_t variants, std::size_t limit) {
    std::string text;
    for (std::size_t at = quotes.open.size(); at < limit; ++at) {
      if (const auto size = closingSize(quotes, at, variants)) {
        tokens_.push_back({Token::Kind::quoted, std::move(text), rest_.substr(0, at + size)});
        rest_.remove_prefix(at + size);
        return true;
      }
      if (rest_[at] == '\\' && rest_.substr(at + 1).starts_with(quotes.close[0])) {
        text += quotes.close[0];
        at += quotes.close[0].size();
      } else if (rest_[at] != '\r') {
        text += rest_[at];
      }
    }
    return false;
  }

  bool takeQuoted() {
    const auto* quotes = std::ranges::find_if(
        quotePairs, [&](const Quotes& pair) { return rest_.starts_with(pair.open); });
    if (quotes == quotePairs.end()) return false;
    // Editors curl one mark of a pair and not the other.
    if (!takeQuoted(*quotes, 1, rest_.size()) && !takeQuoted(*quotes, 3, rest_.size())) {
      take(Token::Kind::strayQuote, rest_.size());
    }
    return true;
  }

  void takeWord() {
    std::size_t size = 0;
    const auto opensQuote = [&] {
      return rest_[size] == '"' || rest_.substr(size).starts_with("“");
    };
    do {
      const auto close = rest_[size] == '{' ? rest_.find_first_of("{}\n", size + 1) : size;
      size = (close < rest_.size() && rest_[close] == '}' ? close : size) + 1;
    } while (!endsWordAt(size) && !separatorAt(size) && !opensQuote());
    const std::string word = asciiLower(rest_.substr(0, size));
    const bool holds = asciiLower(rest_.substr(size, 6)) == " hold ";
    const bool inVerb =
        !tokens_.empty() && tokens_.back().isWord(holds ? "press click tap" : "drag");
    if (word == "and" && !inVerb) return take(Token::Kind::conjunction, size);
    take(word == "then" ? Token::Kind::stop : Token::Kind::word, size);
  }

  void take(Token::Kind kind, std::size_t size) {
    tokens_.push_back({kind, folded(rest_.substr(0, size)), rest_.substr(0, size)});
    if (rest_[0] == '\n' || rest_[0] == '\r') tokens_.back().text = "\n";
    rest_.remove_prefix(size);
  }

  std::string_view rest_;
  bool inFile_;
  bool oneLine_;
  int lastNumber_ = 0;
  std::vector<Token> tokens_;
};

}  // namespace detail

/// In a file, a comment may also follow a step.
inline std::vector<Token> tokensOf(std::string_view goal, bool inFile = false) {
  return detail::Tokenizer(goal, inFile).run();
}

/// How many tokens at the start spell one of `phrases`, such as "click|click on"; the most wins.
inline std::size_t leadingPhrase(Tokens tokens, std::string_view phrases) {
  if (tokens.empty() || !contains(phrases, tokens[0].text)) return 0;
  std::size_t longest = 0;
  for (const auto phrase : piecesOf(phrases, '|')) {
    if (!phrase.starts_with(tokens[0].text)) continue;
    const auto words = piecesOf(phrase);
    if (words.size() > tokens.size() || words.size() <= longest) continue;
    const auto spells = [](std::string_view word, const Token& token) {
      return token.kind == Token::Kind::word && token.text == word;
    };
    if (std::ranges::equal(words, tokens.first(words.size()), spells)) longest = words.size();
  }
  return longest;
}

/// Drops one of `phrases` from the start of `tokens`, if it is there.
inline bool skipPhrase(Tokens& tokens, std::string_view phrases) {
  const auto size = leadingPhrase(tokens, phrases);
  tokens = tokens.subspan(size);
  return size > 0;
}

/// Drops the longest of `phrases` from the end of `tokens`, if one is there.
inline bool skipEnding(Tokens& tokens, std::string_view phrases) {
  constexpr std::size_t longestPhrase = 5;
  for (auto size = std::min(tokens.size(), longestPhrase); size > 0; --size) {
    if (leadingPhrase(tokens.last(size), phrases) != size) continue;
    tokens = tokens.first(tokens.size() - size);
    return true;
  }
  return false;
}

}  // namespace jevbridge::core
