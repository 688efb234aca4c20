#pragma once

// Text in a goal that must not be shown or stored.

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/steps/parser.hpp>

namespace jevbridge::core {

namespace detail {

inline bool entersText(const Step& step) {
  return step.verb == Verb::type || step.verb == Verb::set || step.verb == Verb::append ||
         step.verb == Verb::acceptDialog;
}

/// The "x" of `password "x"`, `password is x`, `"x" as the password` and `"x" into "Password"`.
inline void collectNamedSecrets(Tokens clause, std::vector<std::string>& secrets) {
  const auto endsInSecretName = [](Tokens words) {
    // The name must end here: "password field" is not followed by a password.
    const auto name = words.last(std::min<std::size_t>(words.size(), 3));
    return !name.empty() && looksSecret(sourceOf(name)) &&
           !looksSecret(sourceOf(name.first(name.size() - 1)));
  };
  for (std::size_t at = 0; at < clause.size(); ++at) {
    const bool quoted = clause[at].kind == Token::Kind::quoted;
    const auto text = quoted ? clause[at].text : std::string(clause[at].source);
    const bool unlikeAWord = text.find_first_of("0123456789@#$%&*_") != std::string::npos;
    if (!quoted && !unlikeAWord) continue;
    Tokens before = clause.first(at);
    skipEnding(before, "is|to|with|of|=|:|field with");
    Tokens after = clause.subspan(at + 1);
    // A slip in "into" is the likeliest reason why the clause is no step.
    const bool misspelt = after.size() > 1 && after[0].source.size() > 2 &&
                          editDistance(asciiLower(utf8Prefix(after[0].source, 8)), "into") <= 2;
    if (misspelt) after = after.subspan(1);
    const bool goesInto =
        (misspelt || skipPhrase(after, "as|into|in|for")) &&
        looksSecret(sourceOf(after.first(std::min<std::size_t>(after.size(), 3))));
    if (endsInSecretName(before) || goesInto) secrets.push_back(text);
  }
}

/// The tokens at the start of `rest` that spell one of `texts`, in quotes or bare; the most win.
inline Tokens leadingText(Tokens rest, const std::set<std::string_view>& texts) {
  if (rest[0].kind == Token::Kind::quoted) return rest.first(texts.count(rest[0].text));
  Tokens words = rest.first(std::min(rest.size(), mostBareWords));
  while (!words.empty() && !texts.contains(sourceOf(words))) words = words.first(words.size() - 1);
  return words;
}

}  // namespace detail

/// The literal texts that `goal` means for a password or card field.
inline std::vector<std::string> secretTextsOf(std::string_view goal, const ParsedGoal& parsed) {
  std::vector<std::string> secrets;
  for (const auto& step : parsed.steps) {
    const bool gives = detail::entersText(step) || step.verb == Verb::expectValue;
    if (gives && step.target && looksSecret(step.target->name)) secrets.push_back(step.text);
  }
  if (!parsed.obstacle.empty()) {
    const auto tokens = tokensOf(goal);
    for (const auto& clause : detail::clausesOf(tokens)) {
      if (detail::readingsOf(clause.tokens).empty())
        detail::collectNamedSecrets(clause.tokens, secrets);
    }
  }
  std::erase_if(secrets, [](const auto& text) { return text.empty() || placeholderIn(text); });
  return secrets;
}

/// `goal` without the literal texts that it types, since any of them may turn out to be a secret.
inline std::string outlineOf(std::string_view goal, const ParsedGoal& parsed) {
  std::set<std::string_view> typed;
  for (const auto& step : parsed.steps) {
    if (detail::entersText(step) && !step.text.empty() && !placeholderIn(step.text)) {
      typed.insert(step.text);
    }
  }
  const auto tokens = tokensOf(goal);
  std::string outline;
  for (Tokens rest = tokens; !rest.empty();) {
    const Tokens text = detail::leadingText(rest, typed);
    rest = rest.subspan(std::max<std::size_t>(text.size(), 1));
    if (text.empty()) continue;
    const std::string_view written = sourceOf(text);
    outline.append(goal.begin(), written.begin());
    outline += text[0].kind == Token::Kind::quoted ? R"("…")" : "…";
    goal = {written.end(), goal.end()};
  }
  return outline += goal;
}

}  // namespace jevbridge::core
