#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "deciders/steps/locator.hpp"

namespace jevbridge::deciders {

/// Hands out each target of an `every` step once, though acting on one may redraw the others,
/// remove it, or lead to another page.
class Repetition {
 public:
  Repetition(const Hand& hand, Query query, core::ObservationPtr page,
             const std::vector<core::Control>& targets);

  /// The target whose turn it is, as it is now; none when all have had theirs.
  Async<std::optional<core::Control>> current();
  /// Moves on if `attempt` is done, waits if it may go better, and else throws.
  void record(const Attempt& attempt);

 private:
  struct Turn {
    core::Control control;
    /// Among the targets that look exactly alike: how many came before, and how many there were.
    std::size_t twinsBefore = 0;
    std::size_t twins = 1;
  };

  void enqueue(const std::vector<core::Control>& targets);
  bool isAway(const core::Observation& page) const;
  bool hasMoreAbove(const core::Observation& page) const;
  bool hasMoreBelow(const core::Observation& page) const;
  Async<> begin();
  Async<bool> rewind();
  Async<> requireFixedRows();
  void requireBearings() const;
  void requireNoneLeft() const;
  void followRedrawn(const std::vector<core::Control>& before);
  Async<> enqueueArrivals();
  void enqueueTwins(const std::vector<core::Control>& before, bool anyArrived);
  void enqueueTwin(const core::Control& row);
  Async<> enqueueScrolledIn(bool downwards);
  Async<std::optional<core::Control>> find();
  Async<> scrollToMore();
  Async<> comeBack(core::ObservationPtr page);

  Hand hand_;
  Query query_;
  core::ObservationPtr start_;
  Search search_;
  Sweep sweep_;
  /// The scrolling region that holds the targets, if one does; empty for the page.
  std::optional<std::string> region_;
  /// The list gives the elements of rows that have left to those that come.
  bool recycles_ = false;
  bool begun_ = false;
  /// A target has left its place on its turn.
  bool anyWent_ = false;
  /// Its likeness went with it, so no row that has had its turn should be seen again.
  bool removes_ = false;
  /// The likenesses of the targets that went, or may have gone unnoticed among their twins.
  std::set<std::string> spent_;
  /// The refs of the target whose turn it is, and of the one that has just had it.
  std::string handedOut_;
  std::string lastDone_;
  /// The targets at the last look, and whether the region then had more.
  std::vector<core::Control> listed_;
  bool moreBelow_ = false;
  std::deque<Turn> turns_;
  std::set<std::string> known_;
  std::size_t firstListed_ = 0;
  std::size_t done_ = 0;
  std::optional<Attempt> refusal_;
};

}  // namespace jevbridge::deciders
