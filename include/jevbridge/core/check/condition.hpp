#pragma once

// The one evaluator, for a task's verifiers and for `expect` and `wait for`.

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/check/readings.hpp>
#include <jevbridge/core/resolve/wording.hpp>
#include <jevbridge/core/text/lexicon/failure.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::core {

/// Something that a page may bear out.
struct Condition {
  enum class Kind : std::uint8_t { text, control, url, urlPattern, title, value, state };
  Kind kind = Kind::text;
  Target target;
  /// The address, title, value or state that is expected.
  std::string expected;
  /// The text or control must be absent.
  bool absent = false;
  /// The value must be just so, and not merely the same number or words.
  bool literal = false;

  /// Whether it is about something in a certain place, which a page's text alone cannot show.
  bool isPlaced() const { return !target.near.empty() || target.ordinal != 0 || target.inDialog; }
  Use use() const {
    const bool aboutField = hasWords("empty filled valid invalid focused unfocused", expected);
    return kind == Kind::state && !aboutField ? Use::point : Use::read;
  }
};

struct Sighting {
  bool holds = false;
  /// What the page has, in a few words.
  std::string seen;
  /// The thing in question is on this page, so no other place need be searched.
  bool here = false;
  /// Of a value: each place that gives one, in the ways that it can be read.
  std::vector<std::vector<std::string>> values;
};

inline std::string describe(const Condition& condition) {
  using enum Condition::Kind;
  if (condition.kind == url) return fmt::format("a URL with \"{}\"", condition.expected);
  if (condition.kind == urlPattern) return fmt::format("a URL like \"{}\"", condition.expected);
  if (condition.kind == title) return fmt::format("a title with \"{}\"", condition.expected);
  const std::string subject = describe(condition.target);
  if (condition.kind == value) return fmt::format("{} to be \"{}\"", subject, condition.expected);
  if (condition.kind == state) return fmt::format("{} to be {}", subject, condition.expected);
  return condition.absent ? "no " + subject : subject;
}

namespace detail {

inline std::string excerpt(std::string_view text) {
  std::string line = shortened(text, 120);
  std::ranges::replace(line, '\t', ' ');
  return '"' + line + '"';
}

/// Whether `url`, as it is or decoded, contains `part`. That cuts no word or number, a path is not
/// a longer one's start, and does not count in the query: "/login?next=/home" is not at "/home".
inline bool urlHolds(const std::string& url, const std::string& part) {
  const bool isPath = part.starts_with('/') || contains(part, "://");
  const auto holds = [&](const std::string& text) {
    const auto spells = [&](std::size_t at) {
      return at < text.size() && (isAsciiLetter(text[at]) || isDigit(text[at]));
    };
    const auto fragment = text.find('#');
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
      const auto end = at + part.size();
      // A title may follow a number, as in "/posts/12-first-steps".
      const bool goesOn = (text[end] == '-' || text[end] == '_') && spells(end + 1) &&
                          (isDigit(text[end - 1]) ? isDigit(text[end + 1]) : isPath);
      const bool cut =
          (spells(at) && spells(at - 1)) || (spells(end - 1) && (spells(end) || goesOn));
      const bool inQuery = text.find_first_of("?=", at >= fragment ? fragment : 0) < at;
      if (!cut && !(isPath && inQuery)) return true;
    }
    return false;
  };
  std::string spaced = url;
  std::ranges::replace(spaced, '+', ' ');
  return !part.empty() && (holds(url) || holds(asciiLower(percentDecoded(spaced))));
}

/// The text of a control's row less what is struck out, which places a control but proves nothing.
inline std::string standingRowOf(const Control& control, const Observation& page) {
  std::string row = partedContext(control);
  for (const auto struck : piecesOf(page.struck, '\n')) {
    if (const auto at = row.find(struck); at != std::string::npos) row.erase(at, struck.size());
  }
  return row;
}

inline Sighting sightOfText(const Condition& condition, const Observation& page) {
  const std::string& wanted = condition.target.name;
  const std::string& text = page.dialog ? page.dialog->message : page.text;
  std::string_view line;
  if (condition.absent) {
    line = lineMentioning(text, wanted);
    if (line.empty()) line = lineMentioning(page.struck, wanted);
    // "Loading" that has come and gone is absent, but an error is not forgiven.
    const auto gone = lineMentioning(page.fleeting, wanted);
    if (line.empty() && tellsOfFailure(gone)) line = gone;
  } else {
    line = lineShowing(text, wanted);
    if (line.empty()) line = lineShowing(page.fleeting, wanted);
  }
  return {!line.empty(), line.empty() ? "" : excerpt(line)};
}

