#pragma once

// Reads a whole goal as steps, or says which clause is not one.

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <jevbridge/core/steps/grammar.hpp>

namespace jevbridge::core {

struct ParsedGoal {
  /// The clauses that read as steps. They are the whole goal only if there is no obstacle.
  std::vector<Step> steps;
  /// The first clause that is not a step, and why.
  std::string obstacle;
  /// Where in the goal each step's clause begins, and where the obstacle does.
  std::vector<std::size_t> offsets;
  std::size_t obstacleOffset = 0;
};

namespace detail {

inline constexpr std::string_view fillers =
    "please|first|firstly|second|third|next|now|finally|lastly|last|also|after that|afterwards|"
    "steps|steps:|goal:|task:";
inline constexpr std::string_view ifShown =
    "if shown|if visible|if present|if displayed|if any|if it is shown|if it's shown|"
    "if it is visible|if it's visible|if it is present|if it's present|if it is there|"
    "if it's there|if it appears|if it shows|if it shows up|if it exists";

struct Clause {
  Tokens tokens;
  /// Only commas and "and" part it from the clause before.
  bool conjoined = false;
  /// More than those and "then" does.
  bool apart = false;
  bool startsLine = false;
};

inline std::vector<Clause> clausesOf(Tokens tokens) {
  std::vector<Clause> clauses;
  Clause clause{.apart = true, .startsLine = true};
  for (std::size_t at = 0; at < tokens.size();) {
    if (const Token& token = tokens[at]; token.separates()) {
      const bool stops = token.kind == Token::Kind::stop;
      clause.conjoined = clause.conjoined && !stops;
      clause.apart = clause.apart || (stops && token.text != "then");
      clause.startsLine = clause.startsLine || token.text == "\n";
      ++at;
      continue;
    }
    const Tokens rest = tokens.subspan(at);
    clause.tokens = {rest.begin(), std::ranges::find_if(rest, &Token::separates)};
    at += clause.tokens.size();
    clauses.push_back(std::exchange(clause, {.conjoined = true}));
  }
  return clauses;
}

inline bool hasWordOf(Tokens tokens, std::string_view words) {
  return std::ranges::any_of(tokens, [&](const Token& token) { return token.isWord(words); });
}

inline std::string whyNotAStep(Tokens clause, std::size_t readings) {
  if (clause.back().kind == Token::Kind::strayQuote) return "a quotation mark is not closed";
  if (readings > 1) return "it can be read in more than one way, so put its names in quotes";
  if (clause[0].isWord("use")) return "`use` takes the name of a file that ends in .steps";
  if (clause[0].isWord("read")) return R"(write it as `read "Total" as {total}`)";
  if (hasWordOf(clause, negations) && !clause[0].isWord("if")) return "steps have no negation";
  if (hasWordOf(clause, conditions)) {
    return R"(the only conditions that steps have are `if "X" is shown: STEP`, `STEP if shown` )"
           R"(and `click "Y" until "X" is shown`)";
  }
  if (!startsWithVerb(clause)) return "it does not start with a verb such as click, type or expect";
  if (clause[0].isWord("expect") &&
      !std::ranges::count(clause, Token::Kind::quoted, &Token::kind)) {
    return "it describes what to look for; put the page's own text in quotes";
  }
  return "it fits no form of step, or describes its target instead of naming it in quotes";
}

/// Unquoted words in lower case, as in `expect no broken images`, say what something is. Looked for
/// as text, they would always be absent.
inline bool describes(const Step& step) {
  const bool absence = step.verb == Verb::expectNoText;
  if (!absence && step.verb != Verb::expectText) return false;
  const Target& target = *step.target;
  if (!target.bare || target.name.empty() || (!absence && !target.roles.empty())) return false;
  const auto isSmall = [](std::string_view word) { return word[0] >= 'a' && word[0] <= 'z'; };
  return absence ? std::ranges::any_of(piecesOf(target.name), isSmall) : isSmall(target.name);
}

/// The parts of a step that its verb cannot use.
inline bool isMeaningful(const Step& step) {
  const bool repeatable = step.verb <= Verb::uncheck || step.verb == Verb::expectState ||
                          step.verb == Verb::expectCount || step.verb == Verb::read;
  const bool aboutText = (step.verb >= Verb::expectText && step.verb <= Verb::expectValue) ||
                         step.verb == Verb::waitFor || step.verb == Verb::waitUntilGone;
  if ((step.pattern && !aboutText) || (step.until && step.ifShown)) return false;
  if (describes(step) || (step.target && step.target->every && !repeatable)) return false;
  if (step.destination && step.destination->every) return false;
  if (step.ifShown) return step.target ? !isExpectation(step.verb) : answersDialog(step.verb);
  const bool needsText = step.verb == Verb::select || step.verb == Verb::deselect ||
                         step.verb == Verb::expectUrl || step.verb == Verb::expectTitle ||
                         step.verb == Verb::upload || step.verb == Verb::expectRequest ||
                         step.verb == Verb::expectNoRequest;
  return !needsText || !trimmed(step.text).empty();
}

class GoalParser {
 public:
  GoalParser(std::string_view goal, bool inFile)
      : text_(goal), tokens_(tokensOf(goal, inFile)), clauses_(clausesOf(tokens_)) {}

