#include "deciders/jev/form.hpp"

#include <algorithm>

#include <jevbridge/core/form/plan.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/resolve/options.hpp>
#include <jevbridge/core/resolve/relevance.hpp>

#include "deciders/models/writer.hpp"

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
  if (!isUsable(control) || scene.progress.isUnsubmitted(control.ref) ||
      scene.progress.isMisfit(input, control.ref)) {
    return false;
  }
  if (input.kind == Input::Kind::file) return core::hasRole(control, "file button clickable");
  if (input.kind == Input::Kind::secret) return core::mayTakeSecret(control, input.name);
  if (input.name.empty()) return control.editable && !core::holdsSecret(control);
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
  if (canWrite(scene.driver)) {
    for (const Control* control : scene.offer.controls) {
      if (control->editable && control->value.empty()) forms_.insert(control->form);
    }
  }
  askWhereValuesGo(request);
  askForSettings(request);
  if (!scene.partial) askWhatFollows(request);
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
  for (const Control* control : scene_.offer.controls) {
    if (!isSetting(*control) || control->disabled) continue;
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
  addBest(options, buttons, scene_.goal, bound::buttons);
  if (takesEnter && std::ranges::none_of(buttons, &Control::submits)) options.add(option::enter);
  request.ask(ask::clickAfterForm, std::move(options));
}

std::optional<Entry> FormQuestions::readSetting(const Setting& setting,
                                                const Choice& choice) const {
  if (!choice.sure(threshold::setting)) return std::nullopt;
  const Control* field = setting.members.front();
  std::optional<Entry> entry;
  if (choice.label != option::none && field->role == "select") {
    entry = optionEntry(*field, choice);
    if (field->options[*entry->action->option].selected) entry.reset();
  } else if (choice.label != option::none) {
    if (core::isRadio(*field)) field = scene_.page->find(choice.label);
    if (field->checked.value_or(false) != (choice.label != option::unchecked.label)) {
      entry = chosenEntry(*field, choice);
      entry->action = clickOn(*field);
    }
  }
  if (!entry) {
    for (const Control* member : setting.members) scene_.progress.settle(member->ref);
  }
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
    const Choice& choice = answers.choice(binding.id);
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
  std::ranges::sort(entries, {},
                    [&](const Entry& entry) { return scene_.page->find(entry.field.ref); });
  return entries;
}

const Control* missingField(const core::Observation& page, const std::string& form) {
  const auto found = std::ranges::find_if(page.controls, [&](const Control& control) {
    return control.form == form && isUsable(control) && control.editable && control.required &&
           control.value.empty();
  });
  return found == page.controls.end() ? nullptr : &*found;
}

bool isComplete(const core::Observation& page, const std::string& form, const Progress& progress) {
  const auto isDecided = [&](const Control& control) {
    if (progress.isSettled(control.ref)) return true;
    if (control.editable) return !control.value.empty();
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
