#include "deciders/steps/expecting.hpp"

#include <algorithm>

#include <jevbridge/core/check/condition.hpp>
#include <jevbridge/core/check/patterns.hpp>

#include "deciders/steps/locator.hpp"
#include "deciders/steps/pinpoint.hpp"
#include "deciders/steps/tables.hpp"

namespace jevbridge::deciders {
namespace {

using core::Condition;
using core::Sighting;
using core::Verb;

Condition conditionOf(const core::Step& step) {
  using enum Condition::Kind;
  if (step.verb == Verb::expectUrl) return {.kind = url, .expected = step.text};
  if (step.verb == Verb::expectTitle) return {.kind = title, .expected = step.text};
  Condition condition{.target = *step.target, .expected = step.text};
  condition.absent = step.verb == Verb::expectNoText || step.verb == Verb::waitUntilGone;
  if (!step.target->roles.empty() && !core::hasWords(step.target->roles, "text"))
    condition.kind = control;
  if (step.verb == Verb::expectValue) condition.kind = value;
  if (step.verb == Verb::expectState) condition.kind = state;
  return condition;
}

bool heldOn(const core::ObservationPtr& page, Condition condition) {
  if (!page || page->dialog) return false;
  // An earlier look cannot be asked what a selector picked.
  if (condition.target.isPinpointed()) return true;
  // Where a passage stood can no longer be asked, so the rows of that look must say.
  if (condition.kind == Condition::Kind::text && !condition.target.near.empty()) {
    const core::Phrase place(condition.target.near);
    const auto showsBoth = [&](std::string_view line) {
      return place.isIn(line) && core::showsText(line, condition.target.name);
    };
    return std::ranges::any_of(core::piecesOf(page->text, '\n'), showsBoth) != condition.absent;
  }
  return core::evaluate(condition, *page, core::subjectsOf(condition, *page)).holds;
}

Async<Sighting> examine(Hand hand, core::ObservationPtr page, Condition condition,
                        std::vector<std::string> secrets) {
  // All secrets have one mask, so a match may be another secret.
  const auto isShown = [&](const std::string& name) { return hand.driver().showsSecret(name); };
  if (!page->dialog && !std::ranges::all_of(secrets, isShown))
    co_return Sighting{condition.absent, "a page without that secret"};
  const Sighting sighting = co_await sightOn(hand, page, condition);
  // Behind a native dialog the page cannot be read, which is not the same as being empty.
  const bool ofPage = !condition.target.name.empty() || !condition.target.roles.empty();
  if (page->dialog && ofPage && (!sighting.holds || condition.absent))
    throw unansweredDialog(*page->dialog);
  co_return sighting;
}

/// What stands before `label` in a control that says no more, as a state does in a panel's header.
/// The text after it is then the next one's.
std::optional<std::string> badgeBefore(const core::Observation& page, const std::string& label) {
  const core::Phrase name(label);
  std::vector<std::string> badges;
  for (const auto& control : page.controls) {
    const auto parts = core::piecesOf(control.nameParts, '\t');
    if (parts.size() == 2 && !core::takesValue(control) && parts[0].size() > 2 &&
        name.fitTo(parts[1]) >= core::Fit::same) {
      badges.emplace_back(parts[0]);
    }
  }
  if (badges.size() != 1 ||
      std::ranges::any_of(core::readingsBeside(page.text, label), &core::Reading::tied)) {
    return std::nullopt;
  }
  return badges[0];
}

/// Since the run began, and once the page has finished its work.
Async<Expectation> expectNoProblem(Hand hand, core::Step step) {
  co_await hand.look(Look::patient);
  const char* kind = step.text == "console_error" ? "console errors" : "failed requests";
  std::string first = core::shortened(hand.driver().firstNotice(step.text), 300);
  std::ranges::replace(first, '\n', ' ');
  const std::string detail =
      first.empty() ? fmt::format("saw no {}", kind)
                    : fmt::format("expected no {}, but the page reported \"{}\"", kind, first);
  co_return Expectation{{step.source, first.empty(), detail}, true, true};
}

/// `condition` with the text that fits its pattern on `page` in the pattern's place. Where none
/// does, that is the empty text, which no page shows.
Async<Condition> matched(Hand hand, core::ObservationPtr page, Condition condition) {
  using enum Condition::Kind;
  if (condition.kind == url) {
    // A path is matched from the site's root.
    if (condition.expected.starts_with('/')) {
      const auto root = page->url.find('/', page->url.find("//") + 2);
      condition.expected.insert(0, page->url.substr(0, root));
    }
    condition.kind = urlPattern;
  } else if (condition.kind == value) {
    const Sighting sighting = co_await sightOn(hand, page, condition);
    const std::string glob = core::folded(std::exchange(condition.expected, "*"));
    for (const auto& ways : sighting.values) {
      if (core::globMatches(glob, core::folded(ways[0]))) condition.expected = ways[0];
    }
  } else {
    std::string& pattern = condition.kind == title ? condition.expected : condition.target.name;
    std::string shown = page->dialog ? page->dialog->message : page->text;
    if (!condition.absent) (shown += '\n') += page->fleeting;
    if (!condition.target.near.empty()) {
      const core::Phrase place(condition.target.near);
      std::string rows;
      for (const auto line : core::piecesOf(shown, '\n')) {
        if (place.isIn(line)) (rows += line) += '\n';
      }
      shown.insert(0, rows);
    }
    pattern = core::passageLike(condition.kind == title ? page->title : shown, pattern);
  }
  co_return condition;
}

Async<std::ptrdiff_t> countOn(Hand hand, core::ObservationPtr page, core::Target target) {
  if (page->dialog) throw unansweredDialog(*page->dialog);
  const Query query{target, target.isPinpointed() ? core::Use::read : core::Use::point};
  Found found = co_await findOn(hand, page, query);
  std::erase_if(found.controls, [&](const core::Control& control) {
    return control.transparent || (!target.roles.empty() && !core::hasRole(control, target.roles));
  });
  const bool ofText = target.roles.empty() || core::hasWords(target.roles, "text");
  if (!found.controls.empty() || target.isPinpointed() || !ofText)
    co_return std::ssize(found.controls);
  const core::Phrase place(target.near);
  std::ptrdiff_t count = 0;
  for (const auto line : core::piecesOf(page->text, '\n')) {
    if (!target.near.empty() && !place.isIn(line)) continue;
    const auto cells = std::ranges::count_if(core::cellsOf(line), [&](std::string_view cell) {
      return core::showsText(cell, target.name);
    });
    count += target.roles.empty() ? cells : std::min<std::ptrdiff_t>(cells, 1);
  }
  co_return count;
}

/// A list that is still filling passes through every smaller number, so the page comes to rest.
Async<Expectation> expectCount(Hand hand, core::Step step, Earlier earlier) {
  const auto wanted = core::numberOf<std::ptrdiff_t>(step.text.substr(step.text.rfind(' ') + 1));
  if (!wanted)
    throw StepFailure(core::Status::needs_values, '"' + step.text + "\" is no count", false);
  const bool least = step.text.starts_with("at least");
  const bool most = step.text.starts_with("at most");
  const auto fits = [&](std::ptrdiff_t count) {
    return (count <= *wanted || least) && (count >= *wanted || most);
  };
  Search search(hand, Search::Reach::wait);
  std::ptrdiff_t count = 0;
  core::ObservationPtr page;
  for (bool more = true; more;) {
    page = co_await lookAtRest(hand);
    count = co_await countOn(hand, page, *step.target);
    if (fits(count)) break;
    const auto next = co_await search.next();
    more = next != nullptr;
  }
  bool held = earlier.page && earlier.page->text == page->text;
  if (earlier.page && !held && !step.target->isPinpointed()) {
    const auto before = core::matchTarget(*earlier.page, *step.target, core::Use::point).controls;
    held = !before.empty() && fits(std::ssize(before));
  }
  const std::string what = step.text + " " + core::describe(*step.target);
  const std::string detail =
      fits(count) ? "saw " + what : fmt::format("expected {}, but saw {}", what, count);
  co_return Expectation{{step.source, fits(count), detail}, count == 0, held};
}

}  // namespace

Async<Sighting> sightOn(Hand hand, core::ObservationPtr page, Condition condition) {
  using enum Condition::Kind;
  if (condition.target.isPinpointed()) co_return co_await sightPinpointed(hand, page, condition);
  core::Controls subjects = core::subjectsOf(condition, *page);
  if (condition.kind == value && subjects.empty() && !condition.isPlaced()) {
    if (const auto badge = badgeBefore(*page, condition.target.name))
      co_return core::detail::compare(std::vector<std::string>(1, *badge), condition.expected);
  }
  const bool inPassages =
      condition.kind == text ? condition.isPlaced() : condition.kind == value && subjects.empty();
  const bool unnamed = subjects.empty() && (condition.kind == state || condition.kind == control);
  Found found;
  if (inPassages || unnamed) {
    const bool ticks = condition.kind == state && condition.expected.ends_with("checked");
    Query query{condition.target, ticks ? core::Use::toggle : condition.use()};
    if (inPassages)
      query.plainText = condition.kind == text ? PlainText::shown : PlainText::welcome;
    query.target.every = query.target.ordinal == 0 && condition.kind == text;
    found = co_await findOn(hand, page, query);
    for (const auto& each : found.controls) subjects.push_back(&each);
  }
  co_return core::evaluate(condition, *page, subjects);
}

Async<bool> isShown(Hand hand, core::Target target, std::vector<std::string> secrets, bool orGone) {
  core::ObservationPtr page = co_await lookAtRest(hand);
  if (!orGone && !page->fleeting.empty()) {
    const auto lasting = std::make_shared<core::Observation>(*page);
    lasting->fleeting.clear();
    page = lasting;
  }
  core::Step step{.verb = Verb::waitFor};
  step.target = std::move(target);
  Condition condition = conditionOf(step);
  Sighting sighting = co_await examine(hand, page, condition, secrets);
  condition.kind = Condition::Kind::control;
  if (!sighting.holds) sighting = co_await examine(hand, page, condition, secrets);
  co_return sighting.holds;
}

Async<Expectation> awaitExpectation(Hand hand, core::Step step, std::vector<std::string> secrets,
                                    Earlier earlier) {
  if (step.verb == Verb::expectNoProblem) co_return co_await expectNoProblem(hand, step);
  if (step.verb == Verb::expectCount) co_return co_await expectCount(hand, step, earlier);
  const Condition condition = conditionOf(step);
  // A field or an icon can be waited for, though its label is no evidence.
  Condition asControl = condition;
  asControl.kind = Condition::Kind::control;
  bool held = heldOn(earlier.page, condition);
  const auto start = co_await hand.look();
  const std::string oldTab = earlier.unchecked ? core::activeTabOf(*earlier.page) : "";
  const bool leftTab = earlier.unchecked && oldTab != core::activeTabOf(*start);

  Search search(hand, condition.absent ? Search::Reach::wait : Search::Reach::waitThenExplore);
  Sighting sighting;
  core::ObservationPtr page;
  while (auto next = co_await search.next()) {
    page = next;
    if (step.pattern) page = co_await lookAtRest(hand);
    Condition sought = condition;
    if (step.pattern) sought = co_await matched(hand, page, condition);
    sighting = co_await examine(hand, page, sought, secrets);
    if (step.pattern) {
      held = heldOn(earlier.page, sought);
    } else if (!sighting.holds && step.verb == Verb::waitFor) {
      sighting = co_await examine(hand, page, asControl, secrets);
    } else if (sighting.holds && step.verb == Verb::expectNoText) {
      page = co_await hand.look(Look::patient);
      sighting = co_await examine(hand, page, condition, secrets);
    }
    if (held && leftTab && core::activeTabOf(*page) == oldTab) sighting = Sighting();
    if (sighting.holds) break;
    if (sighting.here) search.stay();
  }
  co_return Expectation{{step.source, sighting.holds, core::reportOf(condition, *page, sighting)},
                        condition.absent,
                        held,
                        step.text.empty() ? condition.target.name : step.text};
}

}  // namespace jevbridge::deciders
