// Opening a list, and finding the entry that is wanted.

#include "deciders/steps/popup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Controls;
using core::Operation;
using Kind = ActResult::Kind;

std::vector<Control> copiesOf(const Controls& controls) {
  std::vector<Control> copies;
  copies.reserve(controls.size());
  for (const Control* control : controls) copies.push_back(*control);
  return copies;
}

}  // namespace

Async<Attempt> Popup::pick() {
  if (const auto listed = co_await takeListed(before())) co_return *listed;
  if (control().editable && control().value.empty() && isShownAlready(1)) co_return Attempt();
  const ActResult opening = co_await open();
  if (!opening.done()) co_return Attempt(opening);
  // Typed text is a value in itself, so a form waits only for suggestions that are on their way.
  const bool optional = entry_ == Entry::fill && control().editable;
  const auto reach = optional ? Search::Reach::glance : Search::Reach::wait;
  Search search(hand_, reach);
  core::ObservationPtr page = before();
  while (auto next = co_await search.next()) {
    page = next;
    if (page->dialog) break;
    if (entry_ == Entry::choose) {
      if (const auto listed = co_await takeListed(page)) co_return *listed;
    }
    if (date_ && showsCalendar(*page)) co_return co_await pickDate(hand_, offers_, *date_);
    const Found found = co_await findOption(page);
    if (found.certain && found.controls.size() == 1) {
      Attempt attempt = co_await take(found.controls[0]);
      if (attempt.result.kind != Kind::stale) co_return attempt;
      search.lookAgain();
    } else if (co_await filter(page)) {  // NOLINT(bugprone-branch-clone)
      search = Search(hand_, reach);
    } else if (search.insist()) {
      continue;
    } else if (co_await scrollOn(page, found)) {
      search.resume();
    } else if (found.controls.size() > 1) {
      co_return tie(*page, found.controls);
    } else if (found.controls.size() == 1) {
      co_return co_await take(found.controls[0]);
    } else if (const auto nested = co_await takeNested(page)) {
      co_return *nested;
    } else if (co_await tryAnotherWay(page)) {
      search = Search(hand_, reach);
    }
  }
  if (optional && !searchesOnly(*page)) co_return Attempt(opening);
  co_return co_await miss(page);
}

bool Popup::isShownAlready(std::size_t leastChips) const {
  const auto pieces = core::piecesOf(control().shown, '\n');
  return pieces.size() >= leastChips && std::ranges::find(pieces, input_.text) != pieces.end();
}

bool Popup::searchesOnly(const core::Observation& page) const {
  const Control* now = offers_.controlOn(page);
  return now != nullptr && now->role == "combobox" && now->shown.size() < control().shown.size();
}

Async<ActResult> Popup::open() {
  if (offers_.wasOpen() &&
      (!control().editable ||
       core::matchName(offers_.on(*before()), target(), core::Use::point).certain)) {
    co_return ActResult();
  }
  if (!control().editable || (date_ && entry_ == Entry::choose)) {
    const Control* button = date_ ? core::calendarButton(*before(), control()) : nullptr;
    opener_ = button != nullptr && !control().hasPopup ? button->ref : control().ref;
    co_return co_await hand_.act(Operation::click, opener_);
  }
  searchBox_ = control().ref;
  date_.reset();
  typed_ = input_.text;
  co_return co_await hand_.enter(Operation::type, control().ref, input_);
}

Async<bool> Popup::tryAnotherWay(core::ObservationPtr page) {
  if (entry_ != Entry::choose && control().editable && !searchesOnly(*page)) co_return false;
  // A search for "Zurich (ZRH)" may find nothing where "Zurich" finds that very option.
  const auto word = input_.text.substr(0, input_.text.find_first_of(" ,("));
  if (!searchBox_.empty() && !word.empty() && word != input_.text &&
      !std::exchange(shortened_, true)) {
    co_return co_await searchFor(word);
  }
  const Control* now = offers_.controlOn(*page);
  const bool opened = !offers_.on(*page).empty() || page->text != before()->text ||
                      (now && now->expanded.value_or(false) && !offers_.wasOpen());
  if (now == nullptr || opened || std::exchange(nudged_, true)) co_return false;
  const Control* button = date_ ? core::calendarButton(*page, *now) : nullptr;
  core::Action nudge{.operation = Operation::click, .ref = now->ref};
  if (button != nullptr && button->ref != opener_) {
    nudge.ref = button->ref;
  } else if (opener_ == now->ref) {
    if (!now->hasPopup) co_return false;
    nudge.operation = Operation::press;
    // The plain key might move on to the next choice.
    nudge.text = now->role == "combobox" ? "Alt+ArrowDown" : "ArrowDown";
  }
  const ActResult result = co_await aside_.act(nudge);
  co_return result.done();
}

