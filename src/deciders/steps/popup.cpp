// Custom dropdowns and type-aheads. They have no common markup, so their options are taken to be
// whatever appears when they are opened or typed into.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "deciders/steps/locator.hpp"
#include "deciders/steps/widgets.hpp"

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Controls;
using core::Operation;
using Kind = ActResult::Kind;

bool isOption(const Control* control) {
  return core::hasRole(*control, "option menuitemradio menuitemcheckbox treeitem");
}

bool isChosen(const Control& option) {
  return option.checked.value_or(false) || option.selected.value_or(false);
}

class Popup {
 public:
  Popup(const Hand& hand, Control control, core::Input input, Entry entry)
      : hand_(hand),
        control_(std::move(control)),
        input_(std::move(input)),
        entry_(entry),
        sweep_(hand) {}

  Async<Attempt> pick() {
    before_ = co_await hand_.look();
    if (const auto listed = co_await takeListed(before_)) co_return *listed;
    wasOpen_ = control_.role == "listbox" || control_.expanded.value_or(false);
    const ActResult opening = co_await open();
    if (!opening.done()) co_return Attempt(opening);
    // Typed text is a value in itself, so a form waits only for suggestions that are on their way.
    const bool optional = entry_ == Entry::fill && control_.editable;
    const auto reach = optional ? Search::Reach::glance : Search::Reach::wait;
    Search search(hand_, reach);
    core::ObservationPtr page = before_;
    while (auto next = co_await search.next()) {
      page = next;
      if (page->dialog) break;
      if (entry_ == Entry::choose) {
        if (const auto listed = co_await takeListed(page)) co_return *listed;
      }
      if (date_ && showsCalendar(*page)) {
        const auto closed = wasOpen_ ? std::make_shared<const core::Observation>() : before_;
        co_return co_await pickDate(hand_, closed, *date_);
      }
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
        co_return tiedOptions(input_.text, mentionsOf(core::pointersTo(found.controls)));
      } else if (found.controls.size() == 1) {
        co_return co_await take(found.controls[0]);
      } else if (co_await filterByFirstWord()) {
        search = Search(hand_, reach);
      }
    }
    if (optional) co_return Attempt(opening);
    co_return Attempt(Kind::failed, miss(*page));
  }

 private:
  Async<ActResult> open() {
    if (wasOpen_ && (!control_.editable ||
                     core::matchName(offered(*before_), target(), core::Use::point).certain)) {
      co_return ActResult();
    }
    if (!control_.editable || (date_ && entry_ == Entry::choose)) {
      co_return co_await hand_.act(Operation::click, control_.ref);
    }
    searchBox_ = control_.ref;
    date_.reset();
    co_return co_await hand_.enter(Operation::type, control_.ref, input_);
  }

  /// The browser draws a `<datalist>` outside the page, so its entry is typed, not clicked.
  Async<std::optional<Attempt>> takeListed(core::ObservationPtr page) {
    const Control* field = page->find(control_.ref);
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

  core::Target target() const { return {.name = input_.text}; }

  Controls appeared(const core::Observation& page) const {
    return wasOpen_ ? core::pointersTo(page.controls) : core::newControls(page, *before_);
  }

  bool showsCalendar(const core::Observation& page) const {
    const auto lines = wasOpen_ ? core::piecesOf(page.text, '\n') : core::newLines(page, *before_);
    return !core::daysOf(appeared(page), lines).empty();
  }

  Controls offered(const core::Observation& page) const {
    Controls options = core::newControls(page, *before_);
    std::erase_if(options, [](const Control* control) {
      return core::isTextField(*control) || core::hasRole(*control, "listbox scrollable");
    });
    if (std::ranges::none_of(options, isOption) && (wasOpen_ || options.empty())) {
      options = core::pointersTo(page.controls);
      std::erase_if(options, [](const Control* control) { return !isOption(control); });
      if (control_.role == "listbox") {
        core::prefer(options,
                     [&](const Control* option) { return isInColumnOf(control_, *option); });
      }
    }
    return options;
  }

  static bool isInColumnOf(const Control& list, const Control& option) {
    core::Box column = list.box;
    if (Sweep::scrolls(list))
      column = {list.box.x, option.box.y, list.box.width, option.box.height};
    return core::encloses(column, option.box);
  }

  Async<Found> findOption(core::ObservationPtr page) const {
    auto matches = core::matchName(offered(*page), target(), core::Use::point);
    std::vector<Control> texts;
    const auto lines = core::newLines(*page, *before_);
    const auto offersIt = [&](std::string_view line) { return core::showsText(line, input_.text); };
    if (matches.controls.empty() && std::ranges::any_of(lines, offersIt)) {
      texts = co_await hand_.driver().findText(input_.text);
      // Text that was there before is no option, and nor is "No results for ...".
      std::erase_if(texts, [&](const Control& text) {
        return std::ranges::find(lines, text.name) == lines.end() ||
               !core::folded(text.name).starts_with(core::folded(input_.text));
      });
      matches = core::matchName(core::pointersTo(texts), target(), core::Use::point);
    }
    core::prefer(matches.controls, isOption);
    core::prefer(matches.controls, [](const Control* option) { return !option->disabled; });
    core::narrow(matches.controls, *page, target(), core::Use::point);
    Found found{.certain = matches.certain};
    for (const Control* option : matches.controls) found.controls.push_back(*option);
    co_return found;
  }

  /// Types into the search box that some dropdowns open with.
  Async<bool> filter(core::ObservationPtr page) {
    if (!searchBox_.empty()) co_return false;
    Controls boxes = core::newControls(*page, *before_);
    for (const auto& control : page->controls) {
      if (control.focused && control_.editable && control.ref == control_.ref)
        boxes.push_back(&control);
    }
    std::erase_if(boxes,
                  [](const Control* box) { return !box->editable || box->inputType == "number"; });
    core::prefer(boxes, [](const Control* box) { return box->focused; });
    if (boxes.size() != 1) co_return false;
    searchBox_ = boxes[0]->ref;
    const ActResult typed = co_await hand_.enter(Operation::type, searchBox_, input_);
    co_return typed.done();
  }

  /// A search for "Zurich (ZRH)" may find nothing where "Zurich" finds that very option.
  Async<bool> filterByFirstWord() {
    const auto word = input_.text.substr(0, input_.text.find_first_of(" ,("));
    if (entry_ != Entry::choose || searchBox_.empty() || word.empty() || word == input_.text ||
        std::exchange(shortened_, true))
      co_return false;
    const ActResult typed = co_await hand_.act(Operation::type, searchBox_, word);
    co_return typed.done();
  }

  Async<bool> scrollOn(core::ObservationPtr page, Found found) {
    if (!found.controls.empty()) co_return false;
    for (const Control* region : appeared(*page)) {
      if (!Sweep::scrolls(*region)) continue;
      if (co_await sweep_.advanceIn(region->ref)) co_return true;
    }
    co_return false;
  }

  Async<Attempt> take(Control option) {
    // Clicking a chosen option of a multiple choice would take it out again. Many lists also call
    // the option under the cursor selected, so something else has to agree.
    const bool held =
        isChosen(option) &&
        (option.checked || control_.multiple || control_.role == "listbox" ||
         (!wasOpen_ && !control_.editable && core::showsText(control_.value, option.name)));
    ActResult result;
    if (!held) result = co_await hand_.act(Operation::click, option.ref);
    if (result.kind == Kind::obstructed) result.kind = Kind::failed;
    if (!result.done()) co_return Attempt(result);
    auto page = co_await hand_.look();
    if (!held && !isCommitted(*page, option, result)) {
      page = co_await hand_.look(Look::patient);
      if (!isCommitted(*page, option, result)) {
        co_return Attempt(Kind::failed,
                          fmt::format("\"{}\" did not take \"{}\" when it was clicked",
                                      control_.name, option.name));
      }
    }
    if (!wasOpen_ && page->find(option.ref) != nullptr && page->cover != before_->cover) {
      const Hand aside = hand_.aside();
      co_await aside.act(Operation::press, "", "Escape");
    }
    co_return Attempt(result);
  }

  bool isCommitted(const core::Observation& page, const Control& option,
                   const ActResult& click) const {
    const Control* control = page.find(control_.ref);
    const Control* still = page.find(option.ref);
    if (control == nullptr || (still != nullptr && isChosen(*still))) return true;
    if (core::showsText(control->value + "\n" + control->name, option.name)) return true;
    if (still != nullptr && isChosen(option)) return false;
    return click.pageChanged && (control->value != control_.value || page.text != before_->text);
  }

  std::string miss(const core::Observation& page) const {
    if (!date_ && showsCalendar(page)) {
      return fmt::format(
          "\"{}\" is a calendar, and \"{}\" is not one clear date; write it as 2027-03-04",
          control_.name, input_.text);
    }
    std::vector<std::string_view> labels;
    for (const Control* option : offered(page)) labels.emplace_back(option->name);
    if (const Control* field = page.find(control_.ref)) {
      for (const auto& option : field->options) labels.emplace_back(option.label);
    }
    if (labels.empty() && !control_.editable && core::isTextField(control_)) {
      return fmt::format("\"{}\" is read-only, and opens nothing to choose from", control_.name);
    }
    return missingOption(control_, input_.text, labels);
  }

  Hand hand_;
  Control control_;
  core::Input input_;
  Entry entry_;
  Sweep sweep_;
  std::optional<core::Date> date_ = core::dateIn(input_.text);
  core::ObservationPtr before_;
  bool wasOpen_ = false;
  /// The field that the text was typed into, if it was.
  std::string searchBox_;
  bool shortened_ = false;
};

}  // namespace

Async<Attempt> pickFromPopup(Hand hand, Control control, core::Input input, Entry entry) {
  Popup popup(hand, std::move(control), std::move(input), entry);
  co_return co_await popup.pick();
}

}  // namespace jevbridge::deciders
