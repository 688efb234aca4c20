#include "deciders/models/offer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include <jevbridge/core/page/controls.hpp>
#include <jevbridge/core/resolve/relevance.hpp>

namespace jevbridge::deciders {
namespace {

using core::Control;

constexpr std::size_t longestName = 120;
constexpr std::size_t longestPlace = 120;
constexpr std::size_t longestLine = 400;

std::string quoted(std::string_view text, std::size_t maxBytes) {
  std::string line = core::shortened(text, maxBytes);
  std::ranges::replace(line, '\n', ' ');
  return '"' + line + '"';
}

/// Uncovered controls, less the repeats of a link, which would only split a model's vote.
core::Controls usableControls(const core::Observation& page) {
  core::Controls usable;
  std::unordered_set<std::string> links;
  for (const auto& control : page.controls) {
    if (!control.coveredBy.empty()) continue;
    if (leadsToPage(control) &&
        !links.insert(control.href + '\n' + control.name + '\n' + control.context).second) {
      continue;
    }
    usable.push_back(&control);
  }
  return usable;
}

/// What a control is worth whatever its words. The first fields and buttons of a page matter
/// more than the five hundredth.
double standingOf(const Control& control, std::size_t earlierOfRole) {
  const double byRole = core::takesValue(control) || control.submits ? 6
                        : control.role == "link"                     ? 0
                                                                     : 3;
  const double fading = 1 + static_cast<double>(earlierOfRole) / 20;
  return byRole / fading + (control.inViewport ? 3 : 0) + (control.focused ? 3 : 0) -
         (control.disabled ? 2 : 0);
}

std::vector<double> scoresOf(const core::Controls& controls, std::string_view wanted,
                             const std::unordered_set<std::string>& favoured) {
  constexpr double favour = 10;
  core::Relevance byName(wanted);
  core::Relevance byPlace(wanted);
  for (const Control* control : controls) {
    byName.add(control->name);
    byPlace.add(fmt::format("{} {} {}", control->context, control->group,
                            fmt::join(control->aliases, " ")));
  }
  std::vector<double> scores;
  std::map<std::string_view, std::size_t> seenOfRole;
  for (const Control* control : controls) {
    scores.push_back(byName.scoreOf(scores.size()) + byPlace.scoreOf(scores.size()) / 1.5 +
                     standingOf(*control, seenOfRole[control->role]++) +
                     (favoured.contains(control->ref) ? favour : 0));
  }
  return scores;
}

std::string placeOf(const Control& control) {
  const auto adds = [&](const std::string& text) { return !core::contains(control.name, text); };
  std::string place;
  if (adds(control.group)) place += ", in " + quoted(control.group, longestName / 2);
  if (adds(control.context) && control.context != control.group) {
    place += ", near " + quoted(control.context, longestPlace);
  }
  if (control.name.empty() && leadsToPage(control)) {
    place += ", to " + quoted(control.href, longestPlace);
  }
  return place;
}

}  // namespace

std::string bothEnds(std::string_view text, std::size_t maxBytes) {
  if (text.size() <= maxBytes) return std::string(text);
  const std::size_t tail = core::utf8Prefix(text, text.size() - maxBytes / 2).size();
  return fmt::format("{} … {}", core::utf8Prefix(text, maxBytes / 2), text.substr(tail));
}

bool leadsToPage(const Control& control) {
  return control.role == "link" && !control.href.empty() && !control.href.ends_with('#') &&
         !control.href.starts_with("javascript:");
}

Offer offerControls(const core::Observation& page, std::string_view wanted, std::size_t limit,
                    std::size_t skip, const std::unordered_set<std::string>& favoured) {
  core::Controls usable = usableControls(page);
  if (skip == 0 && usable.size() <= limit) return {std::move(usable), 0};
  Offer offer;
  for (const auto index : core::highest(scoresOf(usable, wanted, favoured), limit, skip)) {
    offer.controls.push_back(usable[index]);
  }
  offer.leftOut = usable.size() - std::min(skip, usable.size()) - offer.controls.size();
  return offer;
}

std::string nameControl(const Control& control, std::size_t valueBytes) {
  const bool byAlias = control.name.empty() && !control.aliases.empty();
  std::string line =
      control.role + ' ' + quoted(byAlias ? control.aliases.front() : control.name, longestName);
  const auto say = [&](bool holds, std::string_view words) {
    if (holds) (line += ", ") += words;
  };
  if (core::isToggle(control)) {
    say(true, control.checked.value_or(false) ? "checked" : "unchecked");
  } else if (!control.value.empty()) {
    say(control.value != control.name,
        "value " + quoted(bothEnds(control.value, valueBytes), 2 * valueBytes));
  } else {
    say(core::takesValue(control), "empty");
  }
  say(core::hasWords("date time month week datetime-local password", control.inputType),
      "type " + control.inputType);
  say(control.selected.value_or(false), "selected");
  say(control.expanded.has_value(), control.expanded.value_or(false) ? "expanded" : "collapsed");
  say(control.required, "required");
  say(control.invalid, "invalid");
  say(control.disabled, "disabled");
  say(control.moreAbove, "more above");
  say(control.moreBelow, "more below");
  return line;
}

std::string describeControl(const Control& control, std::size_t valueBytes) {
  return nameControl(control, valueBytes) + placeOf(control);
}

std::string excerpt(std::string_view text, std::string_view wanted, std::size_t maxBytes) {
  if (text.size() <= maxBytes) return std::string(text);
  constexpr std::string_view gap = "[…]\n";
  std::vector<std::string_view> lines;
  for (auto line : core::piecesOf(text, '\n')) {
    for (; !line.empty(); line.remove_prefix(lines.back().size())) {
      lines.push_back(core::utf8Prefix(line, longestLine));
      if (lines.back().empty()) lines.back() = line.substr(0, longestLine);
    }
  }
  core::Relevance relevance(wanted);
  for (const auto line : lines) relevance.add(line);

  // A page says what it is at its start, and appends its messages at its end. A line that fits
  // lends some weight to the next.
  std::vector<std::pair<double, std::size_t>> ranked;
  std::size_t offset = 0;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const double borrowed = index > 0 ? relevance.scoreOf(index - 1) / 3 : 0;
    const bool isAtAnEnd = offset < maxBytes / 3 || offset + maxBytes / 10 > text.size();
    ranked.emplace_back(-((isAtAnEnd ? 1000 : 0) + relevance.scoreOf(index) + borrowed), index);
    offset += lines[index].size() + 1;
  }
  std::ranges::sort(ranked);
  std::vector<bool> kept(lines.size());
  std::size_t size = gap.size();
  for (const auto& [score, index] : ranked) {
    const bool opensGap = index > 0 && !kept[index - 1];
    size += lines[index].size() + 1 + (opensGap ? gap.size() : 0);
    if (size > maxBytes) break;
    kept[index] = true;
  }
  std::string result;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (kept[index]) {
      (result += lines[index]) += '\n';
    } else if (index == 0 || kept[index - 1]) {
      result += gap;
    }
  }
  return result;
}

}  // namespace jevbridge::deciders
