#pragma once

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

inline std::string describe(const Target& target) {
  std::string words = target.name.empty() ? "" : '"' + target.name + '"';
  if (!target.noun.empty()) words += (words.empty() ? "" : " ") + target.noun;
  if (!target.near.empty()) words += " near \"" + target.near + '"';
  for (const auto& more : target.also) words += " and \"" + more + '"';
  return target.inDialog ? words + " in a dialog" : words;
}

}  // namespace jevbridge::core
