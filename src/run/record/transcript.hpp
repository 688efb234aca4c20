#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "run/record/phrasing.hpp"

namespace jevbridge::run {

/// Turns a person's gestures into steps. A later gesture may show what an earlier one was for.
class Transcript {
 public:
  void add(const browser::Gesture& gesture);
  /// The tab that the steps end in.
  std::string tab() const { return tabs_.empty() ? "" : tabs_.back(); }
  /// They end in a check, of `url` if the person made none.
  std::vector<Phrased> finish(const std::string& url);

 private:
  struct Line {
    Phrased step;
    std::string kind;
    std::string key;
    /// The words for its target.
    std::string target;
    /// The same as a dropdown, if it is one.
    std::string list;
    /// It only put the caret into a field.
    bool focuses = false;
    /// It was a click while a calendar showed, and on this day if on any.
    bool inCalendar = false;
    std::string day;
    /// The step by its position, which counts if it turns out to have changed a field.
    std::string byPosition;
  };

  bool followTabs(const browser::Gesture& gesture);
  void noteEffect(const browser::Gesture& next);
  void navigate(const browser::Gesture& gesture);
  void click(const browser::Gesture& gesture);
  bool choose(const browser::Gesture& gesture);
  void enter(const browser::Gesture& gesture);
  void press(const browser::Gesture& gesture);
  void upload(const browser::Gesture& gesture);
  void doubleClick();

  /// The last line, if it is of one of these kinds.
  Line* last(std::string_view kinds);
  Line& write(const browser::Gesture& gesture, Phrased step);

  std::vector<Line> lines_;
  /// The page before the last line, while what that did to its fields is open.
  std::optional<core::Observation> before_;
  /// The page at the start of a drag.
  core::Observation pressed_;
  /// The tabs that a replay has open at this point, the active one last.
  std::vector<std::string> tabs_;
  /// Those that their own pages closed.
  std::set<std::string> closing_;
  /// The addresses that `go forward` leads to, the next one last.
  std::vector<std::string> ahead_;
};

}  // namespace jevbridge::run
