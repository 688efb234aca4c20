#pragma once

// What shows that an errand has been done, when the caller has given no check.

#include <string>
#include <vector>

#include "deciders/plain/labels.hpp"
#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders::plain {

/// What was done for one errand, or for several in one form.
struct Deed {
  Aim aim = Aim::act;
  /// The word for what was done: "delete".
  std::string verb;
  /// The page before the first value went in.
  core::ObservationPtr before;
  /// The actions of the session until then.
  std::size_t earlierActions = 0;
  std::size_t earlierDownloads = 0;
  std::vector<std::pair<Control, core::Input>> entries;
  /// The commands that were pressed.
  std::vector<Control> commands;
  /// The name of what they were for, if the goal gives one.
  std::string record;
  /// The actions of the session until the press that saves, if there was one.
  std::size_t beforeSaving = 0;

  bool removes() const { return isOne(verb, synonymsOf("delete") + "|archive|cancel"); }
};

/// The session's last action, made on `before`, with what had been entered there.
Deed lastDeedOf(const Driver& driver, const Errand& errand, const core::ObservationPtr& before);

inline constexpr std::string_view valuesNotShown = "the page does not show what was entered";

/// Whether each field came with the value that is planned for it.
bool holdsAlready(const std::vector<Entry>& entries);

/// The buttons that still wait to save what was entered.
Controls unpressedOf(const Deed& deed, const core::ObservationPtr& page);

/// Whether `page` has come to ask if something is meant.
bool asksIfSure(const core::Observation& page, const core::Observation& before);

/// Passes if the deed's write was accepted and the page shows its result. Where only the form that
/// was typed into shows that, the page is loaded anew.
Async<core::Check> evidenceOf(Hand hand, Deed deed);

}  // namespace jevbridge::deciders::plain
