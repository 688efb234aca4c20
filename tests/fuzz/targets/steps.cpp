// A goal.

#include <jevbridge/core/steps/secret_texts.hpp>

#include "target.hpp"

namespace jevbridge::fuzz {
namespace {

/// The seeds type this, so that a leak can be told from a chance likeness.
constexpr std::string_view typedMark = "Zq7x";

std::vector<core::Step> meaningOf(core::ParsedGoal parsed) {
  for (auto& step : parsed.steps) step.source.clear();
  return parsed.steps;
}

void checkSecrets(std::string_view goal, const core::ParsedGoal& parsed) {
  for (const auto& secret : core::secretTextsOf(goal, parsed)) {
    require(!secret.empty(), "no secret is empty");
  }
  const std::string outline = core::outlineOf(goal, parsed);
  if (goal.find(typedMark) != goal.rfind(typedMark)) return;
  for (const auto& step : parsed.steps) {
    if (step.verb != core::Verb::type || core::placeholderIn(step.text)) continue;
    require(!core::contains(step.text, typedMark) || !core::contains(outline, typedMark),
            "typed text stays out of the outline");
  }
}

void checkQuoting(std::string_view text) {
  if (text.ends_with('\\') || core::contains(text, "\r")) return;
  const std::string goal = R"(type ")" + replaced(text, '"', R"(\")") + R"(" into "Note")";
  const auto parsed = core::parseGoal(goal);
  require(parsed.obstacle.empty() && parsed.steps.size() == 1 && parsed.steps[0].text == text,
          "whatever stands in quotes is typed as it is");
}

void checkSteps(std::string_view goal) {
  const auto parsed = core::parseGoal(goal);
  require(!parsed.steps.empty() || !parsed.obstacle.empty(), "a goal has steps, or says why not");
  int number = 0;
  for (const auto& step : parsed.steps) {
    require(step.number == ++number, "steps are numbered in order");
    require(!isUtf8(goal) || (isUtf8(step.text) && isUtf8(step.source)), "no letter is cut");
    for (const auto& name : core::placeholdersOf(step)) require(!name.empty(), "a name has text");
  }
  checkSecrets(goal, parsed);
  checkQuoting(goal);
  if (core::contains(goal, "\r")) return;
  const auto fromWindows = core::parseGoal("\uFEFF" + replaced(goal, '\n', "\r\n"));
  require(fromWindows.obstacle.empty() == parsed.obstacle.empty() &&
              (!parsed.obstacle.empty() || meaningOf(fromWindows) == meaningOf(parsed)),
          "a goal reads the same when saved on Windows");
}

const Target steps("steps", checkSteps);

}  // namespace
}  // namespace jevbridge::fuzz
