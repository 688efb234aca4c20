#include "deciders/steps/offers.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include <jevbridge/core/resolve/resolve.hpp>

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Controls;
using core::Observation;

std::string listOf(const Observation& page, const Control& entry) {
  const Control* top = &entry;
  // A page may name its branches in a circle.
  for (int depth = 0; depth < 50; ++depth) {
    const Control* parent = page.find(top->offeredBy);
    if (parent == nullptr || !isEntry(parent)) break;
    top = parent;
  }
  return top->offeredBy;
}

bool isNoEntry(const Control* control) {
  return core::isTextField(*control) || core::hasRole(*control, "scrollable") ||
         !control->partOf.empty();
}

}  // namespace

bool isEntry(const Control* control) {
  return core::hasRole(*control, "option menuitem menuitemradio menuitemcheckbox treeitem");
}

bool isChosen(const Control& option) {
  return option.checked.value_or(false) || option.selected.value_or(false);
}

bool isBranch(const Control& entry) {
  return entry.role == "treeitem" ? entry.expanded.has_value()
                                  : entry.role == "menuitem" && entry.hasPopup;
}

Offers::Offers(Control control, core::ObservationPtr before)
    : control_(std::move(control)),
      before_(std::move(before)),
      standsOpen_(core::hasRole(control_, "option treeitem")),
      list_(standsOpen_ ? listOf(*before_, control_) : control_.ref),
      wasOpen_(standsOpen_ || control_.expanded.value_or(!owned(*before_).empty())) {
  if (standsOpen_) control_.name = control_.group;
}

const Control* Offers::controlOn(const Observation& page) const {
  if (standsOpen_ || page.url != before_->url) return nullptr;
  if (const Control* same = page.find(control_.ref)) return same;
  Controls successors = core::newControls(page, *before_);
  std::erase_if(successors, [&](const Control* other) {
    return other->role != control_.role || other->name != control_.name ||
           other->context != control_.context;
  });
  return successors.size() == 1 ? successors[0] : nullptr;
}

Controls Offers::appeared(const Observation& page) const {
  return wasOpen_ ? core::pointersTo(page.controls) : core::newControls(page, *before_);
}

Controls Offers::owned(const Observation& page) const {
  std::set<std::string_view> offerers{list_};
  Controls entries;
  for (const auto& control : page.controls) {
    const bool belongs =
        list_.empty() ? core::inOneGroup(control_, control) : offerers.contains(control.offeredBy);
    if (!belongs || isNoEntry(&control)) continue;
    entries.push_back(&control);
    if (isBranch(control)) offerers.insert(control.ref);
  }
  return entries;
}

/// For a list that was open already, and that the page ties to no control.
bool Offers::liesBeside(const Observation& page, const Control& entry) const {
  const bool named = entry.group == control_.group || entry.group.empty() ||
                     core::showsText(entry.group, control_.name);
  const core::Box& box = control_.box;
  constexpr double widestGap = 100;
  const auto adjoins = [&](const Control& other) {
    return other.offeredBy == entry.offeredBy && other.role == entry.role &&
           other.box.x < box.x + box.width && box.x < other.box.x + other.box.width &&
           other.box.y < box.y + box.height + widestGap &&
           box.y < other.box.y + other.box.height + widestGap;
  };
  return (named || wasOpen_) && page.find(entry.offeredBy) == nullptr &&
         std::ranges::any_of(page.controls, adjoins);
}

Controls Offers::on(const Observation& page) const {
  Controls entries = owned(page);
  if (standsOpen_ || std::ranges::any_of(entries, isEntry)) return entries;
  for (const Control* control : core::newControls(page, *before_)) {
    if (!isNoEntry(control) && control->offeredBy != list_) entries.push_back(control);
  }
  // A list that the choice before has left open may mark its entries, and give them no role.
  for (const auto& entry : page.controls) {
    const double across = control_.box.x - entry.box.x;
    if (control_.expanded == true && entry.role == "clickable" && entry.selected &&
        entry.coveredBy.empty() && across > -100 && across < entry.box.width &&
        before_->find(entry.ref) != nullptr && entry.partOf.empty()) {
      entries.push_back(&entry);
    }
  }
  if (std::ranges::any_of(entries, isEntry) || (!wasOpen_ && !entries.empty())) return entries;
  std::map<std::string_view, bool> beside;
  for (const auto& control : page.controls) {
    if (!isEntry(&control)) continue;
    const auto [list, isNew] = beside.try_emplace(control.offeredBy);
    if (isNew) list->second = liesBeside(page, control);
    if (list->second) entries.push_back(&control);
  }
  return entries;
}

