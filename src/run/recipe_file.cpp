#include "run/recipe_file.hpp"

#include <filesystem>

#include <jevbridge/core/recipe/naming.hpp>
#include <jevbridge/core/recipe/recipe_text.hpp>
#include <jevbridge/core/steps/parser.hpp>
#include <jevbridge/core/web/url.hpp>

#include "browser/launch/files.hpp"
#include "deciders/steps/follower.hpp"
#include "run/ladder.hpp"

namespace jevbridge::run {

namespace {

std::string siteOf(const Run& run) {
  const auto url = core::parseUrl(run.task.url.empty() ? run.session->startUrl : run.task.url);
  if (!url) return "";
  if (!url->isWeb()) return url->scheme + ":";
  const bool usualPort = url->port == (url->scheme == "https" ? 443 : 80);
  return fmt::format("{}://{}{}", url->scheme, url->host,
                     usualPort ? "" : ":" + std::to_string(url->port));
}

}  // namespace

RecipeFile::RecipeFile(Run& run, RunDriver& driver, bool goalIsSteps)
    : run_(run),
      driver_(driver),
      goalIsSteps_(goalIsSteps),
      given_(run.inputs),
      site_(siteOf(run)),
      recipe_(read()),
      recorder_(driver, recipe_ ? recipe_->steps : std::vector<core::RecipeStep>(), goalIsSteps) {
  driver.recording = &recorder_;
}

std::optional<core::Recipe> RecipeFile::read() const {
  const std::string& path = run_.task.recipe;
  std::error_code unreadable;
  if (!std::filesystem::exists(path, unreadable) && !unreadable) return std::nullopt;
  const std::string text = browser::readFile(path, "The recipe");
  if (core::trimmed(text).empty()) return std::nullopt;
  const auto refusal = [&](const std::string& why) {
    return core::usageError(fmt::format(
        "The recipe {} cannot be used: {}. Name another file, or delete it to record anew.", path,
        why));
  };
  core::Recipe recipe;
  try {
    recipe = core::parseRecipe(text);
  } catch (const core::Error& failure) {
    throw refusal(failure.what());
  }
  if (recipe.site != site_) throw refusal("it was made for another site, " + recipe.site);
  const bool madeFromSteps =
      std::ranges::any_of(recipe.steps, [](const auto& step) { return step.step.has_value(); });
  if (!core::isGoalOf(recipe, run_.task.goal, run_.inputs)) {
    throw refusal(
        fmt::format("it was made for another goal, \"{}\"", core::shortened(recipe.goal, 200)));
  }
  // Mode agent reads written steps as prose.
  if (madeFromSteps != goalIsSteps_ && !recipe.steps.empty())
    throw refusal("it was made in another mode");
  if (goalIsSteps_ || recipe.otherValues == core::otherValuesOf(recipe.steps, run_.inputs))
    return recipe;
  if (!modelRungs(run_.task, run_.settings).empty()) return std::nullopt;
  throw refusal(
      "a value that none of its steps names has changed, and only a model can tell what that "
      "means");
}

std::unique_ptr<deciders::Decider> RecipeFile::replayer() const {
  if (!recipe_) return nullptr;
  std::vector<core::Step> written;
  if (goalIsSteps_) written = core::parseGoal(run_.task.goal).steps;
  return std::make_unique<deciders::Follower>(core::stepsOf(*recipe_, written),
                                              core::Source::recipe);
}

void RecipeFile::save() {
  try {
    const auto safe = [&](const std::string& text) {
      return core::withValuesNamed(driver_.redacted(text), given_);
    };
    core::Recipe recipe{core::recipeVersion, safe(run_.task.goal), site_, {}, recorder_.steps()};
    for (auto& step : recipe.steps) {
      if (step.written) step.written = safe(*step.written);
    }
    if (!goalIsSteps_) recipe.otherValues = core::otherValuesOf(recipe.steps, run_.inputs);

    if (recipe_ && recipe.steps == recipe_->steps) return;
    browser::replaceFile(run_.task.recipe, core::textOf(recipe));
    run_.note(fmt::format("The recipe {} was {}.", run_.task.recipe, recipe_ ? "mended" : "saved"));
  } catch (const core::Error& failure) {
    run_.note(fmt::format("The run was not saved as a recipe: {}", failure.what()));
  }
}

}  // namespace jevbridge::run
