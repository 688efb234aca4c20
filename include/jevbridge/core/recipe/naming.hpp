#pragma once

// How a recipe says what was acted on, so that it holds for other values and holds none of them.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/recipe/recipe.hpp>
#include <jevbridge/core/resolve/resolve.hpp>
#include <jevbridge/core/steps/operands.hpp>

namespace jevbridge::core {

namespace detail {

/// Shorter values turn up in other texts by chance.
inline constexpr std::size_t shortestTellingValue = 3;

inline bool isTelling(const Input& input) {
  return input.text.size() >= shortestTellingValue && !truthOf(input.text);
}

/// The runs of words in `context` that the goal has too, the longest first.
inline std::vector<std::string> sharedPhrases(std::string_view context,
                                              std::string_view goalWords) {
  const std::string contextWords = wordsOf(context);
  const auto words = piecesOf(contextWords);
  std::vector<std::string> phrases;
  for (std::size_t first = 0; first < words.size(); ++first) {
    std::string phrase(words[first]);
    for (std::size_t last = first + 1; last < words.size(); ++last) {
      if (!hasWords(goalWords, phrase + " " + std::string(words[last]))) break;
      (phrase += " ") += words[last];
    }
    const bool tells =
        phrase.size() >= shortestTellingValue && !hasWords("the and for with from", phrase);
    if (tells && hasWords(goalWords, phrase)) phrases.push_back(phrase);
  }
  std::ranges::stable_sort(phrases, std::greater(), &std::string::size);
  return phrases;
}

}  // namespace detail

/// `text` with `{name}` wherever it has a value as whole words.
inline std::string withValuesNamed(std::string_view text, const Inputs& inputs) {
  const auto isSpelling = [&](std::size_t at) {
    return at < text.size() && (isAsciiLetter(text[at]) || isDigit(text[at]));
  };
  const std::string lower = asciiLower(text);
  std::string named;
  for (std::size_t at = 0; at < text.size();) {
    const Input* longest = nullptr;
    const bool startsWord = at == 0 || (!isSpelling(at - 1) && text[at - 1] != '{');
    for (const auto& input : inputs) {
      const auto size = input.text.size();
      const bool fits = startsWord && detail::isTelling(input) && !isSpelling(at + size) &&
                        lower.compare(at, size, asciiLower(input.text)) == 0;
      if (fits && (longest == nullptr || size > longest->text.size())) longest = &input;
    }
    named += longest == nullptr ? std::string(1, text[at]) : '{' + longest->name + '}';
    at += longest == nullptr ? 1 : longest->text.size();
  }
  return named;
}

/// Whether `goal` is the one that a recipe was made for. The recipe's copy has no values or
/// secrets.
inline bool isGoalOf(const Recipe& recipe, std::string_view goal, const Inputs& inputs) {
  const auto fits = [&](const std::string& text) {
    const std::string pattern = folded(recipe.goal);
    std::string_view wanted = pattern;
    std::string_view rest = text;
    for (bool first = true;; first = false) {
      const auto hole = wanted.find(redactedMark);
      if (hole == std::string_view::npos) return first ? rest == wanted : rest.ends_with(wanted);
      const auto at = rest.find(wanted.substr(0, hole));
      if (at == std::string_view::npos || (first && at > 0)) return false;
      rest.remove_prefix(at + hole);
      wanted.remove_prefix(hole + redactedMark.size());
    }
  };
  // A new value may by chance be a word of the goal, so the goal as it stands counts too.
  return fits(folded(withValuesNamed(goal, inputs))) || fits(folded(goal));
}

/// Names the controls of one run for its recipe.
class RecipeNamer {
 public:
  RecipeNamer(std::string_view goal, Inputs inputs)
      : goalWords_(wordsOf(goal)), inputs_(std::move(inputs)) {}

