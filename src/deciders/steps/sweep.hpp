#pragma once

#include <map>
#include <string>
#include <utility>

#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders {

/// Scrolls through regions whose rows exist only while they are in view.
class Sweep {
 public:
  explicit Sweep(const Hand& hand) : hand_(hand.aside()) {}

  /// Scrolls on by one stride, in the region at `ref` or, without one, the page.
  /// False once it has been seen from end to end.
  Async<bool> advanceIn(std::string ref);
  /// The same through every region in turn, and last the page.
  Async<bool> advance();

  /// What the sought row says: once that is in view, the rest of the row is looked for first.
  void follow(std::string row) { row_ = std::move(row); }
  /// It has run out of time, short of the end.
  bool gaveUp() const { return Clock::now() > until_; }

  static bool scrolls(const core::Control& control);
  /// Notes that the region is at its top now, for when other actions move it before the sweep does.
  void startAtTopOf(const std::string& ref) { progress_[ref].startedAtTop = true; }

 private:
  enum class Heading : std::uint8_t { down, up, finished };
  struct Progress {
    Heading heading = Heading::down;
    bool startedAtTop = true;
    /// Rows came or went, so the part above the start may hide some too.
    bool changed = false;
    bool waitedAtEnd = false;
    /// In heights of the region. It doubles while nothing new comes, to cross a plain page fast.
    double stride = 1;
    double lastMove = 0;
    /// Downwards before the last move, which may have been cut short by the end.
    double travelled = 0;
  };
  struct Crossing {
    enum class Way : std::uint8_t { right, left, finished } way = Way::right;
    double stride = 1;
  };
  struct Extent {
    bool moreAbove = false;
    bool moreBelow = false;
    double height = 0;
  };

  Extent extentOf(const core::Observation& page, const std::string& ref) const;
  Async<bool> advanceAcross(std::string ref);
  Async<bool> move(std::string ref, double distance, Progress& progress);

  Hand hand_;
  std::map<std::string, Progress> progress_;
  std::map<std::string, Crossing> crossings_;
  std::string row_;
  TimePoint until_ = never;
};

}  // namespace jevbridge::deciders
