#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/text.hpp>

namespace jevbridge::core {

/// Something the caller supplied, as a decider sees it.
struct Input {
  enum class Kind : std::uint8_t { value, secret, file };
  std::string name;
  Kind kind = Kind::value;
  /// A value's text or a file's base name. Empty for a secret: deciders know only its name.
  std::string text;
};

using Inputs = std::vector<Input>;

inline const Input* findInput(const Inputs& inputs, std::string_view name) {
  for (const auto& input : inputs) {
    if (input.name == name) return &input;
  }
  // A secret from the environment has its name in capitals.
  for (const auto& input : inputs) {
    if (input.kind == Input::Kind::secret && asciiLower(input.name) == asciiLower(name)) {
      return &input;
    }
  }
  return nullptr;
}

/// Replaces each `{name}` of a known input by `textOf(input)`. Other braces are text.
template <class TextOf>
std::string expanded(std::string_view text, const Inputs& inputs, TextOf textOf) {
  std::string result;
  for (auto close = text.find('}'); close != std::string_view::npos; close = text.find('}')) {
    const auto open = text.rfind('{', close);
    const Input* input = open == std::string_view::npos
                             ? nullptr
                             : findInput(inputs, text.substr(open + 1, close - open - 1));
    result += text.substr(0, input ? open : close + 1);
    if (input) result += textOf(*input);
    text.remove_prefix(close + 1);
  }
  return result += text;
}

}  // namespace jevbridge::core
