#pragma once

// Whether a list holds the choice that was just made in it, and still holds the earlier ones.

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>

#include <jevbridge/core/ledger/asked.hpp>
#include <jevbridge/core/resolve/options.hpp>
#include <jevbridge/core/text/showing.hpp>

namespace jevbridge::core {

namespace detail {

/// How often `name` is shown as a chip or a marked entry.
inline std::size_t timesChosen(std::string_view name, const Observation& page) {
  std::ptrdiff_t times = std::ranges::count_if(
      piecesOf(page.text, '\n'), [&](std::string_view line) { return showsText(line, name); });
  for (const Control& entry : page.controls) {
    const bool marked = entry.selected == true || entry.checked == true;
    if (isAnswer(entry) && !marked && showsText(entry.name, name)) --times;
  }
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(times, 0));
}

/// A native list that returns to its prompt has carried the choice out.
inline bool wasTurnedBack(const Control& list, std::string_view name, const Observation& page) {
  const Control* now = page.find(list.ref);
  if (list.multiple || now == nullptr || now->value != list.value) return false;
  const auto chosen = matchOptions(list.options, name);
  const auto held = std::ranges::find(list.options, true, &Option::selected);
  return chosen.size() == 1 && held != list.options.end() && !list.options[chosen[0]].selected &&
         !held->value.empty() && !held->disabled && !isPrompt(held->label);
}

}  // namespace detail

/// Enters that `choice` was made between two looks. Says what the page has undone, if anything.
inline std::string enterChoice(Asked& asked, Asked::Choice choice, const Observation& before,
                               const Observation& after) {
  const Control& list = choice.list;
  if (list.role == "select") {
    if (!detail::wasTurnedBack(list, choice.name, after)) return "";
    return fmt::format("the page has turned \"{}\" back to \"{}\"", list.name, list.value);
  }
  if (after.dialog || after.url != before.url || !successorOf(list, after)) return "";
  const auto isOfList = [&](const Asked::Choice& each) {
    if (isAnswer(list)) return inOneGroup(each.list, list) && each.list.offeredBy == list.offeredBy;
    return successorOf(each.list, before) == before.find(list.ref);
  };
  const auto isLostOn = [&](const Observation& page) {
    return [&](const Asked::Choice& each) {
      return isOfList(each) && detail::timesChosen(each.name, page) <= each.timesShown;
    };
  };
  std::erase_if(asked.choices, isLostOn(before));
  const bool takesSeveral = list.multiple || std::ranges::count_if(asked.choices, isOfList) > 1;
  // A full box may show "+2" or "3 selected" in place of its chips.
  const bool counts = std::ranges::any_of(linesOnlyIn(after.text, before.text), [&](auto line) {
    return std::ranges::count_if(line, isDigit) > 0 && !showsText(line, choice.name);
  });
  const auto lost = std::ranges::find_if(asked.choices, isLostOn(after));
  if (lost != asked.choices.end() && takesSeveral && !counts && lost->name != choice.name) {
    return fmt::format("choosing \"{}\" took \"{}\" off", choice.name, lost->name);
  }
  std::erase_if(asked.choices, isLostOn(after));
  choice.timesShown = detail::timesChosen(choice.name, before);
  if (detail::timesChosen(choice.name, after) > choice.timesShown)
    asked.choices.push_back(std::move(choice));
  return "";
}

}  // namespace jevbridge::core
