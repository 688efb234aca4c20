#include "deciders/jev/filling.hpp"

#include <algorithm>

#include <jevbridge/core/form/plan.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/resolve/relevance.hpp>

#include "deciders/jev/texts.hpp"
#include "deciders/models/authorship.hpp"
#include "deciders/models/editing.hpp"
#include "deciders/models/writer.hpp"
#include "deciders/steps/choosing.hpp"

namespace jevbridge::deciders::jev {
namespace {

using core::Control;
using core::Input;

bool addsTo(const Scene& scene, const Control& field) {
  const Edit edit = scene.progress.editOf(field.ref);
  return edit == Edit::append || (edit == Edit::unsaid && goalAddsTo(scene.goal, field));
}

Async<ActResult> put(const Scene& scene, Entry entry) {
  Driver& driver = scene.driver;
  const Control& field = entry.field;
  if (entry.action) co_return co_await driver.act(*entry.action, entry.intent);
  if (field.editable && !entry.input.text.empty() && entry.input.kind == Input::Kind::value) {
    // A written text may come with the old one before it.
    if (addsTo(scene, field) && !entry.input.text.starts_with(field.value))
      co_return co_await appendTo(driver, field, entry.input.text, entry.intent);
    if (field.value == entry.input.text && !scene.progress.suggests(field.ref))
      co_return ActResult();
  }
  co_return co_await fill(driver, field.ref, entry.input, entry.intent);
}

Verdict doubtOver(const Control& field) {
  Verdict verdict = yield(
      core::Status::ambiguous, "low_confidence",
      fmt::format("The System One model is not sure whether to add to {} or to replace its text.",
                  nameControl(field)));
  verdict.field = core::mentionOf(field);
  return verdict;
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

/// A field, and what might go into it.
struct Blank {
  Control field;
  std::vector<Text> texts;
};

/// Asks about them all in one request. A field that surely takes none of its texts is settled.
Async<std::vector<Entry>> pickedEntries(const Scene& scene, std::vector<Blank> blanks) {
  const bool quotesPage = std::ranges::any_of(
      blanks, [](const Blank& blank) { return std::ranges::any_of(blank.texts, &Text::fromPage); });
  Request request(scene.outline(quotesPage ? scene.textBytes : bound::asideBytes));
  std::vector<std::string> ids;
  ids.reserve(blanks.size());
  for (const auto& [field, texts] : blanks) {
    Options options;
    options.add(option::noValue);
    for (std::size_t index = 0; index < std::min(texts.size(), scene.mostOptions - 1); ++index) {
      options.add(fmt::format("v{}", index), describeText(texts[index]));
    }
    ids.push_back(request.askAbout(ask::value, describeControl(field), std::move(options)));
  }
  std::vector<Entry> entries;
  if (request.questions().empty()) co_return entries;
  const Answers answers = co_await answersTo(scene.driver, std::move(request));
  for (std::size_t at = 0; at < blanks.size(); ++at) {
    const Control& field = blanks[at].field;
    const Choice& choice = answers.choice(ids[at]);
    if (choice.picks(threshold::binding)) {
      const Text& text = blanks[at].texts[std::stoul(choice.label.substr(1))];
      entries.push_back({field, text.input});
      entries.back().intent.authored = text.fromPage;
    } else if (choice.sure(threshold::binding) && !field.required && field.value.empty()) {
      scene.progress.settle(field.ref);
    }
  }
  co_return entries;
}

std::vector<Text> suppliedFor(const Scene& scene, const Control& field) {
  std::vector<Text> texts;
  for (const Input& input : scene.inputs) {
    const Control* earlier = scene.progress.placeOf(input);
    const bool isFree = !earlier || mayRepeat(scene, input, *earlier, field);
    if (input.kind != Input::Kind::file && accepts(scene, field, input) && isFree &&
        texts.size() < bound::values) {
      texts.push_back({input});
    }
  }
  return texts;
}

/// `fields`, and after them up to `most` other empty ones of the same form.
std::vector<Control> withCompanions(const Scene& scene, std::vector<Control> fields,
                                    std::size_t most) {
  const core::ObservationPtr page = scene.driver.page();
  const std::string form = fields.front().form;
  for (const Control& control : page->controls) {
    const bool isOpen = control.form == form && control.editable && control.value.empty() &&
                        !control.disabled && control.coveredBy.empty() &&
                        !core::holdsSecret(control);
    if (isOpen && most > 0 && std::ranges::count(fields, control.ref, &Control::ref) == 0) {
      fields.push_back(control);
      --most;
    }
  }
  return fields;
}

Async<std::vector<Entry>> writtenEntries(const Scene& scene, std::vector<Control> needed) {
  const std::vector<Control> fields = withCompanions(scene, needed, bound::fieldsPerValue);
  std::set<std::string> added;
  for (const Control& field : fields) {
    if (addsTo(scene, field)) added.insert(field.ref);
  }
  const core::Strings texts =
      co_await writeFields(scene.driver, scene.goal, scene.driver.page(), fields, added);
  std::vector<Entry> entries;
  if (!texts.contains(needed.front().ref)) co_return entries;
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

/// A text model reads the goal better than a choice among its spans can.
std::vector<Blank> blanksFor(const Scene& scene, const std::vector<Control>& fields) {
  const bool spans = !canWrite(scene.driver) && !scene.driver.task().suppliedTextOnly;
  std::vector<Blank> blanks;
  for (const Control& field : withCompanions(scene, fields, spans ? bound::companions : 0)) {
    const bool isNeeded = blanks.size() < fields.size();
    blanks.push_back({field, suppliedFor(scene, field)});
    if (spans && !core::holdsSecret(field)) {
      addUnquoted(blanks.back().texts, scene, field, isNeeded, scene.mostOptions - 1);
      std::erase_if(blanks.back().texts, [&](const Text& text) {
        return scene.progress.isMisfit(text.input, field.ref);
      });
    }
  }
  return blanks;
}

Async<std::vector<Entry>> selectedEntry(const Scene& scene, Control select) {
  const std::size_t perQuestion = scene.mostOptions - 1;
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
    if (scene.progress.editOf(entry.field.ref) == Edit::unsure) {
      filling.verdict = doubtOver(entry.field);
      break;
    }
    if (!entry.rivals.empty()) {
      std::vector<Blank> tie(1, Blank{entry.field, {Text{entry.input}}});
      for (const Input& rival : entry.rivals) tie[0].texts.push_back({rival});
      const std::vector<Entry> first = co_await pickedEntries(scene, tie);
      if (!first.empty()) entry.input = first[0].input;
    }
    const ActResult result = co_await put(scene, entry);
    const core::ObservationPtr page = co_await scene.driver.look(Look::latest);
    if (result.done()) scene.progress.place(entry.input, entry.field);
    scene.progress.catchUp(scene.driver, *page);
    filling.openedList = opensSuggestions(entry.field, *before, *page);
    if (filling.openedList && entry.field.editable) scene.progress.sawSuggest(entry.field.ref);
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

Async<std::vector<Entry>> entriesFor(const Scene& scene, std::vector<Control> fields) {
  std::vector<Entry> entries;
  const auto take = [&](std::vector<Entry> more) {
    for (Entry& entry : more) {
      std::erase_if(fields, [&](const Control& field) { return field.ref == entry.field.ref; });
      const auto isSame = [&](const Entry& other) { return other.field.ref == entry.field.ref; };
      if (std::ranges::none_of(entries, isSame)) entries.push_back(std::move(entry));
    }
  };
  const auto isSelect = [](const Control& field) { return field.role == "select"; };
  if (const auto select = std::ranges::find_if(fields, isSelect); select != fields.end())
    take(co_await selectedEntry(scene, *select));
  std::erase_if(fields, isSelect);
  if (!fields.empty()) take(co_await pickedEntries(scene, blanksFor(scene, fields)));
  std::erase_if(fields, core::holdsSecret);
  if (!fields.empty() && canWrite(scene.driver)) take(co_await writtenEntries(scene, fields));
  const core::ObservationPtr page = scene.driver.page();
  std::ranges::stable_sort(entries, {},
                           [&](const Entry& entry) { return page->find(entry.field.ref); });
  co_return entries;
}

Verdict misfitVerdict(const core::Observation& page, const Misfit& misfit) {
  Verdict verdict = yield(core::Status::blocked, "jev_blocked", misfit.reason);
  if (const Control* field = page.find(misfit.ref)) verdict.field = core::mentionOf(*field);
  return verdict;
}

Verdict needsValue(const Scene& scene, const Control& field) {
  for (const Misfit& misfit : scene.progress.misfits()) {
    if (misfit.ref == field.ref) return misfitVerdict(*scene.page, misfit);
  }
  Verdict verdict = yield(core::Status::needs_values, "text_helper_unavailable",
                          fmt::format("No value was supplied for {}.", nameControl(field)));
  verdict.field = core::mentionOf(field);
  // The agent may find text elsewhere, but may not make up what the text model could not.
  const bool isWithheld = canWrite(scene.driver) && !mayCopyFromPage(scene.goal, field);
  if (isWithheld || core::holdsSecret(field) || scene.driver.task().suppliedTextOnly) {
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