  ParsedGoal run() {
    while (next_ < clauses_.size()) {
      const Clause& clause = clauses_[next_++];
      Tokens tokens = clause.tokens;
      closeConditions(&clause);
      offset_ = tokens[0].source.data() - text_.data();
      while (skipPhrase(tokens, fillers) || opensCondition(tokens)) {
      }
      skipEnding(tokens, "please");
      if (tokens.empty() || addsCondition(tokens, clause.conjoined)) continue;
      if (clause.conjoined && !startsWithVerb(tokens) && addWithLastVerb(tokens)) continue;
      read(tokens);
    }
    closeConditions(nullptr);
    if (goal_.steps.empty()) obstruct("the goal has no steps", 0);
    int number = 0;
    for (auto& step : goal_.steps) step.number = ++number;
    return std::move(goal_);
  }

 private:
  /// An `if` whose steps are still being read.
  struct Open {
    std::size_t step = 0;
    /// Set if its line ends at the colon: its steps are those that are indented further.
    std::optional<std::size_t> indent;
  };

  void obstruct(std::string why, std::size_t offset) {
    if (!goal_.obstacle.empty()) return;
    goal_.obstacle = std::move(why);
    goal_.obstacleOffset = offset;
  }

  void append(Step step) {
    goal_.steps.push_back(std::move(step));
    goal_.offsets.push_back(offset_);
  }

  std::size_t indentOf(const Token& token) const {
    constexpr std::size_t tabWidth = 4;
    std::string_view line(text_.data(), token.source.data());
    line.remove_prefix(line.find_last_of("\r\n") + 1);
    for (std::size_t width = 0;; width += line[0] == '\t' ? tabWidth : 1, line.remove_prefix(1)) {
      if (line.starts_with("\u00A0")) {
        line.remove_prefix(1);
      } else if (!line.starts_with(' ') && !line.starts_with('\t')) {
        return width;
      }
    }
  }

  /// Takes `if "X" is shown:` off the start of a clause.
  bool opensCondition(Tokens& tokens) {
    if (leadingPhrase(tokens, "if") == 0) return false;
    const auto colon = std::ranges::find_if(tokens, [](const Token& token) {
      return token.kind == Token::Kind::word && token.text.ends_with(':');
    });
    if (colon == tokens.end()) return false;
    std::vector<Token> words(tokens.begin() + 1, colon + 1);
    words.back().text.pop_back();
    if (words.back().text.empty()) words.pop_back();
    auto step = conditionOf(words);
    if (!step) return false;
    step->source = trimmed({tokens[0].source.begin(), colon->source.end() - 1});
    open_.push_back({goal_.steps.size()});
    if (colon + 1 == tokens.end() && next_ < clauses_.size() && clauses_[next_].startsLine)
      open_.back().indent = indentOf(tokens[0]);
    tokens = {colon + 1, tokens.end()};
    lastVerb_ = {};
    append(std::move(*step));
    return true;
  }

  /// Ends each `if` that `clause`, or the end of the goal, lies outside of.
  void closeConditions(const Clause* clause) {
    for (; !open_.empty(); open_.pop_back()) {
      const auto& [at, indent] = open_.back();
      if (clause != nullptr &&
          (indent ? !clause->startsLine || indentOf(clause->tokens[0]) > *indent : !clause->apart))
        return;
      Step& step = goal_.steps[at];
      step.governs = static_cast<int>(goal_.steps.size() - at - 1);
      if (step.governs > 0) continue;
      obstruct(fmt::format("`{}:` has no step after its colon, or indented below it",
                           shortened(step.source, 200)),
               goal_.offsets[at]);
    }
  }

