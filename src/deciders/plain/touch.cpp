#include "deciders/plain/touch.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include <jevbridge/core/text/spans.hpp>

#include "deciders/steps/choosing.hpp"
#include "deciders/steps/search.hpp"

namespace jevbridge::deciders::plain {
namespace {

using core::Operation;

std::string refOf(const Control& seen, const core::Observation& page) {
  const Control* now = core::successorOf(seen, page);
  return now == nullptr ? seen.ref : now->ref;
}

/// A spin button that takes no keys is set by the arrows that follow it.
Async<bool> stepTo(Hand hand, std::string ref, double wanted) {
  constexpr double farthest = 50;
  for (double distance = farthest;;) {
    const auto page = co_await hand.look();
    const Control* field = page->find(ref);
    const auto now = field == nullptr ? std::nullopt : core::quantityOf(field->value);
    if (!now || *now == wanted || std::abs(wanted - *now) >= distance) co_return now == wanted;
    distance = std::abs(wanted - *now);
    const auto after = std::span(field + 1, page->controls.data() + page->controls.size());
    const auto arrows = after.first(std::min<std::size_t>(after.size(), 2));
    const auto arrow = std::ranges::find_if(arrows, [&](const Control& each) {
      const std::string names = fmt::format("{} {}", each.name, fmt::join(each.aliases, " "));
      return each.role == "button" && !each.submits &&
             hasOne(names, wanted > *now ? "up|increase|increment" : "down|decrease|decrement");
    });
    if (arrow == arrows.end()) co_return false;
    const Hand aside = hand.aside().entering();
    co_await aside.act(Operation::click, arrow->ref);
  }
}

}  // namespace

Async<ActResult> enter(Hand hand, Control seen, core::Input input) {
  const std::string time = seen.inputType == "time" ? core::isoTimeOf(input.text) : "";
  if (!time.empty()) input = core::Input{.text = time};
  const auto dates = core::isoDatesOf(input.text);
  // A picker that writes its day out tells which of two readings is spelt as in the goal.
  if (dates.size() == 2 && seen.role != "select" && !seen.editable && seen.inputType != "date") {
    for (const std::string& date : dates) {
      const core::Input day{.text = date};
      const ActResult picked = co_await fill(hand.driver(), seen.ref, day, hand.intent());
      const auto page = co_await hand.look();
      const Control* field = page->find(seen.ref);
      if (!picked.done() || (field != nullptr && field->value == input.text)) co_return picked;
    }
    co_return ActResult{ActResult::Kind::failed,
                        fmt::format("\"{}\" could be either of two days", input.text)};
  }
  const auto page = co_await hand.look();
  const std::string ref = refOf(seen, *page);
  if (core::isRadio(seen) && input.text == "true")
    co_return co_await hand.act(Operation::check, ref);
  const ActResult result = co_await fill(hand.driver(), ref, input, hand.intent());
  const auto number = core::quantityOf(input.text);
  if (result.kind != ActResult::Kind::failed || seen.role != "spinbutton" || !number)
    co_return result;
  const bool reached = co_await stepTo(hand, ref, *number);
  co_return reached ? ActResult() : result;
}

Async<> takeSuggestion(Hand hand, core::ObservationPtr before, std::string text) {
  const auto page = co_await hand.look(Look::patient);
  const core::Phrase typed(text);
  const Controls offers = those(core::newControls(*page, *before), [&](const Control& each) {
    return core::hasRole(each, "option menuitem clickable") && typed.isIn(each.name);
  });
  if (offers.size() == 1) co_await hand.act(Operation::click, offers[0]->ref);
}

Async<ActResult> press(Hand hand, Control seen) {
  Search search(hand, Search::Reach::wait);
  Attempt attempt(ActResult::Kind::stale, "it is no longer on the page");
  bool closed = false;
  while (const auto page = co_await search.next()) {
    const std::string ref = refOf(seen, *page);
    attempt = Attempt(co_await hand.act(Operation::click, ref));
    if (attempt.result.kind == ActResult::Kind::obstructed && !std::exchange(closed, true)) {
      const Hand aside = hand.aside();
      // Escape would close the dialog around the control.
      const std::string key = page->cover.empty() ? "Escape" : "Tab";
      co_await aside.act(Operation::press, "", key);
      search.resume();
    } else if (attempt.done() || hand.intent().exploring || !search.retries(attempt)) {
      break;
    }
  }
  co_return attempt.result;
}

}  // namespace jevbridge::deciders::plain
