#pragma once

#include "batch/ledger.hpp"
#include "batch/tally.hpp"
#include "batch/tasks.hpp"
#include "common/client.hpp"

namespace jevbridge::app {

struct BatchLimits {
  int jobs = 0;
  /// For all tasks together, those of an interrupted run included.
  double totalCostUsd = 0;
  /// For a task that names none.
  double taskCostUsd = 0;
  /// To all models together.
  int requestsPerMinute = 0;
  /// Tasks that failed without acting get another turn.
  bool retry = false;
};

/// Runs every task that `ledger` has not settled, and gives the exit code.
int runBatch(const Client& client, Tasks& tasks, Ledger& ledger, Tally& tally, BatchLimits limits);

}  // namespace jevbridge::app
