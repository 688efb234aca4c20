#include "deciders/steps/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include <jevbridge/core/resolve/captions.hpp>
#include <jevbridge/core/resolve/wording.hpp>

#include "deciders/steps/phrasing.hpp"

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

/// The one closed section that may have a field, and draws it only as it opens.
const Control* sectionInPlace(const core::Observation& page, const core::Target& target) {
  Controls sections = controlsInPlace(page, target);
  std::erase_if(sections, [](const Control* each) {
    return each->expanded != false || each->hasPopup || !core::onlyLeadsOn(*each) ||
           each->role == "menuitem" || core::detail::isIcon(*each);
  });
  core::prefer(sections, [](const Control* each) { return each->inMain; });
  return sections.size() == 1 && target.near.empty() ? sections[0] : nullptr;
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

/// The controls that have the target's words in another order or form, or with another verb of the
/// same meaning: "Create a customer" for "Add customer".
Controls paraphrasesOf(const core::Observation& page, const core::Target& target, Use use) {
  Controls found = controlsInPlace(page, target);
  core::keepBest(found, [&](const Control* each) {
    const std::string_view name = core::nameFor(*each, use);
    const core::Phrases own(name);
    std::vector<std::string_view> idle{core::words::aroundCommands, core::words::aroundFields};
    for (const auto list : core::words::commandNames) {
      if (own.has(list)) idle.push_back(list);
    }
    const Overlap overlap(target.name, name, idle);
    const auto adds = [&](auto list) {
      return own.has(list) && !core::Phrases(target.name).has(list);
    };
    const bool differs = adds(core::words::variants) || adds(core::words::reversals) ||
                         adds(core::words::denials) || adds(core::words::deletion) ||
                         core::digitsOf(name) != core::digitsOf(target.name);
    const bool fits =
        overlap.shared > 0 && overlap.lacking == 0 && !differs && core::suits(*each, use);
    return fits ? 100 * overlap.shared - static_cast<int>(own.wordCount()) : 0;
  });
  return found;
}

/// Whether what follows a verb such as "Apply" is the form or its changes, and not "bold".
bool keepsTheForm(const Control& button, std::string_view verbs, const core::Observation& page) {
  const core::Phrases own(button.name);
  const std::array<std::string_view, 4> idle{verbs, core::words::aroundCommands,
                                             core::words::recordKinds, "new|close|continue"};
  return !own.has(core::words::deletion) && !own.startsOrEndsWith(core::words::purchase) &&
         (button.submits || own.has("changes|edits") ||
          Overlap(button.name, page.cover + ' ' + button.group, idle).lacking == 0);
}

/// `offered`, unless only a synonym of the target's verb speaks for it. Then the one command that
/// does the same, if there is just one.
std::optional<core::Target> vetted(core::Target offered, const core::Observation& page,
                                   const core::Target& target) {
  const core::Phrases asked(target.name);
  const Controls meant = core::matchTarget(page, offered, Use::point).controls;
  if (meant.empty() || core::Phrase(target.name).isIn(offered.name)) return offered;
  const auto bears = [](const Control* each, std::string_view verbs) {
    const auto has = [&](auto& name) { return core::Phrases(name).startsOrEndsWith(verbs); };
    return has(each->name) || std::ranges::any_of(each->aliases, has);
  };
  const auto list = std::ranges::find_if(core::words::commandNames, [&](std::string_view verbs) {
    return asked.is(verbs) && bears(meant[0], verbs);
  });
  if (list == core::words::commandNames.end()) return offered;
  const bool saves = core::Phrases("save").is(*list);
  Controls commands = controlsInPlace(page, target);
  std::erase_if(commands, [&](const Control* each) {
    return !bears(each, *list) || (saves && !keepsTheForm(*each, *list, page));
  });
  core::prefer(commands, [&](const Control* each) { return core::Phrases(each->name).is(*list); });
  core::prefer(commands, [](const Control* each) { return each->inMain; });
  const auto differs = [&](const Control* each) { return each->name != commands[0]->name; };
  if (commands.empty() || std::ranges::any_of(commands, differs)) return std::nullopt;
  if (commands[0]->name == meant[0]->name) return offered;
  if (commands.size() == 1) return core::wordingFor(page, *commands[0], Use::point, target);
  return core::Target{.name = commands[0]->name, .near = target.near};
}

/// For "Save" or "Yes": the one button that answers the open dialog, or sends the form in hand.
Controls answersTo(const core::Observation& page, const core::Target& target) {
  const core::Phrases asked(target.name);
  const bool confirms = asked.is(core::words::confirming);
  const bool deletes = asked.startsOrEndsWith(core::words::deletion);
  if (!confirms && !deletes && !asked.startsOrEndsWith(core::words::saving) &&
      !asked.is("add|create"))
    return {};
  const auto focused = std::ranges::find(page.controls, true, &Control::focused);
  const std::string form = focused == page.controls.end() ? "" : focused->form;
  Controls buttons = controlsInPlace(page, target);
  std::erase_if(buttons, [&](const Control* each) {
    const core::Phrases own(each->name);
    const bool sends = each->submits && !form.empty() && each->form == form && !deletes;
    return each->role != "button" || each->hasPopup || each->expanded || own.wordCount() == 0 ||
           own.startsOrEndsWith(core::words::waysOut) || own.has(core::words::denials) ||
           (page.cover.empty() && !sends) ||
           (deletes ? !own.has(core::words::confirming)
                    : !confirms && core::speaksOfCommitting(each->name));
  });
  core::prefer(buttons, [](const Control* each) { return each->submits; });
  return buttons;
}

/// The first namesake under the words of `near`, where they head a panel and it is in no record.
Async<const Control*> namesakeUnder(Hand hand, core::ObservationPtr page, core::Target target,
                                    Use use) {
  const core::Phrase place(target.near);
  const Controls all = controlsInPlace(*page, {});
  Controls namesakes = core::matchName(all, target, use, page->text).controls;
  if (namesakes.empty() || !core::hasOwnCell(page->text, place)) co_return nullptr;
  auto titles = co_await hand.driver().findText(target.near);
  std::erase_if(titles, [&](const Control& text) {
    return place.fitTo(text.name) < core::Fit::same || core::isBehindCover(text, *page);
  });
  if (titles.size() != 1) co_return nullptr;
  std::erase_if(namesakes, [&](const Control* each) { return each->box.y < titles[0].box.y; });
  if (namesakes.empty()) co_return nullptr;
  const Control& first = *namesakes[0];
  const auto isLabel = [&](std::string_view cell) {
    return std::ranges::any_of(all, [&](const Control* each) {
      return each->role != "link" && core::Phrase(each->name).fitTo(cell) >= core::Fit::whole;
    });
  };
  const bool ownGroup = first.group == titles[0].group || first.group.empty();
  const auto cells = core::piecesOf(core::partedContext(first), '\t');
  co_return ownGroup&& std::ranges::all_of(cells, isLabel) ? &first : nullptr;
}

/// For a command that its row lacks: the row is ticked for a toolbar's, or opened for its own
/// page's.
std::vector<Rewording> byWayOfRow(const core::Observation& page, const core::Target& target) {
  const core::Target command{.name = target.name};
  const Controls namesakes = core::matchTarget(page, command, Use::point).controls;
  const auto isBox = [](const Control& each) { return each.role == "checkbox"; };
  const auto isTicked = [&](const Control& each) { return isBox(each) && each.checked == true; };
  const auto sharesRow = [&](const Control& each) {
    return isBox(each) && !each.context.empty() && each.context == namesakes[0]->context;
  };
  core::Target box{.near = target.near};
  core::nameKind(box, "checkbox");
  if (namesakes.size() == 1 && std::ranges::none_of(page.controls, sharesRow) &&
      std::ranges::none_of(page.controls, isTicked) &&
      core::matchTarget(page, box, Use::toggle).controls.size() == 1) {
    return {{.target = command, .before = "check " + core::spelt(box)}};
  }
  const core::Target record{.name = target.near};
  const core::Matches links = core::matchTarget(page, record, Use::point);
  if (!namesakes.empty() || !links.certain || links.controls.size() != 1 ||
      !core::hasRole(*links.controls[0], "link row clickable")) {
    return {};
  }
  const core::Phrases asked(target.name);
  if (asked.is("open|view|show|details")) return {{record}};
  // The record's page may be its form already.
  return asSteps(fmt::format("click {}, click {}{}", core::spelt(record), core::spelt(command),
                             asked.is("edit|change|modify") ? " if shown" : ""));
}

/// What is left to try when nothing goes by a like name.
std::vector<Rewording> lastResortsFor(const core::Observation& page, const core::Target& target,
                                      Use use) {
  const Controls inPlace = controlsInPlace(page, target);
  const auto offers = [&](const Control* list) {
    return core::matchOptions(list->options, target.name).size() == 1;
  };
  if ((use == Use::point || use == Use::toggle) && std::ranges::count_if(inPlace, offers) == 1)
    return asSteps("select " + core::spelt({.name = target.name, .near = target.near}));
  Controls found = paraphrasesOf(page, target, use);
  if (found.empty() && use == Use::point) found = answersTo(page, target);
  core::prefer(found, [](const Control* each) { return each->inMain; });
  core::detail::mergeTwins(found, use);
  const auto wording =
      found.size() == 1 ? core::wordingFor(page, *found[0], use, target) : std::nullopt;
  if (wording) return {{*wording}};
  return {};
}

}  // namespace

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
  // Every icon of a column goes by its heading, "Actions".
  core::prefer(menus, [](const Control* each) {
    return each->hasPopup || core::Phrases(each->name).startsOrEndsWith(core::words::menuButtons);
  });
  return menus.size() == 1 ? menus[0] : nullptr;
}

