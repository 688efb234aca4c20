#pragma once

#include <memory>

#include "run/rungs.hpp"
#include "run/verifier.hpp"

namespace jevbridge::run {

/// The loop: the cheapest rung that is sure takes each step, and only verification completes.
class Ladder {
 public:
  Ladder(Run& run, RunDriver& driver, Verifier& verifier)
      : run_(run), driver_(driver), verifier_(verifier) {}

  /// Follows a goal of written steps; the models get only the steps that cannot be resolved.
  Async<deciders::Verdict> follow(std::unique_ptr<deciders::Decider> steps);
  /// Pursues a goal in prose.
  Async<deciders::Verdict> pursue(std::string goal, Rungs rungs);
  /// Goes on where a recipe (`replayed`), or steps that may be meant as prose, fell short.
  Async<deciders::Verdict> takeOver(std::string goal, deciders::Verdict shortfall, bool replayed);

 private:
  Async<deciders::Verdict> climb(deciders::Assignment assignment, Rungs rungs);
  Async<deciders::Verdict> stint(deciders::Decider& decider, const Rung& rung,
                                 deciders::Assignment assignment);
  int stepsLeft(const Rung& rung) const;
  std::optional<deciders::Verdict> whyStuck(const Rung& rung) const;
  deciders::Verdict disbelieved() const;
  void handOver(const Rung& from, const Rung& to, const deciders::Verdict& why);

  Run& run_;
  RunDriver& driver_;
  Verifier& verifier_;
  int handBacks_ = 0;
};

}  // namespace jevbridge::run
