#include "deciders/plain/commands.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <jevbridge/core/resolve/resolve.hpp>

namespace jevbridge::deciders::plain {
namespace {

/// A box that is called "Admin" or "Done" holds a value of its row.
bool selectsRow(const Control& box) {
  const bool hasRowsName = box.name.empty() || core::Phrase(box.name).isIn(box.context);
  return box.role == "checkbox" && !box.context.empty() && !hasOne(box.name, "select all|all") &&
         (hasRowsName || hasOne(box.name, core::words::selecting));
}

/// Ticks the rows, and presses a command that stands above them.
Plan planInBulk(const Scene& scene, const Errand& errand, const Controls& commands) {
  const Controls boxes = those(scene.usable, selectsRow);
  const Controls above =
      those(commands, [&](const Control& each) { return !scene.isRepeated(each); });
  const std::string label = above.size() == 1 ? labelOf(*above[0]) : "";
  Selection rows = select(scene, boxes, beyond(errand.parts, label), stemsOf(label));
  const bool othersTicked = std::ranges::any_of(boxes, [&](const Control* box) {
    return box->checked == true && std::ranges::count(rows.controls, box) == 0;
  });
  const bool awaitsTicks =
      hasOne(label, "selected|checked") || (above.size() == 1 && above[0]->disabled);
  const bool usable = !rows.inRow.empty() && !othersTicked && awaitsTicks;
  Plan plan = planOf(scene, std::move(rows));
  for (const Control* box : std::exchange(plan.presses, above))
    plan.entries.push_back({box, {.text = "true"}});
  plan.lacksCommand |= !usable;
  plan.ticksRows = true;
  return plan;
}

/// "Remove Ann from the printer ticket" is not the "Delete" of that ticket, though its row has
/// both.
bool removesHolder(const Errand& errand, const Control& command) {
  const auto holder = std::ranges::find(errand.parts, "from", &Part::cue);
  if (holder == errand.parts.end() || holder == errand.parts.begin() || holder->terms.empty() ||
      !isOne(errand.verb, synonymsOf("delete")) || hasOne(command.name, "from")) {
    return false;
  }
  const Part& object = errand.parts[0];
  const Stems label = stemsOf(command.name);
  const bool isKindAlone = !object.article.empty() && object.terms.size() == 1 &&
                           isKind(object.text(), prose::titledRecords);
  const auto isInLabel = [&](const Term& term) { return holdsAll(label, stemsOf(term.text)); };
  if (isKindAlone || object.picks() || std::ranges::any_of(object.terms, isInLabel)) return false;
  return isInLabel(holder->terms.back()) ||
         holdsAll(stemsOf(command.context), stemsOf(nameIn(*holder)));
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

}  // namespace

Plan planCommand(const Scene& scene, const Errand& errand) {
  const Stems known = errand.stems();
  Controls commands = commandsFor(scene, errand.verb, known);
  if (commands.empty()) commands = commandsFor(scene, synonymsOf(errand.verb), known);
  // "Mark it as read" may be "Read", and "Move it to the bin" "Bin".
  const bool downloads = isOne(errand.verb, synonymsOf("download"));
  const auto state = std::ranges::find_if(errand.parts, [&](const Part& part) {
    return (downloads || isOne(errand.verb, "mark|move|set|flag")) && isOne(part.cue, "as|to") &&
           !part.terms.empty();
  });
  Parts parts = errand.parts;
  const auto key = std::ranges::find(errand.parts, "by", &Part::cue);
  if (isOne(errand.verb, "sort|filter") && key != errand.parts.end()) {
    // A column's heading sorts by it, and a tab or a link with a query filters.
    const bool sorts = errand.verb == "sort";
    commands = those(scene.usable, [&](const Control& each) {
      const Stems label = stemsOf(afterOne(labelOf(each), "sort by"));
      if (sorts) return isPressable(each) && each.inMain && label == stemsOf(key->text());
      const bool filters = each.role == "tab" || core::contains(each.href, "?");
      return filters && core::onlyLeadsOn(each) && label == stemsOf(nameIn(*key));
    });
    parts.erase(parts.begin() + (key - errand.parts.begin()));
    return planOf(scene, {.controls = commands, .left = select(scene, {}, parts).left});
  }
  if (state != errand.parts.end()) {
    Stems wanted = stemsOf(state->text());
    if (downloads && wanted.size() > 1 && isKind(state->text(), "file|format")) wanted.pop_back();
    if (downloads) parts.erase(parts.begin() + (state - errand.parts.begin()));
    const auto saysState = [&](const Control& each) {
      return holdsAll(stemsOf(each.name), wanted);
    };
    commands = those(commands, saysState);
    if (commands.empty()) {
      commands = those(scene.usable, [&](const Control& each) {
        const bool acts = downloads ? hasOne(scene.names + each.context + '\t' + each.href,
                                             synonymsOf("download"))
                                    : !core::onlyLeadsOn(each);
        return isPressable(each) && stemsOf(each.name) == wanted && acts;
      });
    }
  }
  std::erase_if(commands, [&](const Control* each) { return removesHolder(errand, *each); });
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
  if (!commands.empty() && (!best.isWhole() || best.presses[0]->disabled)) {
    Plan bulk = planInBulk(scene, errand, commands);
    if (bulk.isWhole()) return bulk;
    keepBetter(best, std::move(bulk));
  }
  if (!best.isWhole()) keepBetter(best, planRowSwitch(scene, errand));
  return best;
}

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

}  // namespace jevbridge::deciders::plain
