#include "browser/tabs/ticking.hpp"

#include "browser/sight/element.hpp"
#include "browser/tabs/field.hpp"
#include "browser/tabs/pointer.hpp"

namespace jevbridge::browser {

namespace {

/// A box with three states is in the last of them after two, and one may be lost to a redraw.
constexpr int maxTickClicks = 3;

std::string tickOf(const core::Control& box) {
  if (box.mixed) return "half checked";
  return box.checked.value_or(box.selected.value_or(false)) ? "checked" : "unchecked";
}

/// The one control that the page has drawn in the place of `box`, if there is one.
Async<std::optional<core::Control>> redrawnAs(Attempt& attempt, core::Control box) {
  const Tab::Interruption interruption(*attempt.tab, [&] { return attempt.tab->leaving(); });
  core::Observation page;
  try {
    page = co_await attempt.sight.observe(attempt.scope, *attempt.tab, Depth::quick);
  } catch (const Interrupted&) {
    co_return std::nullopt;
  }
  std::erase_if(page.controls, [&](const core::Control& other) {
    return other.role != box.role || other.name != box.name || other.context != box.context ||
           other.group != box.group;
  });
  if (page.controls.size() != 1) co_return std::nullopt;
  co_return page.controls.front();
}

}  // namespace

Async<Delivery> setChecked(Attempt& attempt) {
  const std::string wanted =
      attempt.action.operation == core::Operation::check ? "checked" : "unchecked";
  for (int clicks = 1;; ++clicks) {
    core::Control box = attempt.target();
    const std::string before = tickOf(box);
    if (before == wanted) co_return Delivery();
    std::optional<Reply> asking;
    const std::function<void()> askAlong = [&] {
      attempt.lookAhead();
      asking = element::tick(*attempt.tab, attempt.spot());
    };
    Delivery delivery = co_await click(attempt, askAlong);
    if (!arrived(delivery)) co_return clicks == 1 ? delivery : failed(delivery.detail);
    const bool reacted = co_await attempt.settling.react(attempt.scope);

    if (reacted || !asking) asking = element::tick(*attempt.tab, attempt.spot());
    const auto answer = co_await attempt.tab->valueIfStill(attempt.scope, *asking);
    if (!answer) co_return delivery;
    std::string now = core::stringAt(answer->as_object(), "state");
    if (now.empty()) {
      // A box that has gone for good, with its row or its menu, has taken the click.
      const auto successor = co_await redrawnAs(attempt, box);
      if (!successor) co_return delivery;
      box = *successor;
      now = tickOf(box);
    }
    if (now == wanted) co_return delivery;

    // Only a click that the box never got is made again.
    const bool lost = core::flagAt(answer->as_object(), "lost") && !attempt.commons.episode.wrote;
    Delivery stuck =
        failed(fmt::format("It {} {} after the click.", now == before ? "stayed" : "is only", now));
    if ((now == before && !lost) || clicks == maxTickClicks) co_return stuck;
    if (!attempt.action.at) attempt.action.ref = box.ref;
    attempt.sighting = co_await attempt.aimNow(attempt.action);
    if (!attempt.sighting.spot) co_return stuck;
    attempt.followsTyping = false;
    attempt.settling.resume();
  }
}

}  // namespace jevbridge::browser
