#include "deciders/steps/steps.hpp"

#include <utility>

#include <jevbridge/core/steps_secrets.hpp>

#include "deciders/steps/follower.hpp"

namespace jevbridge::deciders {

WrittenGoal readGoal(const std::string& goal, const core::Inputs& /*inputs*/) {
  core::ParsedGoal parsed = core::parseGoal(goal);
  WrittenGoal written{.obstacle = parsed.obstacle,
                      .secretTexts = core::secretTextsOf(goal, parsed),
                      .outline = core::outlineOf(goal, parsed)};
  if (!parsed.obstacle.empty()) return written;
  written.endsInExpect = core::isExpectation(parsed.steps.back().verb);
  written.decider = std::make_unique<Follower>(std::move(parsed.steps), core::Source::steps);
  return written;
}

}  // namespace jevbridge::deciders