/// Several readings or controls of one name have to agree.
inline Sighting agreement(const std::vector<Sighting>& sightings) {
  const auto failing = std::ranges::find(sightings, false, &Sighting::holds);
  if (sightings.empty()) return {};
  Sighting sighting = failing == sightings.end() ? sightings[0] : *failing;
  sighting.values.clear();
  for (const Sighting& each : sightings)
    sighting.values.insert(sighting.values.end(), each.values.begin(), each.values.end());
  if (!sighting.holds && std::ranges::any_of(sightings, &Sighting::holds))
    sighting.seen += " under that name as well; say which with `near`";
  return sighting;
}

inline Sighting compare(const std::vector<std::string>& values, const std::string& expected) {
  const auto isExpected = [&](const auto& value) { return isSameValue(value, expected); };
  return {std::ranges::any_of(values, isExpected), excerpt(values[0]), true, {values}};
}

inline Sighting valueInText(const Condition& condition, std::string_view text,
                            std::string_view near) {
  auto readings = readingsBeside(text, condition.target.name, near);
  // What merely follows a label may be anything, unless it is a sum or what was expected.
  const bool anyTied = std::ranges::any_of(readings, &Reading::tied);
  prefer(readings, [&](const Reading& each) {
    return each.tied || (!hasLetters(each.values[0]) && quantityOf(condition.expected)) ||
           (!anyTied && compare(each.values, condition.expected).holds);
  });
  std::vector<Sighting> sightings;
  sightings.reserve(readings.size());
  for (const auto& each : readings) sightings.push_back(compare(each.values, condition.expected));
  return agreement(sightings);
}

inline Sighting sightOfValue(const Condition& condition, const Observation& page, Controls found) {
  const Target& target = condition.target;
  std::vector<Sighting> sightings;
  if (condition.literal) {
    for (const Control* each : found) {
      const auto values = valuesOf(*each);
      sightings.push_back({std::ranges::count(values, condition.expected) > 0, excerpt(values[0])});
    }
    return agreement(sightings);
  }
  for (const Control* label : found) {
    // A tile has its figure above its caption, and the next line is the next tile's.
    const auto parts = piecesOf(partedContext(*label), '\t');
    if (label->role == "text" && found.size() == 1 && parts.size() == 2 &&
        parts[1] == label->name && quantityOf(parts[0])) {
      return compare({std::string(parts[0])}, condition.expected);
    }
    // A card has no columns; its own text is read instead.
    if (label->role != "text" || target.near.empty()) continue;
    std::string card = standingRowOf(*label, page);
    std::ranges::replace(card, '\t', '\n');
    if (const auto each = valueInText(condition, card, ""); each.here) sightings.push_back(each);
  }
  std::erase_if(found,
                [](const Control* each) { return !takesValue(*each) && each->value.empty(); });
  const auto group = matchTarget(page, target, Use::choose);
  if (group.certain && group.controls.size() == 1 && isToggle(*group.controls[0]) &&
      (found.empty() || isRadio(*found[0]) || !truthOf(condition.expected))) {
    std::vector<std::string> ticked;
    for (const auto& control : page.controls) {
      if (inOneGroup(control, *group.controls[0]) && control.checked.value_or(false))
        ticked.push_back(control.name);
    }
    if (ticked.empty()) ticked.emplace_back();
    Sighting sighting = compare(ticked, condition.expected);
    sighting.values = {{fmt::to_string(fmt::join(ticked, ", "))}};
    return sighting;
  }
  if (found.empty()) {
    const Sighting inTable = valueInText(condition, page.text, target.near);
    return inTable.here ? inTable : agreement(sightings);
  }
  sightings.clear();
  for (const Control* each : found)
    sightings.push_back(compare(valuesOf(*each), condition.expected));
  return agreement(sightings);
}

inline Sighting sightOfState(const Condition& condition, const Controls& found) {
  std::vector<Sighting> sightings;
  for (const Control* control : found) {
    const auto state = stateBeside(*control, condition.expected);
    sightings.push_back({state == condition.expected,
                         fmt::format("{} \"{}\", which {} {}", control->role, control->name,
                                     state.empty() ? "cannot be" : "is",
                                     state.empty() ? condition.expected : state),
                         true});
  }
  return agreement(sightings);
}

}  // namespace detail