Async<Advice> adviceOnMiss(Hand hand, core::ObservationPtr page, core::Target target, Use use) {
  core::Miss miss = core::explainMiss(*page, target, use);
  if (miss.rewording && !miss.use && use == Use::point)
    miss.rewording = vetted(*miss.rewording, *page, target);
  Advice advice{miss.instead};
  if (miss.rewording) advice.rewordings.push_back({*miss.rewording, miss.use});
  if (target.name.empty()) co_return advice;

  if (const Control* opener = co_await openerInPlace(hand, page, target)) {
    Advice hidden{fmt::format("it is behind \"{}\"", core::shortened(opener->name, 60)),
                  byWayOf(*opener, *page, target)};
    if (core::onlyLeadsOn(*opener) && opener->expanded != true) hidden.opener = opener->ref;
    if (!hidden.rewordings.empty()) co_return hidden;
  }
  const bool inRow = !target.near.empty();
  const bool onlyPressable = miss.use == Use::point;
  if (use >= Use::type && use <= Use::upload && !miss.isOtherRecord && !target.strict &&
      (!miss.rewording || onlyPressable)) {
    const Control* field = co_await fieldMeant(hand, page, target, use);
    const auto wording = field ? core::wordingFor(*page, *field, use, target) : std::nullopt;
    if (wording) advice.rewordings.assign(1, {*wording});
  }
  if (advice.rewordings.empty() && !miss.isOtherRecord && !target.strict)
    advice.rewordings = lastResortsFor(*page, target, use);
  if (!advice.rewordings.empty() || (miss.isOtherRecord && !inRow)) co_return advice;
  if (inRow && use == Use::point && !target.strict) advice.rewordings = byWayOfRow(*page, target);
  const Control* closed =
      use == Use::point ? menuInPlace(*page, target) : sectionInPlace(*page, target);
  if (const auto way = closed ? byWayOf(*closed, *page, target) : std::vector<Rewording>();
      !way.empty()) {
    advice.rewordings.insert(advice.rewordings.begin(), way[0]);
    advice.instead += fmt::format("{}it may be behind {}", miss.instead.empty() ? "" : "; ",
                                  inQuotes(core::shortened(closed->name, 60)));
    if (!closed->submits && !core::speaksOfCommitting(closed->name)) advice.opener = closed->ref;
  } else if (inRow && !target.strict && advice.rewordings.empty()) {
    const Control* below = co_await namesakeUnder(hand, page, target, use);
    const auto wording = below ? core::wordingFor(*page, *below, use) : std::nullopt;
    if (wording) advice = {"there is one further down", {{*wording}}};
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
  if (lists.empty() && list.near.empty()) {
    // Its choices may be laid out as buttons, tabs or links.
    const core::Target entry{.name = std::string(option)};
    const core::Matches shown = core::matchTarget(page, entry, Use::point);
    if (shown.certain && shown.controls.size() == 1 && !core::takesValue(*shown.controls[0]))
      return asSteps("click " + core::spelt(entry));
  }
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