  static std::vector<Step> readings(Tokens tokens) {
    Tokens action = tokens;
    const bool optional = skipEnding(action, ifShown);
    const bool pattern = skipEnding(action, "as a pattern|as pattern");
    auto found = repeatedReadingsOf(action);
    if (found.empty()) found = readingsOf(action);
    for (auto& step : found) {
      step.ifShown = optional;
      step.pattern = pattern;
      step.source = sourceOf(tokens);
      const bool aboutText = step.verb == Verb::expectText || step.verb == Verb::expectNoText;
      if (!aboutText || step.target) continue;
      step.target =
          Target{.name = std::exchange(step.text, {}), .bare = !quotedText(action.last(1))};
    }
    std::erase_if(found, [](const Step& step) { return !isMeaningful(step); });
    return found;
  }

  /// The "if shown" of `click "Accept", if shown`.
  bool addsCondition(Tokens tokens, bool conjoined) {
    if (!conjoined || goal_.steps.empty() || leadingPhrase(tokens, ifShown) != tokens.size()) {
      return false;
    }
    goal_.steps.back().ifShown = true;
    return isMeaningful(goal_.steps.back());
  }

  /// The second half of `check "A" and "B"`, or of `type "1" into "A" and "2" into "B"`.
  bool addWithLastVerb(Tokens tokens) {
    const bool namesSomething = quotedText(tokens.first(1)) || leadingPhrase(tokens, "the|no|url");
    if (lastVerb_.empty() || !namesSomething) return false;
    const std::string spelledOut = fmt::format("{} {}", lastVerb_, sourceOf(tokens));
    auto found = readings(tokensOf(spelledOut));
    if (found.size() != 1) return false;
    const Step& last = goal_.steps.back();
    // After `expect no "A"`, a plain "B" could be meant either way.
    const bool ofAbsence = last.verb == Verb::expectNoText || last.verb == Verb::expectNoProblem;
    if (ofAbsence && !leadingPhrase(tokens, "no|url")) return false;
    if (last.verb == Verb::type && (!last.target || !found[0].target)) return false;
    if (found[0].verb == Verb::select) {
      for (auto step = goal_.steps.rbegin(); step != goal_.steps.rend() - listStart_; ++step) {
        if (!step->target) step->target = found[0].target;
      }
    }
    append(found[0]);
    return true;
  }

  /// This clause and the next as one, where "and" belongs to an unquoted name or text.
  std::optional<Tokens> withNextClause(Tokens tokens, bool complete) const {
    if (next_ == clauses_.size()) return std::nullopt;
    const Tokens next = clauses_[next_].tokens;
    const Token* between = tokens.data() + tokens.size();
    if (between + 1 != next.data() || between->text != "and") return std::nullopt;
    if (tokens.back().kind != Token::Kind::word || next[0].kind != Token::Kind::word)
      return std::nullopt;
    const bool endsName = next.size() == 1 || isCapitalised(next[0]) || !complete;
    if (!endsName || (complete && startsWithVerb(next)) || leadingPhrase(next, fillers))
      return std::nullopt;
    return Tokens(tokens.data(), tokens.size() + 1 + next.size());
  }

  void read(Tokens tokens) {
    auto found = readings(tokens);
    if (const auto longer = withNextClause(tokens, !found.empty())) {
      if (auto joined = readings(*longer); joined.size() == 1) {
        found = std::move(joined);
        ++next_;
      }
    }
    lastVerb_ = {};
    if (found.size() == 1) return add(std::move(found[0]), tokens[0]);
    obstruct(fmt::format("`{}` is not a step: {}", shortened(sourceOf(tokens), 200),
                         whyNotAStep(tokens, found.size())),
             offset_);
  }

  void add(Step step, const Token& verb) {
    // `type "x" into the prompt` has accepted it already.
    const bool repeatsAnswer =
        step.verb == Verb::acceptDialog && std::exchange(typedAnswer_, false);
    typedAnswer_ = step.verb == Verb::acceptDialog && verb.isWord("type enter input");
    if (repeatsAnswer && step.text.empty()) return;
    if (verb.isWord(
            "click type enter check uncheck tick untick select choose pick set expect read")) {
      lastVerb_ = verb.source;
    }
    listStart_ = std::ssize(goal_.steps);
    append(std::move(step));
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  std::vector<Clause> clauses_;
  std::size_t next_ = 0;
  std::size_t offset_ = 0;
  std::vector<Open> open_;
  ParsedGoal goal_;
  /// The verb that the next clause may leave out, and the first step that shares it.
  std::string_view lastVerb_;
  std::ptrdiff_t listStart_ = 0;
  bool typedAnswer_ = false;
};

}  // namespace detail

inline ParsedGoal parseGoal(std::string_view goal, bool inFile = false) {
  return detail::GoalParser(goal, inFile).run();
}

}  // namespace jevbridge::core
