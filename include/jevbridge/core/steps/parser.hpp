#pragma once

// Reads a whole goal as steps, or says which clause is not one.

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/steps/grammar.hpp>

namespace jevbridge::core {

struct ParsedGoal {
  /// The clauses that read as steps. They are the whole goal only if there is no obstacle.
  std::vector<Step> steps;
  /// The first clause that is not a step, and why.
  std::string obstacle;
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
};

inline std::vector<Clause> clausesOf(Tokens tokens) {
  std::vector<Clause> clauses;
  bool conjoined = false;
  for (std::size_t at = 0; at < tokens.size();) {
    if (tokens[at].separates()) {
      conjoined = conjoined && tokens[at++].kind == Token::Kind::conjunction;
      while (!conjoined && at < tokens.size() && tokens[at].separates()) ++at;
      continue;
    }
    const Tokens rest = tokens.subspan(at);
    const Tokens clause(rest.begin(), std::ranges::find_if(rest, &Token::separates));
    clauses.push_back({clause, conjoined});
    conjoined = true;
    at += clause.size();
  }
  return clauses;
}

inline bool hasWordOf(Tokens tokens, std::string_view words) {
  return std::ranges::any_of(tokens, [&](const Token& token) { return token.isWord(words); });
}

inline std::string whyNotAStep(Tokens clause, std::size_t readings) {
  if (clause.back().kind == Token::Kind::strayQuote) return "a quotation mark is not closed";
  if (readings > 1) return "it can be read in more than one way, so put its names in quotes";
  if (hasWordOf(clause, negations)) return "steps have no negation";
  if (hasWordOf(clause, conditions)) return "the only condition that steps have is \"if shown\"";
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
  const bool repeatable = step.verb <= Verb::uncheck || step.verb == Verb::expectState;
  if (describes(step) || (step.target && step.target->every && !repeatable)) return false;
  if (step.destination && step.destination->every) return false;
  if (step.ifShown) return step.target ? !isExpectation(step.verb) : answersDialog(step.verb);
  const bool needsText = step.verb == Verb::select || step.verb == Verb::deselect ||
                         step.verb == Verb::expectUrl || step.verb == Verb::expectTitle ||
                         step.verb == Verb::upload;
  return !needsText || !trimmed(step.text).empty();
}

class GoalParser {
 public:
  explicit GoalParser(std::string_view goal)
      : tokens_(tokensOf(goal)), clauses_(clausesOf(tokens_)) {}

  ParsedGoal run() {
    while (next_ < clauses_.size()) {
      const Clause& clause = clauses_[next_++];
      Tokens tokens = clause.tokens;
      while (skipPhrase(tokens, fillers)) {
      }
      skipEnding(tokens, "please");
      if (tokens.empty() || addsCondition(tokens, clause.conjoined)) continue;
      if (clause.conjoined && !startsWithVerb(tokens) && addWithLastVerb(tokens)) continue;
      read(tokens);
    }
    if (goal_.steps.empty() && goal_.obstacle.empty()) goal_.obstacle = "the goal has no steps";
    int number = 0;
    for (auto& step : goal_.steps) step.number = ++number;
    return std::move(goal_);
  }

 private:
  static std::vector<Step> readings(Tokens tokens) {
    Tokens action = tokens;
    const bool optional = skipEnding(action, ifShown);
    auto found = readingsOf(action);
    for (auto& step : found) {
      step.ifShown = optional;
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
    goal_.steps.push_back(found[0]);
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
    if (!goal_.obstacle.empty()) return;
    goal_.obstacle = fmt::format("`{}` is not a step: {}", shortened(sourceOf(tokens), 200),
                                 whyNotAStep(tokens, found.size()));
  }

  void add(Step step, const Token& verb) {
    // `type "x" into the prompt` has accepted it already.
    const bool repeatsAnswer =
        step.verb == Verb::acceptDialog && std::exchange(typedAnswer_, false);
    typedAnswer_ = step.verb == Verb::acceptDialog && verb.isWord("type enter input");
    if (repeatsAnswer && step.text.empty()) return;
    if (verb.isWord("click type enter check uncheck tick untick select choose pick set expect")) {
      lastVerb_ = verb.source;
    }
    listStart_ = std::ssize(goal_.steps);
    goal_.steps.push_back(std::move(step));
  }

  std::vector<Token> tokens_;
  std::vector<Clause> clauses_;
  std::size_t next_ = 0;
  ParsedGoal goal_;
  /// The verb that the next clause may leave out, and the first step that shares it.
  std::string_view lastVerb_;
  std::ptrdiff_t listStart_ = 0;
  bool typedAnswer_ = false;
};

}  // namespace detail

inline ParsedGoal parseGoal(std::string_view goal) {
  return detail::GoalParser(goal).run();
}

}  // namespace jevbridge::core
