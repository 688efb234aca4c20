#include <fmt/format.h>

#include <algorithm>

#include <jevbridge/core/text/values.hpp>

#include "deciders/steps/widgets.hpp"

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Operation;
using Kind = ActResult::Kind;

constexpr int mostTurns = 1500;
constexpr int mostStaleClicks = 5;

core::Month monthOf(const core::Date& date) {
  return date.year() / date.month();
}

/// Jumps by the calendar's own list or field of years, if it has one.
Async<bool> setYear(Hand hand, core::Controls controls, core::Date shown, core::Date wanted) {
  const auto text = [](const core::Date& date) {
    return std::to_string(static_cast<int>(date.year()));
  };
  for (const Control* control : controls) {
    if (control->value != text(shown) || !core::takesValue(*control)) continue;
    const core::Input year{.text = text(wanted)};
    const Attempt attempt = co_await enterValue(hand, *control, year, Entry::type);
    co_return attempt.done();
  }
  co_return false;
}

/// Whether the field is seen to hold another day than `date`, or none, with its calendar closed.
bool lacksDate(const Offers& offers, const core::Observation& page, const core::Date& date) {
  const Control* field = offers.controlOn(page);
  if (field == nullptr || !daysOffered(offers, page).empty()) return false;
  if (field->value.empty()) return core::isTextField(*field) && page.text == offers.before()->text;
  const auto numbers = core::detail::digitRunsOf(field->value);
  // More numbers are a range, or a time of day.
  if (const auto held = core::dateIn(field->value); held && numbers.size() <= 3)
    return *held != date;
  return field->value == offers.control().value && core::isTextField(*field) &&
         std::ranges::none_of(numbers, [&](std::string_view number) {
           return core::numberOf<unsigned>(number) == static_cast<unsigned>(date.day());
         });
}

Async<Attempt> readDateBack(Hand hand, Offers offers, core::Date date, ActResult click) {
  auto page = co_await hand.look();
  if (lacksDate(offers, *page, date)) page = co_await hand.look(Look::patient);
  if (!lacksDate(offers, *page, date)) co_return Attempt(click);
  co_return Attempt(Kind::failed,
                    fmt::format("\"{}\" shows \"{}\" after {} was clicked", offers.control().name,
                                offers.controlOn(*page)->value, core::isoText(date)));
}

}  // namespace

std::vector<core::DayCell> daysOffered(const Offers& offers, const core::Observation& page) {
  const auto lines = offers.wasOpen() ? core::piecesOf(page.text, '\n')
                                      : core::linesOnlyIn(page.text, offers.before()->text);
  return core::daysOf(offers.appeared(page), lines);
}

Async<Attempt> pickDate(Hand hand, Offers offers, core::Date date) {
  const Hand aside = hand.aside();
  const std::string wanted = core::isoText(date);
  std::optional<core::Month> turnedFrom;
  std::optional<bool> heading;
  bool triedYear = false;
  bool waited = false;
  for (int turns = 0, stale = 0; turns < mostTurns && stale < mostStaleClicks; ++turns) {
    const auto page = co_await hand.look();
    const core::Controls controls = offers.appeared(*page);
    auto days = daysOffered(offers, *page);
    const core::Date shown = days.empty() ? date : days[days.size() / 2].date;
    if (days.empty() || monthOf(shown) == turnedFrom) {
      if (std::exchange(waited, true)) break;
      co_await hand.look(Look::patient);
      continue;
    }
    waited = false;
    std::erase_if(
        days, [&](const core::DayCell& day) { return day.date != date || day.control->disabled; });
    ActResult result;
    if (!days.empty()) {
      result = co_await hand.act(Operation::click, days.back().control->ref);
      if (result.done()) co_return co_await readDateBack(hand, offers, date, result);
    } else {
      const auto months = std::abs((monthOf(date) - monthOf(shown)).count());
      if (months > 12 && !std::exchange(triedYear, true)) {
        if (co_await setYear(aside, controls, shown, date)) continue;
      }
      const bool forward = date > shown;
      const Control* arrow = months >= 12 ? core::yearArrow(controls, forward) : nullptr;
      if (arrow == nullptr) arrow = core::monthArrow(controls, forward);
      if (monthOf(shown) == monthOf(date) || arrow == nullptr || heading == !forward) break;
      result = co_await aside.act(Operation::click, arrow->ref);
      if (result.done()) {
        heading = forward;
        turnedFrom = monthOf(shown);
        continue;
      }
    }
    if (result.kind == Kind::obstructed) co_return Attempt(Kind::failed, result.detail);
    if (result.kind != Kind::stale) co_return Attempt(result);
    ++stale;
    co_await hand.look(Look::fresh);
  }
  co_return Attempt(Kind::failed, fmt::format("the calendar does not offer {}", wanted));
}

}  // namespace jevbridge::deciders
