#pragma once

// The one resolver: which controls a target means.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/resolve/layout.hpp>
#include <jevbridge/core/resolve/options.hpp>
#include <jevbridge/core/resolve/places.hpp>
#include <jevbridge/core/resolve/rank.hpp>
#include <jevbridge/core/resolve/target.hpp>

namespace jevbridge::core {

struct Matches {
  /// The whole fits that are equally good, in reading order.
  Controls controls;
  /// They have all of the target's name and are of the kind that the step needs.
  bool certain = false;
  /// What holds the name and more. None of it takes a value, picks a record or is evidence.
  std::vector<Candidate> suggestions;
};

namespace detail {

/// Whether it is what a person would call by the target's noun, whatever role it gives itself.
inline bool isOfKind(const Control& control, const Target& target) {
  return hasRole(control, target.roles) ||
         (!target.strict && target.roles == "link" && !control.href.empty()) ||
         (!target.strict && target.roles.starts_with("checkbox") && control.role == "clickable" &&
          control.checked);
}

/// A click is meant for the words, and not for the box beside them that goes by them too.
inline void preferWordsToBoxes(Controls& controls) {
  const Controls all = controls;
  std::erase_if(controls, [&](const Control* box) {
    return hasRole(*box, "checkbox radio switch") && std::ranges::any_of(all, [&](auto* words) {
             return hasRole(*words, "clickable link") && sharesLine(words->box, box->box) &&
                    words->name == box->name && !encloses(box->box, words->box);
           });
  });
}

/// "The checkbox" of a row is the one at its start that selects it, not a pin or star further on.
inline void preferRowSelector(Controls& boxes) {
  const Controls all = boxes;
  prefer(boxes, [&](const Control* box) {
    return Phrases(box->name).has(words::selecting) && std::ranges::all_of(all, [&](auto* other) {
             return other == box ||
                    (sharesLine(other->box, box->box) && other->box.x > box->box.x &&
                     !Phrases(other->name).has(words::selecting));
           });
  });
}

/// Links to one address, a control inside its namesake, and the boxes of one code are each one.
inline void mergeTwins(Controls& controls, Use use) {
  if (controls.size() < 2) return;
  const Control& first = *controls[0];
  const auto isSameLink = [&](const Control* other) { return other->href == first.href; };
  const auto isSameQuestion = [&](const Control* other) { return inOneGroup(first, *other); };
  if (leadsSomewhere(first) && std::ranges::all_of(controls, isSameLink)) {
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

/// A dialog's cross and the button at its foot that bears the same word are one way out.
inline bool areOneWayOut(const Controls& controls, const Observation& page) {
  if (controls.size() != 2 || page.cover.empty()) return false;
  const Box& cross = controls[0]->box;
  const Box& foot = controls[1]->box;
  const auto isBelow = [&](const Control& other) {
    return !isBehindCover(other, page) && other.box.y >= foot.y + foot.height;
  };
  return Phrases(controls[0]->name).is(words::waysOut) && cross.width < cross.height * 1.5 &&
         foot.width > cross.width && foot.y > cross.y &&
         std::ranges::none_of(page.controls, isBelow);
}

/// A count does not make the page's own "Issues 4" a worse fit than the site's "Issues".
inline void preferOwnPlace(std::vector<Candidate>& candidates, const Target& target) {
  const auto isOwn = [&](const Candidate& each) {
    const Words name(each.control->name);
    return each.isWhole() && each.control->inMain && onlyLeadsOn(*each.control) &&
           name.size() == Words(target.name).size() + 1 && name[name.size() - 1].isNumber();
  };
  const auto isOfSite = [](const Candidate& each) {
    return each.fit >= Fit::same && !each.control->inMain && onlyLeadsOn(*each.control);
  };
  if (std::ranges::any_of(candidates, isOwn)) std::erase_if(candidates, isOfSite);
}

/// Whether `control` is of a kind that the target could mean.
inline bool isEligible(const Control& control, const Target& target, Use use) {
  if (suitabilityOf(control, use) == Suitability::none) return false;
  if (isOfKind(control, target))
    return !target.strict || !target.name.empty() || control.name.empty();
  const bool saysPressable = hasWords("button link tab", target.roles);
  return !target.name.empty() && !target.strict &&
         !(saysPressable && (control.editable || control.role == "select"));
}

inline std::vector<Candidate> candidatesFor(Controls controls, const Target& target, Use use,
                                            std::string_view pageText) {
  std::erase_if(controls, [&](const Control* each) { return !isEligible(*each, target, use); });
  if (target.bare && !target.noun.empty()) {
    auto literal = rank(controls, Sought(target.name + " " + target.noun, use), pageText);
    std::erase_if(literal, [](const Candidate& each) { return each.fit < Fit::same; });
    if (!literal.empty()) return literal;
  }
  if (!target.name.empty()) return rank(controls, Sought(target.name, use, target.near), pageText);
  std::vector<Candidate> all;
  all.reserve(controls.size());
  for (const Control* control : controls) all.push_back({control, Fit::same});
  return all;
}

inline Controls controlsOf(const std::vector<Candidate>& candidates) {
  Controls controls;
  controls.reserve(candidates.size());
  for (const Candidate& each : candidates) controls.push_back(each.control);
  return controls;
}

inline Matches bestOf(std::vector<Candidate> candidates, const Target& target, Use use) {
  Matches matches;
  std::ranges::copy_if(candidates, std::back_inserter(matches.suggestions),
                       [](const Candidate& each) { return !each.isWhole(); });
  const auto isMakeshift = [&](const Candidate& each) {
    return suitabilityOf(*each.control, use) == Suitability::poor;
  };
  // All of a name is alike at first, so that the kind of control decides between namesakes.
  keepBest(candidates, [&](const Candidate& each) {
    const int points = std::min(each.points(), target.every ? 1 : Candidate::allOfAName);
    return points == 0 || isMakeshift(each) ? points : points + Candidate::allOfAName;
  });
  matches.controls = controlsOf(candidates);
  matches.certain = std::ranges::any_of(candidates, [&](const Candidate& each) {
    return each.points() >= Candidate::allOfAName && !isMakeshift(each);
  });
  return matches;
}

}  // namespace detail

/// The controls among `controls` that answer to the target's name, whatever their place.
inline Matches matchName(const Controls& controls, const Target& target, Use use,
                         std::string_view pageText = {}) {
  return detail::bestOf(detail::candidatesFor(controls, target, use, pageText), target, use);
}

/// Settles a tie as a reader would, by what the step says and what can be operated. `lastForm`
/// is the form that the steps before were filling in.
inline void narrow(Controls& controls, const Observation& page, const Target& target, Use use,
                   std::string_view lastForm = {}) {
  for (const auto& more : target.also) {
    const Phrase condition(more);
    std::erase_if(controls,
                  [&](const Control* control) { return !condition.isIn(partedContext(*control)); });
  }
  prefer(controls, [&](const Control* control) { return !isBehindCover(*control, page); });
  prefer(controls, [&](const Control* control) { return detail::isOfKind(*control, target); });
  // Tabs that do not say what they are are links.
  if (target.roles == "tab")
    prefer(controls, [](auto* control) { return control->role == "link"; });
  if (controls.size() > 1) {
    keepBest(controls, [&](const Control* control) { return suitabilityOf(*control, use); });
    // Of the site's search box and the page's own, the page's is meant.
    if (use == Use::type && target.ordinal == 0 && Phrases(target.name).is(words::searchBoxes))
      prefer(controls, [](const Control* control) { return control->inMain; });
    if (use == Use::point && !target.every) detail::preferWordsToBoxes(controls);
    const Sought sought(target.name, use, target.near);
    keepBest(controls, [&](const Control* control) {
      const int points = sought.judge(*control, page.text).points();
      return 1 + (target.every || target.ordinal != 0 ? 0 : points);
    });
  }
  if (target.every) return;
  if (target.ordinal != 0) {
    sortAsOnScreen(controls);
    const auto index =
        target.ordinal < 0 ? controls.size() - 1 : static_cast<std::size_t>(target.ordinal) - 1;
    controls = index < controls.size() ? Controls{controls[index]} : Controls{};
    return;
  }
  // The menu that has been opened is meant, not a toolbar's idle twin of its entry.
  if (std::ranges::any_of(controls, [](const Control* each) { return each->role == "menuitem"; }))
    prefer(controls, [](const Control* control) { return !control->disabled; });
  if (target.name.empty() && !target.near.empty() && target.roles.starts_with("checkbox"))
    detail::preferRowSelector(controls);
  prefer(controls, [&](const Control* control) { return control->name == target.name; });
  prefer(controls,
         [&](const Control* control) { return !lastForm.empty() && control->form == lastForm; });
  detail::mergeTwins(controls, use);
  if (detail::areOneWayOut(controls, page)) controls.erase(controls.begin());
  // Of a site's "Issues" and a page's own, the page's is meant; a wrong guess only navigates.
  if (std::ranges::all_of(controls, [](const Control* each) { return onlyLeadsOn(*each); })) {
    prefer(controls, [](const Control* control) { return control->inMain; });
    detail::mergeTwins(controls, use);
  }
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
  auto candidates = detail::candidatesFor(std::move(controls), target, use, page.text);
  if (!target.near.empty()) {
    // Only namesakes compete for the place, so a heading's own link cannot outrank a row's button.
    const Phrase place(target.near);
    prefer(candidates,
           [&](const Candidate& each) { return each.isWhole() && isNear(*each.control, place); });
    const Controls placed = controlsNear(detail::controlsOf(candidates), page, target.near,
                                         target.every || target.ordinal != 0);
    std::erase_if(candidates, [&](const Candidate& each) {
      return !std::ranges::binary_search(placed, each.control);
    });
  }
  // While a dialog is open, its own "Yes, delete" is meant sooner than the page's "Delete".
  const auto isInDialog = [&](const Candidate& each) {
    return !isBehindCover(*each.control, page);
  };
  if (std::ranges::any_of(candidates,
                          [&](auto& each) { return each.isWhole() && isInDialog(each); }))
    prefer(candidates, isInDialog);
  // An ordinal counts "PDF (2 MB)" as `every` does.
  Target counted = target;
  counted.every = target.every || target.ordinal != 0;
  if (use == Use::point && !counted.every && !target.strict)
    detail::preferOwnPlace(candidates, target);
  Matches matches = detail::bestOf(std::move(candidates), counted, use);
  narrow(matches.controls, page, target, use, lastForm);
  return matches;
}

/// The suggestions that a click may follow, as it only navigates or reveals.
inline Controls leadsOf(const Matches& matches) {
  Controls leads;
  for (const Candidate& each : matches.suggestions) {
    if (each.fit == Fit::loose && onlyLeadsOn(*each.control)) leads.push_back(each.control);
  }
  return leads;
}

/// The suggestions that a step which may be skipped should take: "Accept all" or "Accept and
/// close" in a banner, but not "Accept invitation".
inline Controls bannerButtonsOf(const Matches& matches, const Target& target) {
  Controls buttons;
  for (const Candidate& each : matches.suggestions) {
    const Control& control = *each.control;
    const Phrases label(control.name);
    const bool all =
        label.has(words::everything) && label.wordCount() == Phrases(target.name).wordCount() + 1;
    const bool inBanner =
        Phrases(control.name + "\n" + control.context + "\n" + control.group).has(words::cookies);
    if (wordsOf(control.name).starts_with(wordsOf(target.name)) &&
        !speaksOfCommitting(control.name) &&
        (inBanner || (all && Phrases(target.name).has(words::agreeing)))) {
      buttons.push_back(&control);
    }
  }
  return buttons;
}

/// A suggestion that stands among the targets of `every` and may be one more of them, or null.
inline const Control* doubtAmong(const Matches& matches) {
  for (const Candidate& each : matches.suggestions) {
    const auto sharesRow = [&](const Control* found) {
      return found->context == each.control->context;
    };
    const auto isAlike = [&](const Control* found) {
      return found->role == each.control->role && found->group == each.control->group;
    };
    if (each.fit == Fit::loose && !each.control->context.empty() &&
        std::ranges::any_of(matches.controls, isAlike) &&
        std::ranges::none_of(matches.controls, sharesRow)) {
      return each.control;
    }
  }
  return nullptr;
}

}  // namespace jevbridge::core
