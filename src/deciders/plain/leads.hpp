#pragma once

// The moves that may lead to a page on which an errand can be done. None is meant to write.

#include <set>
#include <string>
#include <vector>

#include "deciders/plain/plan.hpp"

namespace jevbridge::deciders::plain {

struct Lead {
  /// How much of the goal speaks for it.
  enum Promise : int {
    anyMenu = 10,
    nextPage = 14,
    someWords = 25,
    ownPlace = 30,
    search = 40,
    /// From here on it is no guess.
    opener = 50,
    namedPlace = 60,
    record = 80,
  };

  int promise = 0;
  /// What is entered first, for a search.
  std::vector<Entry> entries;
  /// Null where Enter sends the search.
  const Control* control = nullptr;
  bool hovers = false;
  /// The parts that it accounts for.
  std::set<int> reaches;
  /// The records that it passes over.
  int passes = 0;
  /// The same for the same move, on whichever page it is offered.
  std::string key;
};

/// The most promising first. `plan` is what the page itself could do.
std::vector<Lead> leadsFrom(const Scene& scene, const Errand& errand, const Plan& plan);

}  // namespace jevbridge::deciders::plain
