#include "deciders/steps/expecting.hpp"

#include <algorithm>

#include <jevbridge/core/check/condition.hpp>

#include "deciders/steps/locator.hpp"
#include "deciders/steps/pinpoint.hpp"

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

Async<Sighting> sightOn(Hand hand, core::ObservationPtr page, Condition condition) {
  using enum Condition::Kind;
  if (condition.target.isPinpointed()) co_return co_await sightPinpointed(hand, page, condition);
  core::Controls subjects = core::subjectsOf(condition, *page);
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

}  // namespace

Async<Expectation> awaitExpectation(Hand hand, core::Step step, std::vector<std::string> secrets,
                                    Earlier earlier) {
  if (step.verb == Verb::expectNoProblem) co_return co_await expectNoProblem(hand, step);
  const Condition condition = conditionOf(step);
  // A field or an icon can be waited for, though its label is no evidence.
  Condition asControl = condition;
  asControl.kind = Condition::Kind::control;
  const bool held = heldOn(earlier.page, condition);
  const auto start = co_await hand.look();
  const std::string oldTab = earlier.unchecked ? core::activeTabOf(*earlier.page) : "";
  const bool leftTab = earlier.unchecked && oldTab != core::activeTabOf(*start);

  Search search(hand, condition.absent ? Search::Reach::wait : Search::Reach::waitThenExplore);
  Sighting sighting;
  core::ObservationPtr page;
  while (auto next = co_await search.next()) {
    page = next;
    sighting = co_await examine(hand, page, condition, secrets);
    if (!sighting.holds && step.verb == Verb::waitFor)
      sighting = co_await examine(hand, page, asControl, secrets);
    if (sighting.holds && step.verb == Verb::expectNoText) {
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
