#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include <jevbridge/core/action.hpp>
#include <jevbridge/core/text.hpp>

namespace jevbridge::core {

/// Where an action commits: its page, its form and its row.
struct Spot {
  std::string url;
  std::string ref;
  std::string name;
  std::string formAction;
  /// The row's text without the control's own name, which may change as it works.
  std::string row;
  bool inDialog = false;
  RiskKinds kinds;
};

inline Spot spotOf(const std::string& url, const Control* target, const Surroundings& surroundings,
                   RiskKinds kinds) {
  Spot spot{url};
  spot.formAction = surroundings.formAction;
  spot.inDialog = !surroundings.dialogText.empty();
  spot.kinds = std::move(kinds);
  if (!target) return spot;
  spot.ref = target->ref;
  spot.name = folded(target->name);
  spot.row = folded(target->context);
  if (const auto own = spot.row.rfind(spot.name); own != std::string::npos) {
    spot.row = folded(spot.row.erase(own, spot.name.size()));
  }
  return spot;
}

/// Whether acting at `next` would do again what was dispatched at `done`.
inline bool repeats(const Spot& done, const Spot& next) {
  const bool sameControl = !done.ref.empty() && done.ref == next.ref;
  const bool sameKind =
      std::ranges::any_of(done.kinds, [&](RiskKind kind) { return next.kinds.contains(kind); });
  // An action of uncertain effect may have had no risk at all, and locks just itself.
  if (done.kinds.empty() ? done.name != next.name : !sameKind) return false;

  const auto path = [](const std::string& url) { return url.substr(0, url.find_first_of("?#")); };
  const bool purchase = done.kinds.contains(RiskKind::purchase);
  // A row often gains a status as it works, so one text inside the other is the same row.
  const std::string before = " " + done.row + " ";
  const std::string now = " " + next.row + " ";
  const bool otherRow =
      !done.row.empty() && !next.row.empty() && !contains(before, now) && !contains(now, before);
  if (sameControl) return purchase || !otherRow;
  if (done.inDialog != next.inDialog || path(done.formAction) != path(next.formAction)) {
    return false;
  }
  if (purchase && !done.formAction.empty() && path(done.url) == path(next.url)) return !otherRow;
  // Outside a form, a control of another name is another stage, such as "Send" after "Reply".
  const bool otherStage = !purchase && done.formAction.empty() && done.name != next.name;
  return done.url == next.url && !otherRow && !otherStage;
}

}  // namespace jevbridge::core
