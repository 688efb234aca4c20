#pragma once

// Which controls a step's target means.

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/resolve/places.hpp>
#include <jevbridge/core/resolve/target.hpp>
#include <jevbridge/core/text/lexicon/risk.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::core {

/// What a step wants of its target, which rules some controls out and favours others.
enum class Use : std::uint8_t { point, drop, type, choose, set, toggle, upload, read };

struct Matches {
  /// The equally good ones, in reading order.
  Controls controls;
  /// They have the target's whole name and are of the kind that the step needs.
  bool certain = false;
};

/// "Archive all" is no way to "Archive", though "Accept all" is to "Accept".
inline bool commitsToAll(std::string_view name, const Phrase& phrase) {
  const Phrases label(name);
  if (!label.has(words::everything) || Phrases(phrase.words()).has(words::everything)) return false;
  if (label.has(words::deletion) || label.has(words::purchase) || label.has(words::sending))
    return true;
  return wordsOf(name).starts_with(phrase.words() + " all") && !label.has(words::agreeing) &&
         !label.has(words::harmless) && !label.has("allow|deny|see|browse|expand|collapse");
}

namespace detail {

enum class Suitability : std::uint8_t { none, poor, fair, good };

inline Suitability suitabilityOf(const Control& control, Use use) {
  using enum Suitability;
  const bool opens = control.hasPopup || control.expanded;
  const bool pressable = hasRole(control, "button clickable link");
  switch (use) {
    case Use::point:
      if (hasRole(control, "scrollable")) return poor;
      return isTextField(control) || isDropdown(control) ? fair : good;
    case Use::drop:
      return control.role == "droptarget" ? good : fair;
    case Use::set:
      return takesValue(control) ? good : (opens ? fair : none);
    case Use::type:
      if (isTextField(control) || hasRole(control, "slider")) return good;
      return isDropdown(control) ? fair : none;
    case Use::choose:
      if (isDropdown(control) || isToggle(control)) return good;
      if (isTextField(control) || opens || hasRole(control, "slider option")) return fair;
      return hasRole(control, "button clickable") ? poor : none;
    case Use::toggle:
      if (isToggle(control)) return good;
      return control.selected || hasRole(control, "button clickable") ? poor : none;
    case Use::upload:
      if (control.role == "file") return good;
      return pressable || control.role == "droptarget" ? poor : none;
    case Use::read:
      return takesValue(control) ? good : fair;
  }
  return none;
}

/// A control's own name beats its other names, and a whole name any part of one.
enum class Rank : std::uint8_t { none, inAlias, inName, headsName, alias, sameWords, exact };

inline Rank rankOf(const Phrase& phrase, const Control& control, Use use) {
  constexpr std::array byName{Rank::none, Rank::inName, Rank::headsName, Rank::sameWords,
                              Rank::exact};
  const bool byQuestion = isAnswer(control) && use == Use::choose;
  Rank rank = byName.at(
      static_cast<std::size_t>(phrase.closenessTo(byQuestion ? control.group : control.name)));
  const bool partial = rank == Rank::inName || rank == Rank::headsName;
  if (partial && use == Use::point && commitsToAll(control.name, phrase)) return Rank::none;
  const auto consider = [&](std::string_view alias) {
    const Closeness closeness = phrase.closenessTo(alias);
    if (closeness >= Closeness::sameWords) rank = std::max(rank, Rank::alias);
    // A button that has a name is not pressed for a word in the text around it.
    if (closeness != Closeness::none && (takesValue(control) || control.name.empty())) {
      rank = std::max(rank, Rank::inAlias);
    }
  };
  if (isToggle(control) && use == Use::set) consider(control.group);
  if (rank < Rank::alias) std::ranges::for_each(control.aliases, consider);
  if (rank < Rank::alias && isDropdown(control) && use == Use::point) consider(control.value);
  if (rank < Rank::alias && use != Use::point && use != Use::toggle && takesValue(control) &&
      phrase.closenessTo(control.group) >= Closeness::sameWords) {
    // A list box is usually titled by the heading over it.
    rank = std::max(rank, isDropdown(control) && control.multiple ? Rank::alias : Rank::inAlias);
  }
  return rank;
}

/// Links to one address, a control inside its namesake, and the boxes of one code are each one.
inline void mergeTwins(Controls& controls, Use use) {
  if (controls.size() < 2) return;
  const Control& first = *controls[0];
  const bool leadsSomewhere =
      !first.href.empty() && !first.href.ends_with('#') && !first.href.starts_with("javascript:");
  const auto isSameLink = [&](const Control* other) { return other->href == first.href; };
  const auto isSameQuestion = [&](const Control* other) { return inOneGroup(first, *other); };
  if (leadsSomewhere && std::ranges::all_of(controls, isSameLink)) {
    prefer(controls,
           [](const Control* link) { return link->inViewport && link->coveredBy.empty(); });
    controls.resize(1);
  } else if (areCodeBoxes(controls) ||
             ((use == Use::choose || use == Use::set) && isAnswer(first) &&
              std::ranges::all_of(controls, isSameQuestion))) {
    controls.resize(1);
  }
  for (std::size_t at = 1; at < controls.size() && controls.size() <= 3;) {
    const Control& outer = *controls[at - 1];
    const bool nested = outer.role != controls[at]->role &&
                        (encloses(outer.box, controls[at]->box) || isFaceOf(outer, *controls[at]) ||
                         isFaceOf(*controls[at], outer));
    if (nested) {
      controls.erase(controls.begin() + static_cast<std::ptrdiff_t>(at) - 1);
    } else {
      ++at;
    }
  }
}

inline Matches bestNamed(Controls controls, const Target& target, std::string_view name, Use use) {
  const Phrase phrase(name);
  const auto suitability = [&](const Control* control) { return suitabilityOf(*control, use); };
  const auto rank = [&](const Control* control) { return rankOf(phrase, *control, use); };
  const auto hasNoun = [&](const Control* control) { return hasRole(*control, target.roles); };
  // Every whole name is alike at first, so that the kind of control decides between them.
  keepBest(controls, [&](const Control* control) {
    if (suitability(control) == Suitability::none) return 0;
    if (target.strict && (!hasNoun(control) || (name.empty() && !control->name.empty()))) return 0;
    if (target.strict && !name.empty() && rank(control) < Rank::headsName) return 0;
    if (name.empty()) return hasNoun(control) ? 1 : 0;
    const int points = static_cast<int>(std::min(rank(control), Rank::alias));
    const bool makeshift = suitability(control) == Suitability::poor;
    return points == 0 || makeshift ? points : points + static_cast<int>(Rank::alias);
  });
  if (controls.empty()) return {};
  const bool certain = (name.empty() || rank(controls[0]) >= Rank::alias) &&
                       suitability(controls[0]) != Suitability::poor;
  return {std::move(controls), certain};
}

}  // namespace detail

