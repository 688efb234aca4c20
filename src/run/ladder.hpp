#pragma once

#include <memory>
#include <vector>

#include "run/verifier.hpp"

namespace jevbridge::run {

/// The model rungs that a task may use, cheapest first.
std::vector<core::Source> modelRungs(const core::Task& task, const core::Settings& settings);

/// The loop: the cheapest rung that is sure takes each step, and only verification completes.
class Ladder {
 public:
  Ladder(Run& run, RunDriver& driver, Verifier& verifier)
      : run_(run), driver_(driver), verifier_(verifier) {}

  /// Follows a goal of written steps; the models get only the steps that cannot be resolved.
  Async<deciders::Verdict> follow(std::unique_ptr<deciders::Decider> steps, bool endInExpect);
  /// Pursues a goal in prose.
  Async<deciders::Verdict> pursue(std::string goal);

 private:
  Async<deciders::Verdict> climb(deciders::Assignment assignment, std::vector<core::Source> rungs);
  Async<deciders::Verdict> stint(deciders::Decider& decider, core::Source rung,
                                 deciders::Assignment assignment);
  std::optional<deciders::Verdict> whyStuck(core::Source rung) const;
  deciders::Verdict disbelieved() const;
  void handOver(core::Source from, core::Source to, const deciders::Verdict& why);

  Run& run_;
  RunDriver& driver_;
  Verifier& verifier_;
  int handBacks_ = 0;
};

}  // namespace jevbridge::run
