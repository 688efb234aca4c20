#pragma once

#include <algorithm>
#include <boost/describe/enum_to_string.hpp>

#include <jevbridge/core/task/outcome.hpp>

namespace jevbridge::core {

/// The steps and money of one run, shared by every rung. Its time is the run's deadline.
class Budget {
 public:
  explicit Budget(Limits limits) : limits_(limits) {}

  const Limits& limits() const { return limits_; }
  const Usage& used() const { return used_; }

  void requireStep() const {
    if (used_.steps < limits_.maxSteps) return;
    throw Stop(Status::step_limit, fmt::format("The limit of {} step{} was reached.",
                                               limits_.maxSteps, limits_.maxSteps == 1 ? "" : "s"));
  }

  /// Lets one more step through, whatever the limit was.
  void allowStep() { limits_.maxSteps = std::max(limits_.maxSteps, used_.steps + 1); }

  void requireMoney() const {
    if (used_.costUsd < limits_.maxCostUsd) return;
    throw Stop(Status::cost_limit,
               fmt::format("The models' cost reached the limit of ${}.", limits_.maxCostUsd));
  }

  /// `ownTally` is that of the rung that took the step, if it has one.
  void countStep(int Usage::*ownTally) {
    ++used_.steps;
    if (ownTally) ++(used_.*ownTally);
  }

  void countRequest(std::int64_t inputTokens, std::int64_t outputTokens, double costUsd) {
    ++used_.modelRequests;
    used_.inputTokens += std::max<std::int64_t>(inputTokens, 0);
    used_.outputTokens += std::max<std::int64_t>(outputTokens, 0);
    used_.costUsd += std::max(costUsd, 0.0);
  }

  BudgetReport report(std::int64_t elapsedMs, Status status) const {
    BudgetReport report{limits_, used_};
    report.used.elapsedMs = elapsedMs;
    report.remaining = {std::max(limits_.maxSteps - used_.steps, 0),
                        std::max<std::int64_t>(limits_.timeoutMs - elapsedMs, 0),
                        std::max(limits_.maxCostUsd - used_.costUsd, 0.0)};
    if (status == Status::step_limit || status == Status::timeout || status == Status::cost_limit) {
      report.exhausted = boost::describe::enum_to_string(status, "");
    }
    return report;
  }

 private:
  Limits limits_;
  Usage used_;
};

}  // namespace jevbridge::core