/// The controls that `condition` is about, going by the page's controls alone.
inline Controls subjectsOf(const Condition& condition, const Observation& page) {
  if (condition.kind == Condition::Kind::text && !condition.isPlaced()) return {};
  Target target = condition.target;
  target.every = target.ordinal == 0 && (target.every || condition.absent);
  Matches matches = matchTarget(page, target, condition.use());
  // The box is meant, and not the words beside it that can be pressed too.
  if (condition.kind == Condition::Kind::state && condition.expected.ends_with("checked")) {
    if (Matches boxes = matchTarget(page, target, Use::toggle); boxes.certain) matches = boxes;
  }
  // A doubt never passes.
  for (const Candidate& each : matches.suggestions) {
    if (condition.absent && each.fit == Fit::loose) matches.controls.push_back(each.control);
  }
  return matches.controls;
}

/// `subjects` are the controls and passages that the condition's target was found to mean.
inline Sighting evaluate(const Condition& condition, const Observation& page,
                         const Controls& subjects) {
  using enum Condition::Kind;
  const std::string& expected = condition.expected;
  if (condition.kind == url)
    return {detail::urlHolds(asciiLower(page.url), asciiLower(expected)), page.url};
  if (condition.kind == urlPattern)
    return {globMatches(asciiLower(expected), asciiLower(page.url)), page.url};
  if (condition.kind == title)
    return {showsText(page.title, expected), detail::excerpt(page.title)};
  if (condition.kind == value) return detail::sightOfValue(condition, page, subjects);
  if (condition.kind == state) return detail::sightOfState(condition, subjects);
  Sighting sighting;
  if (condition.kind == text && (!condition.isPlaced() || page.dialog)) {
    sighting = detail::sightOfText(condition, page);
  } else {
    for (const Control* each : subjects) {
      if (each->transparent) continue;
      // The words on a control are evidence as any others are, and its hidden name is none.
      const std::string around =
          each->context.empty() ? page.text : detail::standingRowOf(*each, page);
      if (condition.kind == control || condition.absent || showsText(around, condition.target.name))
        sighting = {true, each->role + " " + detail::excerpt(each->name)};
    }
  }
  // A dialog may have made the control inert, which is not gone.
  if (condition.kind == control && condition.absent && !sighting.holds && !page.cover.empty() &&
      !condition.isPlaced() && showsText(page.text, condition.target.name)) {
    sighting = {true, "it behind " + detail::excerpt(page.cover)};
  }
  sighting.holds = sighting.holds != condition.absent;
  return sighting;
}

/// In a sentence: what was expected, and what the page has.
inline std::string reportOf(const Condition& condition, const Observation& page,
                            const Sighting& sighting) {
  constexpr std::size_t shortPage = 300;
  if (sighting.holds) return "saw " + describe(condition);
  std::string seen = sighting.seen;
  const std::string& wanted = condition.target.name;
  if (seen.empty() && !page.failure.empty()) seen = fmt::format("an error page ({})", page.failure);
  if (seen.empty() && page.text.empty()) seen = "an empty page";
  if (seen.empty() && page.text.size() <= shortPage) {
    seen = '"' + page.text + '"';
    std::ranges::replace(seen, '\n', ' ');
  } else if (seen.empty()) {
    seen = "nothing nearer than " + quotedList(nearestNames(wanted, piecesOf(page.text, '\n'), 3));
  }
  std::string report = fmt::format("expected {}, but saw {}", describe(condition), seen);
  if (condition.kind != Condition::Kind::text || condition.absent) return report;
  if (showsText(page.struck, wanted)) return report + "; it is there only struck out";
  for (const auto& control : page.controls) {
    if (!takesValue(control) || !isSameValue(control.value, wanted)) continue;
    if (const auto field = wordingFor(page, control, Use::read)) {
      return fmt::format("{}; a field's value is no page text. Write: `expect {} to be \"{}\"`",
                         report, spelt(*field), wanted);
    }
  }
  const Matches named = matchTarget(page, condition.target, Use::point);
  if (named.certain && !named.controls.empty()) {
    Target control = condition.target;
    nameKind(control, named.controls[0]->role);
    if (!control.noun.empty() && !hasWords(control.roles, "text")) {
      return fmt::format("{}; a control's hidden name is no page text. Write: `expect {}`", report,
                         spelt(control));
    }
  }
  return report;
}

}  // namespace jevbridge::core
