#include "batch/batch.hpp"

#include <poll.h>

#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "common/interrupt.hpp"

namespace jevbridge::app {
namespace {

using Clock = std::chrono::steady_clock;
using Lock = std::unique_lock<std::mutex>;
using core::stringAt;

json::object refusal(int line, std::string_view kind, const std::string& why) {
  const std::string reason = fmt::format("line {}: {}", line, why);
  json::object outcome = outcomeOf("error", reason, "Correct that line; it was not run.");
  outcome["error"] = reason;
  outcome["errorKind"] = kind;
  return outcome;
}

/// A thread for each job takes the next task and stays with it. The engine does the work.
class Batch {
 public:
  Batch(const Client& client, Tasks& tasks, Ledger& ledger, Tally& tally, BatchLimits limits)
      : client_(client), tasks_(tasks), ledger_(ledger), tally_(tally), limits_(limits) {}

  int run() {
    std::vector<std::jthread> workers;
    workers.reserve(limits_.jobs);
    for (int job = 0; job < limits_.jobs; ++job) workers.emplace_back([this] { work(); });
    workers.clear();
    const bool finished = !mustStop() && !leftSome_;
    const int code = tally_.close(spentUsd_, finished);
    if (failure_) std::rethrow_exception(failure_);
    if (finished) ledger_.finish();
    return code;
  }

 private:
  struct Turn {
    Item item;
    std::string key;
  };

  bool mustStop() const { return interrupted() || failure_ || std::ferror(stdout) != 0; }

  void work() {
    try {
      while (const auto turn = take()) perform(*turn);
    } catch (const std::exception&) {
      const Lock lock(state_);
      if (!failure_) failure_ = std::current_exception();
      ended_.notify_all();
    }
  }

  /// The next task to start, already in the ledger. Those that need no run are reported on the way.
  std::optional<Turn> take() {
    const Lock reading(input_);
    while (auto item = tasks_.next()) {
      Lock lock(state_);
      if (mustStop()) break;
      if (!item->fault.empty()) {
        report(*item, refusal(item->line, "usage", item->fault));
        continue;
      }
      std::string key = ledger_.keyOf(item->content);
      if (auto outcome = ledger_.settled(key);
          outcome && (!limits_.retry || mayHaveActed(*outcome))) {
        if (limits_.retry && stringAt(*outcome, "status") != "completed") {
          (*outcome)["mayHaveActed"] = true;
        }
        (*outcome)["resumed"] = true;
        report(*item, std::move(*outcome));
        continue;
      }
      awaitRoom(lock);
      if (mustStop()) break;
      if (!canAfford(1)) {
        leftSome_ = true;
        report(*item, outcomeOf("cost_limit", "Not started. " + costReason(), costAdvice));
        continue;
      }
      limitCost(item->task);
      ledger_.begin(key);
      ++running_;
      return Turn{std::move(*item), std::move(key)};
    }
    return std::nullopt;
  }

  /// Holds a task back while the models' rate is used up, or those under way may need the money.
  void awaitRoom(Lock& lock) {
    constexpr std::chrono::milliseconds interruptCheck(100);
    while (!mustStop() &&
           (Clock::now() < nextStart_ || (running_ > 0 && !canAfford(running_ + 1)))) {
      ended_.wait_for(lock, interruptCheck);
    }
  }

  /// By what tasks have cost so far; one that runs out of money is left half done.
  bool canAfford(int tasks) const {
    const double usual = endedCount_ == 0 ? 0 : endedUsd_ / endedCount_;
    return !isSpent() && (usual == 0 || spentUsd_ + usual * tasks <= limits_.totalCostUsd);
  }

  bool isSpent() const { return spentUsd_ > 0 && spentUsd_ >= limits_.totalCostUsd; }

  void limitCost(json::object& task) const {
    const double left = limits_.totalCostUsd - spentUsd_;
    if (left < core::numberAt(task, "maxCostUsd", limits_.taskCostUsd)) task["maxCostUsd"] = left;
  }

