#pragma once

// Which controls the values of a goal belong in.

#include <vector>

#include "deciders/plain/scene.hpp"

namespace jevbridge::deciders::plain {

struct Entry {
  const Control* control = nullptr;
  /// A toggle's is "true" or "false". Where it has a name, only that counts.
  core::Input input;
};

struct Filling {
  std::vector<Entry> entries;
  /// What no entry accounts for, which may yet be a record or a place.
  Parts left;
  /// Values that must have a control, and have none.
  Parts unplaced;
  std::string doubt;
};

/// Binds the errand's values to `fields`. `copied` is what "it" stands for.
Filling fillingOf(const Scene& scene, const Errand& errand, const Controls& fields,
                  const std::string& copied);

/// The controls of a kind that `part` names by its noun.
Controls ofKind(const Controls& controls, const Part& part);

}  // namespace jevbridge::deciders::plain
