#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>

#include <jevbridge/core/data/json.hpp>

#include "batch/junit.hpp"

namespace jevbridge::app {

/// Passes each outcome on as it comes, and shows how far the batch is.
class Tally {
 public:
  /// `total` is unknown for a pipe. `junit` may be null.
  Tally(std::optional<int> total, bool asJson, JUnit* junit)
      : total_(total), asJson_(asJson), junit_(junit) {}

  void add(const json::object& outcome);
  /// Shows the totals and gives the exit code.
  int close(double spentUsd, bool finished);

 private:
  using Clock = std::chrono::steady_clock;

  void showProgress();
  double elapsedMs() const;

  std::optional<int> total_;
  bool asJson_;
  JUnit* junit_;
  Clock::time_point start_ = Clock::now();
  double progressShownMs_ = 0;
  int count_ = 0;
  int completed_ = 0;
  int resumed_ = 0;
  int ran_ = 0;
  int retriable_ = 0;
  std::map<std::string, int> otherStatuses_;
  std::set<int> exitCodes_;
  /// The lines of tasks that may have acted, and are not run again.
  std::set<double> inDoubt_;
};

}  // namespace jevbridge::app
