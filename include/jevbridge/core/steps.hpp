#pragma once

// What a written step says.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace jevbridge::core {

/// How a step names something on the page. Its texts may hold `{name}`.
struct Target {
  /// Empty in "the checkbox near ...".
  std::string name;
  /// The noun of "the ... button", and the roles it stands for, separated by spaces.
  std::string noun;
  std::string roles;
  /// The name had no quotes, so the noun may be its last word, as in "Send link".
  bool bare = false;
  std::string near;
  bool inDialog = false;
  /// Which of several equals: 1 for the first, -1 for the last, 0 when not said.
  int ordinal = 0;
  bool every = false;
  /// A recipe's target: no other role will do, and no mere part of a name.
  bool strict = false;
  /// A recipe's digest of the rows that the target was chosen among.
  std::string rows;
  /// What else a recipe's row must say, besides `near`.
  std::vector<std::string> also;

  bool operator==(const Target&) const = default;
};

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

inline std::string describe(const Target& target) {
  std::string words = target.name.empty() ? "" : '"' + target.name + '"';
  if (!target.noun.empty()) words += (words.empty() ? "" : " ") + target.noun;
  if (!target.near.empty()) words += " near \"" + target.near + '"';
  for (const auto& more : target.also) words += " and \"" + more + '"';
  return target.inDialog ? words + " in a dialog" : words;
}

inline bool isExpectation(Verb verb) {
  return verb >= Verb::expectText;
}

inline bool answersDialog(Verb verb) {
  return verb == Verb::acceptDialog || verb == Verb::dismissDialog;
}

}  // namespace jevbridge::core
