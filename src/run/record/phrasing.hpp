#pragma once

// How a recording spells targets and texts, and the names that it gives to what it may not spell.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <jevbridge/core/resolve/rank.hpp>

#include "browser/tabs/onlooker.hpp"

namespace jevbridge::run {

/// The shortest words that find the gesture's target alone, or else its selector, if it has one.
std::string targetWords(const browser::Gesture& gesture, core::Use use);

/// A step with its text still apart, since that may be a secret.
struct Phrased {
  /// The text goes between these two.
  std::string head;
  std::string tail;
  enum class Text : std::uint8_t { none, plain, secret, file, address };
  Text kind = Text::none;
  std::string text;
  /// What a secret is called.
  std::string label;
};

/// `{url, steps, secrets, files, text}`, with no secret in any of them.
json::object stepsFileOf(const std::string& url, std::vector<Phrased> steps);

}  // namespace jevbridge::run
