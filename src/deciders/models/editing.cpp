#include "deciders/models/editing.hpp"

#include <algorithm>
#include <cmath>

#include <jevbridge/core/page/controls.hpp>
#include <jevbridge/core/text/lexicon/editing.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::deciders {
namespace {

bool takesLines(const core::Control& field) {
  return core::hasWords("textarea richtext", field.inputType);
}

/// Nothing parts "report" from "-old", or from "v2".
std::string_view separatorFor(std::string_view goal, const core::Control& field,
                              std::string_view text) {
  const auto isSpace = [](char c) { return c == ' ' || c == '\n'; };
  if (field.value.empty() || isSpace(field.value.back()) || isSpace(text.front())) return "";
  if (takesLines(field) && core::Phrases(goal).has(core::words::ownLine)) return "\n";
  const bool isProse =
      takesLines(field) || core::contains(field.value, " ") || core::contains(text, " ");
  return isProse && !core::contains(",.;:!?-_/)", text.substr(0, 1)) ? " " : "";
}

}  // namespace

bool goalAddsTo(std::string_view goal, const core::Control& field) {
  return field.editable && !field.value.empty() &&
         core::Phrases(goal).has(core::words::addingToEnd) &&
         (takesLines(field) || core::sharesWord(core::wordsOf(field.name), core::wordsOf(goal)));
}

Async<ActResult> appendTo(Driver& driver, core::Control field, std::string text, Intent intent) {
  const bool wasAdded = std::ranges::any_of(driver.history(), [&](const core::HistoryEntry& entry) {
    return entry.operation == core::Operation::type && entry.label == field.name;
  });
  const std::string_view added = core::trimmed(text);
  if (added.empty() || (wasAdded && core::trimmed(field.value).ends_with(added)))
    co_return ActResult();
  core::Action action{.operation = core::Operation::type, .ref = field.ref, .append = true};
  action.text = std::string(separatorFor(driver.task().goal, field, text)) + text;
  co_return co_await driver.act(action, intent);
}

bool dropsUnseenText(const core::Control& field, std::string_view text) {
  constexpr std::size_t telling = 40;
  return field.value.size() > shownValueBytes &&
         core::contains(text, core::utf8Prefix(field.value, telling)) &&
         !core::contains(text,
                         std::string_view(field.value).substr(field.value.size() / 2, telling));
}

bool opensSuggestions(const core::Control& field, const core::Observation& before,
                      const core::Observation& after) {
  constexpr double widestGap = 16;
  const core::Control* now = after.find(field.ref);
  return std::ranges::any_of(core::newControls(after, before), [&](const core::Control* entry) {
    if (!entry->inViewport || entry->role == "option") return entry->inViewport;
    if (!now || !now->editable || core::takesValue(*entry) || entry->submits) return false;
    const core::Box& box = now->box;
    return std::abs(entry->box.y - box.y - box.height) <= widestGap &&
           std::abs(entry->box.x - box.x) <= 2 * widestGap;
  });
}

}  // namespace jevbridge::deciders
