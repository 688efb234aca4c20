#pragma once

#include "run/batch/ledger.hpp"
#include "run/batch/tasks.hpp"
#include "run/job.hpp"

namespace jevbridge::batch {

/// Throws for a task that cannot be understood. Any thread may call it.
using StartTask = std::function<std::shared_ptr<run::Job>(const json::value&)>;

/// The tasks of one batch that are under way. Any thread may use it.
class Runs {
 public:
  explicit Runs(StartTask start) : start_(std::move(start)) {}

  std::shared_ptr<run::Job> start(const json::value& task);
  /// Cancels them, and any that start later.
  void stop();
  const std::atomic<bool>& stopped() const { return stopped_; }

 private:
  const StartTask start_;
  std::mutex mutex_;
  std::vector<std::weak_ptr<run::Job>> jobs_;
  std::atomic<bool> stopped_ = false;
};

struct Plan {
  Source source;
  /// What a list or a pipe is known by, in place of its first task.
  std::string name;
  std::filesystem::path workspace;
  /// None for a batch that keeps no ledger.
  std::optional<Ledger::Wish> wish;
  int jobs = 0;
  /// For all tasks together, those of an interrupted run included.
  double totalCostUsd = 0;
  /// For a task that names none.
  double taskCostUsd = 0;
  /// To all models together.
  int requestsPerMinute = 0;
  std::filesystem::path reportDir;
  bool eventsOnly = false;
};

/// Runs every task that the ledger has not settled, and tells `job` of each. It blocks.
json::object runBatch(const Plan& plan, run::Job& job, Runs& runs);

}  // namespace jevbridge::batch
