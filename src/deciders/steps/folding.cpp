#include "deciders/steps/folding.hpp"

#include <fmt/format.h>

#include <jevbridge/core/resolve/resolve.hpp>
#include <jevbridge/core/text/lexicon/widgets.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Operation;

/// An open branch's box holds its children, so only its top is its own.
bool startsOnLineOf(const core::Box& box, const core::Box& line) {
  constexpr double usualLine = 24;
  const double middle = box.y + std::min(box.height, usualLine) / 2;
  return middle >= line.y && middle <= line.y + std::min(line.height, 2 * usualLine);
}

bool isNode(const Control& control) {
  return core::hasRole(control, "treeitem row gridcell");
}

/// Whether `part` is or belongs to one of the children of `node`.
bool liesInChild(const Control& part, const Control& node, const core::Observation& page) {
  return std::ranges::any_of(page.controls, [&](const Control& child) {
    return child.role == "treeitem" && child.box.y > node.box.y + 1 &&
           core::encloses(node.box, child.box) && core::encloses(child.box, part.box);
  });
}

bool isTwisty(const Control& control) {
  return !core::takesValue(control) && !control.hasPopup && !core::leadsSomewhere(control) &&
         (core::Phrases(control.name).has(core::words::twisties) ||
          (control.expanded && !isNode(control)));
}

/// What holds the state for `label`: itself, the node around it, or the one twisty of its row.
const Control* folderOf(const Control& label, const core::Observation& page) {
  if (label.expanded) return &label;
  core::Controls found = core::pointersTo(page.controls);
  std::erase_if(found, [&](const Control* each) {
    const bool beside = !each->hasPopup && !label.context.empty() && each->context == label.context;
    return !each->expanded || !startsOnLineOf(label.box, each->box) ||
           liesInChild(label, *each, page) ||
           !(beside || core::encloses(each->box, label.box) ||
             core::encloses(label.box, each->box));
  });
  core::prefer(found, [&](const Control* each) { return core::encloses(each->box, label.box); });
  return found.size() == 1 ? found[0] : nullptr;
}

/// A node's own twisty. One without a name counts only at the node's start, where no "delete" is.
std::string twistyOf(const Control& node, const core::Observation& page) {
  core::Controls parts = core::pointersTo(page.controls);
  std::erase_if(parts, [&](const Control* each) {
    constexpr double widest = 48;
    return each->ref == node.ref || isNode(*each) || each->box.width > widest ||
           each->box.x < node.box.x - widest || each->box.x > node.box.x + node.box.width ||
           !startsOnLineOf(each->box, node.box) || liesInChild(*each, node, page);
  });
  const auto named = std::ranges::find_if(parts, [](const Control* it) { return isTwisty(*it); });
  if (named != parts.end()) return (*named)->ref;
  if (parts.empty()) return "";
  const Control& first = *std::ranges::min(parts, {}, [](const Control* it) { return it->box.x; });
  const bool wordless = core::Words(first.name).empty() && !core::takesValue(first);
  return wordless && first.box.x < node.box.x + node.box.width / 2 ? first.ref : "";
}

/// Also where the page has drawn it anew, or renamed it in its place.
std::optional<bool> expansionOn(const core::Observation& page, const Control& folder) {
  if (const Control* same = page.find(folder.ref)) return same->expanded;
  core::Controls heirs = core::pointersTo(page.controls);
  core::keepBest(heirs, [&](const Control* each) {
    if (!each->expanded || each->role != folder.role) return 0;
    const bool inPlace = each->box.x == folder.box.x && each->box.y == folder.box.y;
    return (each->name == folder.name ? 2 : 0) + (inPlace ? 1 : 0);
  });
  return heirs.size() == 1 ? heirs[0]->expanded : std::nullopt;
}

/// Keys come first for a node, since a click may also choose or open it.
std::vector<core::Action> waysToTurn(const Control& folder, const core::Observation& page,
                                     bool wanted) {
  const core::Action click{.operation = Operation::click, .ref = folder.ref};
  const auto press = [&](const char* key) {
    return core::Action{.operation = Operation::press, .ref = folder.ref, .text = key};
  };
  if (!isNode(folder)) {
    if (folder.hasPopup && !wanted) return {click, press("Escape")};
    return {click};
  }
  std::vector<core::Action> ways{press(wanted ? "ArrowRight" : "ArrowLeft")};
  if (std::string twisty = twistyOf(folder, page); !twisty.empty()) {
    ways.insert(ways.begin(), {.operation = Operation::click, .ref = std::move(twisty)});
  }
  if (core::leadsSomewhere(folder) || folder.checked) return ways;
  ways.push_back(click);
  // A tree that keeps the focus itself turns the node that the click has made the active one.
  ways.push_back({.operation = Operation::press, .text = wanted ? "ArrowRight" : "ArrowLeft"});
  return ways;
}

}  // namespace

std::vector<Control> foldersNamed(const core::Observation& page, const core::Target& target) {
  const auto opens = [](const Control& control) { return control.expanded.has_value(); };
  core::Observation folders{.text = page.text, .cover = page.cover};
  std::ranges::copy_if(page.controls, std::back_inserter(folders.controls), opens);
  const core::Matches matches = core::matchTarget(folders, target, core::Use::point);
  std::vector<Control> named;
  if (!matches.certain) return named;
  named.reserve(matches.controls.size());
  for (const Control* control : matches.controls) named.push_back(*control);
  return named;
}

Async<Attempt> setExpanded(Hand hand, Control label, bool wanted) {
  const auto start = co_await hand.look();
  const Control* found = folderOf(label, *start);
  if (found == nullptr) {
    co_return Attempt(ActResult::Kind::failed,
                      fmt::format("\"{0}\" does not say whether it is expanded, so it can only "
                                  "be pressed. Write: `click \"{0}\"`",
                                  label.name));
  }
  const Control folder = *found;
  if (folder.expanded == wanted) co_return Attempt();
  for (const core::Action& way : waysToTurn(folder, *start, wanted)) {
    const ActResult result = co_await hand.act(way);
    const bool unfocusable =
        way.operation == Operation::press &&
        (result.kind == ActResult::Kind::stale || result.kind == ActResult::Kind::obstructed);
    if (unfocusable) continue;
    if (!result.done()) co_return Attempt(result);
    auto page = co_await hand.look();
    if (expansionOn(*page, folder) != wanted) page = co_await hand.look(Look::patient);
    const std::optional<bool> now = expansionOn(*page, folder);
    // "Show more" may go once it has shown it.
    if (now == wanted || (!now && page->url == start->url && !page->dialog)) co_return Attempt();
    if (!now) break;
  }
  co_return Attempt(ActResult::Kind::failed,
                    fmt::format("\"{}\" did not {}", label.name, wanted ? "expand" : "collapse"));
}

}  // namespace jevbridge::deciders
