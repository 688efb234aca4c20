#include "deciders/steps/tooltips.hpp"

#include <algorithm>

namespace jevbridge::deciders {
namespace {

using core::Control;

constexpr std::size_t mostIconsTried = 4;
/// The longest that a tooltip is given to come.
constexpr std::int64_t tooltipMs = 1200;

core::Controls iconsLike(const core::Observation& page, const core::Target& target) {
  const auto hints = [asked = core::wordsOf(target.name)](const std::string& name) {
    return !name.empty() && core::hasWords(asked, core::wordsOf(name));
  };
  core::Controls icons = core::pointersTo(page.controls);
  std::erase_if(icons, [&](const Control* each) {
    return !core::detail::isIcon(*each) || !each->coveredBy.empty() ||
           (target.inDialog && page.cover.empty());
  });
  if (!target.near.empty()) icons = core::controlsNear(icons, page, target.near);
  core::Controls hinting = icons;
  std::erase_if(hinting, [&](const Control* each) {
    return !hints(each->name) && std::ranges::none_of(each->aliases, hints) &&
           !core::detail::depicts(*each, target.name);
  });
  if (!hinting.empty() || target.near.empty()) return hinting;
  // A row has few icons, so each that may answer the pointer is tried.
  std::erase_if(icons, [](const Control* each) {
    return !each->revealsOnHover &&
           (each->role != "button" || each->box.width > each->box.height * 1.5);
  });
  return icons;
}

/// `icon` if pointing at it shows the target's name as a tooltip, or the entry of that name if it
/// opens a menu. `before` is the page without either.
Async<std::optional<Control>> shownByPointing(Hand hand, core::ObservationPtr before, Control icon,
                                              core::Target target) {
  const ActResult hovered = co_await hand.act(core::Operation::hover, icon.ref);
  if (!hovered.done()) co_return std::nullopt;
  const core::Phrase phrase(target.name);
  const auto isTooltip = [&](auto line) { return phrase.fitTo(line) >= core::Fit::whole; };
  const auto until = after(tooltipMs);
  for (bool changed = true; changed;) {
    const auto page = co_await hand.look();
    const auto lines = core::linesOnlyIn(page->text, before->text);
    core::Controls entries = core::newControls(*page, *before);
    const bool isMenu = icon.hasPopup || (entries.size() > 1 && lines.size() > 1) ||
                        std::ranges::any_of(entries, [](const Control* each) {
                          return core::hasRole(*each, "menuitem link button");
                        });
    entries = core::matchName(entries, target, core::Use::point).controls;
    core::detail::mergeTwins(entries, core::Use::point);
    if (isMenu && entries.size() == 1) co_return *entries[0];
    if (entries.size() < 2 && std::ranges::any_of(lines, isTooltip)) co_return icon;
    changed = Clock::now() < until;
    if (changed) changed = co_await hand.driver().awaitChange(until);
  }
  co_return std::nullopt;
}

}  // namespace

Async<bool> pointAtRow(Hand hand, core::ObservationPtr page, std::string near) {
  if (!core::showsText(page->text, near)) co_return false;
  auto texts = co_await hand.driver().findText(near);
  const core::Phrase place(near);
  std::erase_if(texts, [&](const Control& text) {
    return place.standingIn(text.name).fit < core::Fit::same || !text.coveredBy.empty();
  });
  if (texts.size() != 1) co_return false;
  const Hand aside = hand.aside();
  const ActResult hovered = co_await aside.act(core::Operation::hover, texts[0].ref);
  co_return hovered.done();
}

Async<std::optional<Control>> findByTooltip(Hand hand, core::ObservationPtr page,
                                            core::Target target) {
  const core::Controls icons = iconsLike(*page, target);
  if (icons.size() > mostIconsTried) co_return std::nullopt;
  const Hand aside = hand.aside();
  core::Controls found;
  for (const Control* icon : icons) {
    const auto shown = co_await shownByPointing(aside, page, *icon, target);
    // The menu would close if the pointer went on.
    if (shown && shown->ref != icon->ref && found.empty()) co_return shown;
    if (shown) found.push_back(icon);
  }
  if (found.size() > 1) throw tieOf(target.name, mentionsOf(found));
  if (found.empty()) co_return std::nullopt;
  co_return *found[0];
}

}  // namespace jevbridge::deciders
