#pragma once

#include <map>
#include <string>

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

  static bool scrolls(const core::Control& control);
  /// Notes where `region` stands now, for when other actions move it before the sweep does.
  void startIn(const core::Control& region);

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
  struct Extent {
    bool moreAbove = false;
    bool moreBelow = false;
    double height = 0;
  };

  Extent extentOf(const core::Observation& page, const std::string& ref) const;
  Async<bool> move(std::string ref, double distance, Progress& progress);

  Hand hand_;
  std::map<std::string, Progress> progress_;
  TimePoint until_ = never;
};

}  // namespace jevbridge::deciders
