#pragma once

#include <optional>
#include <span>
#include <vector>

#include <jevbridge/core/steps/step.hpp>

#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders {

/// Whether the step puts its value into `control` by one input, and needs no answer to it.
bool entersPlainly(const core::Step& step, const core::Control& control);

/// Lets the debounces of a form's entries run side by side, when the steps go on to submit it and
/// all their targets are ready. If a field has changed by then, its step and the later ones are
/// made again, each with its own wait.
class Overlap {
 public:
  /// The longest debounce that the step at `index` waits for; none if it waits as usual.
  std::optional<std::int64_t> limitAt(std::span<const core::Step> steps, std::size_t index) const;
  /// That step is done, and `ref` is the field that was given the limit, if any. Gives the step to
  /// go back to.
  Async<std::optional<std::size_t>> review(Hand hand, std::span<const core::Step> steps,
                                           std::size_t index, std::string ref);
  bool underWay() const { return !made_.empty(); }
  /// A step has failed meanwhile. Waits, and gives the step to go back to.
  Async<std::size_t> giveUp(Hand hand);

 private:
  struct Made {
    std::size_t index = 0;
    core::Control field;
  };

  std::vector<Made> made_;
  /// The step that submits. Up to it, no second overlap begins.
  std::size_t end_ = 0;
  std::string button_;
};

}  // namespace jevbridge::deciders
