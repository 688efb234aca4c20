#pragma once

// Text in a goal that must not be shown or stored.

#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/secrets.hpp>
#include <jevbridge/core/steps_parser.hpp>

namespace jevbridge::core {

namespace detail {

inline bool entersText(const Step& step) {
  return step.verb == Verb::type || step.verb == Verb::set || step.verb == Verb::acceptDialog;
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
    const bool goesInto =
        skipPhrase(after, "as|into|in|for") &&
        looksSecret(sourceOf(after.first(std::min<std::size_t>(after.size(), 3))));
    if (endsInSecretName(before) || goesInto) secrets.push_back(text);
  }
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
  std::string outline;
  for (const auto& step : parsed.steps) {
    if (!detail::entersText(step) || step.text.empty() || placeholderIn(step.text)) continue;
    // The verb may have been left out of the goal, so the search starts after it.
    const std::string_view written =
        std::string_view(step.source).substr(step.source.find(' ') + 1);
    const auto start = goal.find(written);
    if (start == std::string_view::npos) continue;
    const auto at = step.verb == Verb::set ? written.rfind(step.text) : written.find(step.text);
    outline += goal.substr(0, start);
    // A text with escapes is not spelled as it is typed, and goes with its whole step.
    if (at != std::string_view::npos) outline += written.substr(0, at);
    outline += "…";
    if (at != std::string_view::npos) outline += written.substr(at + step.text.size());
    goal.remove_prefix(start + written.size());
  }
  return outline += goal;
}

}  // namespace jevbridge::core
