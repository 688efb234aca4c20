// A recipe file.

#include <jevbridge/core/recipe/naming.hpp>
#include <jevbridge/core/recipe/recipe_text.hpp>
#include <jevbridge/core/steps/parser.hpp>

#include "target.hpp"

namespace jevbridge::fuzz {
namespace {

void checkRecipe(std::string_view text) {
  const auto recipe = unlessRefused([&] { return core::parseRecipe(text); });
  if (!recipe) return;
  require(core::parseRecipe(core::textOf(*recipe)) == *recipe, "a recipe reads as it was saved");
  const core::Inputs inputs{{"from", core::Input::Kind::value, "Zurich"},
                            {"PIN", core::Input::Kind::secret, ""}};
  require(core::isGoalOf(*recipe, recipe->goal, inputs), "a recipe is for its own goal");
  core::otherValuesOf(recipe->steps, inputs);

  // What was accepted can be replayed: nothing is refused halfway through a run.
  const bool fromSteps =
      std::ranges::any_of(recipe->steps, [](const auto& step) { return step.step.has_value(); });
  std::vector<core::Step> written;
  if (fromSteps) written = core::parseGoal("reload; go back; go forward").steps;
  const auto replay = core::stepsOf(*recipe, written);
  require(replay.size() >= (fromSteps ? written.size() : recipe->steps.size()), "no step is lost");
  for (const auto& step : replay) {
    require(step.recipeEntry.value_or(0) < recipe->steps.size(), "a step names its entry");
    require(!step.target || step.target->ordinal >= 0, "rows are counted from the first");
  }
}

const Target recipe("recipe", checkRecipe);

}  // namespace
}  // namespace jevbridge::fuzz
