#pragma once

// Which of several controls belongs to the record that the goal speaks of.

#include <string>

#include "deciders/plain/scene.hpp"

namespace jevbridge::deciders::plain {

struct Selection {
  Controls controls;
  /// The parts that neither their rows nor the page account for.
  Parts left;
  /// The parts that their rows account for.
  std::set<int> inRow;
  /// The goal means all of `controls`, and not one of them.
  bool several = false;
  /// Why the goal's words cannot settle the choice; else empty.
  std::string doubt;
};

/// Narrows `controls` by each of `parts` that tells their rows apart. The others must be true of
/// the page. `said` are the words of the controls themselves, which may name the kind of record.
Selection select(const Scene& scene, Controls controls, const Parts& parts, const Stems& said = {});

/// Whether the page is the record or place that `part` names.
bool isAt(const Scene& scene, const Part& part);

/// The words of `part` that tell one record from another, without those for its kind.
std::string nameIn(const Part& part);

/// A control's row; a row that is itself the control has only its name.
std::string rowOf(const Control& control);

}  // namespace jevbridge::deciders::plain