Async<bool> Popup::searchFor(std::string text) {
  if (searchBox_ == control().ref) typed_ = text;
  const ActResult typed = co_await hand_.act(Operation::type, searchBox_, text);
  co_return typed.done();
}

Async<std::optional<Attempt>> Popup::takeListed(core::ObservationPtr page) {
  const Control* field = page->find(control().ref);
  if (field == nullptr || !field->editable) co_return std::nullopt;
  std::vector<core::Mention> entries;
  for (const auto index : core::matchOptions(field->options, input_.text)) {
    const core::Option& option = field->options[index];
    if (!option.disabled) entries.push_back({field->ref, "option", option.value, field->name});
  }
  if (entries.empty()) co_return std::nullopt;
  if (entries.size() > 1) co_return tiedOptions(input_.text, entries);
  if (entries[0].name == field->value) co_return Attempt();
  core::Input entry = input_;
  if (entries[0].name != entry.text) entry = core::Input{.text = entries[0].name};
  co_return Attempt(co_await hand_.enter(Operation::type, field->ref, entry));
}

bool Popup::showsCalendar(const core::Observation& page) const {
  return !offers_.standsOpen() && !daysOffered(offers_, page).empty();
}

Found Popup::bestAmong(const Controls& entries, const core::Observation& page) {
  auto matches = core::matchName(entries, target(), core::Use::point);
  loose_.clear();
  for (const auto& each : matches.suggestions) loose_.push_back(core::mentionOf(*each.control));
  core::prefer(matches.controls, isEntry);
  core::prefer(matches.controls, [](const Control* option) { return !option->disabled; });
  core::narrow(matches.controls, page, target(), core::Use::point);
  return {.controls = copiesOf(matches.controls), .certain = matches.certain};
}

Async<Found> Popup::findOption(core::ObservationPtr page) {
  const Controls entries = offers_.on(*page);
  offers_.note(entries);
  const Found found = bestAmong(entries, *page);
  if (!found.controls.empty() || std::ranges::any_of(entries, isEntry)) co_return found;
  const auto lines = core::linesOnlyIn(page->text, before()->text);
  const auto offersIt = [&](std::string_view line) { return core::showsText(line, input_.text); };
  if (std::ranges::none_of(lines, offersIt)) co_return found;
  auto texts = co_await hand_.driver().findText(input_.text);
  // Text that was there before is no option.
  std::erase_if(texts, [&](const Control& text) {
    return std::ranges::none_of(
        lines, [&](std::string_view line) { return line.substr(0, line.find('\t')) == text.name; });
  });
  offers_.note(core::pointersTo(texts));
  // Nor is "No results for ...".
  std::erase_if(texts, [&](const Control& text) {
    return !core::folded(text.name).starts_with(core::folded(input_.text));
  });
  co_return bestAmong(core::pointersTo(texts), *page);
}

Async<bool> Popup::filter(core::ObservationPtr page) {
  if (!searchBox_.empty() || offers_.standsOpen()) co_return false;
  Controls boxes = core::newControls(*page, *before());
  for (const auto& other : page->controls) {
    const bool own = other.ref == control().ref || other.offeredBy == control().ref ||
                     core::encloses(control().box, other.box);
    if (own && other.focused && before()->find(other.ref)) boxes.push_back(&other);
  }
  std::erase_if(boxes,
                [](const Control* box) { return !box->editable || box->inputType == "number"; });
  core::prefer(boxes, [](const Control* box) { return box->focused; });
  if (boxes.size() != 1 || entryPathOf(input_.text).size() > 1) co_return false;
  searchBox_ = boxes[0]->ref;
  if (searchBox_ == control().ref) typed_ = input_.text;
  const ActResult typed = co_await hand_.enter(Operation::type, searchBox_, input_);
  co_return typed.done();
}

