#pragma once

// Putting entries into their fields, and finding one for a field that the model pointed at.

#include <optional>
#include <vector>

#include "deciders/jev/form.hpp"

namespace jevbridge::deciders::jev {

struct Filling {
  /// Set when the entries were cut short; it ends the decision.
  std::optional<Verdict> verdict;
  /// An entry opened a list of suggestions, which the model must see before anything closes it.
  bool openedList = false;
};

/// Enters them in order, each on a fresh look. It stops at the first that is refused, and after
/// one that leads to another page, a dialog or a popup.
Async<Filling> enter(const Scene& scene, std::vector<Entry> entries);

/// What to put into fields for which no binding was sure: an option out of all that a select has;
/// a value, or words of the goal or the page, that the model picks on being asked about each field;
/// or written text. The rest of their form is asked about too. A field for which there is nothing
/// gets no entry.
Async<std::vector<Entry>> entriesFor(const Scene& scene, std::vector<core::Control> fields);

/// Ends the run over a value that its field would not take.
Verdict misfitVerdict(const core::Observation& page, const Misfit& misfit);

/// Ends the run, or hands it to a rung that can write, for want of a value for `field`.
Verdict needsValue(const Scene& scene, const core::Control& field);

/// The verdict for a result that another try on this rung must not follow; else nothing.
std::optional<Verdict> finalVerdict(const ActResult& result);

}  // namespace jevbridge::deciders::jev
