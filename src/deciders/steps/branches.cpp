#include "deciders/steps/branches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <jevbridge/core/resolve/resolve.hpp>
#include <jevbridge/core/text/lexicon/widgets.hpp>

#include "deciders/steps/offers.hpp"

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Operation;

constexpr int mostBranches = 60;
/// The longest that a branch which says it is open is given to slide out.
constexpr std::int64_t unfoldingMs = 500;
constexpr std::string_view pathMark = " > ";

std::vector<Control> entriesUnder(const Control& branch, const core::Observation& page,
                                  const core::Observation& before) {
  std::vector<Control> entries;
  std::ranges::copy_if(page.controls, std::back_inserter(entries), [&](const Control& control) {
    // A tree in a dropdown draws each item's own name as an option.
    return control.offeredBy == branch.ref && isEntry(&control) && control.role != "option";
  });
  if (!entries.empty()) return entries;
  for (const Control* control : core::newControls(page, before)) {
    if (isEntry(control) && control->offeredBy != branch.ref &&
        before.find(control->offeredBy) == nullptr && control->offeredBy != branch.offeredBy) {
      entries.push_back(*control);
    }
  }
  return entries;
}

const Control* arrowOfBranch(const Control& branch, const core::Observation& page) {
  const auto found = std::ranges::find_if(page.controls, [&](const Control& control) {
    return core::hasRole(control, "button clickable") && core::encloses(branch.box, control.box) &&
           control.box.width < 2 * control.box.height &&
           control.box.x < branch.box.x + branch.box.width / 2 &&
           core::Phrases(control.name).has(core::words::twisties);
  });
  return found == page.controls.end() ? nullptr : &*found;
}

/// A click comes last, as it may choose the branch itself.
Async<std::vector<Control>> unfoldBranch(Hand hand, Control branch) {
  const auto before = co_await hand.look();
  if (const Control* now = before->find(branch.ref)) branch = *now;
  auto entries = entriesUnder(branch, *before, *before);
  std::vector<core::Action> ways;
  if (branch.role == "menuitem") ways.push_back({.operation = Operation::hover, .ref = branch.ref});
  const auto hasArrow = [&](const Control& other) {
    return other.role == "treeitem" && arrowOfBranch(other, *before) != nullptr;
  };
  if (const Control* arrow = arrowOfBranch(branch, *before)) {
    ways.push_back({.operation = Operation::click, .ref = arrow->ref});
  } else if (branch.role == "treeitem" && std::ranges::any_of(before->controls, hasArrow)) {
    // Some trees call their leaves closed too, and choose one on any attempt to open it.
    co_return entries;
  }
  ways.push_back({.operation = Operation::press, .ref = branch.ref, .text = "ArrowRight"});
  if (branch.href.empty() && !branch.checked && !branch.multiple)
    ways.push_back({.operation = Operation::click, .ref = branch.ref});
  for (const auto& way : ways) {
    if (!entries.empty() || branch.expanded.value_or(false)) break;
    const ActResult result = co_await hand.act(way);
    if (!result.done()) continue;
    auto page = co_await hand.look();
    if (entriesUnder(branch, *page, *before).empty()) page = co_await hand.look(Look::patient);
    entries = entriesUnder(branch, *page, *before);
    if (const Control* now = page->find(branch.ref)) branch = *now;
    for (const auto until = after(unfoldingMs); entries.empty() && branch.expanded == true;) {
      const bool changed = co_await hand.driver().awaitChange(until);
      const Look look = changed ? Look::latest : Look::fresh;
      page = co_await hand.look(look);
      entries = entriesUnder(branch, *page, *before);
      if (!changed) break;
    }
  }
  co_return entries;
}

core::Controls entriesNamed(const std::vector<Control>& entries, const std::string& name) {
  return core::matchName(core::pointersTo(entries), {.name = name}, core::Use::point).controls;
}

std::vector<Control> topmostOf(const std::vector<Control>& entries) {
  std::vector<Control> topmost;
  std::ranges::copy_if(entries, std::back_inserter(topmost), [&](const Control& entry) {
    return std::ranges::find(entries, entry.offeredBy, &Control::ref) == entries.end();
  });
  return topmost;
}

}  // namespace

EntryPath entryPathOf(std::string_view text) {
  EntryPath path;
  for (auto at = text.find(pathMark); at != std::string_view::npos; at = text.find(pathMark)) {
    path.emplace_back(text.substr(0, at));
    text.remove_prefix(at + pathMark.size());
  }
  path.emplace_back(text);
  return path;
}

std::string spelledPath(const EntryPath& path) {
  return fmt::to_string(fmt::join(path, pathMark));
}

Async<std::vector<Control>> openPath(Hand hand, std::vector<Control> entries, EntryPath path) {
  const Hand aside = hand.aside();
  path.pop_back();
  for (const auto& name : path) {
    core::Controls named = entriesNamed(entries, name);
    const auto topmost = topmostOf(entries);
    core::prefer(named, [&](const Control* entry) {
      return std::ranges::find(topmost, entry->ref, &Control::ref) != topmost.end();
    });
    if (named.size() != 1) co_return std::vector<Control>();
    if (isBranch(*named[0])) {
      entries = co_await unfoldBranch(aside, *named[0]);
      continue;
    }
    // A menu in columns may show by a mere picture after an entry's words that it has more.
    if (!named[0]->role.starts_with("menuitem") || named[0]->aliases.empty() ||
        core::Phrase(name).fitTo(named[0]->name) >= core::Fit::same) {
      co_return std::vector<Control>();
    }
    const auto before = co_await hand.look();
    co_await aside.act(Operation::click, named[0]->ref);
    const auto page = co_await hand.look();
    entries.clear();
    for (const Control* entry : core::newControls(*page, *before)) entries.push_back(*entry);
  }
  co_return entries;
}

Async<BranchSearch> searchBranches(Hand hand, std::vector<Control> entries, std::string name) {
  const Hand aside = hand.aside();
  BranchSearch search;
  // Depth first, because a submenu closes when its neighbour opens.
  std::vector<std::pair<Control, EntryPath>> closed;
  entries = topmostOf(entries);
  EntryPath path;
  for (int opened = 0;; ++opened) {
    const auto pathTo = [&](const Control& entry) {
      EntryPath longer = path;
      longer.push_back(entry.name);
      return longer;
    };
    for (const Control* entry : entriesNamed(entries, name)) search.found.push_back(pathTo(*entry));
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
      if (isBranch(*entry) && !entry->disabled) closed.emplace_back(*entry, pathTo(*entry));
    }
    search.seen.insert(search.seen.end(), entries.begin(), entries.end());
    search.cutShort = !closed.empty();
    if (closed.empty() || opened == mostBranches) break;
    const Control branch = closed.back().first;
    path = closed.back().second;
    closed.pop_back();
    entries = co_await unfoldBranch(aside, branch);
  }
  co_return search;
}

}  // namespace jevbridge::deciders
