#include "deciders/plain/scene.hpp"

#include <algorithm>
#include <utility>

#include <jevbridge/core/resolve/fit.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::deciders::plain {
namespace {

std::string pathWordsOf(std::string_view url) {
  const auto host = url.find("//");
  std::string path(url.substr(std::min(url.find('/', host + 2), url.size())));
  if (const auto query = path.find('?'); query != std::string::npos)
    path.erase(query, path.find('#', query) - query);
  std::ranges::replace_if(
      path, [](char c) { return c == '/' || c == '#'; }, '\t');
  return url.starts_with("http") ? core::detail::percentDecoded(path) : "";
}

std::string kindOf(const Control& control) {
  return control.role + (control.inMain ? '+' : '-') + control.name;
}

}  // namespace

Scene::Scene(core::ObservationPtr seen, Way taken, core::Inputs supplied)
    : page(std::move(seen)), way(std::move(taken)), inputs(std::move(supplied)) {
  usable = those(core::pointersTo(page->controls), [&](const Control& control) {
    return !core::isBehindCover(control, *page) && control.role != "canvas" &&
           !way.foreign.contains(control.ref);
  });
  auto rows = std::make_shared<Rows>();
  for (const Control* control : usable) {
    if (!control->context.empty()) (*rows)[kindOf(*control)].insert(control->context);
  }
  rowsOf_ = std::move(rows);
  std::vector<std::string> cells{page->title, page->cover, pathWordsOf(page->url)};
  const auto headed = std::ranges::find_if(
      usable, [](const Control* control) { return control->inMain && !control->group.empty(); });
  if (headed != usable.end() && !isRepeated(**headed)) cells.push_back((*headed)->group);
  for (const Control* control : usable) {
    if (control->role == "tab" && control->selected == true) cells.push_back(control->name);
  }
  // "Editing page: Home" is Home.
  for (const std::string& title : {page->title, page->cover}) {
    const std::size_t colon = title.find(": ");
    if (startsWith(title, prose::viewing))
      cells.push_back(colon == std::string::npos ? afterOne(title, prose::viewing)
                                                 : title.substr(colon + 2));
  }
  // A list of results repeats what was searched for, and is not that thing.
  std::erase_if(cells, [&](const std::string& cell) { return hasOne(cell, "search|results"); });
  cells.insert(cells.end(), way.labels.begin(), way.labels.end());
  for (const auto& cell : cells) (names += cell) += '\t';
  nameStems = stemsOf(names);
}

bool Scene::isFresh(const Control& control) const {
  return way.from && way.from->url == page->url && way.from->find(control.ref) == nullptr;
}

bool Scene::isRepeated(const Control& control) const {
  const auto found = rowsOf_->find(kindOf(control));
  return !control.context.empty() && found != rowsOf_->end() && found->second.size() > 1;
}

const Control* Scene::nextPage() const {
  const auto found = std::ranges::find_if(usable, [](const Control* control) {
    return isPressable(*control) && !control->disabled && !control->submits &&
           (isOne(control->name, "next|next page|older|load more|show more|more results") ||
            core::hasWords("> › »", control->name));
  });
  return found == usable.end() ? nullptr : *found;
}

bool isPressable(const Control& control) {
  return core::hasRole(control, "button link clickable menuitem tab treeitem row option");
}

bool isSearchBox(const Control& control) {
  const auto searches = [](const std::string& name) { return hasOne(name, prose::searchers); };
  return control.editable &&
         (control.role == "searchbox" || control.inputType == "search" || searches(control.name) ||
          std::ranges::any_of(control.aliases, searches));
}

bool isPager(const Control& control) {
  return std::ranges::none_of(control.name, core::isAsciiLetter) ||
         isOne(control.name, "next|previous|prev|first|last|next page|previous page");
}

std::string labelOf(const Control& control) {
  const core::Words words(core::partedName(control));
  if (words.empty()) return control.name == "+" ? "add" : "";
  core::Span label = words.widened({0, 1}, core::Gap::space);
  const auto isCount = [&](std::size_t at) {
    return label.size() > 1 && words[at].isNumber() && !core::takesValue(control);
  };
  if (isCount(label.last - 1)) --label.last;
  if (isCount(label.first)) ++label.first;
  const std::string_view own = words.textOf(label);
  // "Email (old)" is another thing than "Email".
  const bool whole = label.size() == words.size() ||
                     core::Phrase(own).fitTo(core::partedName(control)) != core::Fit::other;
  return std::string(whole ? own : control.name);
}

}  // namespace jevbridge::deciders::plain
