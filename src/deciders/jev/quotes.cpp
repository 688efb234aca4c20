#include "deciders/jev/quotes.hpp"

#include <algorithm>
#include <array>

#include "deciders/jev/wording.hpp"

namespace jevbridge::deciders::jev {
namespace {

bool isWordByte(std::string_view text, std::size_t at) {
  return at < text.size() && (core::isAsciiLetter(text[at]) || core::isDigit(text[at]));
}

/// Where a quotation that starts at `from` ends. A mark inside a word is an apostrophe.
std::size_t closingMark(std::string_view text, std::size_t from, std::string_view mark) {
  auto at = text.find(mark, from);
  while (at != std::string_view::npos && isWordByte(text, at + mark.size())) {
    at = text.find(mark, at + 1);
  }
  return at;
}

std::vector<std::string> quotesIn(std::string_view goal) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 8> marks{{{"\"", "\""},
                                                                                       {"'", "'"},
                                                                                       {"“", "”"},
                                                                                       {"‘", "’"},
                                                                                       {"„", "“"},
                                                                                       {"«", "»"},
                                                                                       {"「", "」"},
                                                                                       {"`", "`"}}};
  std::vector<std::string> quotes;
  for (std::size_t at = 0; at < goal.size() && quotes.size() < bound::values; ++at) {
    if (at > 0 && isWordByte(goal, at - 1)) continue;
    for (const auto& [open, close] : marks) {
      if (!goal.substr(at).starts_with(open)) continue;
      const auto start = at + open.size();
      const auto end = closingMark(goal, start, close);
      if (end == std::string_view::npos) continue;
      std::string quote(core::trimmed(goal.substr(start, end - start)));
      if (!quote.empty() && std::ranges::count(quotes, quote) == 0) quotes.push_back(quote);
      at = end + close.size() - 1;
      break;
    }
  }
  return quotes;
}

}  // namespace

void addQuotes(core::Inputs& inputs, std::string_view goal) {
  for (auto& quote : quotesIn(goal)) {
    const auto isSame = [&](const core::Input& input) {
      return input.text == quote || core::contains(quote, '{' + input.name + '}');
    };
    // The mark of a secret that was taken out of the goal is not text to type.
    if (std::ranges::none_of(inputs, isSame) && !core::contains(quote, "[redacted")) {
      inputs.push_back({.text = std::move(quote)});
    }
  }
}

Async<std::vector<core::Control>> quotedTargets(const Scene& scene) {
  const auto& offered = scene.offer.controls;
  const bool drags = scene.goalMentions(cue::drag) ||
                     std::ranges::count(offered, "draggable", &core::Control::role) > 0;
  std::vector<core::Control> targets;
  if (!drags && !scene.goalMentions(cue::hover) && !scene.goalMentions(cue::doubleClick) &&
      !scene.goalMentions(cue::rightClick)) {
    co_return targets;
  }
  for (const std::string& quote : quotesIn(scene.goal)) {
    if (scene.page->dialog || std::ranges::count(offered, quote, &core::Control::name) > 0)
      continue;
    const std::vector<core::Control> found = co_await scene.driver.findText(quote);
    for (const auto& text : found) {
      if (targets.size() < bound::buttons) targets.push_back(text);
    }
  }
  co_return targets;
}

}  // namespace jevbridge::deciders::jev
