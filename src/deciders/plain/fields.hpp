#pragma once

// Which controls the values of a goal belong in.

#include <vector>

#include "deciders/plain/labels.hpp"

namespace jevbridge::deciders::plain {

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

}  // namespace jevbridge::deciders::plain
