#pragma once

// What each clause of a goal asks for.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/steps/step.hpp>

#include "deciders/plain/clauses.hpp"

namespace jevbridge::deciders::plain {

enum class Aim : std::uint8_t {
  /// A written step in the midst of prose.
  step,
  /// The goal names the control.
  press,
  unfold,
  /// It is a menu on the way to the next.
  pass,
  scroll,
  copy,
  /// Values go in, and nothing is sent.
  enter,
  make,
  change,
  /// The verb is a command of the page's: "close", "star".
  act,
  open,
  search,
  signIn,
};

/// A value, and what the goal says of where it goes, which may be nothing.
struct Setting {
  Part field;
  Part value;
};

struct Errand {
  Aim aim = Aim::act;
  std::string verb;
  /// What `press`, `unfold`, `scroll` and `copy` work on.
  Part control;
  /// The state that it is to have, if it is a box to tick.
  std::optional<bool> ticks;
  std::vector<Setting> settings;
  /// The verb's object first. The page decides which are values, records, places or labels.
  Parts parts;
  /// False where the goal says not to save, or how.
  bool sends = true;
  std::vector<core::Step> steps;
  std::string source;

  bool takesForm() const;
  /// All its words that carry meaning.
  Stems stems() const;
};

struct Errands {
  std::vector<Errand> errands;
  /// Why no rule can carry the goal out, whatever the page; else empty.
  std::string obstacle;
};

Errands errandsOf(std::string_view goal);

/// One errand for both, if `next` only sets more of what `first` makes or changes.
std::optional<Errand> joined(Errand first, const Errand& next);

}  // namespace jevbridge::deciders::plain
