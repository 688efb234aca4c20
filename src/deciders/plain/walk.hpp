#pragma once

// Finding the page on which an errand can be done, with no write on the way.

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "deciders/plain/leads.hpp"
#include "deciders/steps/failure.hpp"
#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders::plain {

/// A plan, with the scene that it points into.
struct Footing {
  Scene scene;
  Plan plan;
};

class Walk {
 public:
  /// With `guesses` off it makes only the moves that the goal's words call for, and never goes
  /// back.
  Walk(Hand hand, const Errand& errand, core::Inputs inputs, std::string copied, bool guesses)
      : hand_(std::move(hand)),
        errand_(&errand),
        inputs_(std::move(inputs)),
        copied_(std::move(copied)),
        guesses_(guesses) {}

  /// A whole plan for the page that it ends on; else the one that came nearest. `from` is the page
  /// before the goal's last action.
  Async<Footing> run(core::ObservationPtr from);

  /// All that the pages on the way have said.
  const std::string& seen() const { return seen_; }

 private:
  struct Fork {
    core::ObservationPtr page;
    Way way;
    /// Of the best lead that was left there.
    int promise = 0;
  };

  Async<std::optional<Lead>> hiderOf(Scene scene, Plan plan);
  void note(const std::string& summary, TimePoint began) const;
  Async<> follow(Scene scene, Lead lead);
  Async<> goBack();

  Hand hand_;
  const Errand* errand_;
  core::Inputs inputs_;
  std::string copied_;
  bool guesses_;
  std::string seen_;
  Way way_;
  std::vector<Fork> forks_;
  std::set<std::string> tried_;
  /// The controls that came with a "New", and those of them that a record was reached after.
  std::set<std::string> blank_;
  std::set<std::string> foreign_;
};

/// Why `plan` is not whole.
StepFailure failureOf(const Errand& errand, const Plan& plan);

}  // namespace jevbridge::deciders::plain
