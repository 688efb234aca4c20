#include "run/batch/batch.hpp"

#include <condition_variable>
#include <future>
#include <map>
#include <mutex>

#include <jevbridge/core/web/url.hpp>

#include "browser/launch/files.hpp"
#include "run/report/report.hpp"

namespace jevbridge::batch {
namespace {

using Lock = std::unique_lock<std::mutex>;
using core::stringAt;

/// A thread for each job takes the next task and stays with it. The engine does the work.
class Batch {
 public:
  Batch(const Plan& plan, run::Job& job, Runs& runs, Tasks& tasks, Ledger* ledger)
      : plan_(plan), job_(job), runs_(runs), tasks_(tasks), ledger_(ledger) {}

  json::object run() {
    std::vector<std::future<void>> workers;
    workers.reserve(plan_.jobs);
    for (int job = 0; job < plan_.jobs; ++job) {
      workers.push_back(std::async(std::launch::async, [this] { work(); }));
    }
    workers.clear();
    if (failure_) std::rethrow_exception(failure_);
    json::array outcomes;
    for (auto& [line, outcome] : outcomes_) outcomes.push_back(std::move(outcome));
    return {{"finished", !mustStop() && !leftSome_},
            {"total", total_},
            {"completed", completed_},
            {"retriable", retriable_},
            {"costUsd", spentUsd_},
            {"outcomes", std::move(outcomes)}};
  }

 private:
  struct Turn {
    Item item;
    std::string key;
  };

  bool mustStop() const { return runs_.stopped() || failure_; }

  json::object refusal(const Item& item, std::string_view kind, const std::string& why) const {
    const bool listed = plan_.source.list.has_value();
    const std::string reason = listed ? why : fmt::format("line {}: {}", item.line, why);
    json::object outcome = outcomeOf(
        "error", reason, fmt::format("Correct that {}; it was not run.", listed ? "task" : "line"));
    outcome["error"] = reason;
    outcome["errorKind"] = kind;
    return outcome;
  }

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
        report(*item, refusal(*item, "usage", item->fault));
        continue;
      }
      std::string key = ledger_ ? ledger_->keyOf(item->content) : "";
      if (auto outcome = ledger_ ? ledger_->earlier(key) : std::nullopt) {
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
      if (ledger_) ledger_->begin(key);
      ++running_;
      return Turn{std::move(*item), std::move(key)};
    }
    return std::nullopt;
  }

  /// Holds a task back while the models' rate is used up, or those under way may need the money.
  void awaitRoom(Lock& lock) {
    constexpr std::chrono::milliseconds stopCheck(100);
    while (!mustStop() &&
           (Clock::now() < nextStart_ || (running_ > 0 && !canAfford(running_ + 1)))) {
      ended_.wait_for(lock, stopCheck);
    }
  }

  /// By what tasks have cost so far; one that runs out of money is left half done.
  bool canAfford(int tasks) const {
    const double usual = endedCount_ == 0 ? 0 : endedUsd_ / endedCount_;
    return !isSpent() && (usual == 0 || spentUsd_ + usual * tasks <= plan_.totalCostUsd);
  }

  bool isSpent() const { return spentUsd_ > 0 && spentUsd_ >= plan_.totalCostUsd; }

  void limitCost(json::object& task) const {
    const double left = plan_.totalCostUsd - spentUsd_;
    if (left < core::numberAt(task, "maxCostUsd", plan_.taskCostUsd)) task["maxCostUsd"] = left;
  }

  std::string costReason() const {
    return fmt::format("Too little is left of the batch's cost limit of ${}.", plan_.totalCostUsd);
  }

