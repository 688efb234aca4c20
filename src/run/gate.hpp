#pragma once

// Decides whether an aimed action may go ahead: the boundary, secrets, locks and approval.

#include <optional>
#include <string>

#include <jevbridge/core/locks.hpp>

#include "deciders/decider.hpp"
#include "run/run.hpp"

namespace jevbridge::run {

/// An action with its text filled in, and where it would land.
struct Move {
  core::Action action;
  deciders::Intent intent;
  browser::Aim aim;
  /// Its text is or holds one of the caller's inputs, or a model's own words.
  bool carriesText = false;
  /// The text as people and logs see it, with inputs by name.
  std::string shownText;
};

/// What the gate makes of a move.
struct Ruling {
  /// Set when the move must not happen at all.
  std::optional<deciders::ActResult> refusal;
  /// Describes the move and its risk, whether or not anyone has to be asked.
  core::Approval question;
  bool needsPerson = false;
  core::Spot spot;
  /// It buys, sends, submits or the like, so a request of its that is lost leaves it in doubt.
  bool commits = false;

  bool risky() const { return !question.riskKinds.empty(); }
  /// Whether approving `other` approved this.
  bool sameAs(const Ruling& other) const;
};

Ruling rule(const Run& run, const Move& move);

/// Returns once a person has approved; otherwise stops the run.
Async<> askPerson(Run& run, core::Approval question);

}  // namespace jevbridge::run
