#pragma once

// A page, and what is known of it from the way that led there.

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include <jevbridge/core/data/inputs.hpp>
#include <jevbridge/core/page/controls.hpp>

#include "deciders/plain/errands.hpp"

namespace jevbridge::deciders::plain {

using core::Control;
using core::Controls;

/// What the moves so far have accounted for.
struct Way {
  /// The parts whose record, place or search it has entered.
  std::set<int> reached;
  /// Those of them that went into a search. The negative of a part stands for its words alone.
  std::set<int> searched;
  /// The labels that it followed.
  std::vector<std::string> labels;
  /// The page before the last move.
  core::ObservationPtr from;
  /// The records on the earlier pages of a list.
  int passed = 0;
  /// A link whose words may have narrowed the list to less than the goal means.
  std::string narrowedBy;
  /// The controls of a form for something new that was open before the goal's record was reached.
  std::set<std::string> foreign;
};

struct Scene {
  Scene(core::ObservationPtr seen, Way taken, core::Inputs supplied = {});

  /// Whether it came with the last move, on a page that stayed.
  bool isFresh(const Control& control) const;
  /// Whether other rows have one like it.
  bool isRepeated(const Control& control) const;
  /// Whether the page calls itself by these words, among others.
  bool speaksOf(const Stems& stems) const { return holdsAll(nameStems, stems); }
  const Control* nextPage() const;

  core::ObservationPtr page;
  Way way;
  /// The task's inputs that no errand has used or names.
  core::Inputs inputs;
  /// What is not behind a dialog.
  Controls usable;
  /// What the page calls itself: its title, path, heading, dialog and open tab. Tabs part them.
  std::string names;
  Stems nameStems;

 private:
  using Rows = std::unordered_map<std::string, std::set<std::string_view>>;
  /// The rows that have a control of each role and name.
  std::shared_ptr<const Rows> rowsOf_;
};

bool isPressable(const Control& control);
bool isSearchBox(const Control& control);
bool isPager(const Control& control);
/// The first clause of its name, without a count or a hint.
std::string labelOf(const Control& control);

template <class Test>
Controls those(Controls controls, Test test) {
  std::erase_if(controls, [&](const Control* control) { return !test(*control); });
  return controls;
}

}  // namespace jevbridge::deciders::plain
