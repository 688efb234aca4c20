#include "deciders/steps/steps.hpp"

#include <algorithm>
#include <utility>

#include <jevbridge/core/steps/secret_texts.hpp>

#include "deciders/steps/follower.hpp"

namespace jevbridge::deciders {

WrittenGoal readGoal(const std::string& goal) {
  core::ParsedGoal parsed = core::parseGoal(goal);
  if (std::ranges::count(parsed.steps, core::Verb::use, &core::Step::verb) > 0) {
    throw core::usageError(
        "`use` is only for a file of steps, which a program of your own runs as stepsFile.");
  }
  WrittenGoal written{.obstacle = parsed.obstacle,
                      .secretTexts = core::secretTextsOf(goal, parsed)};
  if (!parsed.obstacle.empty()) return written;
  const auto isUnquoted = [](const core::Step& step) {
    return step.target ? step.target->bare || step.target->name.empty()
                       : step.verb == core::Verb::select && !core::contains(step.source, "\"");
  };
  const core::Step& last = parsed.steps.back();
  written.mayBeProse =
      !core::contains(core::trimmed(goal), "\n") && std::ranges::any_of(parsed.steps, isUnquoted) &&
      std::ranges::count(parsed.steps, core::Verb::fillForm, &core::Step::verb) == 0 &&
      std::ranges::none_of(parsed.steps, core::isExpectation, &core::Step::verb);
  written.endsInSetting =
      written.mayBeProse && last.target && last.target->bare &&
      core::hasWords("set turn switch", core::asciiLower(core::piecesOf(last.source)[0]));
  written.decider = std::make_unique<Follower>(std::move(parsed.steps), core::Source::steps);
  return written;
}

std::string withoutUntypedTexts(const std::string& goal, const std::set<int>& stepsMade) {
  core::ParsedGoal parsed = core::parseGoal(goal);
  if (!parsed.obstacle.empty()) return goal;
  std::erase_if(parsed.steps,
                [&](const core::Step& step) { return stepsMade.contains(step.number); });
  return core::outlineOf(goal, parsed);
}

}  // namespace jevbridge::deciders