/// Whether a step could do with `control` what it means to. Anything may open a list.
inline bool suits(const Control& control, Use use) {
  const auto least = use == Use::choose ? detail::Suitability::poor : detail::Suitability::fair;
  return detail::suitabilityOf(control, use) >= least;
}

/// Of `controls`, those whose row, card or group holds what the target is `near`.
inline Controls controlsNear(Controls controls, const Observation& page, const Target& target) {
  const Phrase phrase(target.near);
  keepBest(controls, [&](const Control* control) {
    const auto isAllOf = [&](std::string_view text) {
      return phrase.closenessTo(text) >= Closeness::sameWords;
    };
    const int inRow =
        std::max(phrase.standingIn(control->context), phrase.standingIn(control->name));
    if (inRow > 0 && (target.every || isAllOf(control->context))) return 6;
    if (isAllOf(control->group)) return 5;
    return inRow > 0 ? 2 + inRow : phrase.standingIn(control->group);
  });
  if (!target.every) dropMentions(controls, page.text, phrase);
  return controls;
}

/// The controls among `controls` that answer to the target's name, whatever their place.
inline Matches matchName(const Controls& controls, const Target& target, Use use) {
  if (target.bare && !target.noun.empty()) {
    auto literal = detail::bestNamed(controls, target, target.name + " " + target.noun, use);
    if (literal.certain) return literal;
  }
  return detail::bestNamed(controls, target, target.name, use);
}

