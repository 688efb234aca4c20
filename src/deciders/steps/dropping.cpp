#include "deciders/steps/dropping.hpp"

#include <fmt/format.h>

#include <jevbridge/core/resolve/resolve.hpp>

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Operation;

std::optional<bool> chosenState(const Control& entry) {
  return entry.checked ? entry.checked : entry.selected;
}

Attempt notDropped(const Control& list, const std::string& text, std::string_view why) {
  const std::string& name = core::isAnswer(list) ? list.group : list.name;
  return {ActResult::Kind::failed,
          fmt::format("\"{}\" cannot be taken off \"{}\": {}", text, name, why)};
}

/// The one of `labels` that `text` names.
std::optional<std::size_t> choiceAmong(const std::vector<std::string_view>& labels,
                                       const std::string& text) {
  std::vector<core::Option> options;
  options.reserve(labels.size());
  for (const auto label : labels) options.push_back({std::string(label), std::string(label)});
  const auto found = core::matchOptions(options, text);
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

core::Controls entriesOf(const Control& list, const core::Observation& page,
                         const core::Observation& before) {
  core::Controls entries = core::pointersTo(page.controls);
  std::erase_if(entries, [&](const Control* each) {
    if (!core::isAnswer(*each) && !each->selected) return true;
    if (!core::isAnswer(list))
      return each->offeredBy != list.ref && before.find(each->ref) != nullptr;
    return !core::inOneGroup(list, *each) || each->offeredBy != list.offeredBy;
  });
  return entries;
}

const Control* entryNamed(const core::Controls& entries, const std::string& text) {
  std::vector<std::string_view> labels;
  labels.reserve(entries.size());
  for (const Control* entry : entries) labels.emplace_back(entry->name);
  const auto index = choiceAmong(labels, text);
  return index ? entries[*index] : nullptr;
}

/// The chip that `list` shows for `text`; else empty.
std::string chipFor(const Control* list, const std::string& text) {
  if (list == nullptr) return "";
  const auto pieces = core::piecesOf(list->shown, '\n');
  const auto index = choiceAmong(pieces, text);
  return index ? std::string(pieces[*index]) : "";
}

Async<Attempt> dropNative(Hand hand, Control list, std::string text) {
  const auto found = core::matchOptions(list.options, text);
  if (found.size() != 1) {
    co_return notDropped(list, text,
                         found.empty() ? "it has no such option" : "several options fit");
  }
  if (!list.options[found[0]].selected) co_return Attempt();
  if (!list.multiple) co_return notDropped(list, text, "it holds one choice; select another");
  const core::Action action{.operation = Operation::select,
                            .ref = list.ref,
                            .text = list.options[found[0]].label,
                            .option = found[0],
                            .deselect = true};
  co_return Attempt(co_await hand.act(action));
}

/// A plain click may choose the entry alone. With Control it only turns that one.
Async<Attempt> dropEntry(Hand hand, Control list, Control entry, core::Controls entries) {
  if (chosenState(entry) == false) co_return Attempt();
  if (core::isRadio(entry)) co_return notDropped(list, entry.name, "select another instead");
  core::Action action{.operation = Operation::uncheck, .ref = entry.ref};
  if (entry.checked && entry.role != "option") co_return Attempt(co_await hand.act(action));
  action.operation = Operation::click;
  action.modifiers = "Control";
  const ActResult result = co_await hand.act(action);
  if (!result.done()) co_return Attempt(result);
  const auto page = co_await hand.look(Look::patient);
  for (const Control* was : entries) {
    const Control* now = page->find(was->ref);
    const bool wanted = was->ref != entry.ref && chosenState(*was).value_or(false);
    if (now != nullptr && chosenState(*now).value_or(false) != wanted) {
      co_return notDropped(list, entry.name,
                           fmt::format("\"{}\" is {} after the click", now->name,
                                       wanted ? "not selected" : "selected"));
    }
  }
  co_return Attempt();
}

/// The cross of a chip: a small control in or named after the chip, or else the one at its text.
Async<std::string> crossOf(Hand hand, Control list, std::string chip) {
  constexpr double widest = 48;
  const auto page = co_await hand.look();
  core::Controls crosses = core::pointersTo(page->controls);
  std::erase_if(crosses, [&](const Control* each) {
    return each->ref == list.ref || each->box.width > widest || core::takesValue(*each) ||
           (each->partOf != list.ref && !core::encloses(list.box, each->box));
  });
  const core::Phrase name(chip);
  const std::string words = core::wordsOf(chip);
  core::Controls own = crosses;
  core::keepBest(own, [&](const Control* each) {
    if (core::wordsOf(each->context) == words) return 2;
    return core::hasWords(core::wordsOf(each->name), words) ? 1 : 0;
  });
  if (own.size() == 1) co_return own[0]->ref;
  const auto texts = co_await hand.driver().findText(chip);
  // Crosses lie all behind their chips or all before them, so one between two chips is in doubt.
  for (const Control& text : texts) {
    if (name.fitTo(text.name) < core::Fit::same) continue;
    core::Controls beside = crosses;
    std::erase_if(beside, [&](const Control* each) {
      constexpr double widestGap = 8;
      const double gap = std::max(each->box.x - text.box.x - text.box.width,
                                  text.box.x - each->box.x - each->box.width);
      return gap > widestGap || !core::sharesLine(text.box, each->box);
    });
    core::prefer(beside, [&](const Control* each) { return core::encloses(text.box, each->box); });
    if (beside.size() == 1) co_return beside[0]->ref;
  }
  co_return "";
}

Async<Attempt> dropFromDropdown(Hand hand, Control list, std::string text) {
  const auto before = co_await hand.look();
  const std::string chip = chipFor(&list, text);
  std::string cross;
  if (!chip.empty()) cross = co_await crossOf(hand, list, chip);
  const Hand aside = hand.aside();
  if (!cross.empty()) {
    const ActResult result = co_await hand.act(Operation::click, cross);
    if (!result.done()) co_return Attempt(result);
  } else {
    if (list.expanded != true) {
      const ActResult opened = co_await aside.act(Operation::click, list.ref);
      if (!opened.done()) co_return Attempt(opened);
    }
    const auto page = co_await hand.look(Look::patient);
    const core::Controls entries = entriesOf(list, *page, *before);
    const Control* entry = entryNamed(entries, text);
    if (entry == nullptr) co_return notDropped(list, text, "it offers no such choice");
    if (chosenState(*entry) || !chip.empty()) {
      Control chosen = *entry;
      if (!chip.empty() && !chosen.checked) chosen.selected = true;
      const Attempt dropped = co_await dropEntry(hand, list, chosen, entries);
      if (!dropped.done()) co_return dropped;
    }
    const auto left = co_await hand.look();
    const Control* now = left->find(list.ref);
    if (now != nullptr && now->expanded == true) co_await aside.act(Operation::press, "", "Escape");
  }
  const auto after = co_await hand.look(Look::patient);
  const Control* now = after->find(list.ref);
  if (now == nullptr || chip.empty()) co_return Attempt();
  for (const auto piece : core::piecesOf(list.shown, '\n')) {
    const bool stays = !chipFor(now, std::string(piece)).empty();
    if (core::Words(piece).empty() || stays == (piece != chip)) continue;
    co_return notDropped(list, text,
                         fmt::format("it {} shows \"{}\"", stays ? "still" : "no longer", piece));
  }
  co_return Attempt();
}

}  // namespace

Async<Attempt> dropChoice(Hand hand, Control list, std::string text) {
  // What was asked of it before is not to be put back.
  const auto page = co_await hand.look();
  hand.driver().asked.forget(list, *page);
  const Hand entering = hand.entering();
  if (list.role == "select") co_return co_await dropNative(entering, list, text);
  if (!core::isAnswer(list) && list.role != "listbox")
    co_return co_await dropFromDropdown(entering, list, text);
  const core::Controls entries = entriesOf(list, *page, *page);
  const Control* entry = entryNamed(entries, text);
  if (entry == nullptr) co_return notDropped(list, text, "it has no such option");
  if (!chosenState(*entry)) co_return Attempt();
  hand.driver().asked.forget(*entry, *page);
  co_return co_await dropEntry(entering, list, *entry, entries);
}

}  // namespace jevbridge::deciders
