#pragma once

// How well each control answers to a name, given what is to be done with it.

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/page/controls.hpp>
#include <jevbridge/core/resolve/fit.hpp>
#include <jevbridge/core/text/lexicon/risk.hpp>

namespace jevbridge::core {

/// What a step wants of its target, which rules some controls out and favours others.
enum class Use : std::uint8_t { point, drop, type, choose, set, toggle, upload, read };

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
      if (isTextField(control) || opens || hasRole(control, "slider option treeitem")) return fair;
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

/// Whether a step could do with `control` what it means to. Anything may open a list.
inline bool suits(const Control& control, Use use) {
  return suitabilityOf(control, use) >=
         (use == Use::choose ? Suitability::poor : Suitability::fair);
}

inline bool speaksOfCommitting(std::string_view name) {
  const Phrases label(name);
  return label.has(words::deletion) || label.startsOrEndsWith(words::purchase) ||
         label.startsOrEndsWith(words::sending);
}

/// Whether a click on it only navigates or reveals, so that a wrong guess costs nothing.
inline bool onlyLeadsOn(const Control& control) {
  const bool reveals = control.role == "tab" || control.expanded || control.hasPopup;
  return (reveals || leadsSomewhere(control)) && !control.submits && !takesValue(control) &&
         control.role != "option" && !speaksOfCommitting(control.name);
}

inline bool showsLabel(const Control& control, std::string_view pageText) {
  return !control.name.empty() && contains(pageText, control.name);
}

struct Candidate {
  const Control* control = nullptr;
  Fit fit = Fit::none;
  /// It fits by a placeholder, title, icon, heading or synonym, and not by its own name.
  bool byAlias = false;

  bool isWhole() const { return fit >= Fit::whole; }
  /// A control's own name beats its others, and all of a name a name with a remark.
  int points() const {
    if (!isWhole()) return 0;
    if (fit == Fit::whole) return byAlias ? 1 : 2;
    if (byAlias) return allOfAName;
    return fit == Fit::same ? 4 : 5;
  }

  static constexpr int allOfAName = 3;
};

/// A name that is sought among controls.
class Sought {
 public:
  /// `known` is what else the step says of the control, which its name may repeat.
  Sought(std::string_view name, Use use, std::string_view known = {})
      : phrase_(name), use_(use), known_(known) {
    if (use != Use::point && use != Use::drop) addFieldNames();
  }

  const Phrase& phrase() const { return phrase_; }
  bool isAnySearchBox() const {
    return use_ == Use::type &&
           Vocabulary::of(words::searchBoxes).is(phrase_.words(), {0, phrase_.words().size()});
  }

  /// `pageText` tells a label that is shown from one that only a screen reader speaks.
  Candidate judge(const Control& control, std::string_view pageText = {}) const {
    const bool byQuestion = isAnswer(control) && use_ == Use::choose;
    Candidate best{&control, byQuestion ? fitOfLabel(control.group) : fitOfName(control)};
    if (best.fit >= Fit::same) return best;
    // The hidden `name="email"` of a field labelled "Backup email" does not make it "Email".
    if (best.fit != Fit::none && !best.isWhole() &&
        (takesValue(control) ? showsLabel(control, pageText)
                             : Phrases(control.name).has(words::everything))) {
      return best;
    }
    const auto consider = [&](Fit fit) {
      const Candidate other{&control, fit, true};
      if (other.points() > best.points() || (best.fit == Fit::none && fit != Fit::none))
        best = other;
    };
    for (const auto& alias : control.aliases) {
      const Fit fit = takesValue(control) ? fitOfLabel(alias) : phrase_.fitTo(alias);
      // A button that has a name is not pressed for a word in the text around it.
      if (fit >= Fit::same || takesValue(control) || control.name.empty()) consider(fit);
    }
    if (isToggle(control) && use_ == Use::set) consider(fitOfLabel(control.group));
    if (isDropdown(control) && use_ == Use::point)
      consider(phrase_.fitTo(control.value) >= Fit::same ? Fit::whole : Fit::none);
    // "State: Active" is label and choice in one.
    if (const auto colon = control.value.find(": ");
        colon != std::string::npos && isDropdown(control) && !control.editable &&
        (control.name == control.value || !showsLabel(control, pageText))) {
      consider(phrase_.fitTo(control.value.substr(0, colon)) >= Fit::same ? Fit::whole : Fit::none);
    }
    if (takesValue(control) && use_ != Use::point && !byQuestion) consider(fitOfGroup(control));
    return best;
  }

