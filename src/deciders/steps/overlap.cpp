#include "deciders/steps/overlap.hpp"

#include <algorithm>

#include <jevbridge/core/resolve/resolve.hpp>

#include "deciders/steps/performer.hpp"

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Step;
using core::Verb;

constexpr std::int64_t afterTypingMs = 50;
/// A choice may bring other fields, as a country brings its regions.
constexpr std::int64_t afterChoiceMs = 999;
/// People submit sooner than this, so no form can count on a slower timer.
constexpr std::int64_t beforeSubmitMs = 1999;

bool isSingle(const Step& step) {
  return step.target && !step.target->every && !step.target->isPinpointed() && !step.ifShown &&
         !step.until;
}

bool entersValue(const Step& step) {
  return isSingle(step) && (step.verb == Verb::type || step.verb == Verb::select ||
                            step.verb == Verb::check || step.verb == Verb::uncheck);
}

std::size_t endOfEntries(std::span<const Step> steps, std::size_t index) {
  while (index < steps.size() && entersValue(steps[index])) ++index;
  return index;
}

bool isUsable(const Control* control) {
  return control != nullptr && !control->disabled && control->coveredBy.empty();
}

/// The button that the last step presses, if it submits `form` and the others fill that in.
std::string buttonAfter(std::span<const Step> steps, const core::Observation& page,
                        const std::string& form) {
  for (const Step& step : steps) {
    const core::Matches found = core::matchTarget(page, *step.target, useFor(step.verb), form);
    if (!found.certain || found.controls.size() != 1) break;
    const Control& control = *found.controls[0];
    if (form.empty() || control.form != form || !control.coveredBy.empty()) break;
    if (step.verb == Verb::click) return control.submits ? control.ref : "";
    if (control.disabled || !entersPlainly(step, control)) break;
  }
  return "";
}

}  // namespace

bool entersPlainly(const Step& step, const Control& control) {
  if (!control.partOf.empty()) return false;
  if (step.verb == Verb::select) return control.role == "select" && !control.options.empty();
  if (step.verb != Verb::type) return core::isToggle(control);
  return control.editable && !control.hasPopup && control.role != "combobox";
}

std::optional<std::int64_t> Overlap::limitAt(std::span<const Step> steps, std::size_t index) const {
  const std::size_t end = endOfEntries(steps, index);
  if (end == index || end == steps.size() || (index < end_ && !underWay()) ||
      steps[end].verb != Verb::click || !isSingle(steps[end])) {
    return std::nullopt;
  }
  if (index + 1 == end) return beforeSubmitMs;
  return steps[index].verb == Verb::type ? afterTypingMs : afterChoiceMs;
}

Async<std::optional<std::size_t>> Overlap::review(Hand hand, std::span<const Step> steps,
                                                  std::size_t index, std::string ref) {
  if (!underWay() && (ref.empty() || !hand.driver().hasDeferred())) co_return std::nullopt;
  core::ObservationPtr page = hand.driver().page();
  const Control* field = page->find(ref);
  if (!underWay()) {
    end_ = endOfEntries(steps, index);
    const auto later = steps.subspan(index + 1, end_ - index);
    button_ = field == nullptr ? "" : buttonAfter(later, *page, field->form);
  }
  if (field != nullptr) made_.push_back({index, *field});
  const bool ready = field != nullptr && !button_.empty();
  if (ready && index + 1 < end_) co_return std::nullopt;
  if (!ready || !isUsable(page->find(button_))) page = co_await hand.look(Look::settled);

  const std::vector<Made> made = std::exchange(made_, {});
  // What an earlier field has opened late is closed only by a step that has seen it open.
  const Control* button = page->find(button_);
  const bool covered = button != nullptr && !button->coveredBy.empty() && made.size() > 1;
  const auto changed = std::ranges::find_if(made, [&](const Made& each) {
    const Control* now = page->find(each.field.ref);
    return covered || now == nullptr || now->value != each.field.value ||
           now->checked != each.field.checked || now->disabled != each.field.disabled;
  });
  if (changed == made.end()) co_return std::nullopt;
  co_return changed->index;
}

Async<std::size_t> Overlap::giveUp(Hand hand) {
  co_await hand.look(Look::settled);
  co_return std::exchange(made_, {}).front().index;
}

}  // namespace jevbridge::deciders
