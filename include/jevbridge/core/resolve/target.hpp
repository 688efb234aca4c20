#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/page/observation.hpp>
#include <jevbridge/core/text/text.hpp>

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
  /// What `name` is: a name, a CSS selector, or "120, 80".
  enum class By : std::uint8_t { name, css, position };
  By by = By::name;

  bool isPinpointed() const { return by != By::name; }

  bool operator==(const Target&) const = default;
};

/// The point of a target that is given by one.
inline std::optional<Point> positionOf(const Target& target) {
  if (target.by != Target::By::position) return std::nullopt;
  const auto parts = piecesOf(target.name, ',');
  if (parts.size() != 2) return std::nullopt;
  const auto [x, y] =
      std::array{numberOf<double>(trimmed(parts[0])), numberOf<double>(trimmed(parts[1]))};
  return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

/// What people call the kinds of control, the plainest word first.
struct Noun {
  std::string_view phrases;
  std::string_view roles;
};

inline constexpr std::array<Noun, 13> nouns{{
    {"radio button|radio", "radio menuitemradio"},
    {"checkbox|check box|tick box|switch|toggle", "checkbox switch menuitemcheckbox"},
    {"dropdown|drop-down|drop down|dropdown menu|dropdown list|select|select box|combobox|"
     "combo box|list|picker|date picker",
     "select combobox listbox"},
    {"field|input|input field|text field|text box|textbox|text area|textarea|editor|bar",
     "textbox searchbox combobox spinbutton select"},
    {"box", "textbox searchbox combobox spinbutton select checkbox"},
    {"button|btn", "button"},
    {"link", "link"},
    {"tab", "tab"},
    {"menu item|menu entry", "menuitem menuitemcheckbox menuitemradio"},
    {"option", "option radio menuitem"},
    {"slider", "slider"},
    {"icon|image|menu", "button link clickable menuitem"},
    {"row|card|item|cell|column|section|heading|label|text|area|panel", "row gridcell text"},
}};

/// Gives `target` the noun for a control of `role`, if there is one.
inline void nameKind(Target& target, std::string_view role) {
  const auto* noun =
      std::ranges::find_if(nouns, [&](const Noun& each) { return hasWords(each.roles, role); });
  if (noun == nouns.end()) return;
  target.noun = noun->phrases.substr(0, noun->phrases.find('|'));
  target.roles = noun->roles;
}

/// `target` as a step has it.
inline std::string spelt(const Target& target) {
  const auto inQuotes = [](std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) (quoted += c == '"' ? "\\" : "") += c;
    return quoted + '"';
  };
  constexpr std::array ordinals{"last ", "", "first ", "second ", "third ", "fourth ", "fifth "};
  std::string words = target.noun.empty() && target.ordinal == 0 ? "" : "the ";
  words += ordinals.at(target.ordinal + 1);
  if (!target.name.empty()) words += inQuotes(target.name) + (target.noun.empty() ? "" : " ");
  words += target.noun;
  return target.near.empty() ? words : words + " near " + inQuotes(target.near);
}

inline std::string describe(const Target& target) {
  if (target.by == Target::By::css) return "css \"" + target.name + '"';
  if (target.by == Target::By::position) return "element at " + target.name;
  std::string words = target.name.empty() ? "" : '"' + target.name + '"';
  if (!target.noun.empty()) words += (words.empty() ? "" : " ") + target.noun;
  if (!target.near.empty()) words += " near \"" + target.near + '"';
  for (const auto& more : target.also) words += " and \"" + more + '"';
  return target.inDialog ? words + " in a dialog" : words;
}

}  // namespace jevbridge::core
