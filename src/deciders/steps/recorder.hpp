#pragma once

#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/recipe/recipe.hpp>

#include "deciders/decider.hpp"

namespace jevbridge::deciders {

/// Takes down what a run does, as the steps of its recipe.
class Recorder {
 public:
  /// `replayed` are the steps of the recipe that the run follows, if it follows one.
  Recorder(Driver& driver, std::vector<core::RecipeStep> replayed, bool goalIsSteps)
      : driver_(&driver), replayed_(std::move(replayed)), goalIsSteps_(goalIsSteps) {}

  /// A written or replayed step is done, or passes to a model.
  void followed(const core::Step& step);
  void handedOver(const core::Step& step);

  /// A model's action on `page` is done.
  void acted(const core::Action& action, const core::Observation& page);
  /// Where the actions begin that `entered` will sum up.
  std::size_t mark() const { return taken_.size(); }
  /// A model has put `input` into the control at `ref`. Another value may need other clicks.
  void entered(std::size_t since, const core::Observation& page, const std::string& ref,
               const core::Input& input);

  /// Throws `core::Error` if the run did something that a recipe cannot hold.
  std::vector<core::RecipeStep> steps() const;

 private:
  struct Taken {
    core::RecipeStep step;
    /// Why it cannot be replayed; else empty.
    std::string obstacle;
  };

  Driver* driver_;
  std::vector<core::RecipeStep> replayed_;
  bool goalIsSteps_;
  std::vector<Taken> taken_;
  /// The written steps that models took, the one in hand last.
  std::vector<core::Step> handedOver_;
};

}  // namespace jevbridge::deciders