/// Settles a tie as a reader would, by what the step says and what can be operated. `lastForm`
/// is the form that the steps before were filling in.
inline void narrow(Controls& controls, const Observation& page, const Target& target, Use use,
                   std::string_view lastForm = {}) {
  const Phrase phrase(target.name);
  for (const auto& more : target.also) {
    const Phrase condition(more);
    std::erase_if(controls, [&](const Control* control) {
      return condition.standingIn(control->context) == 0;
    });
  }
  prefer(controls, [&](const Control* control) { return !isBehindCover(*control, page); });
  prefer(controls, [&](const Control* control) { return hasRole(*control, target.roles); });
  if (controls.size() > 1) {
    keepBest(controls,
             [&](const Control* control) { return detail::suitabilityOf(*control, use); });
    keepBest(controls, [&](const Control* control) {
      const auto rank = detail::rankOf(phrase, *control, use);
      return 1 + static_cast<int>(target.every ? std::min(rank, detail::Rank::sameWords) : rank);
    });
  }
  if (target.every) return;
  if (target.ordinal != 0) {
    const auto index =
        target.ordinal < 0 ? controls.size() - 1 : static_cast<std::size_t>(target.ordinal) - 1;
    controls = index < controls.size() ? Controls{controls[index]} : Controls{};
    return;
  }
  prefer(controls, [&](const Control* control) { return control->name == target.name; });
  prefer(controls,
         [&](const Control* control) { return !lastForm.empty() && control->form == lastForm; });
  detail::mergeTwins(controls, use);
}

/// The controls of `page` that `target` means: none, one, or several that are equally good.
inline Matches matchTarget(const Observation& page, const Target& target, Use use,
                           std::string_view lastForm = {}) {
  Controls controls = pointersTo(page.controls);
  if (target.inDialog) {
    std::erase_if(controls, [&](const Control* control) {
      return page.cover.empty() || !control->coveredBy.empty();
    });
  }
  if (!target.near.empty()) {
    // Only namesakes compete for the place, so a heading's own link cannot outrank a row's button.
    const Phrase phrase(target.name);
    std::erase_if(controls, [&](const Control* control) {
      if (target.name.empty()) return !hasRole(*control, target.roles);
      return detail::rankOf(phrase, *control, use) == detail::Rank::none;
    });
    controls = controlsNear(std::move(controls), page, target);
  }
  Matches matches = matchName(controls, target, use);
  narrow(matches.controls, page, target, use, lastForm);
  return matches;
}

/// Whether a step that may be skipped should take `control`, of whose name it gives only a part.
/// It is meant for "Accept all" in a banner, and not for "Accept invitation".
inline bool isOptionalTarget(const Control& control, const Observation& page,
                             const Target& target) {
  if (!target.near.empty() || (!page.cover.empty() && control.coveredBy.empty())) return true;
  const Phrase phrase(target.name);
  if (phrase.closenessTo(control.name) != Closeness::inside) return true;
  const Phrases label(control.name);
  return (label.has(words::everything) &&
          label.wordCount() <= Phrases(target.name).wordCount() + 1) ||
         Phrases(control.name + "\n" + control.context + "\n" + control.group).has(words::notices);
}

/// The names on `page` that a step which missed may have meant.
inline std::vector<std::string> nearestControls(const Observation& page, std::string_view name,
                                                Use use) {
  std::vector<std::string_view> names;
  for (const auto& control : page.controls) {
    if (detail::suitabilityOf(control, use) == detail::Suitability::none) continue;
    const bool byQuestion = isAnswer(control) && use == Use::choose;
    names.emplace_back(byQuestion ? control.group : control.name);
  }
  return nearestNames(name, names);
}

}  // namespace jevbridge::core
