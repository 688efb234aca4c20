#pragma once

#include <string>
#include <vector>

#include "deciders/steps/sweep.hpp"

namespace jevbridge::deciders {

/// The states of the browser in which something missing may turn up, cheapest first: the page as
/// it is, as it changes, once its slow work is done, further down its lists, in the other tabs,
/// and at the step's timeout.
class Search {
 public:
  enum class Reach : std::uint8_t {
    /// Only until the page's slow work is done.
    glance,
    /// Waits, and touches nothing.
    wait,
    /// Waits most of the time away before it scrolls or turns to another tab.
    waitThenExplore,
    explore,
  };

  Search(const Hand& hand, Reach reach);

  /// The next state worth examining; null when none is left.
  Async<core::ObservationPtr> next();
  /// What is sought lies in the row that says this.
  void lookNear(std::string row) { sweep_.follow(std::move(row)); }
  /// What is sought is here, though not yet usable: from now on only wait.
  void stay();
  /// Has `next` let the page finish its slow work. False if it already has.
  bool insist();
  /// The same, but `next` also gives each change on the way.
  bool hopes();
  /// Has `next` look afresh, while there is time.
  void lookAgain() { stale_ = true; }
  /// Has `next` give the page as the caller's own action has left it.
  void resume() { moved_ = true; }
  /// Whether `attempt` never reached the page and may go better later. If so, `next` waits for
  /// that.
  bool retries(const Attempt& attempt);

 private:
  enum class Stage : std::uint8_t { latest, grace, patient, scroll, tabs, wait, last, over };

  Async<bool> visitNextTab();

  Hand hand_;
  Sweep sweep_;
  Reach reach_;
  Stage stage_ = Stage::latest;
  TimePoint graceEnd_;
  TimePoint deadline_;
  bool stale_ = false;
  bool moved_ = false;
  bool insisted_ = false;
  bool hoping_ = false;
  int lateLooks_ = 0;
  /// The tabs still to be visited, last first; the first is the one to come back to.
  std::optional<std::vector<std::string>> tabs_;
};

}  // namespace jevbridge::deciders
