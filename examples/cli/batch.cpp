#include <filesystem>

#include "cli/commands.hpp"
#include "cli/tally.hpp"
#include "cli/task_flags.hpp"
#include "common/interrupt.hpp"

namespace jevbridge::app {
namespace {

namespace fs = std::filesystem;

/// A flag for a key of the request `batch`.
struct BatchFlag {
  const char* key;
  Flag flag;
  bool forTests = false;
};

const std::vector<BatchFlag>& batchFlags() {
  static const std::vector<BatchFlag> table = {
      {"jobs", {"--jobs N", "tasks at a time (default 4)", "Batch"}, true},
      {"reportDir", {"--report-dir DIR", "gets a report of each task that fails", "Batch"}, true},
      {"maxCostUsd",
       {"--max-cost-usd USD", "what models may cost for all tasks (default 10)", "Batch"},
       true},
      {"requestsPerMinute",
       {"--requests-per-minute N", "what the models allow (default 1200)", "Batch"},
       true},
      {"restart", {"--restart", "forget an interrupted run, and do every task again", "Batch"}},
      {"resume",
       {"--resume", "run only the tasks that have not acted, also after a finished run", "Batch"}},
      {"encoding", {"--encoding NAME", "such as windows-1252 (default UTF-8)", "File"}},
      {"separator",
       {"--separator CHARACTER", "between cells, or tab (default: as the file shows)", "File"}},
      {"headerLine",
       {"--header-line N", "the line that names the columns (default: as the file shows)", "File"}},
  };
  return table;
}

Arguments parseWithBatchFlags(Syntax syntax, const Words& words, bool ofTests) {
  syntax.add({{"--junit FILE", "also write the results as JUnit XML", "Batch"}});
  for (const BatchFlag& each : batchFlags()) {
    if (each.forTests || !ofTests) syntax.add({each.flag});
  }
  Words unfit = {"--review", "--approval-timeout-ms", "--max-cost-usd"};
  if (ofTests) unfit.insert(unfit.end(), {"--goal", "--name", "--recipe"});
  for (const Flag& flag : taskFlags()) {
    if (std::ranges::count(unfit, flag.name()) == 0) syntax.add({flag});
  }
  syntax.add(engineFlags());
  syntax.add({jsonFlag()});
  return parse(syntax, words);
}

json::object batchFrom(Arguments arguments) {
  json::object batch{{"eventsOnly", true}};
  for (const auto& [key, flag, forTests] : batchFlags()) {
    const std::string name = flag.name();
    if (!arguments.has(name)) continue;
    if (flag.usage.ends_with(" N") || flag.usage.ends_with(" USD")) {
      batch[key] = *arguments.number(name);
    } else {
      batch[key] = flag.usage == name ? json::value(true) : json::value(arguments.text(name));
    }
  }
  arguments.given.erase("--max-cost-usd");
  batch["task"] = taskFrom(arguments);
  return batch;
}

raw::Run startBatch(const Client& client, const json::object& batch) {
  interruptDescriptor();
  try {
    return client.request("batch", batch);
  } catch (const Error& error) {
    const std::string_view complaint = error.what();
    for (const BatchFlag& each : batchFlags()) {
      const std::string path = fmt::format("batch.{} ", each.key);
      if (!complaint.starts_with(path)) continue;
      throw usageError(fmt::format("{} {}", each.flag.name(), complaint.substr(path.size())));
    }
    throw;
  }
}

void spareInputs(const Arguments& arguments, Words inputs) {
  inputs.push_back(arguments.text("--task"));
  for (const std::string& input : inputs) {
    std::error_code missing;
    if (!fs::equivalent(arguments.text("--junit"), input, missing)) continue;
    throw usageError("--junit would replace " + input);
  }
}

void addTestsIn(const fs::path& path, std::set<fs::path>& found) {
  if (!is_directory(path)) {
    const bool isTest = isStepsFile(path) && !path.filename().string().starts_with('_');
    if (isTest) found.insert(path.lexically_normal());
    return;
  }
  for (const auto& entry : fs::directory_iterator(path)) {
    const std::string name = entry.path().filename();
    const bool foreign = name == "node_modules" || (entry.is_symlink() && entry.is_directory());
    if (!name.starts_with('.') && !foreign) addTestsIn(entry.path(), found);
  }
}

Words testsFrom(const Arguments& arguments) {
  std::set<fs::path> found;
  for (const std::string& path : arguments.all("PATH")) {
    if (!fs::exists(path)) throw usageError(fmt::format("there is no file or folder {}", path));
    if (!fs::is_directory(path) && !isStepsFile(path)) {
      throw usageError(path + " is neither a folder nor a file that ends in .steps");
    }
    addTestsIn(path, found);
  }
  if (found.empty()) {
    throw usageError("no test was found: a test ends in .steps, and does not start with _");
  }
  Words tests;
  std::set<fs::path> seen;
  for (const fs::path& path : found) {
    const bool wanted = contains(asciiLower(path.string()), asciiLower(arguments.text("--filter")));
    if (wanted && seen.insert(fs::absolute(path).lexically_normal()).second) tests.push_back(path);
  }
  if (tests.empty()) throw usageError("no test's path holds the text of --filter");
  return tests;
}

}  // namespace

int batchCommand(const Words& words) {
  const Arguments arguments = parseWithBatchFlags(
      {"jevbridge batch",
       {"TASKS.jsonl [flags]", "ROWS.csv --url URL --goal TEXT [flags]"},
       "Runs a task for each line of a JSONL file, or one task for each row of a CSV file, whose "
       "columns are its values. If it is interrupted, run it again: no task is repeated. It exits "
       "with 0 only if every task completed.",
       {{"FILE", "the tasks or rows, or - for standard input", "Batch"}},
       {"jevbridge batch checks.jsonl --base-url localhost:3000 --junit results.xml",
        R"(jevbridge batch people.csv --url crm.example/new --name '{email}' \)",
        R"(  --goal 'fill in the form; click "Save"; expect "Saved"')"}},
      words, false);
  const std::string file = arguments.text("FILE");
  if (file.empty()) throw usageError("FILE is missing; give a JSONL or CSV file");
  if (file == "-" && arguments.text("--task") == "-") {
    throw usageError("FILE and --task cannot both be standard input");
  }
  spareInputs(arguments, {file});
  json::object batch = batchFrom(arguments);
  batch["file"] = file;
  const Client client(engineOptions(arguments));
  Tally tally(arguments, file == "-" ? "standard input" : file, {});
  return tally.follow(startBatch(client, batch));
}

int testCommand(const Words& words) {
  const Arguments arguments = parseWithBatchFlags(
      {"jevbridge test",
       {"PATH... [flags]"},
       "Runs files of steps side by side, each in a fresh browser context. It exits with 0 only if "
       "every one passed.",
       {{"PATH", "a .steps file, or a folder; names that start with _ are left out", "Tests", true},
        {"--filter TEXT", "only the tests whose path holds this", "Tests"}},
       {"jevbridge test tests/ --base-url localhost:3000 --junit results.xml"}},
      words, true);
  if (!arguments.has("PATH")) throw usageError("PATH is missing; give a folder or a .steps file");
  const Words tests = testsFrom(arguments);
  spareInputs(arguments, tests);
  json::object batch = batchFrom(arguments);
  batch["noLedger"] = true;
  json::array& tasks = batch["tasks"].emplace_array();
  for (const std::string& test : tests) tasks.emplace_back(json::object{{"stepsFile", test}});
  const Client client(engineOptions(arguments));
  const json::object settings = client.ask("settings");
  batch.emplace("reportDir",
                stringAt(objectAt(settings, "JEVBRIDGE_WORKSPACE"), "value") + "/reports");
  Tally tally(arguments, "jevbridge test", tests);
  return tally.follow(startBatch(client, batch));
}

}  // namespace jevbridge::app
