#include "run/batch/batches.hpp"

#include <boost/asio/post.hpp>
#include <future>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/data/random.hpp>

#include "browser/launch/files.hpp"

namespace jevbridge::batch {
namespace {

using core::usageError;

struct BatchRequest {
  std::string file;
  std::optional<std::vector<json::value>> tasks;
  json::value task = json::object();
  std::string name;
  int jobs = 4;
  double maxCostUsd = 10;
  /// The limit that TypeSafe has published for Jev.
  int requestsPerMinute = 1200;
  bool resume = false;
  bool restart = false;
  bool noLedger = false;
  std::string reportDir;
  bool eventsOnly = false;
  std::string encoding = "UTF-8";
  std::string separator;
  std::optional<int> headerLine;
};
BOOST_DESCRIBE_STRUCT(BatchRequest, (),
                      (file, tasks, task, name, jobs, maxCostUsd, requestsPerMinute, resume,
                       restart, noLedger, reportDir, eventsOnly, encoding, separator, headerLine))

struct LedgerRequest {
  std::string name;
  bool resume = false;
  bool restart = false;
  std::string ledgerId;
  json::value task;
  std::string key;
  json::value outcome;
  bool finished = false;
};
BOOST_DESCRIBE_STRUCT(LedgerRequest, (),
                      (name, resume, restart, ledgerId, task, key, outcome, finished))

Ledger::Wish wishOf(bool resume, bool restart) {
  if (resume && restart) throw usageError("give only one of --resume and --restart");
  if (resume) return Ledger::Wish::resume;
  return restart ? Ledger::Wish::restart : Ledger::Wish::none;
}

int upTo(int most, int number, const char* key) {
  if (number >= 1 && number <= most) return number;
  throw usageError(fmt::format("batch.{} must be a whole number from 1 to {}", key, most));
}

Source sourceOf(BatchRequest& asked, const core::Settings& settings) {
  if (asked.file.empty() != asked.tasks.has_value()) {
    throw usageError(R"(batch needs either "file" or "tasks")");
  }
  if (!asked.task.is_object()) throw usageError("batch.task must be an object");
  Source source{.path = asked.file,
                .list = std::move(asked.tasks),
                .encoding = asked.encoding,
                .common = asked.task.get_object(),
                .hasModel = settings.systemOne.configured() || settings.agent.configured() ||
                            settings.text.configured()};
  for (const auto& [name, secret] : settings.secrets) source.secretNames.push_back(name);
  if (asked.headerLine) source.hints.headerLine = upTo(1'000'000, *asked.headerLine, "headerLine");
  if (const std::string& mark = asked.separator; mark == "tab" || mark == "\\t") {
    source.hints.separator = '\t';
  } else if (mark.size() == 1 && mark != "\"") {
    source.hints.separator = mark[0];
  } else if (!mark.empty()) {
    throw usageError("batch.separator must be one character, or tab");
  }
  return source;
}

Plan planOf(BatchRequest asked, const core::Settings& settings) {
  if (asked.maxCostUsd < 0) throw usageError("batch.maxCostUsd cannot be negative");
  if (asked.noLedger && asked.resume) throw usageError("batch.resume needs a ledger");
  Plan plan{.source = sourceOf(asked, settings),
            .name = asked.name,
            .workspace = settings.workspace,
            .jobs = upTo(64, asked.jobs, "jobs"),
            .totalCostUsd = asked.maxCostUsd,
            .taskCostUsd = settings.maxCostUsd,
            .requestsPerMinute = upTo(1'000'000, asked.requestsPerMinute, "requestsPerMinute"),
            .reportDir = asked.reportDir,
            .eventsOnly = asked.eventsOnly};
  if (!asked.noLedger) plan.wish = wishOf(asked.resume, asked.restart);
  if (!asked.reportDir.empty()) {
    browser::requireWritable(plan.reportDir / ".report", "reports in " + asked.reportDir);
  }
  return plan;
}

/// A batch waits for files and flushes its ledger, so it has threads of its own.
Async<json::value> besideTheLoop(run::Job& job, Plan plan, StartTask start) {
  Runs runs(std::move(start));
  std::packaged_task<json::object()> work([&] { return runBatch(plan, job, runs); });
  std::future<json::object> result = work.get_future();
  Signal ended;
  bool over = false;
  const auto end = [&] {
    over = true;
    ended.notify();
  };
  const auto joined = std::async(std::launch::async, [&] {
    work();
    boost::asio::post(job.scope().executor(), end);
  });
  job.scope().setDeadline(never);
  try {
    while (!over) co_await job.scope().wait(ended);
  } catch (const core::Stop&) {
    runs.stop();
  }
  Scope patient(job.scope().executor());
  while (!over) co_await patient.wait(ended);
  co_return result.get();
}

Async<json::value> atOnce(json::value answer) {
  co_return answer;
}

}  // namespace

std::optional<run::Work> Batches::read(std::string_view method, const json::value& params) {
  if (method != "batch" && !method.starts_with("ledger.")) return std::nullopt;
  run::Work work{.settings = settings_.current()};
  if (method == "batch") {
    work.perform = [this,
                    plan = planOf(core::fromJson<BatchRequest>(params, "batch"), work.settings)](
                       run::Run& run) { return besideTheLoop(run.job, plan, start_); };
  } else {
    work.perform = [answer = serveLedger(std::string(method), params)](run::Run&) {
      return atOnce(answer);
    };
  }
  return work;
}

json::object Batches::serveLedger(const std::string& method, const json::value& params) {
  const auto asked = core::fromJson<LedgerRequest>(params, method);
  const auto need = [&](bool given, const char* what) {
    if (!given) throw usageError(fmt::format("{} needs {}.", method, what));
  };
  const std::lock_guard lock(mutex_);
  if (method == "ledger.open") {
    need(!asked.name.empty(), "a name");
    auto ledger = std::make_unique<Ledger>(settings_.current().workspace, asked.name,
                                           wishOf(asked.resume, asked.restart));
    ledger->open({}, std::nullopt);
    const auto& [id, opened] = *ledgers_.emplace(core::randomUuid(), std::move(ledger)).first;
    return {{"ledgerId", id}, {"costUsd", opened->spentUsd()}};
  }
  need(ledgers_.contains(asked.ledgerId), "the ledgerId that ledger.open gave");
  Ledger& ledger = *ledgers_[asked.ledgerId];
  json::object answer;
  if (method == "ledger.begin") {
    need(asked.task.is_object(), "a task");
    const std::string key = ledger.keyOf(core::jsonText(asked.task));
    if (auto outcome = ledger.earlier(key)) return {{"outcome", std::move(*outcome)}};
    ledger.begin(key);
    answer["key"] = key;
  } else if (method == "ledger.end") {
    need(!asked.key.empty() && asked.outcome.is_object(), "a key and an outcome");
    ledger.end(asked.key, asked.outcome.get_object());
  } else if (method == "ledger.close") {
    if (asked.finished) ledger.finish();
    ledgers_.erase(asked.ledgerId);
  } else {
    throw usageError("A ledger has the requests open, begin, end and close.");
  }
  return answer;
}

}  // namespace jevbridge::batch
