#include "deciders/steps/expecting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <jevbridge/core/check/readings.hpp>
#include <jevbridge/core/web/url.hpp>

#include "deciders/steps/locator.hpp"

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Verb;

struct Sighting {
  bool holds = false;
  /// What the page has instead.
  std::string seen;
  /// The thing in question is on this page, so no other place need be searched.
  bool here = false;
};

std::string lineShowing(std::string_view text, std::string_view wanted) {
  const auto lines = core::piecesOf(text, '\n');
  const auto line =
      std::ranges::find_if(lines, [&](auto each) { return core::showsText(each, wanted); });
  return core::shortened(line == lines.end() ? wanted : *line, 120);
}

Async<Sighting> sightOf(Hand hand, core::ObservationPtr page, core::Step step) {
  const core::Target& target = *step.target;
  const bool isText = target.roles.empty() || core::hasWords(target.roles, "text");
  const bool anywhere = target.near.empty() && target.ordinal == 0;
  const std::string& text = page->dialog ? page->dialog->message : page->text;
  if (isText && anywhere && (!target.inDialog || page->dialog || !page->cover.empty())) {
    if (core::showsText(text, target.name)) {
      co_return Sighting{true, fmt::format("\"{}\"", lineShowing(text, target.name))};
    }
    // A field or an icon can be waited for, but its label is no evidence.
    if (step.verb != Verb::waitFor) co_return Sighting();
  }
  const Query query{target, core::Use::read, isText ? PlainText::welcome : PlainText::never};
  const Found found = co_await findOn(hand, page, query);
  for (const auto& control : found.controls) {
    const bool named =
        found.certain || target.name.empty() || core::showsText(control.name, target.name);
    if (named)
      co_return Sighting{
          true, fmt::format("{} \"{}\"", control.role, core::shortened(control.name, 120))};
  }
  co_return Sighting();
}

Sighting compare(const std::vector<std::string>& values, const std::string& expected) {
  if (values.empty()) return {};
  const bool holds = std::ranges::any_of(
      values, [&](const auto& value) { return core::isSameValue(value, expected); });
  return {holds, fmt::format("\"{}\"", core::shortened(values[0], 120)), true};
}

/// Two sums under one label have to agree.
Sighting compareReadings(const std::vector<std::string>& readings, const std::string& expected) {
  Sighting sighting = compare(readings, expected);
  const auto other = std::ranges::find_if(readings, [&](const std::string& reading) {
    return core::isBareAmount(reading) && !core::isSameValue(reading, expected);
  });
  if (!sighting.holds || !core::isBareAmount(expected) || other == readings.end()) return sighting;
  return {false, fmt::format("\"{}\" under that name as well", core::shortened(*other, 120)), true};
}

/// Several controls of one name have to agree.
template <class Judge>
Sighting judgeAll(const core::Step& step, const std::vector<Control>& controls, Judge judge) {
  std::vector<Sighting> sightings;
  sightings.reserve(controls.size());
  for (const auto& control : controls) sightings.push_back(judge(control));
  const auto failing = std::ranges::find(sightings, false, &Sighting::holds);
  if (failing == sightings.end()) return sightings.empty() ? Sighting() : sightings[0];
  if (!step.target->every && std::ranges::any_of(sightings, &Sighting::holds)) {
    failing->seen = tieOf(step.target->name, mentionsOf(core::pointersTo(controls))).reason;
  }
  return *failing;
}

Async<Sighting> valueOn(Hand hand, core::ObservationPtr page, core::Step step) {
  const Query query{*step.target, core::Use::read};
  Found found = co_await findOn(hand, page, query);
  const auto inText = core::valuesBeside(page->text, step.target->name, step.target->near);
  std::erase_if(found.controls, [](const Control& control) {
    return !core::takesValue(control) && control.value.empty();
  });
  const auto group = core::matchTarget(*page, *step.target, core::Use::choose);
  if (group.certain && group.controls.size() == 1 && core::isToggle(*group.controls[0]) &&
      (found.controls.empty() || core::isRadio(found.controls[0]) || !core::truthOf(step.text))) {
    std::vector<std::string> ticked;
    for (const auto& control : page->controls) {
      if (core::inOneGroup(control, *group.controls[0]) && control.checked.value_or(false))
        ticked.push_back(control.name);
    }
    if (ticked.empty()) ticked.emplace_back();
    co_return compare(ticked, step.text);
  }
  if (found.controls.empty() || (!found.certain && !inText.empty()))
    co_return compareReadings(inText, step.text);
  co_return judgeAll(step, found.controls, [&](const Control& control) {
    return compare(core::valuesOf(control), step.text);
  });
}