  void perform(const Turn& turn) {
    json::object outcome = outcomeOfRun(turn);
    const Lock lock(state_);
    const std::string status = stringAt(outcome, "status");
    const bool cutOff = status == "cancelled" || (status == "cost_limit" && isSpent());
    if (cutOff) outcome["mayHaveActed"] = !core::arrayAt(outcome, "history").empty();
    if (cutOff && isSpent() && !runs_.stopped()) {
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
      if ((!ledger_ || !ledger_->end(turn.key, outcome)) && cutOff) leftSome_ = true;
    } catch (const core::Error&) {
      failure_ = std::current_exception();
    }
    report(turn.item, std::move(outcome));
  }

  json::object outcomeOfRun(const Turn& turn) {
    json::object task = turn.item.task;
    if (!plan_.reportDir.empty()) task["recordFailure"] = true;
    std::shared_ptr<run::Job> run;
    try {
      run = runs_.start(task);
    } catch (const std::exception&) {
      const auto failure = run::Failure::of(std::current_exception());
      return refusal(turn.item, failure.kind, failure.message);
    }
    // A task does not go on once its progress cannot be noted.
    const std::unique_ptr<run::Job, void (*)(run::Job*)> abandoned(
        run.get(), [](run::Job* job) { job->cancel(); });
    while (const auto text = run->nextEvent(-1)) {
      const json::object event = core::parseJson(*text, "an event").as_object();
      const std::string type = stringAt(event, "type");
      if (type == "model" && !charge(core::numberAt(event, "costUsd"))) run->cancel();
      if (type != "started" || !ledger_) continue;
      const Lock lock(state_);
      ledger_->locate(turn.key, stringAt(event, "auditLogPath"));
    }
    json::object outcome = core::parseJson(run->wait(-1).value(), "an outcome").as_object();
    if (!plan_.reportDir.empty()) addReport(outcome);
    return outcome;
  }

  void addReport(json::object& outcome) const {
    const std::string log = stringAt(outcome, "auditLogPath");
    const bool unread =
        stringAt(outcome, "errorKind") == "usage" && stringAt(outcome, "finalUrl").empty();
    if (log.empty() || unread || stringAt(outcome, "status") == "completed") return;
    const auto path = plan_.reportDir / (stringAt(outcome, "runId") + ".html");
    try {
      browser::replaceFile(path, run::reportPage(log));
      outcome["report"] = path.string();
    } catch (const core::Error& failure) {
      outcome["notes"].as_array().emplace_back(failure.what());
    }
  }

  /// Counts a model's answer. False if the money was gone before it.
  bool charge(double costUsd) {
    const Lock lock(state_);
    const Clock::duration minute = std::chrono::minutes(1);
    nextStart_ = std::max(nextStart_, Clock::now()) + minute / plan_.requestsPerMinute;
    const bool wasSpent = isSpent();
    spentUsd_ += costUsd;
    return !wasSpent;
  }

  void report(const Item& item, json::object outcome) {
    if (plan_.source.list) {
      outcome["index"] = item.line - 1;
    } else {
      // In a batch of a file, `line` is one of that file.
      if (outcome.contains("file") && outcome.contains("line")) {
        outcome["reason"] =
            fmt::format("{}:{}: {}", stringAt(outcome, "file"), core::numberAt(outcome, "line"),
                        stringAt(outcome, "reason"));
      }
      outcome.erase("file");
      outcome["line"] = item.line;
    }
    if (!item.name.empty()) outcome.emplace("name", item.name);
    ++total_;
    if (stringAt(outcome, "status") == "completed") ++completed_;
    if (!mayHaveActed(outcome)) ++retriable_;
    job_.emit("outcome", {{"outcome", outcome}});
    if (!plan_.eventsOnly) outcomes_[item.line] = std::move(outcome);
  }

  static constexpr const char* costAdvice =
      "Run the batch again with a higher --max-cost-usd; no task is repeated.";

  const Plan& plan_;
  run::Job& job_;
  Runs& runs_;
  Tasks& tasks_;
  Ledger* ledger_;

