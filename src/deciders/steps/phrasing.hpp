#pragma once

// How advice compares wordings, and writes its own.

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <jevbridge/core/resolve/wording.hpp>

#include "deciders/steps/failure.hpp"

namespace jevbridge::deciders {

inline std::string inQuotes(std::string_view text) {
  return core::spelt({.name = std::string(text)});
}

inline std::vector<Rewording> asSteps(std::string steps) {
  return {{.steps = std::move(steps)}};
}

inline bool isAmong(const core::Word& word, const core::Words& words) {
  return std::ranges::any_of(words, [&](const core::Word& other) {
    const auto [shorter, longer] =
        std::minmax(word.text, other.text, [](auto& a, auto& b) { return a.size() < b.size(); });
    return word.text == other.text ||
           (!word.isNumber() && shorter.size() > 3 && longer.size() <= shorter.size() + 3 &&
            longer.starts_with(shorter));
  });
}

/// How the words of what was asked for compare with those of a text.
struct Overlap {
  int shared = 0;
  /// Those that the text lacks, other than the `idle` ones and those that change no name.
  int lacking = 0;

  Overlap(std::string_view asked, std::string_view text, std::span<const std::string_view> idle) {
    const core::Words wanted(asked);
    const core::Words there(text);
    for (std::size_t at = 0; at < wanted.size(); ++at) {
      const auto lists = [&](auto list) { return core::detail::isListed(list, wanted, at); };
      if (wanted[at].text != "not" &&
          (lists(core::words::fillers) || lists(core::words::connectives)))
        continue;
      if (isAmong(wanted[at], there)) {
        ++shared;
      } else if (std::ranges::none_of(idle, lists)) {
        ++lacking;
      }
    }
  }
};

}  // namespace jevbridge::deciders
