#pragma once

// How an errand could be carried out on one page, and which of its words that would leave over.

#include <string>
#include <vector>

#include "deciders/plain/fields.hpp"
#include "deciders/plain/records.hpp"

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

/// `parts` without the words that `label` says, as "Add to basket" says "basket".
Parts beyond(Parts parts, const std::string& label);
/// Takes what `selection` chose as the presses.
Plan planOf(const Scene& scene, Selection selection);
/// How far it is from being whole.
int demeritsOf(const Plan& plan);
void keepBetter(Plan& best, Plan other);

/// One control for each record in the page's own content: its first link, or the row itself.
Controls recordLinks(const Scene& scene);

}  // namespace jevbridge::deciders::plain
