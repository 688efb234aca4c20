#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "browser/frame.hpp"

namespace jevbridge::browser {

/// A key of the US layout, or one that only yields a character.
struct Key {
  std::string key;
  std::string code;
  int keyCode = 0;
  /// What it types.
  std::string text;
  /// CDP's bit for the modifier that it is, or for Shift if its character needs that.
  int modifier = 0;
};

/// Keys that go down in order and come up in reverse.
using Chord = std::vector<Key>;

/// Reads "Enter", "a" or "Control+Shift+K"; a usage error names a key that it does not know.
Chord parseChord(std::string_view text);

/// The key that types one code point.
Key keyFor(std::string_view character);

/// Sends the chord's events at once, and gives the reply to the last.
Reply strike(Frames& frames, const Frame& frame, const Chord& chord);

std::vector<std::string> codePoints(std::string_view text);

}  // namespace jevbridge::browser