Async<Sighting> stateOn(Hand hand, core::ObservationPtr page, core::Step step) {
  const bool aboutField = core::hasWords("empty filled valid invalid focused unfocused", step.text);
  const Query query{*step.target, aboutField ? core::Use::read : core::Use::point};
  const Found found = co_await findOn(hand, page, query);
  co_return judgeAll(step, found.controls, [&](const Control& control) {
    const auto state = core::stateBeside(control, step.text);
    return Sighting{
        state == step.text,
        fmt::format("{} \"{}\", which {} {}", control.role, control.name,
                    state.empty() ? "cannot be" : "is", state.empty() ? step.text : state),
        true};
  });
}

Async<Sighting> examine(Hand hand, core::ObservationPtr page, core::Step step,
                        std::vector<std::string> secrets) {
  // All secrets have one mask, so a match may be another secret.
  const auto isShown = [&](const std::string& name) { return hand.driver().showsSecret(name); };
  if (!page->dialog && !std::ranges::all_of(secrets, isShown)) {
    co_return Sighting{isAboutAbsence(step.verb), "a page without that secret"};
  }
  if (step.verb == Verb::expectUrl)
    co_return Sighting{core::urlHolds(page->url, step.text), page->url};
  if (step.verb == Verb::expectTitle) {
    co_return Sighting{core::showsText(page->title, step.text), fmt::format("\"{}\"", page->title)};
  }
  Sighting sighting;
  if (step.verb == Verb::expectValue) {
    sighting = co_await valueOn(hand, page, step);
  } else if (step.verb == Verb::expectState) {
    sighting = co_await stateOn(hand, page, step);
  } else {
    sighting = co_await sightOf(hand, page, step);
  }
  // Behind a native dialog the page cannot be read, which is not the same as being empty.
  if (page->dialog && (!sighting.holds || isAboutAbsence(step.verb)))
    throw unansweredDialog(*page->dialog);
  if (isAboutAbsence(step.verb)) sighting.holds = !sighting.holds;
  co_return sighting;
}

std::string expectationOf(const core::Step& step) {
  if (step.verb == Verb::expectUrl) return fmt::format("a URL with \"{}\"", step.text);
  if (step.verb == Verb::expectTitle) return fmt::format("a title with \"{}\"", step.text);
  const std::string subject = describe(*step.target);
  if (step.verb == Verb::expectValue) return fmt::format("{} to be \"{}\"", subject, step.text);
  if (step.verb == Verb::expectState) return fmt::format("{} to be {}", subject, step.text);
  return isAboutAbsence(step.verb) ? "no " + subject : subject;
}

std::string gistOf(const core::Observation& page, const core::Step& step) {
  constexpr std::size_t shortPage = 300;
  if (!page.failure.empty()) return fmt::format("an error page ({})", page.failure);
  auto lines = core::piecesOf(page.text, '\n');
  if (lines.empty()) return "an empty page";
  if (page.text.size() > shortPage) {
    return "nothing nearer than " +
           core::quotedList(core::nearestNames(step.target->name, lines, 3));
  }
  std::string text = page.text;
  std::ranges::replace(text, '\n', ' ');
  return fmt::format("\"{}\"", text);
}

}  // namespace

Async<bool> heldOn(Hand hand, core::ObservationPtr earlier, core::Step step,
                   std::vector<std::string> secrets) {
  if (!earlier || earlier->dialog) co_return false;
  const Sighting sighting = co_await examine(hand, earlier, step, secrets);
  co_return sighting.holds;
}

Async<core::Check> awaitExpectation(Hand hand, core::Step step, std::vector<std::string> secrets,
                                    core::ObservationPtr beforeLastStep) {
  const auto start = co_await hand.look();
  const std::string lastTab = core::activeTabOf(beforeLastStep ? *beforeLastStep : *start);
  const bool leftTab = lastTab != core::activeTabOf(*start);
  const bool absence = isAboutAbsence(step.verb);
  const auto reach = absence ? Search::Reach::wait : Search::Reach::waitThenExplore;
  Search search(hand, reach);
  Sighting sighting;
  core::ObservationPtr page;
  while (auto next = co_await search.next()) {
    page = next;
    sighting = co_await examine(hand, page, step, secrets);
    if (sighting.holds && step.verb == Verb::expectNoText) {
      page = co_await hand.look(Look::patient);
      sighting = co_await examine(hand, page, step, secrets);
    }
    if (sighting.holds && leftTab && core::activeTabOf(*page) == lastTab) {
      const bool old = co_await heldOn(hand, beforeLastStep, step, secrets);
      if (old) sighting = Sighting();
    }
    if (sighting.holds) break;
    if (sighting.here) search.stay();
  }
  const std::string expectation = expectationOf(step);
  if (sighting.holds) co_return core::Check{step.source, true, "saw " + expectation};
  if (sighting.seen.empty()) sighting.seen = gistOf(*page, step);
  co_return core::Check{step.source, false,
                        fmt::format("expected {}, but saw {}", expectation, sighting.seen)};
}

}  // namespace jevbridge::deciders
