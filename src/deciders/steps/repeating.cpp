#include "deciders/steps/repeating.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <jevbridge/core/text/lexicon/failure.hpp>
#include <jevbridge/core/text/lexicon/looking.hpp>
#include <jevbridge/core/text/lexicon/tables.hpp>

#include "deciders/steps/tables.hpp"

namespace jevbridge::deciders {
namespace {

constexpr int mostTimes = 100;
/// Reloading polls the server: ever more slowly, and for this many step timeouts.
constexpr int timeoutsOfPolling = 12;
constexpr std::int64_t pollingStepMs = 200;
constexpr std::int64_t slowestPollingMs = 2000;

}  // namespace

void Repeating::giveUp(const std::string& why) const {
  throw StepFailure(core::Status::blocked,
                    fmt::format("{} is {} shown, and {}", core::describe(*step_.until),
                                step_.untilGone ? "still" : "not", why),
                    false);
}

Async<bool> Repeating::holds() {
  // A message that the step raised counts though it has gone again.
  const bool orGone = times_ > 0 && !step_.untilGone;
  const bool shown = co_await isShown(hand_, *step_.until, secrets_, orGone);
  co_return shown != step_.untilGone;
}

Async<bool> Repeating::holdsBy(TimePoint deadline, bool orChanges) {
  while (Clock::now() < deadline) {
    const bool changed = co_await hand_.driver().awaitChange(deadline);
    if (!changed) break;
    const bool held = co_await holds();
    if (held) co_return true;
    if (orChanges && hand_.driver().page()->text != before_->text) break;
  }
  co_return false;
}

/// Only where the page shows that the next write is another: more of a list, the next page of a
/// form, or another record's button.
bool Repeating::mayWriteAgain(const std::vector<core::Write>& writes,
                              const core::Observation& page) const {
  const auto succeeded = [](const core::Write& write) {
    return write.status >= 200 && write.status < 400;
  };
  if (!std::ranges::all_of(writes, succeeded) || page.text == before_->text) return false;
  const std::string& name = hand_.driver().history().back().label;
  const core::Phrases label(name);
  const bool grew = page.text.size() > before_->text.size();
  if (step_.verb == core::Verb::scroll ||
      (label.has(core::words::more) && label.startsOrEndsWith(core::words::looking)))
    return grew;
  const auto news = core::linesOnlyIn(page.text, before_->text);
  if (std::ranges::any_of(news, core::tellsOfFailure)) return false;
  if (label.has(core::words::directions) && page.url != before_->url) return true;
  const auto left = std::ranges::count(page.controls, name, &core::Control::name);
  return left > 0 && left < std::ranges::count(before_->controls, name, &core::Control::name);
}

Async<bool> Repeating::again() {
  Driver& driver = hand_.driver();
  bool held = co_await holds();
  if (!held && times_ > 0) {
    const auto page = co_await hand_.look();
    const auto writes = driver.writesSince(firstAction_);
    const TimePoint deadline = after(hand_.patienceMs());
    if (!writes.empty() && !mayWriteAgain(writes, *page)) {
      held = co_await holdsBy(deadline, false);
      if (!held) {
        giveUp(fmt::format("the step is not repeated, as it sent {} {}", writes[0].method,
                           core::shortened(writes[0].url, 200)));
      }
    } else if (step_.verb == core::Verb::reload) {
      pollingEnd_ = std::min(pollingEnd_, after(timeoutsOfPolling * hand_.patienceMs()));
      if (Clock::now() > pollingEnd_) giveUp(fmt::format("the page was reloaded {} times", times_));
      const TimePoint pause = after(std::min(times_ * pollingStepMs, slowestPollingMs));
      held = co_await holdsBy(pause, false);
    } else if (page->text == before_->text && driver.history().back().pageChanged != true) {
      held = co_await holdsBy(deadline, true);
      if (!held && driver.page()->text == before_->text)
        giveUp("the step changes nothing any more");
    }
  }
  if (held) {
    const std::string detail =
        fmt::format("saw {}{}", step_.untilGone ? "no " : "", core::describe(*step_.until));
    driver.checked({{step_.source, true, detail}, step_.untilGone, times_ == 0, step_.until->name});
    co_return false;
  }
  if (times_++ == mostTimes) giveUp(fmt::format("the step was made {} times", mostTimes));
  before_ = co_await hand_.look();
  firstAction_ = static_cast<int>(driver.history().size()) + 1;
  co_return true;
}

}  // namespace jevbridge::deciders
