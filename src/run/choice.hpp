#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include <jevbridge/core/risk/countdowns.hpp>

#include "run/session.hpp"

namespace jevbridge::run {

/// A control as it was when a decider or the caller chose it.
struct Choice {
  core::Control control;
  core::ObservationPtr page;
  TimePoint seenAt;

  /// Empty if no such ref was handed out.
  static std::optional<Choice> of(const Session& session, const std::string& ref) {
    const core::ObservationPtr& offered = session.offered ? session.offered : session.page;
    const TimePoint offeredAt = session.offered ? session.offeredAt : session.seenAt;
    if (const auto* control = offered->find(ref)) return Choice{*control, offered, offeredAt};
    const auto text = std::ranges::find(session.foundTexts, ref, &core::Control::ref);
    if (text != session.foundTexts.end()) return Choice{*text, offered, offeredAt};
    if (const auto* control = session.page->find(ref)) {
      return Choice{*control, offered, session.seenAt};
    }
    return std::nullopt;
  }

  /// Whether `now` is still what was chosen. Its row counts where only the row tells it from
  /// others, or where a mistake would be costly; elsewhere rows may change.
  bool stillIs(const core::Control& now, bool risky) const {
    if (control.role == "scrollable") return true;
    const std::int64_t ageMs = millisecondsSince(seenAt);
    if (!core::onlyTimePassed(control.name, now.name, ageMs)) return false;
    if (control.name == now.name && control.context == now.context) return true;
    bool hadNamesake = false;
    for (const core::Control& other : page->controls) {
      if (other.ref == control.ref || other.role != control.role || other.name != now.name)
        continue;
      // A list has moved another of its rows into this place.
      if (other.context == now.context) return false;
      hadNamesake = true;
    }
    return (!risky && !hadNamesake) || core::onlyTimePassed(control.context, now.context, ageMs);
  }
};

}  // namespace jevbridge::run
