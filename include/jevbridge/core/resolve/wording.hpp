#pragma once

// What to write instead, when a target is missing or could be several.

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/resolve/resolve.hpp>

namespace jevbridge::core {

namespace detail {

/// From 0 for the same spelling to 1 for nothing alike.
inline double spellingDistance(std::string_view a, std::string_view b) {
  constexpr std::size_t comparedBytes = 60;
  const std::string one = wordsOf(utf8Prefix(a, comparedBytes));
  const std::string other = wordsOf(utf8Prefix(b, comparedBytes));
  const auto longest = std::max<std::size_t>({one.size(), other.size(), 1});
  const double distance = static_cast<double>(editDistance(one, other)) / longest;
  return sharesWord(one, other) ? distance / 2 : distance;
}

/// Whether `name` is likely another name for `wanted`: less of it, a synonym, or a slip of a
/// finger.
inline bool isOtherNameFor(std::string_view wanted, std::string_view name) {
  if (name.empty() || digitsOf(name) != digitsOf(wanted)) return false;
  if (Phrase(name).fitTo(wanted) >= Fit::loose) return true;
  const auto namesBoth = [asked = Phrases(wanted), own = Phrases(name)](std::string_view list) {
    return asked.is(list) && own.startsOrEndsWith(list);
  };
  if (std::ranges::any_of(words::commandNames, namesBoth)) return true;
  const std::string one = wordsOf(wanted);
  const std::string other = wordsOf(name);
  // Two letters make another word of a short one, unless they only change places.
  const std::size_t slips = one.size() > 5 || std::ranges::is_permutation(one, other) ? 2 : 1;
  return one.size() > 3 && one.size() < 40 && other.size() < 40 && one[0] == other[0] &&
         editDistance(one, other) <= slips;
}

}  // namespace detail

inline std::string nearestInWords(const std::vector<std::string>& names) {
  if (names.empty()) return "";
  return (names.size() == 1 ? "the nearest name is " : "the nearest names are ") +
         quotedList(names);
}

/// Up to `limit` distinct `names`, those most like `wanted` first.
inline std::vector<std::string> nearestNames(std::string_view wanted,
                                             const std::vector<std::string_view>& names,
                                             std::size_t limit = 5) {
  std::vector<std::pair<double, std::string_view>> ranked;
  for (const auto name : names) {
    if (!name.empty()) ranked.emplace_back(detail::spellingDistance(wanted, name), name);
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  std::vector<std::string> nearest;
  for (const auto& entry : ranked) {
    if (nearest.size() == limit) break;
    std::string name = shortened(entry.second, 80);
    if (std::ranges::find(nearest, name) == nearest.end()) nearest.push_back(std::move(name));
  }
  return nearest;
}

/// The name by which a step of this use knows the control.
inline std::string_view nameFor(const Control& control, Use use) {
  if (isAnswer(control) && use == Use::choose) return control.group;
  const std::string_view name = partedName(control);
  return name.substr(0, name.find('\t'));
}

/// The shortest target that finds `control`, and it alone; empty if none does. It keeps the place
/// that was `asked` for where that still serves.
inline std::optional<Target> wordingFor(const Observation& page, const Control& control, Use use,
                                        const Target& asked = {}) {
  const auto finds = [&](const Target& target) {
    const Controls found = matchTarget(page, target, use).controls;
    return found.size() == 1 &&
           (found[0] == &control || (leadsSomewhere(control) && found[0]->href == control.href));
  };
  Target plain{.name = std::string(nameFor(control, use)), .near = asked.near};
  if (plain.name.ends_with("…") && plain.name.size() > 80) plain.name.clear();
  Target typed = plain;
  nameKind(typed, control.role == "clickable" && control.checked ? "checkbox" : control.role);
  std::vector<Target> wordings;
  if (!plain.name.empty()) wordings.push_back(plain);
  if (!typed.noun.empty()) wordings.push_back(typed);
  const std::vector<Target> names = wordings;
  auto places = piecesOf(partedContext(control), '\t');
  places.resize(std::min<std::size_t>(places.size(), 4));
  // A row's number changes sooner than its words.
  std::ranges::stable_partition(places,
                                [](std::string_view place) { return detail::hasLetters(place); });
  places.emplace_back(control.group);
  for (const Target& name : names) {
    for (const auto place : places) {
      if (place.empty() || place.size() > 60 || place == control.name) continue;
      wordings.emplace_back(name).near = place;
    }
  }
  for (const auto& alias : control.aliases) {
    if (alias.size() <= 60) wordings.emplace_back(plain).name = alias;
  }
  for (const Target& name : names) {
    for (const int ordinal : {1, 2, 3, 4, 5, -1}) wordings.emplace_back(name).ordinal = ordinal;
  }
  const auto found = std::ranges::find_if(wordings, finds);
  return found == wordings.end() ? std::nullopt : std::optional(*found);
}

/// What a page has in the place of a target that it lacks.
struct Miss {
  std::string instead;
  /// The same thing by another name, which is never another record.
  std::optional<Target> rewording;
  /// What the control of `rewording` is good for, where that is not what the step does.
  std::optional<Use> use;
  /// What is there belongs to other records than the one that was asked for.
  bool isOtherRecord = false;
};

namespace detail {

/// The target's namesakes are there, in other rows.
inline Miss missedPlace(const Controls& namesakes, const Target& target) {
  std::vector<std::string_view> places;
  for (const Control* control : namesakes)
    places.emplace_back(control->context.empty() ? control->group : control->context);
  const auto nearest = nearestNames(target.near, places);
  if (nearest.empty()) return {"the one of that name is in no row or section"};
  return {.instead = "those near " + quotedList(nearest) + " belong to different records",
          .isOtherRecord = true};
}

inline bool isIcon(const Control& control) {
  constexpr double widestIcon = 64;
  return hasRole(control, "button link clickable") && control.box.width <= widestIcon;
}

/// Whether `icon` shows the verb of `wanted`, as a plus does of "Add sheet". A bin might be
/// another record's.
inline bool depicts(const Control& icon, std::string_view wanted) {
  if (wanted == "+") return isIcon(icon) && Phrases(icon.name).startsOrEndsWith("add|new|create");
  const Phrases asked(wanted);
  return isIcon(icon) && !speaksOfCommitting(wanted) &&
         std::ranges::any_of(words::commandNames, [&](std::string_view list) {
           const auto means = [&](const std::string& name) { return Phrases(name).is(list); };
           return asked.startsOrEndsWith(list) &&
                  (means(icon.name) || std::ranges::any_of(icon.aliases, means));
         });
}

inline Use useOf(const Control& control) {
  if (isToggle(control)) return Use::toggle;
  if (control.role == "file") return Use::upload;
  if (control.editable) return Use::type;
  return takesValue(control) ? Use::choose : Use::point;
}

}  // namespace detail

inline Miss explainMiss(const Observation& page, const Target& target, Use use) {
  Controls controls = pointersTo(page.controls);
  prefer(controls, [&](const Control* control) { return !isBehindCover(*control, page); });
  const Controls inPlace =
      target.near.empty() ? controls : controlsNear(controls, page, target.near, true);
  const Matches anywhere = matchName(controls, target, use, page.text);
  const Matches here = matchName(inPlace, target, use, page.text);
  if (!here.controls.empty() && target.ordinal != 0)
    return {fmt::format("there are only {}", here.controls.size())};
  if (!here.controls.empty() && target.inDialog)
    return {"it is in no dialog", wordingFor(page, *here.controls[0], use, target)};
  if (!anywhere.controls.empty() && here.suggestions.empty())
    return detail::missedPlace(anywhere.controls, target);

  for (const Candidate& each : rank(inPlace, Sought(target.name, Use::point), page.text)) {
    const Fit least = here.suggestions.empty() && use == Use::toggle ? Fit::whole : Fit::same;
    if (each.fit < least || each.control->role == "scrollable") continue;
    const Use own = detail::useOf(*each.control);
    return {fmt::format("that is the name of a {}", each.control->role),
            wordingFor(page, *each.control, own, target), own};
  }
  Controls alike;
  std::vector<std::string_view> others;
  for (const Candidate& each : here.suggestions) {
    if (each.fit == Fit::loose) {
      alike.push_back(each.control);
    } else {
      others.push_back(nameFor(*each.control, use));
    }
  }
  Controls usable = inPlace;
  std::erase_if(
      usable, [&](const Control* each) { return suitabilityOf(*each, use) == Suitability::none; });
  if (alike.empty() && others.empty()) {
    std::ranges::copy_if(usable, std::back_inserter(alike), [&](const Control* each) {
      const auto renames = [&](auto& name) { return detail::isOtherNameFor(target.name, name); };
      const std::string_view name = nameFor(*each, use);
      return renames(name) || std::ranges::any_of(each->aliases, renames);
    });
  }
  if (alike.empty() && others.empty() && use == Use::point) {
    std::ranges::copy_if(usable, std::back_inserter(alike),
                         [&](const Control* each) { return detail::depicts(*each, target.name); });
  }
  if (alike.empty() && !others.empty())
    return {.instead = quotedList(nearestNames(target.name, others)) + " is something different",
            .isOtherRecord = true};
  std::vector<std::string_view> names;
  for (const Control* each : alike.empty() ? usable : alike) names.push_back(nameFor(*each, use));
  const auto nearest = nearestNames(target.name, names);
  Miss miss{nearestInWords(nearest)};
  // A row's only control of the kind is meant, whatever its icon is called.
  if (alike.empty() && !target.near.empty() && usable.size() == 1 && usable[0]->name.empty())
    alike = usable;
  prefer(alike, [&](auto* each) { return !nearest.empty() && nameFor(*each, use) == nearest[0]; });
  prefer(alike, [](const Control* each) { return each->inMain; });
  detail::mergeTwins(alike, use);
  if (alike.size() == 1) miss.rewording = wordingFor(page, *alike[0], use, target);
  // Which record's is meant is the next question.
  if (alike.size() > 1 && !alike[0]->name.empty() && !detail::depicts(*alike[0], target.name)) {
    miss.rewording = target;
    miss.rewording->name = nameFor(*alike[0], use);
  }
  return miss;
}

}  // namespace jevbridge::core
