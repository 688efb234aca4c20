#include "deciders/plain/forms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/resolve/resolve.hpp>

namespace jevbridge::deciders::plain {
namespace {

/// Whether `label` is a verb of `list`, and says no more than `known` does or "this page" would.
bool saysOnly(std::string label, std::string_view list, const Stems& known) {
  const std::size_t own = label.rfind(" this ");
  if (own != std::string::npos && core::Words(label.substr(own)).size() == 2) label.resize(own);
  return startsWith(label, list) && leftIn(afterOne(label, list), known).empty();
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
    if (errand.verb == "attach" && field.role == "file") return true;
    // Something must say that this is what the verb does.
    std::string words = button + ' ' + field.group + ' ' + scene.names;
    for (const Entry& each : plan.entries) words += ' ' + each.control->name;
    return hasOne(words, synonymsOf(errand.verb)) || speaksOfVerb(words, errand.verb);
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

}  // namespace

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
  for (std::size_t at = 0; at < fields.size(); ++at) {
    // An editor in a frame belongs to the form that stands around it.
    const bool isAmid = fields[at]->form.empty() && at > 0 && at + 1 < fields.size() &&
                        fields[at - 1]->form == fields[at + 1]->form;
    forms[fields[isAmid ? at - 1 : at]->form].push_back(fields[at]);
  }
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

bool onlyAdds(const Control& button) {
  return !button.submits && isOne(labelOf(button), prose::adding);
}

bool onlySaves(const Control& button, const Errand& errand) {
  return saysOnly(labelOf(button), prose::submitters, errand.stems());
}

Controls saversOf(const Scene& scene, const Control& field) {
  // An editor in a frame of its own is in no form.
  const bool isEditor = core::hasWords("textarea richtext", field.inputType);
  return those(scene.usable, [&](const Control& each) {
    const bool serves = field.form.empty() ? isEditor || !each.submits : each.form == field.form;
    const bool inOtherRow =
        scene.isRepeated(each) && scene.isRepeated(field) && each.context != field.context;
    return serves && !inOtherRow && core::hasRole(each, "button clickable") && !each.disabled &&
           startsWith(labelOf(each), prose::saving);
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
    // A dialog may have its buttons below its form.
    const bool inDialog = !scene.page->cover.empty() && !each.submits && each.group == field.group;
    return each.form == field.form ||
           (((each.form.empty() && each.inMain) || inDialog) && !scene.isRepeated(each));
  });
  const bool hasSaver = !saversOf(scene, field).empty();
  core::keepBest(buttons, [&](const Control* each) {
    const std::string label = labelOf(*each);
    const bool inForm = each->form == field.form && !field.form.empty();
    const auto says = [&](std::string_view list) { return saysOnly(label, list, known); };
    // In a form with a button to save it, an "Add" belongs to the fields beside it.
    if (hasSaver && onlyAdds(*each) && !core::sharesLine(each->box, field.box)) return 0;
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

}  // namespace jevbridge::deciders::plain