Async<bool> Popup::scrollOn(core::ObservationPtr page, Found found) {
  if (!found.controls.empty()) co_return false;
  const Controls entries = offers_.on(*page);
  Controls regions = offers_.appeared(*page);
  std::erase_if(regions, [&](const Control* region) {
    const auto isInside = [&](const Control* entry) {
      return core::encloses(region->box, entry->box);
    };
    return !Sweep::scrolls(*region) ||
           (offers_.wasOpen() && std::ranges::none_of(entries, isInside));
  });
  for (const Control* region : regions) {
    if (co_await sweep_.advanceIn(region->ref)) co_return true;
  }
  co_return false;
}

Attempt Popup::tie(const core::Observation& page, const std::vector<Control>& options) const {
  auto rivals = mentionsOf(core::pointersTo(options));
  for (std::size_t index = 0; index < options.size(); ++index) {
    const Control* branch = page.find(options[index].offeredBy);
    if (branch != nullptr && isEntry(branch) && branch->ref != control().ref)
      rivals[index].name = spelledPath({branch->name, options[index].name});
  }
  return tiedOptions(input_.text, rivals);
}

Async<std::optional<Attempt>> Popup::takeNested(core::ObservationPtr page) {
  const auto entries = copiesOf(offers_.on(*page));
  const EntryPath path = entryPathOf(input_.text);
  const bool branches =
      std::ranges::any_of(entries, isBranch) || (path.size() > 1 && !entries.empty());
  if (!branches || std::exchange(descended_, true)) co_return std::nullopt;
  path_ = path;
  if (path_.size() == 1) {
    const BranchSearch search = co_await searchBranches(hand_, entries, input_.text);
    offers_.note(core::pointersTo(search.seen));
    if (search.cutShort) {
      co_return Attempt(Kind::failed,
                        fmt::format("\"{}\" has too many branches to search; write the way to "
                                    "it, as in \"Branch > {}\"",
                                    control().name, input_.text));
    }
    std::vector<core::Mention> rivals;
    rivals.reserve(search.found.size());
    for (const auto& path : search.found)
      rivals.push_back({"", entries[0].role, spelledPath(path), ""});
    if (rivals.size() > 1) co_return tiedOptions(input_.text, rivals);
    if (rivals.size() == 1) path_ = search.found[0];
  }
  const Found found = co_await findAlongPath();
  if (found.controls.size() == 1) co_return co_await take(found.controls[0]);
  co_return co_await miss(page);
}

Async<Found> Popup::findAlongPath() {
  auto page = co_await hand_.look();
  auto entries = copiesOf(offers_.on(*page));
  if (path_.size() > 1) entries = co_await openPath(hand_, entries, path_);
  page = co_await hand_.look();
  offers_.note(core::pointersTo(entries));
  co_return bestAmong(core::pointersTo(entries), *page);
}

Async<Attempt> Popup::miss(core::ObservationPtr page) {
  if (!date_ && showsCalendar(*page)) {
    co_return Attempt(
        Kind::failed,
        fmt::format(
            "\"{}\" is a calendar, and \"{}\" is not one clear date; write it as 2027-03-04",
            control().name, input_.text));
  }
  // A search that found nothing says nothing of what there is.
  const std::string start(core::utf8Prefix(input_.text, 3));
  if (offers_.names().empty() && !searchBox_.empty() && start != input_.text &&
      control().options.empty() && !page->dialog) {
    co_await searchFor(start);
    page = co_await hand_.look(Look::patient);
    offers_.note(offers_.on(*page));
  }
  if (isShownAlready(2)) co_return Attempt();
  if (loose_.size() > 1) {
    Attempt attempt = tiedOptions(input_.text, loose_);
    attempt.nearest = loose_[0].name;
    co_return attempt;
  }
  std::vector<std::string_view> labels = offers_.names();
  if (const Control* field = page->find(control().ref)) {
    for (const auto& option : field->options) labels.emplace_back(option.label);
  }
  if (labels.empty() && !control().editable) {
    co_return Attempt(Kind::failed,
                      fmt::format("\"{}\" {}opens nothing to choose from", control().name,
                                  core::isTextField(control()) ? "is read-only, and " : ""));
  }
  co_return missingOption(Kind::failed, control(), input_.text, labels);
}

Async<Attempt> pickFromPopup(Hand hand, Control control, core::Input input, Entry entry) {
  const auto page = co_await hand.look();
  Popup popup(hand, Offers(std::move(control), page), std::move(input), entry);
  co_return co_await popup.pick();
}

}  // namespace jevbridge::deciders
