#pragma once

// A verified run, kept so that it can be made again without a model.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/describe/class.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/data/error.hpp>
#include <jevbridge/core/data/inputs.hpp>
#include <jevbridge/core/page/action.hpp>
#include <jevbridge/core/recipe/rows.hpp>
#include <jevbridge/core/steps/placeholders.hpp>

namespace jevbridge::core {

inline constexpr int recipeVersion = 1;

struct RecipeTarget {
  std::string role;
  std::optional<std::string> name;
  std::optional<std::string> near;
  /// What else the goal or the values said of the row.
  std::optional<std::vector<std::string>> also;
  /// For a choice that nothing names: which of the namesakes, and a digest of all their rows.
  std::optional<int> row;
  std::optional<std::string> rows;

  bool operator==(const RecipeTarget&) const = default;
};
BOOST_DESCRIBE_STRUCT(RecipeTarget, (), (role, name, near, also, row, rows))

/// An action that a model chose or, without an operation, a written step that needed none.
struct RecipeStep {
  /// The written step that this is or stands for.
  std::optional<int> step;
  std::optional<std::string> written;
  /// `select` stands for all the actions that put a value into a control.
  std::optional<Operation> operation;
  std::optional<std::string> text;
  std::optional<RecipeTarget> target;
  std::optional<RecipeTarget> to;

  bool operator==(const RecipeStep&) const = default;
};
BOOST_DESCRIBE_STRUCT(RecipeStep, (), (step, written, operation, text, target, to))

struct Recipe {
  int version = 0;
  std::string goal;
  std::string site;
  /// A digest of the values that no step names. They may have guided a choice, so must not change.
  std::optional<std::string> otherValues;
  std::vector<RecipeStep> steps;

  bool operator==(const Recipe&) const = default;
};
BOOST_DESCRIBE_STRUCT(Recipe, (), (version, goal, site, otherValues, steps))

struct Replay {
  Operation operation;
  Verb verb;
  /// Says the step to a person or a model; {0} is its text, {1} its target, {2} where it leads.
  std::string_view sentence;
};

/// The operations that a recipe can hold.
inline constexpr auto replays = std::to_array<Replay>({
    {Operation::click, Verb::click, "click {1}"},
    {Operation::double_click, Verb::doubleClick, "double-click {1}"},
    {Operation::right_click, Verb::rightClick, "right-click {1}"},
    {Operation::hover, Verb::hover, "hover {1}"},
    {Operation::type, Verb::type, "type {0} into {1}"},
    {Operation::select, Verb::set, "set {1} to {0}"},
    {Operation::check, Verb::check, "check {1}"},
    {Operation::uncheck, Verb::uncheck, "uncheck {1}"},
    {Operation::press, Verb::press, "press {0} in {1}"},
    {Operation::drag, Verb::drag, "drag {1} to {2}"},
    {Operation::upload, Verb::upload, "upload {0} to {1}"},
    {Operation::back, Verb::back, "go back"},
    {Operation::forward, Verb::forward, "go forward"},
    {Operation::reload, Verb::reload, "reload"},
    {Operation::navigate, Verb::goTo, "go to {0}"},
    {Operation::accept_dialog, Verb::acceptDialog, "accept the dialog"},
    {Operation::dismiss_dialog, Verb::dismissDialog, "dismiss the dialog"},
});

inline const Replay* replayOf(Operation operation) {
  const auto* found = std::ranges::find(replays, operation, &Replay::operation);
  return found == replays.end() ? nullptr : found;
}

inline Target targetOf(const RecipeTarget& recorded) {
  return {.name = recorded.name.value_or(""),
          .noun = recorded.role,
          .roles = recorded.role,
          .near = recorded.near.value_or(""),
          .ordinal = recorded.row.value_or(0),
          .strict = true,
          .rows = recorded.rows.value_or(""),
          .also = recorded.also.value_or(std::vector<std::string>())};
}

/// Throws a usage error for an entry that no run could have recorded.
inline Step stepOf(const RecipeStep& recorded) {
  const Replay* replay = recorded.operation ? replayOf(*recorded.operation) : nullptr;
  if (replay == nullptr) throw usageError("a step has no operation that can be replayed");
  const bool targeted = contains(replay->sentence, "{1}");
  const bool atFocus = replay->verb == Verb::type || replay->verb == Verb::press;
  if ((targeted != recorded.target.has_value() && !atFocus) ||
      (replay->verb == Verb::drag) != recorded.to.has_value()) {
    throw usageError("a step's targets do not fit its operation");
  }
  Step step{.verb = replay->verb, .text = recorded.text.value_or("")};
  if (recorded.target) step.target = targetOf(*recorded.target);
  if (recorded.to) step.destination = targetOf(*recorded.to);
  const auto spell = [](const std::optional<Target>& target) {
    if (target && !target->rows.empty()) return "the " + target->noun + " that the goal asks for";
    return target ? describe(*target) : "the focused field";
  };
  step.source = fmt::format(fmt::runtime(replay->sentence),
                            placeholderIn(step.text) ? step.text : '"' + step.text + '"',
                            spell(step.target), spell(step.destination));
  return step;
}

inline bool names(const std::vector<RecipeStep>& steps, std::string_view input) {
  return std::ranges::any_of(steps, [&](const RecipeStep& step) {
    if (!step.operation) return false;
    const auto used = placeholdersOf(stepOf(step));
    return std::ranges::find(used, input) != used.end();
  });
}

/// See `Recipe::otherValues`.
inline std::optional<std::string> otherValuesOf(const std::vector<RecipeStep>& steps,
                                                const Inputs& inputs) {
  std::string others;
  for (const auto& input : inputs) {
    if (input.kind == Input::Kind::secret || names(steps, input.name)) continue;
    others += input.name + "\n" + input.text + "\n";
  }
  return others.empty() ? std::nullopt : std::optional(digestOf(others));
}

/// What replaying `recipe` comes to. `written` are the goal's own steps, if it is wholly steps:
/// each is followed as it stands unless a model had to take it.
inline std::vector<Step> stepsOf(const Recipe& recipe, const std::vector<Step>& written) {
  std::vector<Step> steps;
  const auto add = [&](std::size_t entry, int number) -> Step& {
    Step& step = steps.emplace_back(stepOf(recipe.steps[entry]));
    step.number = number;
    step.recipeEntry = entry;
    return step;
  };
  for (std::size_t entry = 0; written.empty() && entry < recipe.steps.size(); ++entry) {
    add(entry, static_cast<int>(entry) + 1);
  }
  for (const Step& step : written) {
    const auto before = steps.size();
    for (std::size_t entry = 0; entry < recipe.steps.size(); ++entry) {
      const RecipeStep& recorded = recipe.steps[entry];
      if (recorded.step != step.number || !recorded.operation || isExpectation(step.verb)) continue;
      add(entry, step.number).source = step.source;
    }
    if (steps.size() == before) steps.push_back(step);
  }
  return steps;
}

}  // namespace jevbridge::core
