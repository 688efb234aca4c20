#include "deciders/steps/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <jevbridge/core/resolve/captions.hpp>
#include <jevbridge/core/resolve/wording.hpp>

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Controls;
using core::Use;

/// The controls that can be reached, in the target's row if it gives one.
Controls controlsInPlace(const core::Observation& page, const core::Target& target) {
  Controls controls = core::pointersTo(page.controls);
  std::erase_if(controls, [&](const Control* each) {
    return core::isBehindCover(*each, page) || each->disabled;
  });
  return target.near.empty() ? controls : core::controlsNear(controls, page, target.near);
}

/// The nearest of `fields` that is beside `caption`, or under it with no label of its own.
const Control* fieldAfter(const core::Box& caption, const Controls& fields,
                          const core::Observation& page) {
  const Control* nearest = nullptr;
  double least = 1000;
  for (const Control* field : fields) {
    const core::Box& box = field->box;
    const double below = box.y - caption.y;
    const bool beside = core::sharesLine(caption, box);
    const bool under = below > 0 && below < 250 && box.x + box.width > caption.x;
    const double distance = std::abs(box.x - caption.x) / 2 + (beside ? 0 : 2 * below);
    const bool free = core::detail::showsNoLabel(*field, page) || field->name.size() > 40;
    if (!free || !(beside || under) || distance >= least) continue;
    nearest = field;
    least = distance;
  }
  return nearest;
}

/// The field that the target's words stand by, or else the only one that can be meant.
Async<const Control*> fieldMeant(Hand hand, core::ObservationPtr page, core::Target target,
                                 Use use) {
  Controls fields = controlsInPlace(*page, target);
  std::erase_if(fields, [&](const Control* each) {
    return core::suitabilityOf(*each, use) != core::Suitability::good ||
           (use == Use::choose && core::isToggle(*each));
  });
  if (fields.empty()) co_return nullptr;
  if (core::showsText(page->text, target.name)) {
    const auto texts = co_await hand.driver().findText(target.name);
    const core::Phrase name(target.name);
    for (const Control& text : texts) {
      if (name.fitTo(text.name) < core::Fit::whole || core::isBehindCover(text, *page)) continue;
      if (const Control* field = fieldAfter(text.box, fields, *page)) co_return field;
    }
  }
  const auto isEditor = [](const Control* each) {
    return core::hasWords("textarea richtext", each->inputType);
  };
  if (core::Phrases(target.name).has(core::words::longTexts)) core::prefer(fields, isEditor);
  const Control* only = fields.size() == 1 ? fields[0] : nullptr;
  const bool free =
      only != nullptr && core::detail::showsNoLabel(*only, *page) &&
      (only->name.empty() || isEditor(only) || use == Use::upload || !target.near.empty());
  co_return free ? only : nullptr;
}

/// The one control, in the target's row if it gives one, that hides the target's words.
Async<const Control*> openerInPlace(Hand hand, core::ObservationPtr page, core::Target target) {
  const auto openers = co_await hand.driver().findOpeners(target.name);
  Controls found = controlsInPlace(*page, target);
  std::erase_if(found, [&](const Control* each) {
    return std::ranges::find(openers, each->ref, &Control::ref) == openers.end() || each->submits ||
           core::speaksOfCommitting(each->name);
  });
  core::prefer(found, [](const Control* each) { return each->inMain; });
  co_return found.size() == 1 ? found[0] : nullptr;
}

/// The one closed menu of the target's row, or of the page.
const Control* menuInPlace(const core::Observation& page, const core::Target& target) {
  Controls menus = controlsInPlace(page, target);
  std::erase_if(menus, [&](const Control* each) {
    const auto names = [](const std::string& name) {
      return core::Phrases(name).startsOrEndsWith(core::words::menuButtons);
    };
    const bool named = names(each->name) || std::ranges::any_of(each->aliases, names);
    const bool opens = each->hasPopup || (each->expanded && each->box.width < 200);
    return !core::hasRole(*each, "button clickable") || each->expanded == true ||
           !((named && (opens || core::detail::isIcon(*each))) ||
             (each->hasPopup && each->value.empty() && !target.near.empty()));
  });
  core::prefer(menus, [](const Control* each) { return each->inMain; });
  return menus.size() == 1 ? menus[0] : nullptr;
}

/// `target` once `opener` has been opened; nothing if no words find that.
std::vector<Rewording> byWayOf(const Control& opener, const core::Observation& page,
                               core::Target target) {
  const auto wording = core::wordingFor(page, opener, Use::point, {.near = target.near});
  if (!wording) return {};
  const bool hovers = opener.revealsOnHover && !opener.hasPopup && !opener.expanded &&
                      core::hasRole(opener, "link clickable");
  target.near.clear();
  return {{.target = target, .before = (hovers ? "hover " : "click ") + core::spelt(*wording)}};
}

}  // namespace

Async<Advice> adviceOnMiss(Hand hand, core::ObservationPtr page, core::Target target, Use use) {
  const core::Miss miss = core::explainMiss(*page, target, use);
  Advice advice{miss.instead};
  if (miss.rewording) advice.rewordings.push_back({*miss.rewording, miss.use});
  if (target.strict || target.name.empty()) co_return advice;

  if (const Control* opener = co_await openerInPlace(hand, page, target)) {
    Advice hidden{fmt::format("it is behind \"{}\"", core::shortened(opener->name, 60)),
                  byWayOf(*opener, *page, target)};
    if (!hidden.rewordings.empty()) co_return hidden;
  }
  if (miss.isOtherRecord) co_return advice;
  const bool onlyPressable = miss.use == Use::point;
  if (use >= Use::type && use <= Use::upload && (!miss.rewording || onlyPressable)) {
    const Control* field = co_await fieldMeant(hand, page, target, use);
    const auto wording = field ? core::wordingFor(*page, *field, use, target) : std::nullopt;
    if (wording) advice.rewordings.assign(1, {*wording});
  }
  if (!advice.rewordings.empty() || use != Use::point) co_return advice;
  if (const Control* menu = menuInPlace(*page, target)) {
    advice.rewordings = byWayOf(*menu, *page, target);
    if (!advice.rewordings.empty())
      advice.instead += std::string(miss.instead.empty() ? "" : "; ") + "it may be in a menu";
  }
  co_return advice;
}

std::vector<Rewording> listsOffering(const core::Observation& page, const core::Target& list,
                                     std::string_view option) {
  const core::Phrase name(list.name);
  const core::Phrase choice(option);
  Controls lists = controlsInPlace(page, list);
  std::erase_if(lists, [&](const Control* each) {
    if (core::isRadio(*each)) return choice.fitTo(each->name) < core::Fit::same;
    return name.fitTo(each->name) == core::Fit::other ||
           core::matchOptions(each->options, option).size() != 1;
  });
  if (lists.size() != 1) return {};
  const bool ticks = core::isRadio(*lists[0]);
  const auto wording = core::wordingFor(page, *lists[0], Use::choose, list);
  if (!wording || (!ticks && !core::detail::showsNoLabel(*lists[0], page))) return {};
  return {{*wording}};
}

std::string wayOutOf(const core::Observation& page) {
  Controls buttons = core::pointersTo(page.controls);
  std::erase_if(buttons, [&](const Control* each) {
    return page.cover.empty() || !each->coveredBy.empty() ||
           !core::Phrases(each->name).is(core::words::waysOut);
  });
  const auto wording =
      buttons.empty() ? std::nullopt : core::wordingFor(page, *buttons.back(), Use::point);
  return wording ? "click " + core::spelt(*wording) : "press Escape";
}

}  // namespace jevbridge::deciders