  /// Held while reading, which may wait for a pipe.
  std::mutex input_;
  /// Guards the ledger and all below.
  std::mutex state_;
  std::condition_variable ended_;
  int running_ = 0;
  int endedCount_ = 0;
  double endedUsd_ = 0;
  double spentUsd_ = ledger_ ? ledger_->spentUsd() : 0;
  int total_ = 0;
  int completed_ = 0;
  int retriable_ = 0;
  std::map<int, json::object> outcomes_;
  Clock::time_point nextStart_;
  bool leftSome_ = false;
  std::exception_ptr failure_;
};

/// Reads a file once before anything runs, so that one which cannot be read whole does nothing.
int survey(Tasks tasks, Ledger::Keys& rows) {
  int count = 0;
  RowKeys keys;
  for (; const auto item = tasks.next(); ++count) {
    if (item->fault.empty()) rows.insert(keys.next(item->content));
  }
  return count;
}

/// What makes two runs over one file the same batch. Limits and the like may change between them.
json::object descriptionOf(const Source& source, const Tasks& tasks) {
  const std::string base = stringAt(source.common, "baseUrl");
  json::array task;
  task.emplace_back(base.empty() ? "" : core::startUrl(base));
  for (const char* key : {"url", "goal", "values", "files", "stepsFile"}) {
    if (const auto* member = source.common.if_contains(key)) task.push_back(*member);
  }
  std::string columns = source.encoding;
  for (const auto& name : tasks.table() ? tasks.table()->columns() : Names()) {
    core::appendJsonString(columns, core::folded(name));
  }
  return {{"task", digestOf(core::jsonText(task))}, {"columns", digestOf(columns)}};
}

/// Without a name, a file is known by its path, and the others by their folder and first task.
std::string identityOf(const Plan& plan, Tasks& tasks) {
  if (!plan.name.empty()) return plan.name;
  if (!plan.source.list && tasks.canBeReread()) return std::filesystem::canonical(plan.source.path);
  return std::filesystem::current_path().string() + tasks.peek().value().content;
}

}  // namespace

std::shared_ptr<run::Job> Runs::start(const json::value& task) {
  std::shared_ptr<run::Job> job = start_(task);
  const Lock lock(mutex_);
  std::erase_if(jobs_, [](const auto& each) { return each.expired(); });
  jobs_.push_back(job);
  if (stopped_) job->cancel();
  return job;
}

void Runs::stop() {
  const Lock lock(mutex_);
  stopped_ = true;
  for (const auto& each : jobs_) {
    if (const auto job = each.lock()) job->cancel();
  }
}

json::object runBatch(const Plan& plan, run::Job& job, Runs& runs) {
  Tasks tasks(plan.source, runs.stopped());
  const bool empty = !tasks.peek();
  json::object size;
  std::optional<Ledger::Keys> rows;
  if (tasks.canBeReread())
    size["total"] = survey(Tasks(plan.source, runs.stopped()), rows.emplace());
  // What was read may be only a part.
  if (runs.stopped()) throw core::Stop(core::Status::cancelled, "cancelled");
  if (empty) throw core::usageError(tasks.name() + " holds no task");
  if (const Table* table = tasks.table(); table && table->titleLines() > 0) {
    job.emit("note",
             {{"text", fmt::format("The header is line {}; the text above it is passed over.",
                                   table->headerLine())}});
  }
  std::shared_ptr<Ledger> ledger;
  if (plan.wish) {
    ledger = std::make_shared<Ledger>(plan.workspace, identityOf(plan, tasks), *plan.wish);
    const std::string remark = ledger->open(descriptionOf(plan.source, tasks), rows);
    if (!remark.empty()) job.emit("note", {{"text", remark}});
  }
  job.emit("batch", size);
  json::object result = Batch(plan, job, runs, tasks, ledger.get()).run();
  // A caller that ends before it has the result must not find the batch starting anew.
  if (ledger && core::flagAt(result, "finished")) job.whenCollected([ledger] { ledger->finish(); });
  return result;
}

}  // namespace jevbridge::batch
