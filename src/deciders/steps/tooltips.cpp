#include "deciders/steps/tooltips.hpp"

#include <algorithm>

namespace jevbridge::deciders {
namespace {

using core::Control;

constexpr std::size_t mostIconsTried = 4;
/// The longest that a tooltip is given to come.
constexpr std::int64_t tooltipMs = 1200;

core::Controls iconsLike(const core::Observation& page, const core::Target& target) {
  constexpr double widestIcon = 64;
  const auto hints = [asked = core::wordsOf(target.name)](const std::string& name) {
    return !name.empty() && core::hasWords(asked, core::wordsOf(name));
  };
  core::Controls icons = core::pointersTo(page.controls);
  std::erase_if(icons, [&](const Control* each) {
    return !core::hasRole(*each, "button link clickable") || each->box.width > widestIcon ||
           !each->coveredBy.empty() || (target.inDialog && page.cover.empty()) ||
           !(hints(each->name) || std::ranges::any_of(each->aliases, hints));
  });
  return target.near.empty() ? icons : core::controlsNear(icons, page, target.near);
}

/// `before` is the page without any tooltip.
Async<bool> showsTooltip(Hand hand, core::ObservationPtr before, std::string ref,
                         std::string words) {
  const ActResult hovered = co_await hand.act(core::Operation::hover, ref);
  if (!hovered.done()) co_return false;
  const core::Phrase phrase(words);
  const auto isTooltip = [&](auto line) { return phrase.fitTo(line) >= core::Fit::whole; };
  const auto until = after(tooltipMs);
  for (bool changed = true; changed;) {
    const auto page = co_await hand.look();
    if (std::ranges::any_of(core::linesOnlyIn(page->text, before->text), isTooltip)) co_return true;
    changed = Clock::now() < until;
    if (changed) changed = co_await hand.driver().awaitChange(until);
  }
  co_return false;
}

}  // namespace

Async<std::optional<Control>> findByTooltip(Hand hand, core::ObservationPtr page,
                                            core::Target target) {
  const core::Controls icons = iconsLike(*page, target);
  if (icons.size() > mostIconsTried) co_return std::nullopt;
  const Hand aside = hand.aside();
  core::Controls found;
  for (const Control* icon : icons) {
    const bool shows = co_await showsTooltip(aside, page, icon->ref, target.name);
    if (shows) found.push_back(icon);
  }
  if (found.size() > 1) throw tieOf(target.name, mentionsOf(found));
  if (found.empty()) co_return std::nullopt;
  co_return *found[0];
}

}  // namespace jevbridge::deciders
