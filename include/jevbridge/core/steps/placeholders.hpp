#pragma once

// The `{name}`s by which a step refers to the caller's inputs.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/data/inputs.hpp>
#include <jevbridge/core/steps/step.hpp>
#include <jevbridge/core/text/words.hpp>

namespace jevbridge::core {

/// The name in a text that is nothing but `{name}`.
inline std::optional<std::string> placeholderIn(std::string_view text) {
  if (!text.starts_with('{') || text.size() < 3 || text.find_first_of("{}", 1) != text.size() - 1) {
    return std::nullopt;
  }
  return std::string(text.substr(1, text.size() - 2));
}

/// The names in the `{name}`s of a text. Braces around anything but a plain name are text.
inline std::vector<std::string> placeholdersIn(std::string_view text) {
  std::vector<std::string> names;
  for (const auto piece : piecesOf(text.substr(std::min(text.find('{'), text.size())), '{')) {
    const auto name = piece.substr(0, piece.find('}'));
    const bool plain = !name.empty() && name.size() < piece.size() && !isDigit(name[0]) &&
                       name.find_first_of("\"':;,=(){ \n") == std::string_view::npos;
    if (plain && !piece.substr(name.size()).starts_with("}}")) names.emplace_back(name);
  }
  return names;
}

inline std::vector<std::string> placeholdersOf(const Step& step) {
  std::vector<std::string> names;
  const auto collect = [&](std::string_view text) {
    for (auto& name : placeholdersIn(text)) names.push_back(std::move(name));
  };
  collect(step.text);
  for (const auto& target : {step.target, step.destination, step.until}) {
    if (!target) continue;
    collect(target->name);
    collect(target->near);
    for (const auto& more : target->also) collect(more);
  }
  return names;
}

inline bool isBlank(const Input* input) {
  return input != nullptr && input->kind == Input::Kind::value && folded(input->text).empty();
}

/// A blank value that would drop out of the step's target, option, check or path, and so widen it.
inline std::optional<std::string> blankNameIn(Step step, const Inputs& inputs) {
  if (step.verb == Verb::goTo) {
    step.text.resize(std::min(step.text.find('?'), step.text.size()));
  } else if (!isExpectation(step.verb) && step.verb != Verb::select) {
    step.text.clear();
  }
  for (auto& name : placeholdersOf(step)) {
    if (isBlank(findInput(inputs, name))) return std::move(name);
  }
  return std::nullopt;
}

inline std::string blankInputNamed(const std::string& name) {
  return "the value \"" + name + "\" is blank, so it names nothing and proves nothing";
}

inline std::string noInputNamed(const std::string& name, const Inputs& inputs,
                                const std::string& kind = "value, secret or file") {
  std::vector<std::string> known;
  for (const auto& input : inputs) known.push_back(input.name);
  return "no " + kind + " is named \"" + name + '"' + suggestion(name, known);
}

}  // namespace jevbridge::core