  std::string costReason() const {
    return fmt::format("Too little is left of the batch's cost limit of ${}.",
                       limits_.totalCostUsd);
  }

  void perform(const Turn& turn) {
    json::object outcome;
    std::optional<raw::Run> run;
    try {
      run = client_.start(turn.item.task);
    } catch (const Error& error) {
      outcome = refusal(turn.item.line, error.kind(), error.what());
    }
    if (run) outcome = follow(*run, turn.key);
    const Lock lock(state_);
    const std::string status = stringAt(outcome, "status");
    const bool cutOff = status == "cancelled" || (status == "cost_limit" && isSpent());
    if (cutOff) outcome["mayHaveActed"] = !core::arrayAt(outcome, "history").empty();
    if (cutOff && isSpent() && !interrupted()) {
      outcome["status"] = "cost_limit";
      outcome["reason"] = costReason();
      outcome["next"] = costAdvice;
    }
    --running_;
    if (outcome.contains("runId")) ++endedCount_;
    endedUsd_ += costOf(outcome);
    ended_.notify_all();
    // The outcome is reported even if it cannot be noted.
    try {
      if (!ledger_.end(turn.key, outcome) && cutOff) leftSome_ = true;
    } catch (const core::Error&) {
      failure_ = std::current_exception();
    }
    report(turn.item, std::move(outcome));
  }

  json::object follow(const raw::Run& run, const std::string& key) {
    for (bool cancelled = false;;) {
      // A negative descriptor is not watched.
      std::array<pollfd, 2> watched = {
          {{run.descriptor(), POLLIN}, {cancelled ? -1 : interruptDescriptor(), POLLIN}}};
      ::poll(watched.data(), watched.size(), -1);
      cancelled = interrupted();
      if (cancelled) run.cancel();
      while (const auto text = run.nextEvent(Timeout(0))) {
        json::object event = objectFrom(*text);
        const std::string type = stringAt(event, "type");
        if (type == "finished") return objectFrom(run.wait());
        if (type == "model" && !charge(core::numberAt(event, "costUsd"))) run.cancel();
        if (type != "started") continue;
        const Lock lock(state_);
        ledger_.locate(key, stringAt(event, "auditLogPath"));
      }
    }
  }

  /// Counts a model's answer. False if the money was gone before it.
  bool charge(double costUsd) {
    const Lock lock(state_);
    const Clock::duration minute = std::chrono::minutes(1);
    nextStart_ = std::max(nextStart_, Clock::now()) + minute / limits_.requestsPerMinute;
    const bool wasSpent = isSpent();
    spentUsd_ += costUsd;
    return !wasSpent;
  }

  void report(const Item& item, json::object outcome) {
    outcome["line"] = item.line;
    if (!item.name.empty()) outcome.emplace("name", item.name);
    tally_.add(outcome);
  }

  static constexpr const char* costAdvice =
      "Run the batch again with a higher --max-cost-usd; no task is repeated.";

  const Client& client_;
  Tasks& tasks_;
  Ledger& ledger_;
  Tally& tally_;
  const BatchLimits limits_;

  /// Held while reading, which may wait for a pipe.
  std::mutex input_;
  /// Guards the ledger, the tally and all below.
  std::mutex state_;
  std::condition_variable ended_;
  int running_ = 0;
  int endedCount_ = 0;
  double endedUsd_ = 0;
  double spentUsd_ = ledger_.spentUsd();
  Clock::time_point nextStart_;
  bool leftSome_ = false;
  std::exception_ptr failure_;
};

}  // namespace

int runBatch(const Client& client, Tasks& tasks, Ledger& ledger, Tally& tally, BatchLimits limits) {
  return Batch(client, tasks, ledger, tally, limits).run();
}

}  // namespace jevbridge::app
