#include "deciders/plain/labels.hpp"

#include <algorithm>

#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/resolve/resolve.hpp>

namespace jevbridge::deciders::plain {
namespace {

bool isLongText(const Control& control) {
  return core::hasWords("textarea richtext", control.inputType);
}

/// A large field that nothing shows to be for something else than the text itself.
bool holdsText(const Control& control, std::string_view labels = prose::textLabels) {
  const auto fits = [&](const std::string& name) { return hasOne(name, labels); };
  return isLongText(control) &&
         (control.name.empty() || fits(control.name) || std::ranges::any_of(control.aliases, fits));
}

/// "Field name" is not the name, nor "Content type" the content, unless the goal says so.
bool isQualified(const Control& field, const Stems& known) {
  const std::string label = labelOf(field);
  const core::Words words(label);
  const auto adds = [&](std::size_t at, std::string_view list) {
    return isOne(words[at].text, list) && !holdsAll(known, stemsOf(words[at].text));
  };
  return words.size() == 2 && field.role != "file" &&
         (adds(0, prose::qualifiersBefore) || adds(1, prose::qualifiersAfter));
}

}  // namespace

bool isFreeText(const Control& control) {
  return control.editable && !core::holdsSecret(control);
}

Controls ofKind(const Controls& controls, const Part& part) {
  if (part.roles.empty() || part.roles == "*") return controls;
  if (part.roles == "textarea") return those(controls, isLongText);
  Controls found =
      those(controls, [&](const Control& each) { return core::hasRole(each, part.roles); });
  // A text field is sooner a line than an area.
  if (!part.every) core::prefer(found, [](const Control* each) { return !isLongText(*each); });
  return found;
}

bool Labels::isLabelFor(std::string_view label, const Stems& wanted) const {
  return !wanted.empty() && holdsAll(stemsOf(label), wanted) &&
         holdsAll(wanted, leftIn(label, known));
}

Controls Labels::labelled(const std::string& label) const {
  const core::Target target{.name = label};
  Controls found = core::matchName(fields, target, core::Use::set, scene.page->text).controls;
  if (found.empty()) {
    const Stems wanted = stemsOf(label);
    found = those(fields, [&](const Control& each) {
      // Under "Edit folder", the "Folder path" is the path.
      Stems own = wanted;
      const Stems kind = stemsOf(afterOne(afterOne(each.group, prose::viewing), "add|new|create"));
      const Stems said = stemsOf(labelOf(each));
      if (kind != stemsOf(each.group) && !kind.empty() && said.size() > 1 && said[0] == kind[0])
        own.push_back(kind[0]);
      return core::suits(each, core::Use::set) && isLabelFor(labelOf(each), own) && !wanted.empty();
    });
  }
  std::erase_if(found, [&](const Control* each) { return isQualified(*each, known); });
  // On the page of the note, the one editor is the note's.
  const bool isPlace = isOne(label, prose::textLabels) && scene.speaksOf(stemsOf(label));
  if (found.empty() && (isPlace || isOne(label, prose::contentLabels))) {
    found =
        those(fields, [](const Control& each) { return holdsText(each, prose::contentLabels); });
  }
  core::prefer(found, [](const Control* each) { return each->partOf.empty(); });
  core::prefer(found, [](const Control* each) { return core::takesValue(*each); });
  core::prefer(found, [](const Control* each) { return core::isDropdown(*each); });
  const auto sameQuestion = [&](auto* each) { return core::inOneGroup(*each, *found[0]); };
  if (found.size() > 1 && core::isAnswer(*found[0]) && std::ranges::all_of(found, sameQuestion) &&
      found[0]->name != found[1]->name) {
    found.resize(1);
  }
  return found;
}

Controls Labels::labelledAny(std::string_view labels) const {
  for (const auto label : core::piecesOf(labels, '|')) {
    if (Controls found = labelled(std::string(label)); !found.empty()) return found;
  }
  return {};
}

Controls Labels::forName() const {
  if (Controls named = labelledAny(prose::nameLabels); !named.empty()) return named;
  const Controls lines = those(fields, [](const Control& each) {
    return isFreeText(each) &&
           core::hasWords("text", each.inputType.empty() ? "text" : each.inputType);
  });
  const Controls ofThing = those(lines, [&](const Control& each) {
    return !each.name.empty() &&
           leftIn(afterOne(labelOf(each), prose::openersOfNew), known).empty();
  });
  if (!ofThing.empty()) return ofThing;
  const Controls all = those(fields, core::isTextField);
  if (all.size() != 1 || isQualified(*all[0], known)) return {};
  const Control& only = *all[0];
  if (errand.aim == Aim::make) return hasOne(only.name, "description") ? Controls() : all;
  // A field that has a label of its own is the name's only if it came with the old name.
  const bool holdsName = !stemsOf(only.value).empty() && holdsAll(known, stemsOf(only.value));
  const bool isBare = only.name.empty() && !isLongText(only);
  return scene.isFresh(only) && (holdsName || isBare) ? all : Controls();
}

Controls Labels::forText() const {
  const Controls texts = those(fields, [&](const Control& each) {
    const bool describes = hasOne(each.name, "description") && errand.aim != Aim::make;
    return !describes && (holdsText(each) || (isLongText(each) && hasOne(each.name, errand.verb)));
  });
  if (texts.size() == 1) return texts;
  const Controls ofVerb = those(texts, [&](const Control& each) {
    return std::ranges::any_of(stemsOf(each.name), [&](auto& stem) { return holds(known, stem); });
  });
  return ofVerb.size() == 1 ? ofVerb : labelledAny(prose::textLabels);
}

Controls Labels::implied(std::string_view word) const {
  const auto* found =
      std::ranges::find_if(prose::impliedLabels, [&](auto& each) { return isOne(word, each.by); });
  return found == prose::impliedLabels.end() ? Controls() : labelledAny(found->labels);
}

std::vector<Entry> Labels::choices(const std::string& words, bool on) const {
  const Stems wanted = stemsOf(words);
  std::vector<Entry> found;
  for (const Control* control : fields) {
    if (control->role == "select" && on) {
      // "first-class" is the "First" of "Class".
      const Stems label = stemsOf(control->name);
      Stems rest = wanted;
      std::erase_if(rest, [&](const std::string& stem) { return holds(label, stem); });
      auto options = core::matchOptions(control->options, words);
      const auto own =
          std::ranges::find(control->options, rest, [](auto& each) { return stemsOf(each.label); });
      if (options.empty() && !rest.empty() && rest != wanted && own != control->options.end())
        options = {static_cast<std::size_t>(own - control->options.begin())};
      if (options.size() == 1)
        found.push_back({control, {.text = control->options[options[0]].label}});
    }
    if (!core::isToggle(*control) && control->role != "option") continue;
    const std::string label = labelOf(*control);
    const bool reversed =
        afterOne(label, prose::turningOff) != label && !hasOne(words, prose::turningOff);
    const std::string subject =
        afterOne(afterOne(label, reversed ? prose::turningOff : ""), prose::turningOn);
    const bool fits = core::Phrase(words).fitTo(control->name) >= core::Fit::same ||
                      isLabelFor(subject, wanted) ||
                      (holdsAll(stemsOf(subject + ' ' + control->group), wanted) &&
                       !stemsOf(subject).empty() && holdsAll(wanted, stemsOf(subject)));
    if (!fits || (on == reversed && !core::hasRole(*control, "checkbox switch menuitemcheckbox")))
      continue;
    found.push_back({control,
                     {.text = control->role == "option" ? control->name
                                                        : (on != reversed ? "true" : "false")}});
  }
  core::prefer(found, [&](const Entry& each) { return each.control->name == words; });
  return found;
}

}  // namespace jevbridge::deciders::plain
