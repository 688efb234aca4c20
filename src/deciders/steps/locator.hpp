#pragma once

#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/resolve/wording.hpp>

#include "deciders/steps/advice.hpp"
#include "deciders/steps/failure.hpp"
#include "deciders/steps/search.hpp"

namespace jevbridge::deciders {

/// When rendered text that is no control may be the target.
enum class PlainText : std::uint8_t {
  never,
  lastResort,
  welcome,
  /// Any passage that shows it, as evidence does.
  shown,
};

struct Query {
  /// With its `{name}`s filled in.
  core::Target target;
  core::Use use = core::Use::point;
  PlainText plainText = PlainText::never;
  /// The form that the steps before were filling in.
  std::string lastForm;
  /// The step changes nothing, so the first of several equals will do.
  bool harmless = false;
  /// The step is skipped if its target is absent.
  bool optional = false;
  /// The step only clicks or points, so a suggestion that navigates or reveals may be followed.
  bool mayFollow = false;
  /// The step before has opened the tab that is active.
  bool inNewTab = false;
  /// What opens and closes is meant sooner than its namesakes.
  bool folds = false;
  /// The menu, tab or section that hides the target may be opened.
  bool mayOpen = false;
  /// The page before the last click. What that has brought is meant sooner than its namesakes.
  core::ObservationPtr beforeClick;
  /// What is to be selected. A namesake that cannot offer it is not meant.
  std::string option;
};

struct Found {
  std::vector<core::Control> controls;
  /// Nothing that the page may still bring could fit better.
  bool certain = false;
};

/// What `query` means on `page`.
Async<Found> findOn(Hand hand, core::ObservationPtr page, Query query);

/// Finds a step's target, and finds it again for as long as it refuses to be acted on.
class Locator {
 public:
  Locator(const Hand& hand, Query query, Search::Reach reach)
      : hand_(hand), query_(std::move(query)), search_(hand, reach) {
    search_.lookNear(query_.target.near);
  }

  /// The one control that is meant, or all of them for "every"; none when the time is up.
  /// Throws on a tie.
  Async<std::vector<core::Control>> next();
  /// Whether `attempt` is over. One that never reached the page is not, and a failure throws.
  bool concludes(const Attempt& attempt);
  /// Whether the target was there at the end, with something in its way.
  bool obstructed() const {
    return refusal_ && refusal_->result.kind == ActResult::Kind::obstructed;
  }
  /// Why `next` came back empty.
  StepFailure failure() const;

 private:
  Async<core::ObservationPtr> nextLook();
  Async<std::vector<core::Control>> seek();
  Async<bool> open();
  Async<> adviseOnOpened();
  bool isAnotherRecords(const core::Control& control) const;
  StepFailure tieBetween(core::Controls rivals) const;

  Hand hand_;
  Query query_;
  Search search_;
  core::ObservationPtr start_;
  core::ObservationPtr page_;
  /// Another tab has the target, which may there be about something else.
  bool inOtherTab_ = false;
  /// Icons have been pointed at for their tooltips.
  bool pointed_ = false;
  bool pointedAtRow_ = false;
  /// The page before the target's menu, tab or section was opened.
  core::ObservationPtr closed_;
  std::optional<Attempt> refusal_;
  Advice advice_;
};

std::vector<core::Mention> mentionsOf(const core::Controls& controls);

}  // namespace jevbridge::deciders
