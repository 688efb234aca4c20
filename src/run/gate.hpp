#pragma once

// Decides whether an aimed action may go ahead: the boundary, secrets, locks and approval.

#include <optional>
#include <string>

#include <jevbridge/core/risk/locks.hpp>

#include "run/guard/hold.hpp"
#include "run/move.hpp"

namespace jevbridge::run {

/// What the gate makes of a move.
struct Ruling {
  /// Set when the move must not happen at all.
  std::optional<deciders::ActResult> refusal;
  /// Describes the move and its risk, whether or not anyone has to be asked.
  core::Approval question;
  bool needsPerson = false;
  core::Spot spot;
  Trust trust = Trust::unknown;
  /// It buys, sends, submits or the like, so a request of its that is lost leaves it in doubt.
  bool commits = false;
  TimePoint madeAt = Clock::now();

  bool risky() const { return !question.riskKinds.empty(); }
  /// Whether approving this approved `later`.
  bool covers(const Ruling& later) const;
};

/// Completes the move's surroundings from the rest of the page, and rules on it. Stops a read-only
/// run at a move that may write unseen.
Ruling rule(Run& run, Move& move);

/// Returns once a person has approved; otherwise stops the run.
Async<> askPerson(Run& run, core::Approval question);
/// Stops the run at a question that is not put to anyone.
[[noreturn]] void stopUnasked(Run& run, core::Approval question);

}  // namespace jevbridge::run
