#include "deciders/models/page_view.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <span>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/redaction/links.hpp>
#include <jevbridge/core/resolve/relevance.hpp>
#include <jevbridge/core/text/words.hpp>

#include "deciders/models/editing.hpp"
#include "deciders/models/offer.hpp"

namespace jevbridge::deciders {

namespace {

constexpr std::size_t bytesPerControl = 70;
constexpr std::size_t shownOptions = 12;
constexpr std::size_t shownMatches = 20;
constexpr std::size_t shownActions = 20;

template <class Item>
std::span<const Item> latest(const std::vector<Item>& items, std::size_t count) {
  return std::span(items).last(std::min(count, items.size()));
}

std::string heading(const core::Observation& page) {
  std::string text =
      fmt::format("URL: {}\nTitle: {}\n", core::shortened(core::withoutCredentials(page.url), 500),
                  core::shortened(page.title, 200));
  if (!page.failure.empty()) text += "This is an error page: " + page.failure + "\n";
  if (!page.cover.empty()) text += "On top of the page: " + core::shortened(page.cover, 200) + "\n";
  if (!page.fleeting.empty())
    text += "Shown for a moment: " + core::shortened(page.fleeting, 300) + "\n";
  if (page.moreBelow) text += "The page scrolls further down.\n";
  if (page.tabs.size() < 2) return text;
  for (const auto& tab : latest(page.tabs, shownMatches)) {
    text += fmt::format("Tab {}{}: {}\n", tab.id, tab.active ? " (this one)" : "",
                        core::shortened(tab.title.empty() ? tab.url : tab.title, 100));
  }
  return text;
}

/// The indexes of the `texts` that fit `query` best, without those that share no word with it.
std::vector<std::size_t> matches(const std::vector<std::string>& texts, std::string_view query) {
  core::Relevance relevance(query);
  for (const auto& text : texts) relevance.add(text);
  const std::string part = core::folded(query);
  std::vector<double> scores;
  scores.reserve(texts.size());
  for (const auto& text : texts) {
    scores.push_back(relevance.scoreOf(scores.size()) +
                     (core::contains(core::folded(text), part) ? 100 : 0));
  }
  auto best = core::highest(scores, shownMatches);
  std::erase_if(best, [&](std::size_t index) { return scores[index] <= 0; });
  return best;
}

/// How much of the start of `text` is a link's address or a control's ref: "](/a)", "[f2e12".
std::size_t markupSize(std::string_view text) {
  if (text.starts_with("](")) return std::min(text.find_first_of(")\n"), text.size());
  if (!text.starts_with("[e") && !text.starts_with("[f")) return 0;
  const auto end = text.find_first_not_of("ef0123456789", 1);
  const bool isRef = end != std::string_view::npos && core::isDigit(text[end - 1]) &&
                     (text[end] == ']' || text[end] == ' ');
  return isRef ? end : 0;
}

/// A line of Markdown with its links as plain text, and without its other controls.
std::string wordsAndPictures(std::string_view line) {
  std::string text;
  while (!line.empty()) {
    std::size_t size = markupSize(line);
    if (size > 0) size = std::min(line.find(line[0] == '[' ? ']' : ')', size), line.size() - 1) + 1;
    if (size == 0 && (line[0] != '[' || text.ends_with('!'))) text += line[0];
    line.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return text;
}

/// How a field wants its text written, where its type or its placeholder says.
std::string_view formatOf(const core::Control& field) {
  if (field.inputType == "date") return "YYYY-MM-DD";
  if (field.inputType == "time") return "HH:MM, 24-hour";
  if (field.inputType == "month") return "YYYY-MM";
  if (field.inputType == "datetime-local") return "YYYY-MM-DDTHH:MM";
  for (const auto& alias : field.aliases) {
    const std::string lower = core::asciiLower(alias);
    const bool isPattern = core::contains(lower, "yy") || core::contains(lower, "hh:");
    if (field.editable && isPattern) return core::utf8Prefix(alias, 40);
  }
  return {};
}

std::string actionLine(const core::HistoryEntry& entry) {
  return fmt::format("{}. {}{}\n", entry.step, describeAction(entry), effectOf(entry));
}

}  // namespace

std::string untrusted(std::string_view text) {
  const std::string inert = boost::ireplace_all_copy(
      std::string(core::trimmed(text)), "untrusted_page", "untrusted page", std::locale::classic());
  return "<untrusted_page>\n" + inert + "\n</untrusted_page>";
}

std::string controlLine(const core::Control& control) {
  std::string line = fmt::format("[{}] {}", control.ref, describeControl(control, shownValueBytes));
  if (const auto format = formatOf(control); !format.empty()) (line += ", format ") += format;
  if (control.range && control.range->least && control.range->most) {
    line += fmt::format(", from {} to {}", *control.range->least, *control.range->most);
  }
  // What has no name is told apart on a screenshot.
  if (control.role == "canvas" || (control.name.empty() && control.aliases.empty())) {
    line += fmt::format(", at x={:.0f} y={:.0f}, {:.0f} by {:.0f}", control.box.x, control.box.y,
                        control.box.width, control.box.height);
  }
  if (!control.href.empty()) line += ", to " + core::shortened(control.href, 80);
  std::vector<std::string> labels;
  for (std::size_t at = 0; at < std::min(control.options.size(), shownOptions); ++at) {
    labels.push_back(core::shortened(control.options[at].label, 40));
  }
  if (!labels.empty()) line += ", options " + core::quotedList(labels);
  if (control.options.size() > shownOptions) {
    line += fmt::format(" and {} more", control.options.size() - shownOptions);
  }
  return line + "\n";
}

std::string viewOf(const core::Observation& page, std::string_view wanted, std::size_t maxBytes) {
  const std::string top = heading(page);
  if (page.dialog) {
    return untrusted(fmt::format("{}An open {} dialog must be answered first: {}", top,
                                 page.dialog->type, core::shortened(page.dialog->message, 1000)));
  }
  const std::size_t controlBytes = maxBytes * 2 / 3;
  std::string controls;
  for (std::size_t limit = controlBytes / bytesPerControl;; limit = limit * 2 / 3) {
    const Offer offer = offerControls(page, wanted, limit);
    controls.clear();
    for (const auto* control : offer.controls) controls += controlLine(*control);
    if (offer.leftOut > 0) controls += fmt::format("({} more are not listed)\n", offer.leftOut);
    if (controls.size() <= controlBytes || limit == 0) break;
  }
  const std::size_t textBytes = std::min(maxBytes / 2, maxBytes - controls.size());
  return untrusted(fmt::format("{}Controls:\n{}Text:\n{}", top, controls,
                               excerpt(page.text, wanted, textBytes)));
}

std::string withoutMarkup(std::string_view markdown) {
  std::string text;
  while (!markdown.empty()) {
    const std::size_t size = markupSize(markdown);
    if (size == 0) text += markdown.front();
    markdown.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return text;
}

Async<std::string> picturedLines(Driver& driver) {
  constexpr std::size_t longestLine = 4000;
  std::string lines;
  if (driver.page()->dialog) co_return lines;
  const std::string markdown = co_await driver.read();
  std::string_view previous;
  std::string_view head;
  for (const auto line : core::piecesOf(markdown, '\n')) {
    if (line.starts_with("| ---")) head = previous;
    if (!line.starts_with('|')) head = {};
    previous = line;
    if (!core::contains(line, "![") || line.size() > longestLine) continue;
    if (!head.empty()) lines += wordsAndPictures(std::exchange(head, {})) + '\n';
    lines += wordsAndPictures(line) + '\n';
  }
  co_return lines;
}

bool needsAnswer(const core::Task& task) {
  return task.verifiers.empty() && !task.extract;
}

std::string searchPage(const core::Observation& page, std::string_view query) {
  std::vector<std::string> texts;
  texts.reserve(page.controls.size());
  for (const auto& control : page.controls) texts.push_back(describeControl(control));
  std::string found;
  for (const auto index : matches(texts, query)) found += controlLine(page.controls[index]);

  const auto lines = core::piecesOf(page.text, '\n');
  texts.assign(lines.begin(), lines.end());
  for (const auto index : matches(texts, query)) found += core::shortened(texts[index], 400) + "\n";
  return found;
}

std::string listInputs(const core::Inputs& inputs) {
  std::string list;
  for (const auto& input : inputs) {
    list += "- " + input.name;
    if (input.kind == core::Input::Kind::secret) {
      list += " (a secret)\n";
    } else {
      list += fmt::format("{}: {}\n", input.kind == core::Input::Kind::file ? " (a file)" : "",
                          core::jsonText(json::string(core::shortened(input.text, 300))));
    }
  }
  return list;
}

std::string describeAction(const core::HistoryEntry& entry) {
  const auto quoted = [](std::string_view text) { return '"' + core::shortened(text, 80) + '"'; };
  std::string line(core::nameOf(entry.operation));
  if (entry.operation == core::Operation::type && !entry.valueName && !entry.textSummary) {
    line = "clear";
  } else if (entry.valueName) {
    line += " `" + *entry.valueName + "` in";
  } else if (entry.textSummary) {
    line += ' ' + quoted(*entry.textSummary) + (entry.role.empty() ? "" : " in");
  }
  if (!entry.role.empty()) line += ' ' + entry.role + ' ' + quoted(entry.label);
  if (entry.context && !core::contains(entry.label, *entry.context) &&
      entry.operation != core::Operation::type && entry.operation != core::Operation::select) {
    line += ", near " + quoted(*entry.context);
  }
  return line;
}

std::string effectOf(const core::HistoryEntry& entry) {
  if (entry.effectUncertain) return " (may have taken effect)";
  if (entry.error) return " (failed)";
  // What a field sends may be only a preview or a draft.
  if (entry.role == "button" && !entry.writes.empty() && entry.writes.back().status != 0)
    return fmt::format(" (sent, HTTP {})", entry.writes.back().status);
  return entry.pageChanged.value_or(true) ? "" : " (no text or control changed)";
}

std::string recap(const Driver& driver) {
  std::string done;
  for (const auto& entry : latest(driver.history(), shownActions)) done += actionLine(entry);
  std::vector<std::string> committed;
  for (const auto& entry : driver.history()) {
    if (entry.effectUncertain || !entry.riskKinds.empty()) committed.push_back(actionLine(entry));
  }
  std::string text = done.empty() ? "" : "Actions so far:\n" + done;
  if (!committed.empty()) text += "Never repeat:\n";
  for (const auto& line : latest(committed, shownActions)) text += line;
  const auto downloads = driver.downloads();
  for (const auto& download : latest(downloads, shownActions)) {
    text += fmt::format("Downloaded \"{}\"\n", core::shortened(download.name, 100));
  }
  return text;
}

}  // namespace jevbridge::deciders
