#include "deciders/steps/choosing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <jevbridge/core/form/plan.hpp>

#include "deciders/steps/keeping.hpp"
#include "deciders/steps/locator.hpp"
#include "deciders/steps/recorder.hpp"
#include "deciders/steps/widgets.hpp"

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Input;
using core::Operation;
using Kind = ActResult::Kind;

Async<Attempt> selectNative(Hand hand, Control control, Input input) {
  const auto found = core::matchOptions(control.options, input.text);
  if (found.size() == 1 && control.options[found[0]].disabled) {
    co_return Attempt(Kind::obstructed, fmt::format("the option \"{}\" is disabled", input.text));
  }
  if (found.size() == 1) {
    core::Action action{.operation = Operation::select,
                        .ref = control.ref,
                        .valueName = input.name,
                        .option = found[0]};
    action.text = control.options[found[0]].label;
    co_return Attempt(co_await hand.act(action));
  }
  std::vector<core::Mention> rivals;
  rivals.reserve(found.size());
  for (const auto index : found) {
    rivals.push_back({control.ref, "option", control.options[index].label, control.name});
  }
  if (!rivals.empty()) co_return tiedOptions(input.text, rivals);
  std::vector<std::string_view> labels;
  labels.reserve(control.options.size());
  for (const auto& option : control.options) labels.emplace_back(option.label);
  co_return missingOption(Kind::obstructed, control, input.text, labels);
}

core::Controls groupOf(const core::Observation& page, const Control& member) {
  core::Controls group = core::pointersTo(page.controls);
  std::erase_if(group, [&](const Control* other) { return !core::inOneGroup(member, *other); });
  return group;
}

Async<Attempt> tickInGroup(Hand hand, Control control, Input input) {
  const auto page = co_await hand.look();
  const core::Controls group = groupOf(*page, control);
  core::Controls found = core::matchName(group, {.name = input.text}, core::Use::point).controls;
  core::prefer(found, [&](const Control* other) { return other->ref == control.ref; });
  core::prefer(found, [&](const Control* other) { return other->context == control.context; });
  if (found.size() > 1) co_return tiedOptions(input.text, mentionsOf(found));
  if (found.size() == 1) co_return Attempt(co_await hand.act(Operation::check, found[0]->ref));
  if (const auto truth = core::truthOf(input.text); truth && *truth && core::isRadio(control)) {
    for (const Control* other : group) {
      if (core::truthOf(other->name) == truth) control = *other;
    }
    if (core::truthOf(control.name) ||
        core::Phrase(core::wordsOfKey(input.name)).fitTo(control.name) >= core::Fit::same) {
      co_return Attempt(co_await hand.act(Operation::check, control.ref));
    }
  }
  std::vector<std::string_view> labels;
  for (const Control* other : group) labels.emplace_back(other->name);
  control.name = control.group;
  co_return missingOption(Kind::obstructed, control, input.text, labels);
}

bool isNativePicker(const Control& control) {
  return core::hasWords("date time datetime-local month week color range number",
                        control.inputType);
}

Async<Attempt> typeInto(Hand hand, Control control, Input input) {
  // A native date field takes ISO text only.
  if (const auto date = core::dateIn(input.text);
      date && control.inputType == "date" && core::isoText(*date) != input.text) {
    input = Input{.text = core::isoText(*date)};
  }
  co_return Attempt(co_await hand.enter(Operation::type, control.ref, input));
}

Async<Attempt> enterOne(Hand hand, Control control, Input input, Entry entry) {
  if (input.kind == Input::Kind::file) {
    co_return Attempt(co_await hand.enter(Operation::upload, control.ref, input));
  }
  if (control.inputType == "range" && !input.text.empty() && input.kind != Input::Kind::secret) {
    // One that puts its value in other words may count on another scale.
    const auto number = core::quantityOf(input.text);
    if (!control.shown.empty() && (!number || !core::isSameValue(control.shown, control.value)))
      co_return co_await slideTo(hand, control, input.text);
    if (number && !core::numberOf<double>(input.text))
      input = Input{.text = fmt::format("{}", *number)};
  }
  const bool suggests = (control.role == "combobox" || control.hasPopup) && control.options.empty();
  const bool justText =
      control.editable && entry != Entry::choose && (entry == Entry::type || !suggests);
  const bool hasOwnList = control.editable && !control.options.empty();
  if (input.kind == Input::Kind::secret || isNativePicker(control) || justText ||
      (hasOwnList && entry != Entry::choose) ||
      (input.text.empty() && core::isTextField(control))) {
    co_return co_await typeInto(hand, control, input);
  }
  if (hasOwnList) co_return co_await pickFromPopup(hand, control, input, entry);
  if (control.role == "select" || !control.options.empty())
    co_return co_await selectNative(hand, control, input);
  if (core::hasRole(control, "slider spinbutton") && !control.editable) {
    co_return co_await slideTo(hand, control, input.text);
  }
  if (!core::isToggle(control) || core::hasRole(control, "option treeitem"))
    co_return co_await pickFromPopup(hand, control, input, entry);
  const auto truth = core::truthOf(input.text);
  if (!truth || core::isRadio(control) || !core::isToggle(control))
    co_return co_await tickInGroup(hand, control, input);
  const Operation operation = *truth ? Operation::check : Operation::uncheck;
  co_return Attempt(co_await hand.act(operation, control.ref));
}

