#pragma once

#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/steps/step.hpp>

#include "deciders/steps/locator.hpp"

namespace jevbridge::deciders {

/// What one step leaves for the next to know.
struct Trail {
  /// The form that was last filled in.
  std::string form;
  /// The page before the last value was entered, and the keys that may close the suggestions or
  /// calendar that this has left open, last first.
  core::ObservationPtr beforeEntry;
  std::vector<std::string> closingKeys;
  /// An `every` step has answered its dialogs as the next step says.
  bool dialogAnswered = false;
  /// The last step that acted has opened the tab that is active.
  bool inNewTab = false;
  /// The page before the last step that pressed or pointed at something.
  core::ObservationPtr beforeClick;
  /// What the last value went into.
  core::Control field;

  void noteEntry(const core::Control& field, core::ObservationPtr before);
};

core::Use useFor(core::Verb verb);

/// `step` with another target, ready to paste; empty if it cannot be put so.
std::string reworded(const core::Step& step, const Rewording& rewording);

/// Carries out one step that acts on a target. Throws `StepFailure`.
class Performer {
 public:
  /// The targets' `{name}`s are filled in; `input` is what the step enters or presses.
  Performer(const Hand& hand, core::Step step, core::Input input, Trail& trail)
      : hand_(hand), step_(std::move(step)), input_(std::move(input)), trail_(&trail) {}

  /// `answer` is the next step, if that answers a dialog.
  Async<> perform(std::optional<core::Step> answer);
  /// `select` without a field: the option is looked for in every list on the page.
  Async<> selectAnywhere();

  /// `deselect "A" in "B"` unchecks a box "A" that lies in the group, row or section "B".
  void preferCheckbox(const core::Observation& page);

 private:
  static core::Controls listsFor(const core::Target& option, const core::Observation& page);
  /// The step's one action, by position if its target is one.
  core::Action actionOn(const core::Control& control) const;
  Query query() const;
  Async<Attempt> attempt(core::Control control);
  Async<Attempt> switchByLabel(core::Control button, bool wanted);
  Async<Attempt> enter(core::Control control);
  Async<Attempt> drag(core::Control control);
  Async<bool> closePopupOver(core::Control control);
  Async<> repeat(std::vector<core::Control> targets, std::optional<core::Step> answer);

  Hand hand_;
  core::Step step_;
  core::Input input_;
  Trail* trail_;
};

}  // namespace jevbridge::deciders