void Offers::note(const Controls& entries) {
  constexpr std::size_t mostNames = 2000;
  const std::set<std::string> known(names_.begin(), names_.end());
  for (const Control* entry : entries) {
    if (names_.size() < mostNames && !known.contains(entry->name)) names_.push_back(entry->name);
  }
}

std::vector<std::string_view> Offers::linesShown(const Observation& page) const {
  const Control* control = controlOn(page);
  if (control == nullptr) return {};
  auto lines = core::piecesOf(control->shown, '\n');
  if (!control->value.empty() && (lines.empty() || !control->inputType.empty()))
    lines.emplace_back(control->value);
  if (lines.empty() && !core::takesValue(*control)) lines.emplace_back(control->name);
  return lines;
}

bool Offers::isRival(std::string_view line, const Control& option) const {
  const bool titled = std::ranges::find(option.aliases, line) != option.aliases.end();
  return line != option.name && !titled && std::ranges::find(names_, line) != names_.end();
}

bool Offers::displays(const Observation& page, const Control& option) const {
  std::string text;
  for (const auto line : linesShown(page)) {
    if (std::ranges::find(option.aliases, line) != option.aliases.end()) return true;
    if (!isRival(line, option)) (text += line) += '\n';
  }
  return core::showsText(text, option.name);
}

std::string Offers::rivalOf(const Observation& page, const Control& option) const {
  for (const auto line : linesShown(page)) {
    // A menu's caption may be one of its commands too, as "Export" is beside "Export as PDF".
    const bool caption = option.role == "menuitem" && core::showsText(option.name, line);
    if (isRival(line, option) && !caption) return std::string(line);
  }
  return "";
}

bool Offers::holds(const Control& option) const {
  // Many lists call the option under the cursor selected, so something else has to agree.
  const bool typedIn = control_.editable && !control_.value.empty();
  return isChosen(option) && (option.checked || control_.multiple || standsOpen_ ||
                              (!typedIn && displays(*before_, option)));
}

Offers::Reading Offers::read(const Observation& page, const Control& option,
                             std::string_view typed) const {
  const Control* still = page.find(option.ref);
  if (still != nullptr && still->name != option.name) still = nullptr;
  if (still != nullptr && isChosen(*still) && (!isChosen(option) || still->checked))
    return Reading::taken;
  // A chip may be an option too, of a list of what has been chosen.
  const auto isItsChip = [&](const Control* other) {
    return other->name == option.name && other->role == "option" &&
           std::abs(other->box.y - control_.box.y) < std::abs(other->box.y - option.box.y) &&
           other->box.width < option.box.width;
  };
  if (still == nullptr && std::ranges::any_of(core::newControls(page, *before_), isItsChip))
    return Reading::taken;
  if (page.url != before_->url) return Reading::taken;
  const Control* control = controlOn(page);
  if (control == nullptr) return standsOpen_ && still ? Reading::unknown : Reading::taken;

  const bool onlyTyped = !typed.empty() && control->value == typed;
  if (onlyTyped && still != nullptr) return Reading::unknown;
  if (displays(page, option)) return Reading::taken;
  const std::string rival = rivalOf(page, option);
  if (!rival.empty() && rival != rivalOf(*before_, option)) return Reading::refused;
  // It may show a code or a count in place of the name.
  const auto lines = linesShown(page);
  const bool changed = !lines.empty() && lines != linesShown(*before_);
  if (changed && (still == nullptr || !isChosen(option)) && !(onlyTyped && !rival.empty()))
    return Reading::taken;
  if (still != nullptr) return Reading::unknown;
  const auto showsIt = [&](std::string_view line) {
    return !isRival(line, option) && core::showsText(line, option.name);
  };
  const bool closed = on(page).empty();
  if (closed && std::ranges::any_of(core::linesOnlyIn(page.text, before_->text), showsIt))
    return Reading::taken;
  const bool command = core::hasRole(option, "menuitem button link") && !option.checked;
  return command && rival.empty() ? Reading::taken : Reading::unknown;
}

}  // namespace jevbridge::deciders
