#pragma once

#include <fmt/ranges.h>

#include <string>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/task/outcome.hpp>

namespace jevbridge::core {

inline constexpr std::string_view readOnlyReason = "the run is read-only";

namespace detail {

inline std::string adviceOnApproval(const Approval& action) {
  if (action.repeat) return "Check what the first time did; only a person can approve a repeat.";
  if (std::ranges::count(action.riskReasons, readOnlyReason) > 0)
    return "If this change is wanted, run again without --read-only (readOnly).";
  if (action.riskKinds.empty())
    return "Run again with someone to answer approvals, or without review.";
  std::vector<std::string_view> kinds;
  for (const RiskKind kind : action.riskKinds) kinds.push_back(nameOf(kind));
  return fmt::format(
      "If this action is wanted, run again and approve it, or allow it in advance with "
      "--allow-risky={0} (allowRisky: {0}){1}.",
      fmt::join(kinds, ","),
      action.riskKinds.contains(RiskKind::write) ? "; mind that a write may hide a purchase" : "");
}

/// Whether a second run would repeat something that reached the site.
inline bool hasActed(const Outcome& outcome) {
  const auto& pending = outcome.pendingAction;
  const auto left = [&](const Write& write) {
    return write.status != 0 || !pending || !pending->request || pending->request->url != write.url;
  };
  return std::ranges::any_of(outcome.history, [&](const HistoryEntry& entry) {
    // An error may come after the last step, when a click on a link has done the work.
    return std::ranges::any_of(entry.writes, left) ||
           (outcome.status == Status::error && entry.kind == "click");
  });
}

}  // namespace detail

/// One sentence on what the caller can do after `outcome`.
inline std::string adviceFor(const Outcome& outcome) {
  const bool committed = std::ranges::any_of(
      outcome.history, [](const HistoryEntry& entry) { return !entry.riskKinds.empty(); });
  if (outcome.status == Status::completed) return "Nothing more is needed.";
  if (!outcome.uncertainActions.empty()) {
    return "Check on the site whether the uncertain action took effect before you run this again.";
  }
  if (committed && !(outcome.pendingAction && outcome.pendingAction->request)) {
    return "A risky action was made, so check its result on the site before you run this again.";
  }
  const bool acted = detail::hasActed(outcome);
  const char* again = outcome.sessionId ? "go on in the same session"
                      : acted
                          ? "see on the site what this run has done, as a second would repeat it"
                          : "run again";
  switch (outcome.status) {
    case Status::unverified:
      if (!std::ranges::all_of(outcome.verification.deterministicChecks, &Check::passed))
        return "Look at the final page, then correct the failed check, the goal or the site.";
      return "Look at the final page, then correct the goal or give it a check that shows success, "
             "such as a last `expect` step or a verifier.";
    case Status::needs_values:
      return fmt::format("Supply a value{} and {}.",
                         outcome.field ? fmt::format(" for \"{}\"", outcome.field->name) : "",
                         again);
    case Status::ambiguous:
      return fmt::format(
          "Say which one is meant, as in `click \"Edit\" near \"Invoice 7\"`, and {}.", again);
    case Status::blocked:
      return fmt::format("Change the goal or the setting that is in the way, and {}.", again);
    case Status::stalled:
      return fmt::format("Word the goal as smaller steps, and {}.", again);
    case Status::step_limit:
      return fmt::format("Raise maxSteps (--max-steps) or split the goal, and {}.", again);
    case Status::timeout:
      return fmt::format("Raise timeoutMs (--timeout-ms), and {}.", again);
    case Status::cost_limit:
      return fmt::format("Raise maxCostUsd (--max-cost-usd), and {}.", again);
    case Status::cancelled:
      return "See the history for what was done before you run this again.";
    case Status::stopped_by_approval:
      if (outcome.pendingAction) {
        return detail::adviceOnApproval(*outcome.pendingAction) +
               (acted ? " Earlier steps have sent something, which a second run would repeat."
                      : "");
      }
      [[fallthrough]];
    default:
      if (acted) return fmt::format("Fix the cause that the error names, and {}.", again);
      return "Fix the cause that the error names, and run again; `jevbridge doctor` checks the "
             "set-up.";
  }
}

}  // namespace jevbridge::core
