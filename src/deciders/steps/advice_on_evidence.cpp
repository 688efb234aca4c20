// What to expect in place of a text that did not come.

#include <algorithm>
#include <array>
#include <functional>

#include <jevbridge/core/text/lexicon/failure.hpp>
#include <jevbridge/core/web/url.hpp>

#include "deciders/steps/advice.hpp"
#include "deciders/steps/phrasing.hpp"

namespace jevbridge::deciders {
namespace {

using core::Control;

/// Whether `line` says what `wanted` does, in other words.
bool saysTheSame(std::string_view wanted, std::string_view line) {
  const core::Phrases asked(wanted);
  const core::Phrases said(line);
  const auto differs = [&](std::string_view list) { return asked.has(list) != said.has(list); };
  if (differs(core::words::denials) || differs("deleted|removed") || differs("sent|published") ||
      differs(core::words::variants)) {
    return false;
  }
  // A narrow column cuts a long name short.
  if (line.ends_with("…") && line.size() > 12 &&
      wanted.starts_with(line.substr(0, line.size() - 3)))
    return true;
  const std::array<std::string_view, 3> idle{core::words::succeeding, core::words::recordKinds,
                                             "been|changes|changed|modified|new"};
  if (said.has(core::words::succeeding)) return Overlap(wanted, line, idle).lacking == 0;
  const Overlap overlap(wanted, line, {});
  return overlap.lacking == 0 && overlap.shared > 1 && core::digitsOf(wanted).empty();
}

/// The write of the last action, if the server took it, with a star for each record's number.
std::string writeTakenOf(const Driver& driver) {
  if (driver.history().empty()) return "";
  const auto& writes = driver.history().back().writes;
  const auto failed = [](const core::Write& each) {
    return each.status == 0 || each.status >= 400;
  };
  const auto url = writes.empty() ? std::nullopt : core::parseUrl(writes[0].url);
  if (!url || std::ranges::any_of(writes, failed)) return "";
  std::string path;
  for (const auto part : core::piecesOf(url->path, '/'))
    (path += '/') += std::ranges::any_of(part, core::isDigit) ? "*" : part;
  return writes[0].method + ' ' + path + (url->path.ends_with('/') ? "/" : "");
}

}  // namespace

Advice adviceOnEvidence(Driver& driver, const core::Step& step, const core::Observation& before) {
  using core::Verb;
  constexpr std::size_t longestLine = 120;
  const core::ObservationPtr page = driver.page();
  const bool absent = step.verb == Verb::expectNoText || step.verb == Verb::waitUntilGone;
  const bool present = step.verb == Verb::expectText || step.verb == Verb::waitFor;
  if ((!absent && !present && step.verb != Verb::expectValue) || step.target->isPinpointed() ||
      step.pattern || !page->failure.empty() || core::tellsOfFailure(step.target->name)) {
    return {};
  }
  const std::string& wanted = step.target->name;
  const auto lasting = core::linesOnlyIn(page->text, before.text);
  auto news = core::piecesOf(page->fleeting, '\n');
  news.insert(news.end(), lasting.begin(), lasting.end());
  for (const auto line : news) {
    const auto bears = [&](const Control& each) {
      return each.role == "link" && each.name == line;
    };
    if (core::tellsOfFailure(line) && std::ranges::none_of(page->controls, bears))
      return {"the page says " + inQuotes(core::shortened(line, longestLine))};
  }
  if (step.verb == Verb::expectValue) {
    const auto showsBoth = [&](std::string_view line) {
      const auto cells = core::cellsOf(line);
      const auto has = [&](const std::string& text) {
        return std::ranges::any_of(
            cells, [&](auto cell) { return core::folded(cell) == core::folded(text); });
      };
      return has(wanted) && has(step.text);
    };
    if (!step.target->near.empty() || std::ranges::none_of(news, showsBoth)) return {};
    return {"its row has that",
            asSteps("expect " + core::spelt({.name = step.text, .near = wanted}))};
  }
  const auto tellsOfSuccess = [](std::string_view line) {
    return line.size() <= longestLine && !core::contains(line, "\t") &&
           core::Phrases(line).has(core::words::succeeding);
  };
  const auto mentions = [&](auto line) { return !core::lineMentioning(line, wanted).empty(); };
  if (absent) {
    auto lines = core::piecesOf(page->text, '\n');
    std::erase_if(lines, std::not_fn(mentions));
    if (lines.size() != 1 || !tellsOfSuccess(lines[0]) || std::ranges::count(news, lines[0]) == 0)
      return {};
    return {"only that message names it", asSteps("expect " + inQuotes(lines[0]))};
  }
  if (!step.target->near.empty()) return {};
  bool contradicted = false;
  for (const auto line : news) {
    for (const auto cell : core::cellsOf(line)) {
      if (cell.size() <= longestLine && !core::contains(cell, "{") && saysTheSame(wanted, cell))
        return {"the page puts it otherwise", asSteps("expect " + inQuotes(cell))};
      const Overlap overlap(wanted, cell, {});
      contradicted |=
          overlap.shared > 0 && overlap.lacking > 0 && overlap.shared >= overlap.lacking;
    }
  }
  // Only a message that was guessed at may be done without, and not a name or a number.
  const bool message = core::Phrases(wanted).has(core::words::succeeding);
  const bool refused = std::ranges::any_of(page->controls, &Control::invalid) ||
                       (!page->cover.empty() && page->cover == before.cover);
  const std::string write = writeTakenOf(driver);
  if (write.empty() || refused || !message || (contradicted && !core::digitsOf(wanted).empty()))
    return {};
  return {"the server took a write, which is less evidence",
          asSteps("expect request " + inQuotes(write))};
}

}  // namespace jevbridge::deciders