  /// Empty if no description finds `control`, and it alone, on `page`.
  std::optional<RecipeTarget> name(const Observation& page, const Control& control, Use use) const {
    RecipeTarget target{.role = control.role};
    const auto finds = [&] { return findsOnly(target, page, control, use); };
    const std::string label =
        control.name.empty() && !control.aliases.empty() ? control.aliases[0] : control.name;
    const bool isField = takesValue(control) && !isToggle(control);
    // "Zurich (ZRH)" was chosen for its start; the rest is another for each value.
    for (const auto& input : inputs_) {
      const Fit fit = Phrase(input.text).fitTo(label);
      const bool chance = !detail::isTelling(input);
      if (isField || fit < Fit::whole || (chance && !hasRole(control, "option radio"))) continue;
      target.name = '{' + input.name + '}';
      if (finds()) return target;
    }
    target.name.reset();
    if (!label.empty()) target.name = withValuesNamed(label, inputs_);
    const Controls rivals = rivalsOf(page, control);
    const bool named = target.name != label || hasWords(goalWords_, wordsOf(label));
    // Even the only row today is the right one only for what it says.
    const auto conditions = isField ? std::vector<std::string>() : conditionsOn(control);
    if (!conditions.empty() && target.name.value_or("") == label) {
      target.near = conditions[0];
      if (conditions.size() > 1) target.also.emplace(conditions.begin() + 1, conditions.end());
      if (finds()) return target;
      target.near.reset();
      target.also.reset();
    }
    if ((rivals.size() < 2 || named) && finds()) return target;
    for (const auto& place : placesOf(control, isField)) {
      target.near = place;
      if (finds()) return target;
    }
    target.near.reset();
    target.rows = digestOf(rivals);
    for (int row = 0; row <= std::ssize(rivals); ++row) {
      if (row > 0) target.row = row;
      if (finds()) return target;
    }
    return std::nullopt;
  }

 private:
  /// What the values and the goal say of `around`, other than the control's own name.
  std::vector<std::string> mentionsIn(const std::string& around, const Control& control) const {
    std::vector<std::string> places;
    for (const auto& input : inputs_) {
      if (detail::isTelling(input) && Phrase(input.text).isIn(around)) {
        places.push_back('{' + input.name + '}');
      }
    }
    // "The cheapest direct flight" is not named by being the only direct one today.
    if (!sharesWord(goalWords_, detail::superlatives)) {
      for (auto& phrase : detail::sharedPhrases(around, goalWords_)) {
        if (!hasWords(wordsOf(control.name), phrase))
          places.push_back(withValuesNamed(phrase, inputs_));
      }
    }
    return places;
  }

  /// All that they say of the control's row, each once.
  std::vector<std::string> conditionsOn(const Control& control) const {
    std::vector<std::string> conditions;
    std::string said;
    for (auto& mention : mentionsIn(partedContext(control), control)) {
      const std::string words = wordsOf(spelledOut(mention, inputs_));
      if (hasWords(said, words)) continue;
      said += " " + words;
      conditions.push_back(std::move(mention));
    }
    return conditions;
  }

  /// What the values, the goal or a form's own headings call the control's row.
  std::vector<std::string> placesOf(const Control& control, bool isField) const {
    auto places = mentionsIn(partedContext(control) + "\n" + control.group, control);
    if ((isField || isToggle(control)) && !control.group.empty()) {
      places.push_back(withValuesNamed(control.group, inputs_));
    }
    return places;
  }

  bool findsOnly(const RecipeTarget& recorded, const Observation& page, const Control& control,
                 Use use) const {
    Target target = targetOf(recorded);
    target.name = spelledOut(target.name, inputs_);
    target.near = spelledOut(target.near, inputs_);
    for (auto& more : target.also) more = spelledOut(more, inputs_);
    const Controls found = matchTarget(page, target, use).controls;
    return found.size() == 1 &&
           (found[0] == &control || (!control.href.empty() && found[0]->href == control.href &&
                                     found[0]->context == control.context));
  }

  static std::string spelledOut(std::string_view text, const Inputs& inputs) {
    return expanded(text, inputs, [](const Input& input) { return input.text; });
  }

  std::string goalWords_;
  Inputs inputs_;
};

}  // namespace jevbridge::core
