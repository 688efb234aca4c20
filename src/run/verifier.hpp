#pragma once

#include <string>
#include <vector>

#include "run/run_driver.hpp"

namespace jevbridge::run {

/// Weighs the evidence that a run has succeeded. It reads the page and never a decider's claim.
class Verifier {
 public:
  /// Made on the start page, to learn whether the caller's verifiers held before anything was done.
  Verifier(Run& run, RunDriver& driver);

  /// What the goal's own steps contribute.
  struct Written {
    bool allDone = false;
    bool endInExpect = false;
    /// A step was done on a model's word, so mere absence does not show that it was done right.
    bool helped = false;
  };

  /// Whether the caller's verifiers, on the page as last seen, are reason to stop deciding.
  bool passesEarly() const;
  /// Waits up to `patienceMs` for the caller's verifiers, and keeps its finding in the outcome.
  Async<bool> verify(Written written, std::int64_t patienceMs);
  /// The run is over: lets the page's pending saves leave if it is about to close, and waits for
  /// their answers. Gives why a verified result is taken back, by them or by the page; else empty.
  Async<std::string> finish();

 private:
  std::vector<core::Check> callersChecks() const;
  std::vector<core::Check> groundChecks() const;
  Async<> awaitEvidence(TimePoint until);
  Async<> awaitWrites();
  Async<std::string> lookAgain();
  std::string againstOldEvidence(Written written) const;
  Async<> askModel(core::Verification& verification, std::string misgiving);
  void keep(core::Verification verification);

  Run& run_;
  RunDriver& driver_;
  std::vector<core::Verifier> verifiers_;
  /// They held on the first page or only test for absence, so they cannot show success alone.
  bool inconclusive_;
  /// The failed writes that the last verification knew of.
  std::vector<std::string> weighed_;
  deciders::Judgement judgement_;
  /// The page's fingerprint and the number of writes at that time.
  std::optional<std::pair<std::uint64_t, std::size_t>> judged_;
};

}  // namespace jevbridge::run
