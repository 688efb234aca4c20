#pragma once

#include <algorithm>
#include <boost/describe/enum_to_string.hpp>
#include <optional>
#include <span>
#include <string>

#include <jevbridge/core/task/outcome.hpp>

namespace jevbridge::core {

/// An action in a few words: `click "Search"`.
inline std::string briefly(const HistoryEntry& entry) {
  std::string words = boost::describe::enum_to_string(entry.operation, "");
  std::ranges::replace(words, '_', ' ');
  return entry.label.empty() ? words : fmt::format("{} \"{}\"", words, shortened(entry.label, 60));
}

/// Why a rung's `actions` are getting nowhere: the last `limit` changed nothing, or the same one
/// has been made on the same page three times, as in an on/off cycle.
inline std::optional<std::string> whyStalled(std::span<const HistoryEntry> actions, int limit) {
  std::string fruitless;
  int count = 0;
  for (auto each = actions.rbegin(); each != actions.rend() && count < limit; ++each) {
    // What happens on a canvas does not show in an observation.
    if (each->pageChanged.value_or(false) || each->role == "canvas") break;
    fruitless = briefly(*each) + (count++ == 0 ? "" : ", ") + fruitless;
  }
  if (count >= limit) return fmt::format("These actions changed nothing: {}.", fruitless);
  if (actions.empty()) return std::nullopt;

  const HistoryEntry& last = actions.back();
  const auto repeats = std::ranges::count_if(actions, [&](const HistoryEntry& each) {
    return each.operation == last.operation && each.label == last.label &&
           each.context == last.context && each.textSummary == last.textSummary &&
           each.fingerprintBefore == last.fingerprintBefore;
  });
  if (repeats < 3) return std::nullopt;
  return fmt::format("The run is going in circles: {} was made three times on the same page.",
                     briefly(last));
}

}  // namespace jevbridge::core
