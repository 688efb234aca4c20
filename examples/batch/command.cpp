#include <cstdlib>

#include <jevbridge/core/web/url.hpp>

#include "batch/batch.hpp"
#include "cli/commands.hpp"
#include "cli/task_flags.hpp"
#include "common/interrupt.hpp"
#include "common/terminal.hpp"

namespace jevbridge::app {
namespace {

namespace fs = std::filesystem;
using core::stringAt;
using core::usageError;

constexpr int defaultJobs = 4;
constexpr double defaultTotalUsd = 10;
/// The limit that TypeSafe has published for Jev.
constexpr int defaultRequestsPerMinute = 1200;

Syntax batchSyntax() {
  Syntax syntax{
      "jevbridge batch",
      {"TASKS.jsonl [flags]", "ROWS.csv --url URL --goal TEXT [flags]"},
      "Runs a task for each line of a JSONL file, or one task for each row of a CSV file, whose "
      "columns are its values. If it is interrupted, run it again: no task is repeated. It exits "
      "with 0 only if every task completed.",
      {{"FILE", "the tasks or rows, or - for standard input", "Batch"},
       {"--jobs N", "tasks at a time (default 4)", "Batch"},
       {"--junit FILE", "also write the results as JUnit XML", "Batch"},
       {"--max-cost-usd USD", "what models may cost for the whole batch (default 10)", "Batch"},
       {"--requests-per-minute N", "what the models allow (default 1200)", "Batch"},
       {"--restart", "forget an interrupted run, and do every task again", "Batch"},
       {"--resume", "run only the tasks that have not acted, also after a finished run", "Batch"},
       {"--encoding NAME", "such as windows-1252 (default UTF-8)", "File"},
       {"--separator CHARACTER", "between cells, or tab (default: as the file shows)", "File"},
       {"--header-line N", "the line that names the columns (default: as the file shows)", "File"}},
      {"jevbridge batch checks.jsonl --base-url localhost:3000 --junit results.xml",
       R"(jevbridge batch people.csv --url crm.example/new --name '{email}' \)",
       R"(  --goal 'fill in the form; click "Save"; expect "Saved"')"}};
  for (const Flag& flag : taskFlags()) {
    const std::string name = flag.name();
    if (name == "--review" || name == "--approval-timeout-ms" || name == "--max-cost-usd") continue;
    syntax.add({flag});
  }
  syntax.add(engineFlags());
  syntax.add({jsonFlag()});
  return syntax;
}

int wholeNumber(const Arguments& arguments, std::string_view flag, int most, int absent) {
  const std::optional<double> number = arguments.number(flag);
  if (!number) return absent;
  if (*number >= 1 && *number <= most && *number == std::floor(*number)) {
    return static_cast<int>(*number);
  }
  throw usageError(fmt::format("{} must be a whole number from 1 to {}", flag, most));
}

Source sourceFrom(Arguments arguments) {
  arguments.given.erase("--max-cost-usd");
  if (arguments.text("FILE") == "-" && arguments.text("--task") == "-") {
    throw usageError("FILE and --task cannot both be standard input");
  }
  Source source{.path = arguments.text("FILE"), .encoding = "UTF-8", .common = taskFrom(arguments)};
  if (arguments.has("--encoding")) source.encoding = arguments.text("--encoding");
  if (arguments.has("--base-url")) source.baseUrl = core::startUrl(arguments.text("--base-url"));
  source.hints.headerLine = wholeNumber(arguments, "--header-line", 1'000'000, 0);
  if (const std::string mark = arguments.text("--separator"); mark == "tab" || mark == "\\t") {
    source.hints.separator = '\t';
  } else if (mark.size() == 1 && mark != "\"") {
    source.hints.separator = mark[0];
  } else if (!mark.empty()) {
    throw usageError("--separator must be one character, or tab");
  }
  return source;
}

BatchLimits limitsFrom(const Arguments& arguments, const json::object& settings) {
  const std::string taskCost =
      stringAt(core::objectAt(settings, "JEVBRIDGE_MAX_COST_USD"), "value");
  const BatchLimits limits{
      wholeNumber(arguments, "--jobs", 64, defaultJobs),
      arguments.number("--max-cost-usd").value_or(defaultTotalUsd),
      taskCost.empty() ? 1 : std::strtod(taskCost.c_str(), nullptr),
      wholeNumber(arguments, "--requests-per-minute", 1'000'000, defaultRequestsPerMinute),
      arguments.has("--resume")};
  if (limits.totalCostUsd < 0) throw usageError("--max-cost-usd cannot be negative");
  return limits;
}

/// Reads a file once before anything runs, so that one which cannot be read whole does nothing.
int survey(const Source& source, Ledger::Keys& rows) {
  int count = 0;
  RowKeys keys;
  for (Tasks tasks(source); const auto item = tasks.next(); ++count) {
    if (item->fault.empty()) rows.insert(keys.next(item->content));
  }
  return count;
}

/// What makes two runs over one file the same batch. Limits and the like may change between them.
json::object descriptionOf(const Source& source, const Tasks& tasks) {
  json::array task{source.baseUrl};
  for (const char* key : {"url", "goal", "values", "files"}) {
    if (const auto* member = source.common.if_contains(key)) task.push_back(*member);
  }
  std::string columns = source.encoding;
  for (const auto& name : tasks.table() ? tasks.table()->columns() : Words()) {
    core::appendJsonString(columns, core::folded(name));
  }
  return {{"task", digestOf(core::jsonText(task))}, {"columns", digestOf(columns)}};
}

/// A file is known by its path, and a pipe by where it is read and its first task.
fs::path ledgerPath(const json::object& settings, const Source& source, Tasks& tasks) {
  const std::string identity = tasks.lines().isRegularFile()
                                   ? fs::canonical(source.path).string()
                                   : fs::current_path().string() + tasks.peek().value().content;
  const fs::path workspace = stringAt(core::objectAt(settings, "JEVBRIDGE_WORKSPACE"), "value");
  return workspace / "batches" / (digestOf(identity) + ".jsonl");
}

void prepare(Ledger& ledger, const json::object& description,
             const std::optional<Ledger::Keys>& rows, const Arguments& arguments) {
  const auto differs = [&](const char* key) {
    return ledger.hasTasks() && stringAt(ledger.description(), key) != stringAt(description, key);
  };
  if (arguments.has("--restart")) {
    ledger.forget();
  } else if (!arguments.has("--resume") && ledger.isOverFor(rows)) {
    if (rows && !differs("columns")) {
      ledger.startAnew(*rows);
    } else {
      ledger.forget();
    }
    return;
  }
  if (differs("columns")) {
    throw usageError(
        "this file's columns or encoding have changed since its last batch, so "
        "its finished rows cannot be told; change them back, or give --restart to run every row");
  }
  if (differs("task") && !arguments.has("--resume")) {
    throw usageError(
        "a batch of this file was interrupted, with another URL, goal or values; give --resume to "
        "go on with the tasks that are left, or --restart to run every task again");
  }
  if (ledger.hasTasks()) {
    Terminal::err().row(
        {}, 0, {{"Going on with the earlier batch; --restart would start anew.", Style::accent}});
  } else if (arguments.has("--resume")) {
    Terminal::err().row({}, 0, {{"No earlier batch of this file is known, so every task runs."}});
  }
}

}  // namespace

int batchCommand(const Words& words) {
  const Arguments arguments = parse(batchSyntax(), words);
  if (!arguments.has("FILE")) throw usageError("FILE is missing; give a JSONL or CSV file");
  if (arguments.has("--resume") && arguments.has("--restart")) {
    throw usageError("give only one of --resume and --restart");
  }
  Source source = sourceFrom(arguments);
  const std::string junitPath = arguments.text("--junit");
  for (const std::string& input : {source.path, arguments.text("--task")}) {
    std::error_code missing;
    if (fs::equivalent(junitPath, input, missing))
      throw usageError("--junit would replace " + input);
  }
  const Client client(engineOptions(arguments));
  const json::object settings = client.ask("settings");
  const BatchLimits limits = limitsFrom(arguments, settings);
  for (const auto& setting : settings) {
    constexpr std::string_view secret = "JEVBRIDGE_SECRET_";
    const std::string_view name = setting.key();
    if (name.starts_with(secret)) source.secretNames.emplace_back(name.substr(secret.size()));
  }

  interruptDescriptor();
  Tasks tasks(source);
  if (!tasks.peek()) {
    if (interrupted()) return exitFailure;
    throw usageError(tasks.lines().name() + " holds no task");
  }
  std::optional<int> total;
  std::optional<Ledger::Keys> rows;
  if (tasks.lines().isRegularFile()) total = survey(source, rows.emplace());
  if (const Table* table = tasks.table(); table && table->titleLines() > 0) {
    Terminal::err().row({}, 0,
                        {{fmt::format("The header is line {}; the text above it is passed over.",
                                      table->headerLine())}});
  }
  Ledger ledger(ledgerPath(settings, source, tasks));
  std::optional<JUnit> junit;
  if (!junitPath.empty()) junit.emplace(junitPath, tasks.lines().name());
  const json::object description = descriptionOf(source, tasks);
  prepare(ledger, description, rows, arguments);
  ledger.open(description, rows.value_or(Ledger::Keys()));
  Tally tally(total, arguments.has("--json"), junit ? &*junit : nullptr);
  return runBatch(client, tasks, ledger, tally, limits);
}

}  // namespace jevbridge::app
