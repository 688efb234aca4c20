#pragma once

#include <string>
#include <vector>

#include "deciders/steps/expecting.hpp"

namespace jevbridge::deciders {

/// Decides whether a step with `until` is made once more.
class Repeating {
 public:
  /// The `{name}`s of the step's `until` are filled in.
  Repeating(const Hand& hand, core::Step step, std::vector<std::string> secrets)
      : hand_(hand), step_(std::move(step)), secrets_(std::move(secrets)) {}

  /// False once the condition holds. Throws where another time would be futile, or could repeat a
  /// write.
  Async<bool> again();

 private:
  Async<bool> holds();
  Async<bool> holdsBy(TimePoint deadline, bool orChanges);
  bool mayWriteAgain(const std::vector<core::Write>& writes, const core::Observation& page) const;
  [[noreturn]] void giveUp(const std::string& why) const;

  Hand hand_;
  core::Step step_;
  std::vector<std::string> secrets_;
  int times_ = 0;
  /// The page before the last time, and the number of that time's first action.
  core::ObservationPtr before_;
  int firstAction_ = 0;
  TimePoint pollingEnd_ = never;
};

}  // namespace jevbridge::deciders
