#include "browser/tabs/pointer.hpp"

#include <cmath>

#include "browser/sight/element.hpp"
#include "browser/tabs/field.hpp"
#include "browser/tabs/keyboard.hpp"
#include "browser/tabs/mouse.hpp"

namespace jevbridge::browser {

using core::Operation;

namespace {

/// Pages start a drag only after the pointer has moved some pixels, and track it move by move.
constexpr double dragThreshold = 12;
constexpr int dragSteps = 4;

constexpr std::int64_t longestHoldMs = 60'000;

/// Keeps a click's modifiers down. Some pages watch the keys rather than ask the click.
class HeldKeys {
 public:
  HeldKeys(Attempt& attempt, Mouse& mouse) : attempt_(attempt) {
    if (!attempt.action.modifiers.empty()) keys_ = parseChord(attempt.action.modifiers);
    for (const Key& key : keys_) send("rawKeyDown", key, down_ | key.modifier);
    mouse.setModifiers(down_);
  }

  void release() {
    for (const Key& key : keys_) send("keyUp", key, down_ & ~key.modifier);
  }

 private:
  void send(std::string_view type, const Key& key, int down) {
    down_ = down;
    attempt_.tab->send(attempt_.spot().frame, "Input.dispatchKeyEvent",
                       {{"type", type},
                        {"key", key.key},
                        {"code", key.code},
                        {"windowsVirtualKeyCode", key.keyCode},
                        {"modifiers", down}});
  }

