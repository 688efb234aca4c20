#include "deciders/steps/recorder.hpp"

#include <algorithm>
#include <utility>

#include <jevbridge/core/recipe/naming.hpp>

#include "deciders/steps/performer.hpp"

namespace jevbridge::deciders {
namespace {

using core::Operation;
using core::RecipeStep;

/// A replayed step scrolls, waits and changes tabs by itself, as far as its target needs.
bool isImplied(Operation operation) {
  return operation == Operation::scroll || operation == Operation::wait ||
         operation == Operation::switch_tab || operation == Operation::close_tab;
}

RecipeStep writtenEntry(const core::Step& step) {
  return {.step = step.number, .written = step.source};
}

}  // namespace

void Recorder::followed(const core::Step& step) {
  taken_.push_back({step.recipeEntry ? replayed_.at(*step.recipeEntry) : writtenEntry(step)});
}

void Recorder::handedOver(const core::Step& step) {
  if (goalIsSteps_) handedOver_.push_back(step);
}

void Recorder::acted(const core::Action& action, const core::Observation& page) {
  if (isImplied(action.operation)) return;
  Taken& taken = taken_.emplace_back();
  RecipeStep& step = taken.step;
  if (!handedOver_.empty()) step.step = handedOver_.back().number;
  step.operation = action.operation == Operation::new_tab ? Operation::navigate : action.operation;
  const core::Replay* replay = core::replayOf(*step.operation);
  if (replay == nullptr || action.at || action.to) {
    taken.obstacle = "it ran a script or acted by position";
    return;
  }
  if (!action.modifiers.empty() || action.holdMs > 0 || action.append || action.deselect) {
    taken.obstacle = "it held a key or button, or changed a part of a value";
    return;
  }
  const core::Inputs& inputs = driver_->inputs();
  const core::Control* control = page.find(action.ref);
  std::string text = action.text;
  if (action.option && control != nullptr) text = control->options.at(*action.option).label;
  const bool takesText =
      core::contains(replay->sentence, "{0}") || action.operation == Operation::accept_dialog;
  if (takesText && !action.valueName.empty()) {
    step.text = '{' + action.valueName + '}';
  } else if (takesText && !text.empty()) {
    step.text = action.operation == Operation::press ? text : core::withValuesNamed(text, inputs);
  }

  const core::RecipeNamer namer(driver_->task().goal, inputs);
  const auto name = [&](const std::string& ref,
                        core::Use use) -> std::optional<core::RecipeTarget> {
    if (ref.empty()) return std::nullopt;
    const core::Control* target = page.find(ref);
    auto named = target == nullptr ? std::nullopt : namer.name(page, *target, use);
    if (!named) taken.obstacle = "one of its targets cannot be told from the rest by any name";
    return named;
  };
  if (!core::contains(replay->sentence, "{1}")) return;
  step.target = name(action.ref, useFor(replay->verb));
  step.to = name(action.toRef, core::Use::drop);
}

void Recorder::entered(std::size_t since, const core::Observation& page, const std::string& ref,
                       const core::Input& input) {
  const core::Control* control = page.find(ref);
  // Plain typing and uploading are on record already, as is a choice that no value supplied.
  if (control == nullptr || input.name.empty() || input.kind != core::Input::Kind::value) return;
  if (taken_.size() == since + 1 && taken_.back().step.operation == Operation::type) {
    taken_.back().step.text = '{' + input.name + '}';
    return;
  }
  taken_.resize(since);
  acted({.operation = Operation::select, .ref = ref, .valueName = input.name}, page);
  auto& target = taken_.back().step.target;
  const bool answersQuestion =
      core::isRadio(*control) || (core::isToggle(*control) && !core::truthOf(input.text));
  if (answersQuestion && !control->group.empty()) {
    target = core::RecipeTarget{.role = control->role,
                                .name = core::withValuesNamed(control->group, driver_->inputs())};
    taken_.back().obstacle.clear();
  }
}

std::vector<RecipeStep> Recorder::steps() const {
  std::vector<Taken> taken = taken_;
  const auto stepsIn = [](const std::vector<Taken>& all) {
    std::vector<RecipeStep> steps;
    steps.reserve(all.size());
    for (const auto& each : all) steps.push_back(each.step);
    return steps;
  };
  // A secret that was typed as plain text would be replayed as its mask.
  for (auto& [step, obstacle] : taken) {
    if (step.text && driver_->redacted(*step.text) != *step.text)
      obstacle = "it typed a secret that has no name";
  }
  // A written step stays as written unless what a model made of it holds for other values too.
  for (const core::Step& written : handedOver_) {
    const auto standsFor = [&](const Taken& each) { return each.step.step == written.number; };
    std::vector<Taken> part;
    std::ranges::copy_if(taken, std::back_inserter(part), standsFor);
    const bool holds =
        std::ranges::all_of(part, [](const Taken& each) { return each.obstacle.empty(); }) &&
        std::ranges::all_of(core::placeholdersOf(written), [&](const std::string& name) {
          return core::names(stepsIn(part), name);
        });
    if (part.empty() || (holds && written.verb != core::Verb::fillForm)) continue;
    const auto first = std::ranges::find_if(taken, standsFor);
    *first = {writtenEntry(written)};
    taken.erase(std::remove_if(first + 1, taken.end(), standsFor), taken.end());
  }
  for (const auto& each : taken) {
    if (!each.obstacle.empty()) throw core::runtimeError(each.obstacle);
  }
  return stepsIn(taken);
}

}  // namespace jevbridge::deciders
