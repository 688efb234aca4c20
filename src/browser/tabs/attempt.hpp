#pragma once

#include <string>

#include "browser/sight/sight.hpp"
#include "browser/tabs/settling.hpp"

namespace jevbridge::browser {

/// One action on its way to the page, with what its input needs.
struct Attempt {
  Scope& scope;
  Commons& commons;
  Sight& sight;
  Settling& settling;
  TabPtr tab;
  core::Action action;
  Sighting sighting;
  /// The last action typed, so this one may take the focus from an edited field.
  bool followsTyping = false;

  /// Aims anew, without waiting. Has no `spot` if that fails or the page has moved on.
  Async<Sighting> aimNow(core::Action other) {
    const Tab::Interruption interruption(*tab, [this] { return tab->leaving(); });
    try {
      co_return co_await sight.aim(scope, *tab, std::move(other), Clock::now());
    } catch (const Interrupted&) {
      co_return Sighting();
    }
  }

  /// An entry is complete. Most leave nothing to wait for, so the look that follows is asked for.
  void lookAhead() {
    const std::uint64_t moment = settling.probe();
    if (tab->tree().nodes().size() == 1) sight.lookAhead(*tab, spot(), moment);
  }

  const Spot& spot() const { return sighting.spot.value(); }
  /// The target; a nameless control if the input goes to none.
  core::Control target() const { return sighting.aim.target.value_or(core::Control()); }
};

inline Delivery withheld(std::string why) {
  return {Delivery::Result::withheld, std::move(why)};
}

inline Delivery failed(std::string why) {
  return {Delivery::Result::failed, std::move(why)};
}

inline bool arrived(const Delivery& delivery) {
  return delivery.result == Delivery::Result::delivered;
}

}  // namespace jevbridge::browser