  Attempt& attempt_;
  Chord keys_;
  int down_ = 0;
};

/// A run that ends meanwhile lets go beside the page, where that makes no click.
Async<> holdDown(Attempt& attempt, Mouse& mouse, Reply pressed) {
  try {
    co_await attempt.tab->taken(attempt.scope, pressed);
    co_await attempt.scope.sleepUntil(after(attempt.action.holdMs));
  } catch (const core::Stop&) {
    mouse.place({-1, -1});
    mouse.release(1);
    throw;
  }
  attempt.settling.resume();
}

Async<bool> arm(Attempt& attempt) {
  Tab& tab = *attempt.tab;
  const auto armed = co_await tab.valueIfStill(attempt.scope, element::arm(tab, attempt.spot()));
  co_return armed == json::value(true);
}

/// Where the press went. A page that has moved on since has taken it.
Async<Delivery> disarm(Attempt& attempt) {
  Tab& tab = *attempt.tab;
  const auto guard = co_await tab.valueIfStill(attempt.scope, element::disarm(tab, attempt.spot()));
  if (!guard || core::flagAt(guard->as_object(), "reached")) co_return Delivery();
  std::string obstacle = core::stringAt(guard->as_object(), "withheld");
  if (!obstacle.empty()) co_return withheld(std::move(obstacle));
  co_return failed("The press did not reach the target.");
}

Delivery targetChanged() {
  return withheld("The target changed just before the input.");
}

/// A field that loses the focus may show or drop a message, which moves the target from under
/// the held button. Released there, the press would not become a click.
Async<> followTarget(Attempt& attempt, Mouse& mouse, Reply pressed) {
  co_await attempt.tab->taken(attempt.scope, pressed);
  if (attempt.action.ref.empty()) co_return;
  const Sighting now = co_await attempt.aimNow(attempt.action);
  if (now.spot) mouse.place(now.spot->inSession);
}

/// A submenu that the pointer's arrival has opened would be shut again by the press.
Async<bool> openedByPointer(Attempt& attempt, Reply moved) {
  const core::Control target = attempt.target();
  const bool mayOpen = attempt.action.operation == Operation::click && attempt.action.holdMs == 0 &&
                       target.revealsOnHover && !target.expanded.value_or(!target.hasPopup) &&
                       target.href.empty();
  if (!mayOpen) co_return false;
  co_await attempt.tab->taken(attempt.scope, moved);
  co_await attempt.settling.react(attempt.scope);
  const FieldState state = co_await stateOf(attempt);
  attempt.settling.resume();
  co_return state&& core::flagAt(*state, "expanded");
}

core::Point along(core::Point from, core::Point to, double share) {
  return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

Async<> drop(Attempt& attempt, Mouse& mouse, core::Point at, json::object data) {
  mouse.carry("dragEnter", at, data);
  co_await attempt.tab->taken(attempt.scope, mouse.carry("dragOver", at, data));
  co_await attempt.settling.react(attempt.scope);
  mouse.carry("dragOver", at, data);
  co_await attempt.tab->taken(attempt.scope, mouse.carry("drop", at, data));
}

/// An item of a list takes another's place only once it has passed that one's middle.
core::Point pastMiddle(core::Point middle, const core::Box& item, const core::Box& other) {
  const auto near = [](double a, double b) { return std::abs(a - b) <= 1; };
  const bool inColumn = near(item.x, other.x) && near(item.width, other.width);
  const bool inRow = near(item.y, other.y) && near(item.height, other.height);
  if (inColumn && !inRow) middle.y += std::copysign(other.height / 6, other.y - item.y);
  if (inRow && !inColumn) middle.x += std::copysign(other.width / 6, other.x - item.x);
  return middle;
}

}  // namespace

void requireClickable(const core::Action& action) {
  if (action.holdMs < 0 || action.holdMs > longestHoldMs) {
    throw core::usageError(
        fmt::format("a press is held for at most {} seconds", longestHoldMs / 1000));
  }
  if (action.modifiers.empty()) return;
  for (const Key& key : parseChord(action.modifiers)) {
    if (key.modifier != 0 && key.text.empty()) continue;
    throw core::usageError("the modifiers are Shift, Control, Alt and Meta, joined by \"+\"");
  }
}

Async<Delivery> click(Attempt& attempt, std::function<void()> askAlong) {
  const Operation operation = attempt.action.operation;
  const bool armed = co_await arm(attempt);
  if (!armed) co_return targetChanged();
  Mouse mouse(*attempt.tab, attempt.spot().frame, operation == Operation::right_click);
  const core::Point at = attempt.spot().inSession;
  if (const auto resting = attempt.sighting.resting) {
    // Awaited, or Chromium would merge it with the next move.
    const Reply stirring = mouse.move({at.x + resting->x, at.y + resting->y});
    co_await attempt.tab->taken(attempt.scope, stirring);
  }
  Reply last = mouse.move(at);
  const bool opened = co_await openedByPointer(attempt, last);
  if (opened) {
    co_await disarm(attempt);
    co_return Delivery();
  }
  HeldKeys keys(attempt, mouse);
  for (int count = 1; count <= (operation == Operation::double_click ? 2 : 1); ++count) {
    const Reply pressed = mouse.press(count);
    if (count == 1 && attempt.followsTyping) co_await followTarget(attempt, mouse, pressed);
    if (count == 1 && attempt.action.holdMs > 0) co_await holdDown(attempt, mouse, pressed);
    last = mouse.release(count);
  }
  keys.release();
  co_await attempt.tab->taken(attempt.scope, last);
  attempt.settling.probe();
  if (askAlong) askAlong();
  co_return co_await disarm(attempt);
}

Async<Delivery> click(Attempt& attempt) {
  return click(attempt, nullptr);
}

Async<Delivery> guarded(Attempt& attempt, std::function<Reply()> send) {
  const bool armed = co_await arm(attempt);
  if (!armed) co_return targetChanged();
  Tab& tab = *attempt.tab;
  co_await tab.taken(attempt.scope, send());
  const Delivery delivery = co_await disarm(attempt);
  co_return delivery.result == Delivery::Result::withheld ? delivery : Delivery();
}

Async<Delivery> hover(Attempt& attempt) {
  Mouse mouse(*attempt.tab, attempt.spot().frame);
  co_await attempt.tab->taken(attempt.scope, mouse.move(attempt.spot().inSession));
  co_return Delivery();
}

Async<Delivery> drag(Attempt& attempt) {
  Tab& tab = *attempt.tab;
  const Spot& source = attempt.spot();
  const Spot& destination = attempt.sighting.destination.value();
  const bool local = source.frame.sessionId == destination.frame.sessionId;
  const core::Point from = local ? source.inSession : source.inTab;
  core::Point to = local ? destination.inSession : destination.inTab;
  if (const auto& other = attempt.sighting.aim.destination; other && !attempt.action.to)
    to = pastMiddle(to, attempt.target().box, other->box);
  const Frame frame = local ? source.frame : tab.top();
  if (!co_await arm(attempt)) co_return targetChanged();

  auto& native = tab.requests().drag;
  native.reset();
  tab.send(tab.top(), "Input.setInterceptDrags", {{"enabled", true}});
  tab.send(frame, "Input.setInterceptDrags", {{"enabled", true}});
  Mouse mouse(tab, frame);
  mouse.move(from);
  co_await tab.taken(attempt.scope, mouse.press(1));
  Delivery delivery = co_await disarm(attempt);
  if (arrived(delivery)) {
    const double first = std::min(0.5, dragThreshold / std::hypot(to.x - from.x, to.y - from.y));
    for (int step = 0; step <= dragSteps && !native; ++step) {
      if (step <= 1) co_await attempt.settling.react(attempt.scope);  // Some start after a delay.
      const double share = first + (1 - first) * step / dragSteps;
      attempt.settling.resume();
      co_await tab.taken(attempt.scope, mouse.move(along(from, to, share)));
    }
    if (!native) co_await tab.taken(attempt.scope, mouse.move(to));
    co_await attempt.settling.react(attempt.scope);
  }
  if (native) {
    co_await drop(attempt, mouse, to, *native);
  } else {
    co_await tab.taken(attempt.scope, mouse.release(1));
  }
  tab.send(tab.top(), "Input.setInterceptDrags", {{"enabled", false}});
  tab.send(frame, "Input.setInterceptDrags", {{"enabled", false}});
  attempt.settling.resume();
  co_return delivery;
}

Async<Delivery> scroll(Attempt& attempt) {
  Tab& tab = *attempt.tab;
  const core::Action& action = attempt.action;
  const Spot& spot = attempt.spot();
  attempt.settling.expectPaint();
  if (action.deltaX == 0 && action.deltaY == 0) co_return Delivery();  // Aiming has done it.
  const Reply scrolling = element::scrollBy(tab, spot, action.deltaX, action.deltaY);
  const auto moved = co_await tab.valueIfStill(attempt.scope, scrolling);
  if (moved == json::value(false) && spot.element != 0) {
    // Maps, canvases and hand-made scrollers move only for a wheel.
    Mouse mouse(tab, spot.frame);
    mouse.move(spot.inSession);
    co_await tab.taken(attempt.scope, mouse.wheel(action.deltaX, action.deltaY));
  }
  co_return Delivery();
}

}  // namespace jevbridge::browser
