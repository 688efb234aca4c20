#pragma once

// A page for a reader with little room: a part at a time, the parts that match, or what changed.

#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include <jevbridge/core/page/observation.hpp>
#include <jevbridge/core/text/text.hpp>

namespace jevbridge::core {

/// Up to `limit` bytes from `offset`, ending with a whole line where that loses little.
inline std::string_view pageOf(std::string_view text, std::size_t offset, std::size_t limit) {
  text.remove_prefix(utf8Prefix(text, offset).size());
  const std::string_view page = utf8Prefix(text, std::max<std::size_t>(limit, 4));
  const auto lineEnd = page.rfind('\n');
  const bool wholeLines =
      page.size() < text.size() && lineEnd != std::string_view::npos && lineEnd >= limit / 2;
  return wholeLines ? page.substr(0, lineEnd + 1) : page;
}

/// The lines that hold `wanted`, each with its neighbours; "…" stands for the rest.
inline std::string matchingLines(std::string_view text, std::string_view wanted) {
  const std::string needle = folded(wanted);
  const auto lines = piecesOf(text, '\n');
  std::string found;
  std::size_t next = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!contains(folded(lines[i]), needle)) continue;
    if (i > next + 1) {
      found += "…\n";
      next = i - 1;
    }
    for (; next < std::min(i + 2, lines.size()); ++next) (found += lines[next]) += '\n';
  }
  return found;
}

/// The controls of `now` that are new since `before`, or in another state.
inline std::vector<const Control*> changedControls(const Observation& before,
                                                   const Observation& now) {
  const auto state = [](const Control& c) {
    return std::tie(c.name, c.value, c.checked, c.selected, c.expanded, c.disabled, c.invalid);
  };
  std::unordered_map<std::string_view, const Control*> earlier;
  for (const auto& control : before.controls) earlier.emplace(control.ref, &control);
  std::vector<const Control*> changed;
  for (const auto& control : now.controls) {
    const auto was = earlier.find(control.ref);
    if (was == earlier.end() || state(*was->second) != state(control)) changed.push_back(&control);
  }
  return changed;
}

}  // namespace jevbridge::core