 private:
  void addFieldNames() {
    const Words& words = phrase_.words();
    Span own{0, words.size()};
    while (own.size() > 1 && detail::isListed(words::fillers, words, own.first)) ++own.first;
    const std::string name = wordsOf(words.textOf(own));
    if (name.empty() || words[own.last - 1].isNumber()) return;
    if (own.first > 0) otherNames_.emplace_back(name);
    if (name.size() > 3)
      otherNames_.emplace_back(name.ends_with('s') ? name.substr(0, name.size() - 1) : name + 's');
    bool listed = false;
    for (const auto list : words::fieldNames) {
      const auto names = piecesOf(list, '|');
      const auto isAsked = [&](auto each) { return Phrase(each).fitTo(name) >= Fit::same; };
      if (std::ranges::none_of(names, isAsked)) continue;
      listed = true;
      for (const auto each : names) otherNames_.emplace_back(each);
    }
    // "company_name" is for "Company".
    if (!listed && name.ends_with(" name"))
      otherNames_.emplace_back(name.substr(0, name.size() - 5));
  }

  Fit fitOfLabel(std::string_view label, std::string_view list = words::aroundFields) const {
    Fit fit = phrase_.fitTo(label, {.list = list, .known = known_});
    for (const Phrase& name : otherNames_) {
      if (fit < Fit::whole && name.fitTo(label, {.list = list}) >= Fit::whole) fit = Fit::whole;
    }
    return fit;
  }

  Fit fitOfName(const Control& control) const {
    const std::string& name = partedName(control);
    if (takesValue(control) && !isToggle(control)) return fitOfLabel(name);
    if (!phrase_.words().mayBeIn(name) && !isToggle(control)) return Fit::none;
    if (isToggle(control)) {
      if (const Fit fit = fitOfLabel(name, words::aroundToggles); fit != Fit::loose) return fit;
    }
    // "Delete Ann Lee" is the "Delete" of her row.
    std::string known = known_;
    for (const auto cell : piecesOf(partedContext(control), '\t')) {
      if (!contains(control.name, cell) || phrase_.fitTo(cell) == Fit::none)
        (known += '\t') += cell;
    }
    const bool acts = !hasRole(control, "link clickable row option tab treeitem draggable");
    const Fit fit = phrase_.fitTo(name, {isToggle(control) ? "" : words::aroundCommands, known,
                                         acts && !isToggle(control), !acts});
    return fit == Fit::whole && phrase_.isNumber() && speaksOfCommitting(name) ? Fit::loose : fit;
  }

  /// A field may go by its heading, or by that and its name: "Billing city".
  Fit fitOfGroup(const Control& control) const {
    const Words& words = phrase_.words();
    if (control.group.empty()) return Fit::none;
    if (use_ != Use::toggle && phrase_.fitTo(control.group) >= Fit::same) {
      if (isDropdown(control) && control.multiple) return Fit::same;
      const bool piece = control.editable && control.box.width > 0 && control.box.width <= 100;
      return control.name.empty() || control.name == control.value || piece ? Fit::whole
                                                                            : Fit::loose;
    }
    if (!words.mayBeIn(control.group, 1)) return Fit::none;
    for (std::size_t split = 1; split < words.size(); ++split) {
      if (!Phrase(words.textOf({0, split})).isIn(control.group)) continue;
      const Sought rest(words.textOf({split, words.size()}), use_);
      if (rest.fitOfLabel(control.name) >= Fit::whole) return Fit::same;
    }
    return Fit::none;
  }

  Phrase phrase_;
  Use use_;
  std::string known_;
  std::vector<Phrase> otherNames_;
};

/// Those of `controls` that bear `sought` in any way, in their order.
inline std::vector<Candidate> rank(const Controls& controls, const Sought& sought,
                                   std::string_view pageText = {}) {
  std::vector<Candidate> candidates;
  for (const Control* control : controls) {
    const Candidate candidate = sought.judge(*control, pageText);
    if (candidate.fit != Fit::none) candidates.push_back(candidate);
  }
  // A search box may show no more than an example. One that says what it is for comes first.
  const auto saysSo = [](const Control* each) {
    return isTextField(*each) && Phrases(each->name).has(words::searchBoxes);
  };
  if (!sought.isAnySearchBox() || std::ranges::any_of(controls, saysSo) ||
      std::ranges::any_of(candidates, [](auto& each) { return isTextField(*each.control); })) {
    return candidates;
  }
  for (const Control* each : controls) {
    if (each->inputType == "search" && each->shown.empty() && !showsLabel(*each, pageText))
      candidates.push_back({each, Fit::whole, true});
  }
  return candidates;
}

}  // namespace jevbridge::core
