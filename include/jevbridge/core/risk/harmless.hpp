#pragma once

// What shows a control to be harmless. One ordinary word is not enough: all of the label must be
// ordinary, and nothing that the form says or was told may be grave.

#include <algorithm>

#include <jevbridge/core/risk/labels.hpp>
#include <jevbridge/core/text/lexicon/looking.hpp>
#include <jevbridge/core/text/lexicon/ordinary.hpp>

namespace jevbridge::core::detail {

inline bool namesGraveThing(const Phrases& text) {
  return text.without(words::notGrave).has(words::graveThings) || text.has(words::defences);
}

inline bool namesGraveAct(const Phrases& text) {
  const Phrases rest = text.without(words::falseAlarms);
  return rest.has(words::graveActs) || rest.has(words::deletion) || rest.has(words::purchase) ||
         rest.has(words::sending);
}

/// A console calls itself "Admin" on every page, which says nothing of this one.
inline bool hasGraveTitle(const Features& it) {
  const Phrases title = Phrases(it.title()).without(words::looselySecurity);
  return namesGraveThing(title) || title.has(words::deletion) || title.has(words::accountChange);
}

inline bool onlyNotifies(const Phrases& box, const Features& it) {
  return (box.has(words::notifying) || Phrases(it.title()).has(words::notifying)) &&
         !box.has(words::security) && !box.has(words::deletion) && !box.has(words::everything);
}

/// A long form is judged by what was changed in it, since its other fields stay as they were.
inline bool wasToldSomethingGrave(const Features& it) {
  const auto& fields = it.around.fields;
  const auto holds = [](const Control& field) {
    return field.checked.value_or(field.editable || !field.value.empty());
  };
  const auto wasTold = [&](const Control& field) { return it.told.contains(field.ref); };
  const bool all =
      std::ranges::count_if(fields, holds) <= 3 || std::ranges::none_of(fields, wasTold);
  return std::ranges::any_of(fields, [&](const Control& field) {
    if (!wasTold(field) && !(all && holds(field))) return false;
    // One password among other details signs up.
    if (field.inputType == "password" && std::ranges::count_if(fields, &Control::editable) > 2)
      return false;
    const Phrases name(field.name);
    if (field.editable)
      return (namesGraveThing(name) || name.has(words::amountFields)) &&
             !name.has(words::annotations);
    if (field.checked && onlyNotifies(name, it)) return false;
    if (field.checked == false && name.has(words::secluded)) return true;
    const bool ownGroup = field.role == "radio" && field.group != it.around.heading;
    const Phrases said(field.name + "\n" + field.value + "\n" + (ownGroup ? field.group : ""));
    // A plan with no price in sight is one more choice.
    const bool priced = !amountsIn(it.prose()).empty() || !amountsIn(field.value).empty();
    return namesGraveThing(priced ? said : said.without(words::plans)) ||
           said.has(words::deletion) ||
           Phrases(field.checked ? field.name : field.value).startsOrEndsWith(words::graveActs) ||
           (!said.has(words::preferences) &&
            (said.has(words::sending) || said.has(words::purchase)));
  });
}

/// A page of settings has a warning somewhere; a dialog or a short form has it for this button.
inline Phrases wordsToHeed(const Features& it) {
  return Phrases(!it.around.dialogText.empty() || it.prose().size() < 600 ? it.prose() : "");
}

inline bool warns(const Features& it) {
  const Phrases text = wordsToHeed(it);
  return text.has(words::warnings) || text.has(words::irreversible) || text.has(words::charging) ||
         text.has(words::askingIfSure) || wasToldSomethingGrave(it);
}

/// "Download" or "Watch now", over "$3.99 will be charged".
inline bool mayCharge(const Features& it) {
  return it.whole.wordCount() <= 2 && wordsToHeed(it).has(words::charging) &&
         !amountsIn(it.prose()).empty();
}

inline bool joinsCommands(const Features& it) {
  return it.whole.without(words::padding).has(words::andAlso) ||
         it.whole.has(words::secondCommands);
}

/// "View order 7" and "Search transfers", but not "Preview and send".
inline bool onlyLooks(const Features& it) {
  return !it.control.editable &&
         (it.wording.startsWith(words::looking) || it.wording.endsWith(words::lookingLast)) &&
         !joinsCommands(it) && !it.namesPrice && !it.whole.has(words::toTheWorld) &&
         !it.whole.has(words::notLooking) && !it.label.has(words::deletion) &&
         !it.label.has(words::security) && !mayCharge(it);
}

/// A script may answer a link such as "Approve", rather than its address.
inline bool isCommandLink(const Features& it) {
  return it.around.linkActs || (it.whole.wordCount() <= 3 && namesGraveAct(it.whole));
}

inline bool answersCookieBanner(const Features& it) {
  return (it.whole.has(words::agreeing) || it.whole.has(words::harmless) || it.affirms() ||
          it.whole.has(words::cookieAnswers) || it.whole.has(words::cookies) ||
          it.whole.has(words::everything)) &&
         isCookieBanner(it);
}

/// "Add to basket" and "Remove all filters", but not "Buy the basket".
inline bool tendsBasket(const Features& it) {
  if (Phrases(it.text + "\n" + it.title()).has(words::wasteBaskets)) return false;
  const bool inBasket = Phrases(it.title()).has(words::baskets) && it.around.dialogText.empty();
  const bool tends = it.whole.has(words::basketVerbs) || it.whole.has(words::keeping) ||
                     it.whole.has(words::keepingLast);
  if (!it.whole.has(words::baskets)) {
    return inBasket && tends && !it.control.editable &&
           it.wording.isOnly({words::basketVerbs, words::saving, words::padding});
  }
  const Phrases rest = it.whole.without(words::basketVerbs);
  return (tends || it.wording.isOnly({words::baskets, words::padding})) && !joinsCommands(it) &&
         !rest.has(words::purchase) && !rest.has(words::deletion) && !rest.has(words::sending) &&
         !it.whole.has(words::irreversible) && !it.whole.has(words::security);
}

/// The cross of a chip in a dropdown's box only edits that field, unless it writes.
inline bool dropsChip(const Features& it) {
  constexpr double widestCross = 32;
  return !it.control.partOf.empty() && it.control.box.width <= widestCross;
}

/// "Add note to order" and "Rename card".
inline bool annotates(const Features& it) {
  return !it.control.editable && it.wording.startsWith(words::annotating) && !joinsCommands(it) &&
         !warns(it);
}

inline bool isOrdinaryLabel(const Features& it) {
  if (it.control.editable) return false;
  if (Phrases(it.control.name).wordCount() == 0 && showsSign(it.control.name, words::ordinarySigns))
    return true;
  if (it.namesPrice || mayCharge(it)) return false;
  // Out of the bin, that is, and not over what is there now.
  if (it.whole.startsOrEndsWith(words::restoring) && !namesGraveThing(it.whole) &&
      Phrases(it.title()).has(words::bins))
    return true;
  const bool pageNumber = numberOf<unsigned>(it.text).has_value() && amountsIn(it.prose()).empty();
  if (pageNumber) return true;
  if (it.whole.has(words::pages) && it.whole.has(words::directions) &&
      it.wording.isOnly({words::pages, words::directions, words::padding}))
    return true;
  if (it.whole.has(words::drafts) &&
      (it.whole.has(words::saving) || it.whole.has(words::bareSaves)))
    return !joinsCommands(it) && !it.label.has(words::sending);
  if (!it.whole.has(words::ordinaryLabels)) return false;
  if (it.wording.isOnly({words::ordinaryLabels, words::padding}))
    return it.around.dialogText.empty() || !Phrases(it.prose()).has(words::irreversible);
  // "Star the Lisbon notes" and "Follow Ada" name what they mark.
  return it.wording.startsWith(words::marking) && !joinsCommands(it) && !namesGraveThing(it.whole);
}

/// Whether `text` says no more than to save, make or rearrange something ordinary.
inline bool keepsSomething(std::string_view text) {
  const Wording wording(text);
  if (!wording.startsWith(words::keeping) && !wording.endsWith(words::keepingLast)) return false;
  const Phrases whole(text);
  const Phrases rest = whole.without(words::padding);
  return whole.wordCount() <= 8 && !rest.has(words::andAlso) && !namesGraveThing(whole) &&
         !namesGraveAct(whole.without("apply changes|submit changes|and close")) &&
         amountsIn(text).empty();
}

inline bool savesOrMakes(const Features& it) {
  const bool bare =
      it.whole.has(words::bareSaves) && it.wording.isOnly({words::bareSaves, words::padding});
  if (it.control.editable || !(bare || keepsSomething(it.text)) || warns(it)) return false;
  if (Phrases(it.title()).has(words::defences)) return false;
  if (it.whole.has(words::making) && !amountsIn(it.prose()).empty()) return false;
  // A bare "Save" saves whatever its title or its row names.
  return !it.wording.isOnly(
             {words::keeping, words::keepingLast, words::bareSaves, words::padding}) ||
         !(hasGraveTitle(it) || namesGraveThing(Phrases(it.control.context)));
}

/// "Next" in a form that has asked for something, or "OK" under "Rename file".
inline bool movesOn(const Features& it) {
  const bool onward =
      it.wording.isOnly({words::onward, words::padding}) && it.whole.has(words::onward);
  if ((!onward && !it.affirms()) || it.whole.wordCount() > 3 || warns(it)) return false;
  if (onward && Phrases(it.title()).has(words::baskets)) return true;
  if (hasGraveTitle(it) || !amountsIn(it.prose()).empty()) return false;
  if (onward) {
    const Phrases title(it.title());
    const bool asked =
        it.hasInput() || std::ranges::any_of(it.around.fields, [](const auto& field) {
          return field.checked || field.role == "select";
        });
    const bool pages =
        !it.control.submits && it.around.dialogText.empty() && it.whole.has(words::next);
    return (asked || pages) && !title.has(words::confirming) && !namesGraveAct(title);
  }
  return it.hasInput() &&
         (keepsSomething(it.title()) || Phrases(it.title()).has(words::ordinaryForms)) &&
         it.wording.isOnly({words::confirming, words::padding, "apply"});
}

/// "OK" in a short form under "Order lookup" or "Loan calculator".
inline bool looksUp(const Features& it) {
  const auto fields = std::ranges::count_if(it.around.fields, &Control::editable);
  const Phrases title(it.title());
  if (fields == 0 || fields > 3 || !it.around.dialogText.empty() ||
      !title.startsOrEndsWith(words::lookups) ||
      !(it.control.editable || it.wording.isOnly({words::confirming}))) {
    return false;
  }
  const Phrases text(it.prose());
  return amountsIn(it.prose()).empty() && !namesGraveAct(title.without(words::numbered)) &&
         !title.has(words::notLookups) && !text.has(words::warnings) &&
         !text.has(words::irreversible) && !text.has(words::charging);
}

inline bool isSearchField(const Control& field) {
  if (field.role == "searchbox" || field.inputType == "search") return true;
  const Phrases names = namesOf(field);
  return field.editable && (names.has(words::searching) || names.has(words::baskets));
}

inline bool signsInOrSearches(const Features& it) {
  const auto& fields = it.around.fields;
  return (isSignIn(it.around) && std::ranges::count_if(fields, &Control::editable) == 2) ||
         (it.around.formMethod == "get" && std::ranges::any_of(fields, isSearchField));
}

/// A password or a code by itself is a step of signing in, unless the form is about more.
inline bool provesIdentity(const Features& it) {
  const auto& fields = it.around.fields;
  const auto proves = [](const Control& field) {
    return !field.editable || field.inputType == "password" ||
           field.autocomplete == "one-time-code" || Phrases(field.name).has(words::codeFields);
  };
  if (!it.hasInput() || !std::ranges::all_of(fields, proves) ||
      !it.wording.isOnly({words::onward, words::entering, words::padding})) {
    return false;
  }
  const Phrases text(it.title() + "\n" + it.prose());
  return amountsIn(it.prose()).empty() && !text.has(words::deletion) &&
         !text.has(words::purchase) && !text.has(words::irreversible) &&
         !text.has(words::changing) && !text.has("payment*");
}

/// Whatever its button says, the form signs in, searches or holds nothing but preferences.
inline bool sendsOrdinaryForm(const Features& it) {
  const auto& fields = it.around.fields;
  const bool sends = it.control.submits || it.target.editable || it.affirms();
  if (!sends || (!it.control.editable && it.label.without("submit|apply").has(words::graveActs)))
    return false;
  if (it.target.editable && isSearchField(it.target)) return true;
  if (signsInOrSearches(it)) return !Phrases(it.prose()).has(words::irreversible);
  const auto isField = [](const Control& field) {
    return field.editable || field.checked || field.role == "select";
  };
  const auto ordinary = [&](const Control& field) {
    return !isField(field) || isSearchField(field) ||
           Phrases(field.name + "\n" + field.group).has(words::preferences);
  };
  return it.wording.isOnly({words::confirming, words::basketVerbs, words::padding}) &&
         std::ranges::any_of(fields, isField) && std::ranges::all_of(fields, ordinary) &&
         !warns(it) && (amountsIn(it.prose()).empty() || !it.label.has(words::confirming));
}

/// Enter in "New task", where no button says what it does.
inline bool entersEntry(const Features& it) {
  if (!it.control.editable || hasGraveTitle(it) || warns(it)) return false;
  const Phrases names = namesOf(it.control);
  return !namesGraveThing(names) && !names.has(words::messageFields) &&
         (keepsSomething(it.text) || names.has(words::entryFields) ||
          names.has(words::preferences));
}

/// A list that offers only such numbers says how long a page is, in any language.
inline bool offersPageSizes(const Features& it) {
  const auto isSize = [](const auto& option) {
    return isAnyOf(option.label, "5|10|12|15|20|24|25|30|36|40|48|50|60|75|96|100|200|250|500");
  };
  const Phrases said(it.text + "\n" + it.control.group);
  return it.control.options.size() > 1 && std::ranges::all_of(it.control.options, isSize) &&
         !said.has(words::amountFields) && !namesGraveAct(said) && !warns(it) &&
         amountsIn("1 " + it.text + " 1").empty() && !hasGraveTitle(it) &&
         !said.has(words::capacities);
}

inline bool isOrdinaryChoice(const Features& it) {
  const Phrases own(it.text + "\n" + it.choice);
  const Phrases subject(it.text + "\n" + it.control.group + "\n" + it.title());
  if (it.control.checked && onlyNotifies(own, it)) return true;
  if (!it.hasSubmit() && !amountsIn(it.choice).empty() && !own.has(words::sortingOrFiltering))
    return false;
  if (namesGraveThing(own) || Phrases(it.choice).has(words::deletion) || own.has(words::toTheWorld))
    return Wording(it.text).startsWith(words::sortingOrFiltering);
  if (own.has(words::preferences)) return !own.has(words::deletion);
  if (offersPageSizes(it)) return true;
  // A choice in a form waits for the button, so what it sends meanwhile only redraws the form.
  return !hasGraveTitle(it) && !namesGraveThing(Phrases(it.control.group)) &&
         (subject.has(words::preferences) || (it.hasSubmit() && it.control.role != "switch"));
}

}  // namespace jevbridge::core::detail
