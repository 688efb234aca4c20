#pragma once

#include <set>
#include <string>

#include "deciders/steps/performer.hpp"

namespace jevbridge::deciders {

/// `fill in the form`, for all such steps of one goal.
class FormFiller {
 public:
  /// An input that another step names needs no control of its own.
  void excuse(const std::string& name) { placed_.insert(name); }

  /// Fills what the page has a place for; on the `last` form, a value left over is a failure.
  Async<> fill(Hand hand, bool last, Trail& trail);

 private:
  std::set<std::string> placed_;
};

}  // namespace jevbridge::deciders
