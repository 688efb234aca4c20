#include "deciders/jev/scene.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include <jevbridge/core/page/reading.hpp>
#include <jevbridge/core/redaction/links.hpp>

#include "deciders/jev/wording.hpp"
#include "deciders/models/page_view.hpp"

namespace jevbridge::deciders::jev {
namespace {

using core::Input;

/// Waits are left out and a run of scrolls is told once, so that a page which they did not change
/// makes the same request as before, and needs no new answer.
json::array recentActions(std::span<const core::HistoryEntry> entries) {
  json::array lines;
  for (const auto& entry : entries) {
    if (entry.operation == core::Operation::wait) continue;
    const bool scrolls = entry.operation == core::Operation::scroll;
    std::string line = describeAction(entry);
    if (!scrolls) line += effectOf(entry);
    if (!scrolls || lines.empty() || lines.back().get_string() != line) lines.emplace_back(line);
  }
  if (lines.size() > bound::actions) lines.erase(lines.begin(), lines.end() - bound::actions);
  return lines;
}

}  // namespace

core::Inputs Scene::pending() const {
  core::Inputs waiting = inputs;
  std::erase_if(waiting, [&](const Input& input) { return progress.placeOf(input) != nullptr; });
  return waiting;
}

bool Scene::goalMentions(std::string_view cue) const {
  return core::sharesWord(cue, core::wordsOf(goal));
}

bool Scene::mentions(std::string_view cue) const {
  return goalMentions(cue) ||
         core::sharesWord(cue, core::wordsOf(core::utf8Prefix(page->text, bound::pageBytes)));
}

std::string Scene::wanted() const {
  std::string words = goal;
  for (const auto& input : pending()) {
    words += fmt::format(" {} {}", input.name, core::utf8Prefix(input.text, bound::valueBytes));
  }
  return words;
}

json::object Scene::outline(std::size_t bytes) const {
  json::object state;
  state["goal"] = goal;
  state["page"] = pageState(*page, wanted(), bytes);
  if (!pictures.empty()) {
    state["page"].get_object()["with_pictures"] = excerpt(pictures, goal, bytes / 2);
  }
  state["recent_actions"] = recentActions(progress.actions(driver));
  return state;
}

json::object Scene::state(std::size_t bytes, std::vector<std::string> notes) const {
  json::object state = outline(bytes);
  if (before && before->url == page->url && page->text.size() > bytes) {
    const auto added = core::linesOnlyIn(page->text, before->text);
    const auto text = excerpt(fmt::to_string(fmt::join(added, "\n")), goal, bytes / 5);
    if (!text.empty()) state["page"].get_object()["new_text"] = text;
  }
  constexpr std::size_t tellingName = 24;
  json::array elements;
  for (const core::Control* control : offer.controls) {
    // "Yes" means nothing without its question; other controls show their place as options.
    const bool needsPlace = core::isToggle(*control) && control->name.size() < tellingName;
    const auto line = needsPlace ? describeControl(*control) : nameControl(*control);
    elements.emplace_back(fmt::format("[{}] {}", control->ref, line));
  }
  state["elements"] = std::move(elements);
  if (offer.leftOut > 0) state["left_out"] = fmt::format(say::leftOut, offer.leftOut);

  json::object values;
  for (const auto& input : pending()) {
    if (input.name.empty() || values.size() == bound::values) continue;
    values[core::shortened(input.name, bound::valueBytes)] =
        input.kind == Input::Kind::secret ? std::string(say::hidden)
                                          : core::shortened(input.text, bound::valueBytes);
  }
  state["values"] = std::move(values);
  if (auto downloads = downloadState(driver); !downloads.empty()) state["downloads"] = downloads;
  if (progress.hasUnsubmitted()) notes.emplace_back(say::unsubmitted);
  if (!notes.empty()) state["notes"] = json::array(notes.begin(), notes.end());
  return state;
}

std::string spelledOut(std::string_view goal, const core::Inputs& inputs) {
  const auto textOf = [](const Input& input) {
    return input.kind == Input::Kind::secret ? '{' + input.name + '}'
                                             : core::shortened(input.text, bound::valueBytes);
  };
  return core::shortened(core::expanded(goal, inputs, textOf), bound::goalBytes);
}

json::object pageState(const core::Observation& page, std::string_view wanted,
                       std::size_t textBytes) {
  constexpr std::size_t longestLine = 300;
  json::object state;
  const auto put = [&](std::string_view key, std::string_view text) {
    if (!text.empty()) state[key] = core::shortened(text, longestLine);
  };
  put("url", core::withoutCredentials(page.url));
  put("title", page.title);
  put("error", page.failure);
  put("open_dialog", page.dialog ? page.dialog->type + ": " + page.dialog->message : page.cover);
  put("shown_for_a_moment", page.fleeting);
  state["text"] = excerpt(page.text, wanted, textBytes);
  return state;
}

json::array downloadState(const Driver& driver) {
  json::array names;
  for (const auto& download : driver.downloads()) {
    if (names.size() < bound::values) names.emplace_back(download.name);
  }
  return names;
}

std::string describeInput(const Input& input) {
  const std::string name = core::shortened(input.name, bound::valueBytes);
  const std::string text = core::shortened(input.text, bound::valueBytes);
  if (input.kind == Input::Kind::secret) return fmt::format(say::secret, name);
  if (input.kind == Input::Kind::file) return fmt::format(say::file, name, text);
  if (name.empty()) return fmt::format(say::quotedValue, text);
  return fmt::format(say::namedValue, name, text);
}

bool isPicker(const core::Control& control) {
  if (control.editable || control.role == "select") return false;
  return control.hasPopup || core::hasRole(control, "combobox listbox textbox slider");
}

bool takesText(const core::Control& control) {
  return control.editable || control.role == "slider";
}

bool opensList(const Scene& scene) {
  return std::ranges::any_of(scene.offer.controls, [](const core::Control* control) {
    return control->expanded.value_or(false) && (control->hasPopup || control->role == "combobox");
  });
}

std::string obstacleOn(const core::Observation& page) {
  const std::string title =
      core::shortened(page.title.empty() ? core::withoutCredentials(page.url) : page.title, 120);
  if (!page.failure.empty())
    return fmt::format("\"{}\" is an error page: {}.", title, page.failure);
  const std::string under =
      page.cover.empty() ? "" : fmt::format(", under \"{}\",", core::shortened(page.cover, 120));
  return fmt::format("Nothing on \"{}\"{} leads towards the goal.", title, under);
}

Verdict yield(core::Status status, std::string cause, std::string reason) {
  return {Verdict::Kind::yield, status, std::move(cause), std::move(reason)};
}

}  // namespace jevbridge::deciders::jev
