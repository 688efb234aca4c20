#pragma once

// Expected text with `*` for any text and `?` for any one character.

#include <string>
#include <string_view>

#include <jevbridge/core/text/showing.hpp>

namespace jevbridge::core {

/// The first passage of `text` that fits `pattern` and is evidence as any other text would be. It
/// lies within one line or cell.
inline std::string passageLike(std::string_view text, std::string_view pattern) {
  const std::string glob = folded(pattern);
  // A star must not take in the "not" of "Order 7 not saved".
  const auto denies = [&](std::string_view passage) {
    return Phrases(passage).has(words::denials) && !Phrases(glob).has(words::denials);
  };
  for (const auto line : piecesOf(text, '\n')) {
    for (const auto written : cellsOf(line)) {
      const std::string cell = folded(written);
      if (!globMatches('*' + glob + '*', cell)) continue;
      const auto isEdge = [&](std::size_t at) {
        const auto spells = [](char c) { return isAsciiLetter(c) || isDigit(c); };
        if (at == 0 || at == cell.size()) return true;
        return (cell[at] & 0xC0) != 0x80 && !(spells(cell[at - 1]) && spells(cell[at]));
      };
      for (std::size_t start = 0; start < cell.size(); ++start) {
        if (!isEdge(start) || !globMatches(glob + '*', std::string_view(cell).substr(start)))
          continue;
        for (std::size_t end = start + 1; end <= cell.size(); ++end) {
          const auto passage = std::string_view(cell).substr(start, end - start);
          if (isEdge(end) && globMatches(glob, passage) && showsText(written, passage) &&
              !denies(passage))
            return std::string(passage);
        }
      }
    }
  }
  return "";
}

}  // namespace jevbridge::core