/// The library behind a select's face keeps its own state, so the choice is made through the face.
/// The select says what is chosen, which the face's own marks often do not.
Async<Attempt> enterThroughFace(Hand hand, Control control, Input input, Entry entry) {
  const auto page = co_await hand.look();
  const auto twin = std::ranges::find_if(page->controls, [&](const Control& other) {
    return core::isFaceOf(other, control) || core::isFaceOf(control, other);
  });
  if (twin == page->controls.end() || entry == Entry::type)
    co_return co_await enterOne(hand, control, input, entry);
  const Control select = control.role == "select" ? control : *twin;
  Control face = control.role == "select" ? *twin : control;
  if (const auto found = core::matchOptions(select.options, input.text); found.size() == 1) {
    if (select.options[found[0]].selected) co_return Attempt();
    const std::string& label = select.options[found[0]].label;
    if (!label.empty()) input = Input{.text = label};
  }
  face.name = select.name;
  face.multiple = false;
  co_return co_await pickFromPopup(hand, face, input, Entry::choose);
}

/// The items of "Cheese, Olives" where the control takes several and has none of that whole name.
std::vector<std::string_view> itemsFor(const core::Observation& page, const Control& control,
                                       std::string_view text) {
  auto items = core::piecesOf(text, ',');
  if (control.multiple && !control.options.empty()) {
    if (core::matchOptions(control.options, text).empty()) return items;
  } else if (core::isToggle(control) && !core::isRadio(control)) {
    if (core::matchName(groupOf(page, control), {.name = std::string(text)}, core::Use::toggle)
            .controls.empty()) {
      return items;
    }
  }
  return {};
}

Async<ActResult> enterAt(Hand hand, std::string ref, Input input, Entry entry) {
  const auto page = co_await hand.look();
  const Control* control = page->find(ref);
  Attempt attempt(Kind::stale, "the control is no longer on the page");
  Recorder* recorder = hand.driver().recorder();
  const std::size_t mark = recorder == nullptr ? 0 : recorder->mark();
  if (control != nullptr) attempt = co_await enterAndKeep(hand, *control, input, entry);
  if (recorder != nullptr && attempt.done()) recorder->entered(mark, *page, ref, input);
  co_return attempt.result;
}

}  // namespace

Attempt missingOption(Kind kind, const Control& control, const std::string& text,
                      const std::vector<std::string_view>& labels) {
  const auto nearest = core::nearestNames(text, labels);
  Attempt attempt(kind, fmt::format("\"{}\" offers no \"{}\"{}{}", control.name, text,
                                    nearest.empty() ? "" : "; the nearest options are ",
                                    core::quotedList(nearest)));
  if (!nearest.empty()) attempt.nearest = nearest[0];
  return attempt;
}

bool mayOffer(const core::Observation& page, const Control& control, std::string_view option) {
  const auto offers = [&](std::string_view text) {
    if (control.role == "select") return !core::matchOptions(control.options, text).empty();
    if (!core::hasRole(control, "checkbox radio switch") || core::truthOf(text)) return true;
    const core::Target entry{.name = std::string(core::trimmed(text))};
    return !core::matchName(groupOf(page, control), entry, core::Use::point).controls.empty();
  };
  return offers(option) || std::ranges::all_of(core::piecesOf(option, ','), offers);
}

Attempt tiedOptions(const std::string& text, std::vector<core::Mention> rivals) {
  const StepFailure tie = tieOf(text, std::move(rivals));
  Attempt attempt(Kind::obstructed, tie.reason);
  attempt.rivals = tie.candidates;
  return attempt;
}

Async<Attempt> enterValue(Hand hand, Control control, Input input, Entry entry) {
  const auto page = co_await hand.look();
  // A chip, an arrow or a box stands for its dropdown, and is not pressed itself.
  if (const Control* whole = page->find(control.partOf)) {
    control = *whole;
  }
  const auto items = itemsFor(*page, control, input.text);
  if (items.size() < 2) co_return co_await enterThroughFace(hand, control, input, entry);
  Attempt attempt;
  for (const auto item : items) {
    const Input one{.text = std::string(core::trimmed(item))};
    if (attempt.done()) attempt = co_await enterThroughFace(hand, control, one, entry);
  }
  co_return attempt;
}

Async<ActResult> choose(Driver& driver, std::string ref, std::string text, Intent intent) {
  return enterAt(Hand(driver, std::move(intent)), std::move(ref), Input{.text = std::move(text)},
                 Entry::choose);
}

Async<ActResult> fill(Driver& driver, std::string ref, Input input, Intent intent) {
  return enterAt(Hand(driver, std::move(intent)), std::move(ref), std::move(input), Entry::fill);
}

}  // namespace jevbridge::deciders
