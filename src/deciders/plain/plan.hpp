#pragma once

// How an errand could be carried out on one page, and which of its words that would leave over.

#include <string>
#include <vector>

#include "deciders/plain/fields.hpp"

namespace jevbridge::deciders::plain {

struct Plan {
  std::vector<Entry> entries;
  /// To be pressed in turn, after the entries.
  Controls presses;
  /// Enter in the last field sends the form.
  bool sendsByEnter = false;
  /// The entries only pick the rows for a command.
  bool ticksRows = false;
  /// The row that a goal which only finds something has found.
  std::string found;

  /// What is not accounted for.
  Parts left;
  /// Nothing on the page does what the verb says.
  bool lacksCommand = false;
  /// Why the goal's words cannot settle a choice here, and between what.
  std::string doubt;
  Controls rivals;
  /// A field that must be filled in, of which the goal says nothing.
  const Control* unfilled = nullptr;

  bool isWhole() const {
    return left.empty() && !lacksCommand && doubt.empty() && unfilled == nullptr;
  }
};

Plan planFor(const Scene& scene, const Errand& errand, const std::string& copied = "");

/// The controls whose label is one of `verbs`, and says no more than `known` and their rows do.
Controls commandsFor(const Scene& scene, std::string_view verbs, const Stems& known);

/// The button that sends the form of `field`; null if there is none, or it does something else.
const Control* submitterFor(const Scene& scene, const Errand& errand, const Control& field);

/// One control for each record in the page's own content: its first link, or the row itself.
Controls recordLinks(const Scene& scene);

}  // namespace jevbridge::deciders::plain
