#pragma once

#include <string>
#include <vector>

#include "deciders/decider.hpp"

namespace jevbridge::deciders {

struct Extracted {
  json::value data;
  /// Each key that fits no heading or label, or whose text is not of its type. Any voids `data`.
  std::vector<std::string> misfits;
};

/// Fills a JSON Schema from the page's labels and headings, with no model.
Async<Extracted> extractByLabels(Driver& driver, json::value schema);

}  // namespace jevbridge::deciders
