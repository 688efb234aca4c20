#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include <jevbridge/core/page/action.hpp>
#include <jevbridge/core/text/text.hpp>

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
  /// Its page or dialog asks whether one is sure.
  bool confirms = false;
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

namespace detail {

/// What is left of a row when its status word changes: its first word and its digits.
inline std::string rowIdentity(const std::string& row) {
  const std::string digits = digitsOf(row);
  return digits.empty() ? row : row.substr(0, row.find(' ')) + digits;
}

inline bool inOtherRow(const Spot& done, const Spot& next) {
  if (done.row.empty() || next.row.empty()) return false;
  if (done.kinds.contains(RiskKind::purchase) && rowIdentity(done.row) == rowIdentity(next.row)) {
    return false;
  }
  // A row often gains a status as it works, so one text inside the other is the same row.
  const std::string before = " " + done.row + " ";
  const std::string now = " " + next.row + " ";
  return !contains(before, now) && !contains(now, before);
}

inline std::string_view withoutQuery(std::string_view url) {
  return url.substr(0, url.find_first_of("?#"));
}

}  // namespace detail

/// Whether acting at `next` would do again what was dispatched at `done`.
inline bool repeats(const Spot& done, const Spot& next) {
  using detail::withoutQuery;
  const bool purchase = done.kinds.contains(RiskKind::purchase);
  const bool otherRow = detail::inOtherRow(done, next);
  const bool sameKind =
      std::ranges::any_of(done.kinds, [&](RiskKind kind) { return next.kinds.contains(kind); });
  // An action of uncertain effect may have had no risk at all, and locks just itself.
  const bool alike = done.kinds.empty() ? done.name == next.name : sameKind;
  if (!done.ref.empty() && done.ref == next.ref) {
    if (alike) return !otherRow || (purchase && !done.inDialog);
    // "Pay" may have become "Try again", whereas "Delete" becomes "Undo".
    return (purchase || done.kinds.contains(RiskKind::send)) && done.url == next.url && !otherRow;
  }
  // The page that asks "Are you sure?" shows that nothing was done yet, whatever its address.
  if (next.confirms && !done.confirms) return false;
  if (!alike || otherRow || done.inDialog != next.inDialog ||
      withoutQuery(done.formAction) != withoutQuery(next.formAction)) {
    return false;
  }
  // A form's answer may be the same form again.
  const bool answered =
      !done.formAction.empty() && withoutQuery(next.url) == withoutQuery(done.formAction);
  if (purchase) return answered || withoutQuery(done.url) == withoutQuery(next.url);
  // Outside a form, a control of another name is another stage, such as "Send" after "Reply".
  const bool otherStage = done.formAction.empty() && done.name != next.name;
  return (answered || done.url == next.url) && !otherStage;
}

}  // namespace jevbridge::core
