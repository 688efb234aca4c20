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
  expectText,
  expectNoText,
  expectUrl,
  expectTitle,
  expectValue,
  expectState,
  /// Its text is the kind of notice.
  expectNoProblem,
};

struct Step {
  Verb verb = Verb::click;
  std::optional<Target> target;
  /// Where a drag ends.
  std::optional<Target> destination;
  /// The text, option, key, URL, state, direction or milliseconds that the verb needs.
  std::string text;
  bool ifShown = false;
  /// The step as it was written.
  std::string source;
  /// Its place in the goal, from 1. The steps of a recipe that stand for one written step share it.
  int number = 0;
  std::optional<std::size_t> recipeEntry;

  bool operator==(const Step&) const = default;
};

inline bool isExpectation(Verb verb) {
  return verb >= Verb::expectText;
}

inline bool answersDialog(Verb verb) {
  return verb == Verb::acceptDialog || verb == Verb::dismissDialog;
}

}  // namespace jevbridge::core
