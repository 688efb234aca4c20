#include "deciders/plain/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <utility>

#include <jevbridge/core/resolve/resolve.hpp>
#include <jevbridge/core/steps/placeholders.hpp>

#include "deciders/plain/commands.hpp"
#include "deciders/plain/forms.hpp"

namespace jevbridge::deciders::plain {
namespace {

Controls named(const Scene& scene, const Part& control) {
  const std::string name = control.text();
  if (name.empty()) {
    const bool anything = control.roles.empty() || control.roles == "*";
    return anything ? recordLinks(scene) : ofKind(scene.usable, control);
  }
  const core::Target target{.name = name, .every = true};
  Controls found =
      core::matchName(scene.usable, target, core::Use::point, scene.page->text).controls;
  if (found.empty() && isOne(name, "x|cross"))
    found =
        those(scene.usable, [](const Control& each) { return isOne(each.name, "close|dismiss"); });
  // "their address": what its row calls it.
  if (found.empty() && !control.isQuoted() && isOne(control.article, prose::owners)) {
    found = those(scene.usable, [&](const Control& each) {
      const Stems label = stemsOf(each.context.substr(0, each.context.find(':')));
      return core::contains(each.context, ":") && !label.empty() && holdsAll(stemsOf(name), label);
    });
  }
  // Quotes spell a name out; where it is there to the letter, a near fit is another control.
  core::prefer(found, [&](const Control* each) { return each->name == name; });
  core::prefer(found, [&](const Control* each) { return core::hasRole(*each, control.roles); });
  if (!control.picks()) {
    const core::Sought sought(name, core::Use::point);
    core::keepBest(found,
                   [&](auto* each) { return 1 + std::min(sought.judge(*each).points(), 3); });
  }
  return found;
}

Plan planPress(const Scene& scene, const Errand& errand) {
  const Part& control = errand.control;
  Parts parts = errand.parts;
  Controls found = named(scene, control);
  if (errand.ticks) core::prefer(found, [](const Control* each) { return core::isAnswer(*each); });
  if (errand.aim == Aim::unfold && control.terms.empty())
    found = those(scene.usable, [](const Control& each) {
      return each.expanded == false && !isOne(each.name, prose::submitters);
    });
  Part picker = control;
  if (found.empty() && !control.isQuoted() && !control.terms.empty() &&
      (errand.ticks || control.picks())) {
    // "the cheapest train", "the 7th result", "the Pro plan"
    found = commandsFor(scene, "select|choose|pick", errand.stems());
    if (found.empty() && errand.ticks) found = those(scene.usable, core::isToggle);
    if (found.empty()) found = recordLinks(scene);
    std::erase_if(picker.terms, [](const Term& term) { return term.text == "search"; });
    parts.push_back(picker);
  } else if (control.picks()) {
    picker.terms.clear();
    parts.push_back(picker);
  }
  Plan plan = planOf(scene, select(scene, found, parts));
  if (found.empty()) plan.left.push_back(control);
  return plan;
}

Plan planSearch(const Scene& scene, const Errand& errand) {
  Plan plan = planForms(scene, errand, "");
  if (plan.isWhole() && plan.entries.size() > 1) return plan;
  Controls boxes = those(scene.usable, isSearchBox);
  const bool namesText =
      errand.verb == "search" && std::ranges::count(errand.parts, "for", &Part::cue) > 0;
  Parts places;
  std::string text;
  // A box takes words, and no description by field or further clause.
  bool describes = !errand.settings.empty();
  for (const Part& part : errand.parts) {
    // "Search the docs for X", "Search for X in the docs"
    const bool beforeText = text.empty() && part.cue != "for" && namesText;
    const bool isPlace =
        beforeText || (!text.empty() && isOne(part.cue, "in|on|of|under") && !part.article.empty());
    if (isPlace) {
      places.push_back(part);
    } else if (part.isName() || isOne(part.cue, prose::topics) ||
               (part.isQuoted() && !part.joined && isOne(part.cue, "for|with"))) {
      // What it replaces may only say what kind of thing is sought.
      describes |= core::Words(text).size() > 1;
      text = part.text();
    } else {
      const bool goesOn = isOne(part.cue, prose::inFreeText) && part.article.empty() &&
                          std::ranges::none_of(errand.parts, &Part::isQuoted) &&
                          !isKind(text, prose::titledRecords) &&
                          !isKind(text, core::words::recordKinds);
      describes |= !text.empty() && !goesOn;
      text += text.empty() ? part.text() : ' ' + part.cue + ' ' + part.text();
    }
    if (part.picks() || part.negated) boxes.clear();
  }
  if (describes) return plan.isWhole() ? plan : Plan{.left = errand.parts, .lacksCommand = true};
  std::erase_if(
      places, [](const Part& part) { return isKind(part.text(), "site|app|documentation|wiki"); });
  // The site's own box searches more than the place that the goal names.
  std::erase_if(boxes, [&](const Control* each) {
    return !each->inMain && !beyond(places, each->name).empty();
  });
  core::prefer(boxes, [](const Control* each) { return each->inMain; });
  const bool isSecret =
      std::ranges::any_of(core::placeholdersIn(text), [&](const std::string& name) {
        const core::Input* input = core::findInput(scene.inputs, name);
        return input == nullptr || input->kind != core::Input::Kind::value;
      });
  if (boxes.empty() || text.empty() || isSecret)
    return {.left = errand.parts, .lacksCommand = true};
  return {
      .entries = {{boxes[0],
                   {.text = core::expanded(text, scene.inputs, std::mem_fn(&core::Input::text))}}},
      .sendsByEnter = true,
      .left = select(scene, {}, beyond(places, boxes[0]->name)).left};
}

Plan planOpen(const Scene& scene, const Errand& errand) {
  Plan plan;
  const Selection page = select(scene, {}, errand.parts);
  const bool arrived =
      std::ranges::any_of(errand.parts, [&](const Part& part) { return isAt(scene, part); });
  plan.left = arrived || !page.left.empty() ? page.left : errand.parts;
  if (plan.left.empty() || !isOne(errand.verb, prose::finding)) return plan;
  // What is only to be found need not be opened, and its row may have no control.
  std::vector<Control> rows;
  std::set<std::string> seen;
  const bool compares = std::ranges::any_of(errand.parts, &Part::picks);
  for (const Control* each : scene.usable) {
    if (compares && scene.isRepeated(*each) && seen.insert(each->context).second)
      rows.push_back(*each);
  }
  for (const auto line :
       core::piecesOf(rows.empty() ? scene.page->text : std::string_view(), '\n')) {
    const bool isRow = core::contains(line, "\t") || (compares && !core::amountsIn(line).empty());
    if (isRow) rows.push_back({.name = std::string(line), .box = {0, 20.0 * rows.size(), 1, 1}});
  }
  const Selection found = select(scene, core::pointersTo(rows), errand.parts);
  if (!found.left.empty() || found.inRow.empty() || found.controls.empty()) return plan;
  const bool hasLink = !compares && select(scene, recordLinks(scene), errand.parts).left.empty();
  if (hasLink) return plan;
  Plan there{.found = found.controls[0]->context.empty() ? found.controls[0]->name
                                                         : found.controls[0]->context,
             .doubt = found.doubt};
  if (found.controls.size() > 1)
    there.doubt = fmt::format("{} rows fit equally well", found.controls.size());
  return there;
}

}  // namespace

Parts beyond(Parts parts, const std::string& label) {
  const Stems said = stemsOf(label);
  std::erase_if(parts, [&](const Part& part) {
    return !part.terms.empty() && !part.picks() && !part.negated && !part.isName() &&
           holdsAll(said, stemsOf(part.text()));
  });
  return parts;
}

Plan planOf(const Scene& scene, Selection selection) {
  Plan plan{.left = std::move(selection.left), .doubt = std::move(selection.doubt)};
  Controls& found = selection.controls;
  plan.lacksCommand = found.empty();
  if (!plan.left.empty() || found.empty()) {
    plan.doubt.clear();
    return plan;
  }
  if (!selection.several) {
    core::prefer(found, [&](const Control* each) { return scene.isFresh(*each); });
    core::prefer(found, [](const Control* each) { return each->inMain; });
    core::narrow(found, *scene.page, {}, core::Use::point);
    // A page may have its commands at its top and at its foot.
    if (selection.inRow.empty() && std::ranges::all_of(found, [&](const Control* each) {
          return each->name == found[0]->name && each->form == found[0]->form &&
                 each->context == found[0]->context;
        })) {
      found.resize(1);
    }
  }
  if (found.size() > 1 && !selection.several) {
    plan.doubt = fmt::format("{} controls fit equally well", found.size());
    plan.rivals = found;
  }
  plan.presses = found;
  return plan;
}

int demeritsOf(const Plan& plan) {
  int points = plan.lacksCommand ? 3 : 0;
  for (const Part& part : plan.left) points += 2 + static_cast<int>(part.terms.size());
  return points + (plan.isWhole() ? 0 : 1);
}

void keepBetter(Plan& best, Plan other) {
  if (demeritsOf(other) < demeritsOf(best)) best = std::move(other);
}

Controls recordLinks(const Scene& scene) {
  std::set<std::string> rows;
  Controls links = those(scene.usable, [&](const Control& each) {
    return core::hasRole(each, "link clickable row treeitem") && !isPager(each) &&
           !scene.isRepeated(each) && (!isCommand(each.name) || core::Words(each.name).size() > 2);
  });
  core::prefer(links, [](const Control* each) { return each->inMain; });
  return those(links, [&](const Control& each) {
    return each.context.empty() || !each.nameParts.empty() || rows.insert(each.context).second;
  });
}

Plan planFor(const Scene& scene, const Errand& errand, const std::string& copied) {
  switch (errand.aim) {
    case Aim::open:
      return planOpen(scene, errand);
    case Aim::search:
      return planSearch(scene, errand);
    case Aim::act: {
      Plan plan = planCommand(scene, errand);
      // "Invite" beside an empty form is not yet the errand.
      const bool hasValues = !scene.inputs.empty() && errand.takesForm();
      if (plan.isWhole() && errand.settings.empty() && !hasValues) return plan;
      Plan form = planForms(scene, errand, copied);
      if (form.isWhole() || !errand.settings.empty()) return form;
      if (plan.isWhole() && hasValues && !core::leadsSomewhere(*plan.presses.front())) return plan;
      plan.lacksCommand |= plan.isWhole();
      keepBetter(plan, std::move(form));
      return plan;
    }
    case Aim::enter:
    case Aim::make:
    case Aim::change:
    case Aim::signIn:
      return planForms(scene, errand, copied);
    default:
      break;
  }
  Plan plan = planPress(scene, errand);
  if (plan.isWhole() || !errand.ticks) return plan;
  const Errand choice{.aim = Aim::enter,
                      .verb = "select",
                      .settings = {{.value = errand.control}},
                      .parts = errand.parts};
  Plan chosen = planForms(scene, choice, copied);
  return chosen.isWhole() ? chosen : plan;
}

}  // namespace jevbridge::deciders::plain
