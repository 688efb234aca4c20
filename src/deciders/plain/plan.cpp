#include "deciders/plain/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/resolve/resolve.hpp>
#include <jevbridge/core/steps/placeholders.hpp>

#include "deciders/plain/records.hpp"

namespace jevbridge::deciders::plain {
namespace {

bool startsWith(const std::string& label, std::string_view list) {
  return afterOne(label, list) != label;
}

/// `parts` without the words that `label` says, as "Add to basket" says "basket".
Parts beyond(Parts parts, const std::string& label) {
  const Stems said = stemsOf(label);
  std::erase_if(parts, [&](const Part& part) {
    return !part.terms.empty() && !part.picks() && !part.negated && !part.isName() &&
           holdsAll(said, stemsOf(part.text()));
  });
  return parts;
}

/// Takes what `selection` chose as the presses.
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
    found = those(scene.usable, [](const Control& each) { return each.expanded == false; });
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

/// Ticks the rows, and presses a command that stands above them.
Plan planInBulk(const Scene& scene, const Errand& errand, const Controls& commands) {
  const Controls boxes = those(scene.usable, [&](const Control& each) {
    return each.role == "checkbox" && !each.context.empty() && !hasOne(each.name, "select all|all");
  });
  const Controls above =
      those(commands, [&](const Control& each) { return !scene.isRepeated(each); });
  const std::string label = above.size() == 1 ? labelOf(*above[0]) : "";
  Selection rows = select(scene, boxes, beyond(errand.parts, label), stemsOf(label));
  const bool othersTicked = std::ranges::any_of(boxes, [&](const Control* box) {
    return box->checked == true && std::ranges::count(rows.controls, box) == 0;
  });
  const bool usable = !rows.inRow.empty() && !othersTicked && hasOne(label, "selected|checked");
  Plan plan = planOf(scene, std::move(rows));
  for (const Control* box : std::exchange(plan.presses, above))
    plan.entries.push_back({box, {.text = "true"}});
  plan.lacksCommand |= !usable;
  plan.ticksRows = true;
  return plan;
}

/// "Mark the milk as done" and "Turn the lamp on" are a row's one switch.
Plan planRowSwitch(const Scene& scene, const Errand& errand) {
  Parts parts = errand.parts;
  const auto isDone = [](const Part& part) {
    return part.cue == "as" && stemsOf(part.text()) == stemsOf("done");
  };
  const bool completes = isOne(errand.verb, synonymsOf("complete")) ||
                         (errand.verb == "mark" && std::erase_if(parts, isDone) > 0);
  const bool off = isOne(errand.verb, synonymsOf("disable"));
  if (!completes && !off && !isOne(errand.verb, synonymsOf("enable")))
    return {.left = errand.parts, .lacksCommand = true};
  const Controls switches = those(scene.usable, [&](const Control& each) {
    return core::hasRole(each, completes ? "checkbox" : "checkbox switch") &&
           !hasOne(each.name, "select|all") &&
           (each.role == "switch" || completes || hasOne(each.name, "enable*|active|on"));
  });
  Selection rows = select(scene, switches, parts);
  if (rows.inRow.empty()) rows.controls.clear();
  Plan plan = planOf(scene, std::move(rows));
  for (const Control* box : std::exchange(plan.presses, {}))
    plan.entries.push_back({box, {.text = off ? "false" : "true"}});
  return plan;
}

Plan planCommand(const Scene& scene, const Errand& errand) {
  const Stems known = errand.stems();
  Controls commands = commandsFor(scene, errand.verb, known);
  if (commands.empty()) commands = commandsFor(scene, synonymsOf(errand.verb), known);
  // "Mark it as read" may be "Read", and "Move it to the bin" "Bin".
  const auto state = std::ranges::find_if(errand.parts, [&](const Part& part) {
    return isOne(errand.verb, "mark|move|set|flag") && isOne(part.cue, "as|to") &&
           !part.terms.empty();
  });
  Parts parts = errand.parts;
  const auto key = std::ranges::find(errand.parts, "by", &Part::cue);
  if (errand.verb == "sort" && key != errand.parts.end()) {
    // A column's heading sorts by it.
    commands = those(scene.usable, [&](const Control& each) {
      return isPressable(each) && each.inMain &&
             stemsOf(afterOne(labelOf(each), "sort by")) == stemsOf(key->text());
    });
    parts.erase(parts.begin() + (key - errand.parts.begin()));
    Plan plan = planOf(scene, {.controls = commands, .left = select(scene, {}, parts).left});
    return plan;
  }
  if (state != errand.parts.end()) {
    const Stems wanted = stemsOf(state->text());
    const auto saysState = [&](const Control& each) {
      return holdsAll(stemsOf(each.name), wanted);
    };
    commands = those(commands, saysState);
    if (commands.empty()) {
      commands = those(scene.usable, [&](const Control& each) {
        return isPressable(each) && !core::onlyLeadsOn(each) && stemsOf(each.name) == wanted;
      });
    }
  }
  // Each wording is judged by itself: "Close" and "Close issue" may leave other words over.
  std::map<Stems, Controls> byLabel;
  for (const Control* each : commands) {
    Stems said = stemsOf(labelOf(*each));
    std::erase_if(said, [&](const std::string& stem) {
      return std::ranges::none_of(parts, [&](const Part& part) {
        return !part.terms.empty() && !part.terms.back().isProper() &&
               holds(stemsOf(part.terms.back().text), stem);
      });
    });
    byLabel[said].push_back(each);
  }
  Plan best{.left = select(scene, recordLinks(scene), parts).left, .lacksCommand = true};
  for (auto each = byLabel.rbegin(); each != byLabel.rend(); ++each) {
    const auto& [said, controls] = *each;
    const std::string label =
        controls.size() == 1 || !said.empty() ? labelOf(*controls[0]) : errand.verb;
    Selection selection = select(scene, controls, beyond(parts, label), said);
    // "Delete the ticket" says which only on the ticket's own page.
    keepBetter(best, planOf(scene, std::move(selection)));
  }
  if (!best.isWhole() && !commands.empty()) keepBetter(best, planInBulk(scene, errand, commands));
  if (!best.isWhole()) keepBetter(best, planRowSwitch(scene, errand));
  return best;
}

/// Whether the form is of the kind that the errand needs: one that makes is not one that changes.
bool suitsErrand(const Scene& scene, const Errand& errand, const Plan& plan) {
  const Control& field = *plan.entries[0].control;
  const std::string button = plan.presses.empty() ? "" : labelOf(*plan.presses[0]);
  const bool makes = startsWith(button, prose::openersOfNew);
  if (errand.aim == Aim::change) return !makes && !isOne(button, prose::searchers);
  if (errand.aim == Aim::signIn) {
    const std::string words = button + ' ' + field.group + ' ' + scene.names;
    return hasOne(words, prose::signingIn) && !hasOne(button, synonymsOf("sign up"));
  }
  if (errand.aim == Aim::act && !isOne(errand.verb, prose::verbsOfSetting)) {
    // Something must say that this is what the verb does.
    std::string words = button + ' ' + field.group + ' ' + scene.names;
    for (const Entry& each : plan.entries) words += ' ' + each.control->name;
    return hasOne(words, synonymsOf(errand.verb)) || holdsAll(stemsOf(words), stemsOf(errand.verb));
  }
  if (errand.aim != Aim::make) return true;
  const bool overwrites = std::ranges::any_of(plan.entries, [](const Entry& each) {
    return each.control->inputType == "text" && !each.control->value.empty() &&
           hasOne(each.control->name, prose::nameLabels);
  });
  const bool isNew = hasOne(scene.names + ' ' + field.group, prose::openersOfNew);
  return !isOne(button, prose::searchers) &&
         (makes || isNew || (!overwrites && !hasOne(button, "update|rename")));
}

Plan planForm(const Scene& scene, const Errand& errand, const Controls& fields,
              const std::string& copied) {
  Filling filling = fillingOf(scene, errand, fields, copied);
  Plan plan{.entries = std::move(filling.entries), .left = std::move(filling.unplaced)};
  if (!plan.left.empty()) plan.doubt = filling.doubt;
  if (plan.entries.empty()) {
    std::ranges::copy(select(scene, {}, filling.left).left, std::back_inserter(plan.left));
    plan.lacksCommand = errand.aim != Aim::enter || !errand.settings.empty();
    return plan;
  }
  const Control& field = *plan.entries[0].control;
  const bool sends = errand.aim != Aim::enter;
  if (const Control* button = sends ? submitterFor(scene, errand, field) : nullptr)
    plan.presses = {button};
  const Control& last = *plan.entries.back().control;
  plan.sendsByEnter = sends && plan.presses.empty() && last.editable &&
                      last.inputType != "textarea" && !last.hasPopup;
  const auto sendsForm = [&](const Control* each) {
    return each->submits && each->form == field.form;
  };
  plan.lacksCommand =
      !suitsErrand(scene, errand, plan) ||
      (sends && plan.presses.empty() && std::ranges::any_of(scene.usable, sendsForm));

  // A form says what it is for by its heading, its labels and the values that it came with.
  Scene within = scene;
  std::string words = field.group + '\t' + (plan.presses.empty() ? "" : labelOf(*plan.presses[0]));
  for (const Entry& each : plan.entries) words += '\t' + each.control->name;
  for (const Control* each : fields) {
    if (errand.aim != Aim::make && each->editable && !scene.isRepeated(*each))
      within.names += each->value + '\t';
  }
  Parts rest = std::move(filling.left);
  if (errand.aim == Aim::make && !rest.empty() && rest[0].id == errand.parts[0].id &&
      rest[0].cue.empty()) {
    Stems kind = leftIn(rest[0].text(), stemsOf(words + '\t' + scene.names));
    if (!kind.empty() && !(kind.size() == 1 && isKind(rest[0].text(), "item|entry|task|record")))
      plan.left.push_back(rest[0]);
    rest.erase(rest.begin());
  }
  if (errand.aim == Aim::signIn || errand.aim == Aim::search)
    std::erase_if(rest, [](const Part& part) {
      return part.terms.size() == 1 && !part.terms[0].isProper() && part.cue != "as";
    });
  const Selection own = select(within, {&field}, beyond(rest, words), stemsOf(words));
  std::ranges::copy(own.left, std::back_inserter(plan.left));
  plan.lacksCommand |= own.controls.empty();
  if (own.several) plan.doubt = "it changes the values of one record at a time";

  for (const Control* each : fields) {
    const bool given = std::ranges::count(plan.entries, each, &Entry::control) > 0;
    const bool empty = each->checked ? !*each->checked && !core::isRadio(*each)
                                     : each->value.empty() && each->shown.empty();
    if (sends && errand.sends && !field.form.empty() && each->required && empty && !given &&
        plan.left.empty() && !plan.lacksCommand)
      plan.unfilled = each;
  }
  return plan;
}

/// Tries each form by itself, since values that are sent together must lie in one.
Plan planForms(const Scene& scene, const Errand& errand, const std::string& copied) {
  const bool searches =
      errand.aim == Aim::search || errand.aim == Aim::enter || errand.verb == "filter";
  const Controls fields = those(scene.usable, [&](const Control& each) {
    const bool sets =
        core::takesValue(each) || each.role == "option" || (each.hasPopup && each.inMain);
    return sets && !each.disabled && (searches || !isSearchBox(each) || each.role == "combobox");
  });
  if (errand.aim == Aim::enter || fields.empty()) return planForm(scene, errand, fields, copied);
  std::map<std::string, Controls> forms;
  for (const Control* each : fields) forms[each->form].push_back(each);
  std::vector<Plan> plans;
  plans.reserve(forms.size());
  for (const auto& [form, own] : forms) plans.push_back(planForm(scene, errand, own, copied));
  const int fewest = demeritsOf(*std::ranges::min_element(plans, {}, demeritsOf));
  std::erase_if(plans, [&](const Plan& plan) { return demeritsOf(plan) > fewest; });
  if (plans[0].isWhole()) {
    core::prefer(plans, [&](const Plan& plan) { return scene.isFresh(*plan.entries[0].control); });
    core::prefer(plans, [](const Plan& plan) { return plan.entries[0].control->inMain; });
    core::keepBest(plans, [](const Plan& plan) { return plan.entries.size(); });
    if (plans.size() > 1) plans[0].doubt = fmt::format("{} forms could take it", plans.size());
  }
  return plans[0];
}

Plan planSearch(const Scene& scene, const Errand& errand) {
  Plan plan = planForms(scene, errand, "");
  if (plan.isWhole() && plan.entries.size() > 1) return plan;
  Controls boxes = those(scene.usable, isSearchBox);
  const bool namesText =
      errand.verb == "search" && std::ranges::count(errand.parts, "for", &Part::cue) > 0;
  Parts places;
  std::string text;
  for (const Part& part : errand.parts) {
    // "Search the docs for X", "Search for X in the docs"
    const bool beforeText = text.empty() && part.cue != "for" && namesText;
    const bool isPlace =
        beforeText || (!text.empty() && isOne(part.cue, "in|on|of|under") && !part.article.empty());
    if (isPlace) {
      places.push_back(part);
    } else if (part.isQuoted() || part.isName() || isOne(part.cue, prose::topics)) {
      text = part.text();
    } else {
      text += text.empty() ? part.text() : ' ' + part.cue + ' ' + part.text();
    }
    if (part.picks() || part.negated) boxes.clear();
  }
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

Controls commandsFor(const Scene& scene, std::string_view verbs, const Stems& known) {
  return those(scene.usable, [&](const Control& control) {
    if (!isPressable(control) && !core::isToggle(control)) return false;
    const auto fits = [&](const std::string& label) {
      const std::string rest = afterOne(label, verbs);
      const bool isText = control.role != "button" && core::Words(control.name).size() > 8 &&
                          !scene.isRepeated(control);
      if (rest == label || isText || (hasOne(rest, "all|everything") && !scene.isRepeated(control)))
        return false;
      // Its name may repeat its row, but a lone button's row is only its own words.
      const std::string row = control.context == control.name ? "" : control.context;
      Stems left = leftIn(rest, known);
      std::erase_if(left, [&](const std::string& stem) {
        return std::ranges::count(stemsOf(row), stem) >
                   (core::contains(row, control.name) ? 1 : 0) ||
               core::isDigit(stem[0]);
      });
      return left.empty();
    };
    return control.role != "tab" &&
           (fits(labelOf(control)) ||
            (core::Words(control.name).size() <= 1 && std::ranges::any_of(control.aliases, fits)));
  });
}

const Control* submitterFor(const Scene& scene, const Errand& errand, const Control& field) {
  Stems known = errand.stems();
  std::ranges::copy(scene.nameStems, std::back_inserter(known));
  std::ranges::move(stemsOf(field.group), std::back_inserter(known));
  std::string verbs =
      errand.aim == Aim::signIn ? std::string(prose::signingIn) : synonymsOf(errand.verb);
  if (errand.aim == Aim::search || errand.aim == Aim::open) (verbs += '|') += prose::searchers;
  if (errand.aim == Aim::make) verbs += "|create|add";
  Controls buttons = those(scene.usable, [&](const Control& each) {
    if (!core::hasRole(each, "button clickable") || each.hasPopup) return false;
    if (scene.isRepeated(each) && scene.isRepeated(field)) return each.context == field.context;
    return each.form == field.form || (each.form.empty() && each.inMain && !scene.isRepeated(each));
  });
  core::keepBest(buttons, [&](const Control* each) {
    const std::string label = labelOf(*each);
    const bool inForm = each->form == field.form && !field.form.empty();
    const auto says = [&](std::string_view list) {
      return startsWith(label, list) && leftIn(afterOne(label, list), known).empty();
    };
    const int nearness =
        (inForm ? 4 : 0) + (each->submits ? 2 : 0) + (scene.isFresh(*each) ? 1 : 0);
    if (says(verbs) && (inForm || scene.isFresh(*each) || field.form.empty())) return 20 + nearness;
    if (says(prose::submitters) && (inForm || !startsWith(label, "add|create|next|change")))
      return 18 + nearness;
    const bool other = isCommand(label) || core::speaksOfCommitting(label) ||
                       hasOne(label, core::words::resetting) || hasOne(label, "preview");
    if (!inForm || !each->submits) return 0;
    if (leftIn(label, known).empty()) return 10;
    return other || (errand.aim == Aim::make && startsWith(label, prose::openersOfNew)) ? 0 : 1;
  });
  const bool alike =
      std::ranges::all_of(buttons, [&](auto* each) { return each->name == buttons[0]->name; });
  if (buttons.empty() || !alike) return nullptr;
  const auto after =
      std::ranges::find_if(buttons, [&](const Control* each) { return each > &field; });
  return after == buttons.end() ? buttons.back() : *after;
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
