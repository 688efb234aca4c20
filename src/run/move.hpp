#pragma once

#include <optional>
#include <string>

#include "deciders/decider.hpp"
#include "run/run.hpp"
#include "run/rungs.hpp"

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

  bool isWritten() const { return rungOf(intent.source).written; }
  bool opensUrl() const {
    return action.operation == core::Operation::navigate ||
           action.operation == core::Operation::new_tab;
  }
};

/// A history entry's `kind`.
const char* familyOf(core::Operation operation);

/// A history entry's `manner`; empty if it has none.
std::string mannerOf(const Move& move);

/// Replaces the names of inputs by their text; says why if it cannot.
std::optional<std::string> fillIn(const Run& run, Move& move);

}  // namespace jevbridge::run
