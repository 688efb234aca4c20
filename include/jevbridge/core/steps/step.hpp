#pragma once

// What a written step says.

#include <cstdint>
#include <optional>
#include <string>

#include <jevbridge/core/resolve/target.hpp>

namespace jevbridge::core {

enum class Verb : std::uint8_t {
  click,
  doubleClick,
  rightClick,
  hover,
  type,
  /// Types, chooses or ticks, as the control needs.
  set,
  fillForm,
  select,
  /// Its text is the keys that are held.
  clickWith,
  hold,
  append,
  deselect,
  expand,
  collapse,
  check,
  uncheck,
  press,
  drag,
  upload,
  scrollTo,
  scroll,
  waitFor,
  waitUntilGone,
  pause,
  acceptDialog,
  dismissDialog,
  back,
  forward,
  reload,
  goTo,
  closeTab,
  /// Its text is a file's path. Reading that file puts its steps in this one's place.
  use,
  onlyIfShown,
  onlyIfGone,
  expectText,
  expectNoText,
  expectUrl,
  expectTitle,
  expectValue,
  expectState,
  /// Its text is the kind of notice.
  expectNoProblem,
  /// Its text is the number, after "at least " or "at most " if it is a bound.
  expectCount,
  expectRequest,
  expectNoRequest,
  read,
  readTable,
};

struct Step {
  Verb verb = Verb::click;
  std::optional<Target> target;
  /// Where a drag ends, or what turns the pages for a `read`.
  std::optional<Target> destination;
  /// The text, option, key, URL, state, direction or milliseconds that the verb needs.
  std::string text;
  bool ifShown = false;
  /// The step as it was written.
  std::string source;
  /// Its place in the goal, from 1. The steps of a recipe that stand for one written step share it.
  int number = 0;
  std::optional<std::size_t> recipeEntry;
  /// What it expects has `*` for any text.
  bool pattern = false;
  /// The name that a `read` gives to what it finds.
  std::string into;
  /// It is repeated until this is shown, or gone.
  std::optional<Target> until;
  bool untilGone = false;
  /// How many of the steps after an `if` depend on it.
  int governs = 0;

  bool operator==(const Step&) const = default;
};

/// It is evidence: an `expect`, or a `read`.
inline bool isExpectation(Verb verb) {
  return verb >= Verb::expectText;
}

inline bool isReading(Verb verb) {
  return verb >= Verb::read;
}

inline bool isCondition(Verb verb) {
  return verb == Verb::onlyIfShown || verb == Verb::onlyIfGone;
}

inline bool answersDialog(Verb verb) {
  return verb == Verb::acceptDialog || verb == Verb::dismissDialog;
}

}  // namespace jevbridge::core
