#include "deciders/jev/form.hpp"

#include <algorithm>

#include <jevbridge/core/form/plan.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/resolve/options.hpp>
#include <jevbridge/core/resolve/relevance.hpp>
#include <jevbridge/core/text/lexicon/editing.hpp>

namespace jevbridge::deciders::jev {
namespace {

using core::Control;
using core::Input;

bool isUsable(const Control& control) {
  return !control.disabled && control.coveredBy.empty();
}

bool isSetting(const Control& control) {
  return control.role == "select" || core::hasRole(control, "checkbox radio switch");
}

/// The `limit` of `controls` that best fit `wanted`, as options.
void addBest(Options& options, const core::Controls& controls, std::string_view wanted,
             std::size_t limit) {
  std::vector<std::string> descriptions;
  for (const Control* control : controls) descriptions.push_back(describeControl(*control));
  for (const auto index : core::mostRelevant(descriptions, wanted, limit)) {
    options.add(controls[index]->ref, descriptions[index]);
  }
}

/// Whether `move` turns away from the form that `field` is in.
bool leaves(const Move& move, const Control& field) {
  if (!move.sure || move.kind == Move::Kind::done) return false;
  return !move.target || move.target->form != field.form || move.target->role == "link";
}

Entry chosenEntry(const Control& field, const Choice& choice) {
  Entry entry{field};
  entry.intent.probability = choice.probability;
  entry.intent.confidence = choice.confidence;
  return entry;
}

/// The empty field after `field` that wants its text again, as "Repeat password" does.
const Control* repeaterOf(const Control& field, const core::Observation& page) {
  const Control* end = page.controls.data() + page.controls.size();
  const Control* own = page.find(field.ref);
  const Control* next = own ? std::find_if(own + 1, end, core::isTextField) : end;
  if (next == end || next->form != field.form || next->inputType != field.inputType ||
      !core::hasWords("email password", field.inputType) || !next->value.empty()) {
    return nullptr;
  }
  const bool repeats = core::sharesWord(core::wordsOf(next->name), cue::repeat) &&
                       !core::Phrases(next->name).has(core::words::formerValue);
  return repeats && isUsable(*next) ? next : nullptr;
}

/// A field and the one that repeats it share their votes, which go to the first.
Choice withRepeater(Choice choice, const core::Observation& page) {
  const auto repeats = [&](const std::string& first, const std::string& second) {
    const Control* field = page.find(first);
    const Control* repeater = field ? repeaterOf(*field, page) : nullptr;
    return repeater && repeater->ref == second;
  };
  if (!choice.rivals.empty() && choice.rivals[0].second >= choice.probability / 4 &&
      repeats(choice.rivals[0].first, choice.label)) {
    std::swap(choice.label, choice.rivals[0].first);
  }
  return choice.pooled([&](const std::string& rival) { return repeats(choice.label, rival); });
}

/// The boxes that pick rows of a list, less those whose rows the goal tells from the others.
core::Controls idleRowBoxes(const Scene& scene) {
  constexpr std::size_t fewestRows = 4;
  const core::Controls& controls = scene.offer.controls;
  core::Controls boxes;
  if (core::Phrases(scene.goal).has(core::words::everyRow)) return boxes;
  for (std::size_t at = 0; at + 1 < controls.size(); ++at) {
    const Control& box = *controls[at];
    if (box.role == "checkbox" && !box.context.empty() && controls[at + 1]->role == "link" &&
        controls[at + 1]->context == box.context) {
      boxes.push_back(&box);
    }
  }
  if (boxes.size() < fewestRows) return {};
  core::Relevance relevance(scene.wanted());
  std::vector<double> scores;
  scores.reserve(boxes.size());
  for (const Control* box : boxes) relevance.add(box->context);
  for (std::size_t at = 0; at < boxes.size(); ++at) scores.push_back(relevance.scoreOf(at));
  // Sharing one word of a name is not being named.
  const double bar = (std::ranges::min(scores) + 2 * std::ranges::max(scores)) / 3;
  core::Controls idle;
  for (std::size_t at = 0; at < boxes.size(); ++at) {
    if (scores[at] <= bar + 1e-9) idle.push_back(boxes[at]);
  }
  return idle;
}

/// Whether `label` leaves the setting with these members as it is.
bool changesNothing(const core::Controls& members, const std::string& label) {
  const Control& first = *members.front();
  if (label == option::none) return true;
  if (first.role == "select") {
    return first.options[std::stoul(label.substr(label.rfind(':') + 1))].selected;
  }
  if (!core::isRadio(first))
    return first.checked.value_or(false) == (label == option::checked.label);
  return (*std::ranges::find(members, label, &Control::ref))->checked.value_or(false);
}

bool isUnset(const Control& control) {
  if (control.role != "select") return control.editable && control.value.empty();
  return std::ranges::none_of(control.options, [](const core::Option& option) {
    return option.selected && !(option.value.empty() && core::isPrompt(option.label));
  });
}

}  // namespace

NamedEntries bindByName(const Scene& scene) {
  core::Inputs named = scene.pending();
  std::erase_if(named, [](const Input& input) { return input.name.empty(); });
  NamedEntries entries;
  if (named.empty() || scene.partial) return entries;
  for (const auto& [input, field] : core::planForm(*scene.page, named).bound) {
    if (!isUsable(*field) || scene.progress.isUnsubmitted(field->ref) ||
        scene.progress.isMisfit(*input, field->ref)) {
      continue;
    }
    const bool overwrites = field->editable && !field->value.empty() && field->value != input->text;
    const auto sharesForm = [&form = field->form](const Entry& entry) {
      return entry.field.form == form;
    };
    const bool isLoneSecret =
        input->kind == Input::Kind::secret && std::ranges::none_of(entries.immediate, sharesForm);
    (overwrites || isLoneSecret ? entries.deferred : entries.immediate).push_back({*field, *input});
  }
  return entries;
}

bool accepts(const Scene& scene, const Control& control, const Input& input) {
  if (!isUsable(control) || scene.progress.isFilled(control.ref) ||
      scene.progress.isMisfit(input, control.ref)) {
    return false;
  }
  if (input.kind == Input::Kind::file) return core::hasRole(control, "file button clickable");
  if (input.kind == Input::Kind::secret) return core::mayTakeSecret(control, input.name);
  if (input.name.empty()) return takesText(control) && !core::holdsSecret(control);
  return control.editable || core::isDropdown(control) ||
         (isPicker(control) && (core::takesValue(control) || !control.form.empty()));
}

Options optionsOf(const Control& select, const std::vector<std::size_t>& indexes) {
  Options options;
  options.add(option::notAsked);
  for (const auto index : indexes) {
    const core::Option& option = select.options[index];
    if (option.disabled) continue;
    options.add(fmt::format("{}:{}", select.ref, index),
                fmt::format(say::option, core::shortened(option.label, bound::valueBytes),
                            core::shortened(select.name, bound::valueBytes / 4)));
  }
  return options;
}

Entry optionEntry(const Control& select, const Choice& choice) {
  const std::size_t index = std::stoul(choice.label.substr(choice.label.rfind(':') + 1));
  Entry entry = chosenEntry(select, choice);
  entry.action = core::Action{.operation = core::Operation::select,
                              .ref = select.ref,
                              .text = select.options[index].label,
                              .option = index};
  return entry;
}

FormQuestions::FormQuestions(const Scene& scene, std::vector<Entry> deferred, Request& request)
    : scene_(scene), deferred_(std::move(deferred)) {
  if (!scene.driver.task().suppliedTextOnly) {
    for (const Control* control : scene.offer.controls) {
      if (control->editable && control->value.empty()) forms_.insert(control->form);
    }
  }
  askWhereValuesGo(request);
  askForSettings(request);
  if (scene.partial) return;
  askForEdits(request);
  askWhatFollows(request);
}

void FormQuestions::askWhereValuesGo(Request& request) {
  for (const auto& input : scene_.pending()) {
    if (bindings_.size() == bound::values) break;
    core::Controls fields = scene_.offer.controls;
    std::erase_if(fields,
                  [&](const Control* control) { return !accepts(scene_, *control, input); });
    core::prefer(fields, [](const Control* control) { return control->role == "file"; });
    Options options;
    options.add(option::notNow);
    addBest(options, fields, core::wordsOfKey(input.name), bound::fieldsPerValue);
    std::string id = request.askAbout(ask::binding, describeInput(input), std::move(options));
    if (id.empty()) continue;
    bindings_.push_back({std::move(id), input});
    for (const Control* field : fields) forms_.insert(field->form);
  }
}

void FormQuestions::askForSettings(Request& request) {
  std::vector<core::Controls> groups;
  const core::Controls idle = idleRowBoxes(scene_);
  for (const Control* control : scene_.offer.controls) {
    if (!isSetting(*control) || control->disabled || std::ranges::count(idle, control) > 0)
      continue;
    if (groups.empty() || !core::isRadio(*control) ||
        !core::inOneGroup(*groups.back().back(), *control)) {
      groups.emplace_back();
    }
    groups.back().push_back(control);
  }
  std::erase_if(groups, [&](const core::Controls& members) {
    return std::ranges::any_of(
        members, [&](const Control* member) { return scene_.progress.isSettled(member->ref); });
  });

  std::vector<std::string> subjects;
  for (const auto& members : groups) {
    const Control& first = *members.front();
    subjects.push_back(
        core::isRadio(first)
            ? fmt::format(say::radios, core::shortened(first.group, bound::valueBytes))
            : describeControl(first));
  }
  const std::string wanted = scene_.wanted();
  for (const auto index : core::mostRelevant(subjects, wanted, bound::settings)) {
    const Control& first = *groups[index].front();
    Options options;
    options.add(option::notAsked);
    if (first.role == "select") {
      std::vector<std::string> labels;
      labels.reserve(first.options.size());
      for (const auto& option : first.options) labels.push_back(option.label);
      options = optionsOf(first, core::mostRelevant(labels, wanted, bound::optionsPerSetting));
    } else if (core::isRadio(first)) {
      addBest(options, groups[index], wanted, bound::optionsPerSetting);
    } else {
      options.add(option::checked);
      options.add(option::unchecked);
    }
    const bool flips = first.role != "select" && !core::isRadio(first);
    std::string id = request.askAbout(flips ? ask::toggle : ask::option, subjects[index], options);
    if (id.empty()) continue;
    settings_.push_back({std::move(id), groups[index]});
    forms_.insert(first.form);
  }
}

void FormQuestions::askForEdits(Request& request) {
  core::Controls fields = scene_.offer.controls;
  std::erase_if(fields, [&](const Control* field) {
    return !takesText(*field) || field->value.empty() || field->disabled ||
           core::holdsSecret(*field) || scene_.progress.isSettled(field->ref);
  });
  std::vector<std::string> subjects;
  subjects.reserve(fields.size());
  for (const Control* field : fields) subjects.push_back(describeControl(*field));
  for (const auto index : core::mostRelevant(subjects, scene_.wanted(), bound::settings)) {
    Options options;
    options.add(option::keep);
    options.add(option::replace);
    if (fields[index]->role != "slider") {
      options.add(option::append);
      options.add(option::clear);
    }
    std::string id = request.askAbout(ask::edit, subjects[index], std::move(options));
    if (id.empty()) continue;
    edits_.push_back({std::move(id), {fields[index]}});
    forms_.insert(fields[index]->form);
  }
}

void FormQuestions::askWhatFollows(Request& request) {
  core::Controls buttons;
  bool takesEnter = false;
  for (const Control* control : scene_.offer.controls) {
    if (!forms_.contains(control->form)) continue;
    if (control->submits || control->role == "button" || isPicker(*control)) {
      buttons.push_back(control);
    }
    takesEnter = takesEnter || control->editable;
  }
  Options options;
  options.add(option::noElement);
  // The goal's words are on "Delete this note" too, and seldom on the button that saves.
  core::Controls keeping = buttons;
  std::erase_if(keeping, [](const Control* button) {
    return !button->submits &&
           !core::sharesWord(core::wordsOf(button->name), core::words::keepingEntries);
  });
  if (buttons.size() > bound::buttons) addBest(options, keeping, scene_.goal, bound::buttons / 2);
  addBest(options, buttons, scene_.goal, bound::buttons);
  if (takesEnter && std::ranges::none_of(buttons, &Control::submits)) options.add(option::enter);
  request.ask(ask::clickAfterForm, std::move(options));
}

std::optional<Entry> FormQuestions::readSetting(const Setting& setting,
                                                const Choice& choice) const {
  const core::Controls& members = setting.members;
  const bool stays = changesNothing(members, choice.label);
  const Choice pool = choice.pooled(
      [&](const std::string& rival) { return stays && changesNothing(members, rival); });
  if (!pool.sure(threshold::setting)) return std::nullopt;
  if (stays) {
    for (const Control* member : members) scene_.progress.settle(member->ref);
    return std::nullopt;
  }
  const Control* field = members.front();
  if (field->role == "select") return optionEntry(*field, choice);
  if (core::isRadio(*field)) field = scene_.page->find(choice.label);
  Entry entry = chosenEntry(*field, choice);
  entry.action = clickOn(*field);
  return entry;
}

std::optional<Entry> FormQuestions::readEdit(const Control& field, const Choice& choice) const {
  Progress& progress = scene_.progress;
  const bool isSure = choice.sure(threshold::binding);
  if (!isSure || choice.label == option::none) {
    const bool mayAppend = choice.probabilityOf(option::append.label) >= threshold::mayAppend;
    progress.plan(field.ref, mayAppend ? Edit::unsure : Edit::unsaid);
    if (isSure) progress.settle(field.ref);
    return std::nullopt;
  }
  progress.plan(field.ref, choice.label == option::append.label ? Edit::append : Edit::replace);
  Entry entry = chosenEntry(field, choice);
  entry.lacksText = choice.label != option::clear.label;
  return entry;
}

void FormQuestions::readBinding(const Input& input, const Choice& choice,
                                std::vector<Entry>& entries) const {
  const Control& field = *scene_.page->find(choice.label);
  const auto earlier =
      std::ranges::find(entries, field.ref, [](const Entry& entry) { return entry.field.ref; });
  if (earlier == entries.end()) {
    entries.emplace_back(chosenEntry(field, choice)).input = input;
  } else if (!earlier->action) {
    // Quoted texts come in the goal's order; values come in no order.
    if (!input.name.empty()) earlier->rivals.push_back(input);
  } else if (earlier->input.text.empty()) {
    // Chosen by the value where its text names the option, so that a recipe can vary it.
    earlier->input = input;
    if (core::matchOptions(field.options, input.text).size() == 1) earlier->action.reset();
  }
}

std::vector<Entry> FormQuestions::read(const Answers& answers, const Move& move) const {
  std::vector<Entry> entries = deferred_;
  std::erase_if(entries, [&](const Entry& entry) { return leaves(move, entry.field); });
  if (move.sure && move.kind == Move::Kind::done) return entries;

  for (const auto& setting : settings_) {
    if (auto entry = readSetting(setting, answers.choice(setting.id))) {
      entries.push_back(std::move(*entry));
    }
  }
  for (const auto& binding : bindings_) {
    const Input& input = binding.input;
    const Choice choice = withRepeater(answers.choice(binding.id), *scene_.page);
    if (!choice.picks(threshold::binding)) continue;
    // A goal also quotes the names of things to click.
    const bool isSpared =
        input.name.empty()
            ? leaves(move, *scene_.page->find(choice.label)) ||
                  (move.sure && move.kind == Move::Kind::act && move.target->name == input.text)
            : std::ranges::any_of(
                  entries, [&](const Entry& entry) { return entry.input.name == input.name; });
    if (!isSpared) readBinding(input, choice, entries);
  }
  const auto hasEntry = [&](const Control& field) {
    return std::ranges::any_of(entries,
                               [&](const Entry& each) { return each.field.ref == field.ref; });
  };
  for (const Entry& entry : std::vector(entries)) {
    const Control* repeater =
        entry.rivals.empty() ? repeaterOf(entry.field, *scene_.page) : nullptr;
    if (repeater && !hasEntry(*repeater)) entries.emplace_back(entry).field = *repeater;
  }
  for (const auto& [id, members] : edits_) {
    auto entry = readEdit(*members.front(), answers.choice(id));
    if (entry && !hasEntry(entry->field) && !leaves(move, entry->field)) {
      entries.push_back(std::move(*entry));
    }
  }
  std::ranges::sort(entries, {},
                    [&](const Entry& entry) { return scene_.page->find(entry.field.ref); });
  return entries;
}

const Control* missingField(const core::Observation& page, const Control& sender) {
  const Control* missing = nullptr;
  bool afterButton = false;
  for (const Control& control : page.controls) {
    if (control.form != sender.form || !isUsable(control)) continue;
    // A list's "Action" has a button of its own, and is nothing to the one below its rows.
    if (missing && missing->role == "select" && afterButton && core::takesValue(control))
      missing = nullptr;
    if (missing && control.ref == sender.ref) break;
    afterButton = control.submits;
    if (!missing && control.required && isUnset(control)) missing = &control;
  }
  return missing;
}

bool isComplete(const core::Observation& page, const std::string& form, const Progress& progress) {
  const auto isDecided = [&](const Control& control) {
    if (progress.isSettled(control.ref)) return true;
    if (control.editable) return !control.value.empty() && core::holdsSecret(control);
    return core::isRadio(control) && std::ranges::any_of(page.controls, [&](const Control& other) {
             return core::inOneGroup(control, other) && progress.isSettled(other.ref);
           });
  };
  return progress.misfits().empty() &&
         std::ranges::all_of(page.controls, [&](const Control& control) {
           if (control.form != form || control.disabled) return true;
           return !control.invalid &&
                  (!(core::takesValue(control) || isPicker(control)) || isDecided(control));
         });
}

}  // namespace jevbridge::deciders::jev
