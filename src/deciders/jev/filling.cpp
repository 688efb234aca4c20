#include "deciders/jev/filling.hpp"

#include <algorithm>

#include <jevbridge/core/form/plan.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/resolve/relevance.hpp>

#include "deciders/models/writer.hpp"
#include "deciders/steps/choosing.hpp"

namespace jevbridge::deciders::jev {
namespace {

using core::Control;
using core::Input;

bool showsNewOptions(const core::Observation& before, const core::Observation& after) {
  return std::ranges::any_of(core::newControls(after, before), [](const Control* control) {
    return control->role == "option" && control->inViewport;
  });
}

Async<ActResult> put(Driver& driver, Entry entry) {
  if (entry.action) co_return co_await driver.act(*entry.action, entry.intent);
  if (entry.field.editable && entry.field.value == entry.input.text && !entry.input.text.empty()) {
    co_return ActResult();
  }
  co_return co_await fill(driver, entry.field.ref, entry.input, entry.intent);
}

/// A list or calendar may yet be worked by clicks; text that a field mangled is final.
Verdict refuse(const Scene& scene, const Entry& entry, const ActResult& result,
               const core::Observation& page) {
  if (auto verdict = finalVerdict(result)) return *verdict;
  const Control* field = page.find(entry.field.ref);
  if (result.kind == ActResult::Kind::stale || !field || !field->coveredBy.empty()) return {};
  const std::string reason = fmt::format(say::refused, nameControl(entry.field), result.detail);
  scene.progress.misfit(entry.input, {field->ref, field->value, reason});
  if (entry.action) scene.progress.settle(field->ref);
  if (!field->editable || field->hasPopup || field->role == "combobox") return {};
  Verdict verdict = yield(core::Status::blocked, "jev_blocked", reason);
  verdict.field = core::mentionOf(*field);
  return verdict;
}

/// Whether a value that is already in one field may be wanted in `field` too.
bool mayRepeat(const Scene& scene, const Input& input, const Control& earlier,
               const Control& field) {
  const std::string name = core::wordsOf(field.name);
  if (earlier.ref == field.ref) return false;
  if (!core::sharesWord(name, core::wordsOfKey(input.name + ' ' + earlier.name))) return false;
  return !scene.page->find(earlier.ref) || field.name == earlier.name ||
         core::sharesWord(name, cue::repeat) ||
         (field.inputType == earlier.inputType &&
          core::hasWords("email password", field.inputType));
}

/// The one of `candidates` that the model is sure belongs in `field`.
Async<std::optional<Input>> valueFor(const Scene& scene, Control field, core::Inputs candidates) {
  Options options;
  options.add(option::noValue);
  for (std::size_t index = 0; index < std::min(candidates.size(), bound::values); ++index) {
    options.add(fmt::format("v{}", index), describeInput(candidates[index]));
  }
  Request request(scene.outline(bound::asideBytes));
  const std::string id = request.askAbout(ask::value, describeControl(field), std::move(options));
  if (id.empty()) co_return std::nullopt;
  const Answers answers = co_await answersTo(scene.driver, std::move(request));
  const Choice& choice = answers.choice(id);
  if (!choice.picks(threshold::binding)) co_return std::nullopt;
  co_return candidates[std::stoul(choice.label.substr(1))];
}

core::Inputs candidatesFor(const Scene& scene, const Control& field) {
  core::Inputs candidates = scene.inputs;
  std::erase_if(candidates, [&](const Input& input) {
    const Control* earlier = scene.progress.placeOf(input);
    return input.kind == Input::Kind::file || !accepts(scene, field, input) ||
           (earlier && !mayRepeat(scene, input, *earlier, field));
  });
  return candidates;
}

Async<std::vector<Entry>> writtenEntries(const Scene& scene, Control field) {
  std::vector<Control> fields;
  const core::ObservationPtr page = co_await scene.driver.look(Look::latest);
  for (const Control& control : page->controls) {
    const bool open = control.form == field.form && control.editable && control.value.empty() &&
                      !control.disabled && control.coveredBy.empty();
    if (control.ref == field.ref || (open && fields.size() < bound::fieldsPerValue)) {
      fields.push_back(control);
    }
  }
  if (fields.empty()) fields.push_back(field);
  const core::Strings texts = co_await writeFields(scene.driver, scene.goal, page, fields);
  std::vector<Entry> entries;
  if (!texts.contains(field.ref)) co_return entries;
  for (const Control& each : fields) {
    const auto text = texts.find(each.ref);
    if (text == texts.end()) {
      if (!each.required) scene.progress.settle(each.ref);
    } else {
      entries.push_back({each, {.text = text->second}});
      entries.back().intent.authored = true;
    }
  }
  co_return entries;
}

Async<std::vector<Entry>> selectedEntry(const Scene& scene, Control select) {
  constexpr std::size_t perQuestion = Options::most - 1;
  std::vector<std::string> labels;
  labels.reserve(select.options.size());
  for (const auto& option : select.options) labels.push_back(option.label);
  const auto indexes = core::mostRelevant(labels, scene.wanted(), bound::options);
  Request request(scene.state(bound::asideBytes, {}));
  std::vector<std::string> ids;
  for (std::size_t first = 0; first < indexes.size(); first += perQuestion) {
    const std::vector<std::size_t> part(
        indexes.begin() + first, indexes.begin() + std::min(first + perQuestion, indexes.size()));
    ids.push_back(request.askAbout(ask::option, describeControl(select), optionsOf(select, part)));
  }
  std::vector<Entry> entries;
  if (request.questions().empty()) co_return entries;
  const Answers answers = co_await answersTo(scene.driver, std::move(request));
  for (const auto& id : ids) {
    const Choice& choice = answers.choice(id);
    if (choice.picks(threshold::target)) entries.push_back(optionEntry(select, choice));
  }
  if (entries.size() != 1 || select.options[*entries[0].action->option].selected) entries.clear();
  co_return entries;
}

}  // namespace

Async<Filling> enter(const Scene& scene, std::vector<Entry> entries) {
  Filling filling;
  core::ObservationPtr before = co_await scene.driver.look(Look::latest);
  for (Entry& entry : entries) {
    if (!entry.rivals.empty()) {
      entry.rivals.insert(entry.rivals.begin(), entry.input);
      const std::optional<Input> first = co_await valueFor(scene, entry.field, entry.rivals);
      if (first) entry.input = *first;
    }
    const ActResult result = co_await put(scene.driver, entry);
    const core::ObservationPtr page = co_await scene.driver.look(Look::latest);
    if (result.done()) scene.progress.place(entry.input, entry.field);
    scene.progress.catchUp(scene.driver, *page);
    filling.openedList = showsNewOptions(*before, *page);
    if (!result.done()) {
      filling.verdict = refuse(scene, entry, result, *page);
    } else if (filling.openedList || page->dialog || page->url != before->url ||
               page->cover != before->cover) {
      filling.verdict.emplace();
    }
    if (filling.verdict) break;
    before = page;
  }
  co_return filling;
}

Async<std::vector<Entry>> entriesFor(const Scene& scene, Control field) {
  if (field.role == "select") co_return co_await selectedEntry(scene, field);
  std::vector<Entry> entries;
  const std::optional<Input> input = co_await valueFor(scene, field, candidatesFor(scene, field));
  if (input) {
    entries.push_back({field, *input});
  } else if (canWrite(scene.driver) && !core::holdsSecret(field)) {
    entries = co_await writtenEntries(scene, field);
  }
  co_return entries;
}

Verdict needsValue(const Scene& scene, const Control& field) {
  Verdict verdict = yield(core::Status::needs_values, "text_helper_unavailable",
                          fmt::format("No value was supplied for {}.", nameControl(field)));
  verdict.field = core::mentionOf(field);
  if (canWrite(scene.driver) || core::holdsSecret(field) || scene.driver.task().suppliedTextOnly) {
    verdict.kind = Verdict::Kind::stop;
  }
  return verdict;
}

std::optional<Verdict> finalVerdict(const ActResult& result) {
  switch (result.kind) {
    case ActResult::Kind::forbidden:
      return Verdict{Verdict::Kind::stop, core::Status::blocked, "jev_blocked", result.detail};
    case ActResult::Kind::uncertain:
    case ActResult::Kind::locked:
      return yield(core::Status::unverified, "uncertain_effect", result.detail);
    default:
      return std::nullopt;
  }
}

}  // namespace jevbridge::deciders::jev
