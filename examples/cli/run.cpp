#include "cli/commands.hpp"
#include "cli/csv.hpp"
#include "cli/follow.hpp"
#include "cli/task_flags.hpp"
#include "cli/views.hpp"
#include "common/client.hpp"
#include "common/interrupt.hpp"

namespace jevbridge::app {
namespace {

Syntax runSyntax() {
  Syntax syntax{
      "jevbridge run",
      {"--url URL --goal TEXT [flags]", "FILE.steps [flags]", "--task FILE [flags]"},
      "Does one task in a browser. Exit codes: 0 completed and verified, 1 not completed, "
      "2 usage, 3 not approved, 4 set-up.",
      taskFlags(),
      {R"(jevbridge run --url localhost:3000 --goal 'click "Save"; expect "Saved"')",
       R"(jevbridge run --url shop.example --goal 'Find {item}' --value item=kettle \)",
       R"(  --expect-text 'Add to basket' --json)"}};
  syntax.add(engineFlags());
  syntax.add({jsonFlag(), {"--csv [NAME=]FILE", "write the table that was read", "Options", true}});
  return syntax;
}

Arguments runArguments(const Words& words) {
  Syntax syntax = runSyntax();
  syntax.flags.insert(syntax.flags.begin(), {"FILE", "a file of steps", "Task"});
  const Arguments arguments = parse(syntax, words);
  // Any other word is a stray one, which may be a password.
  return !arguments.has("FILE") || isStepsFile(arguments.text("FILE")) ? arguments
                                                                       : parse(runSyntax(), words);
}

void checkFitsOneProcess(const json::object& task, bool asking) {
  for (const char* key : {"sessionId", "keepSession"}) {
    if (!flagAt(task, key) && stringAt(task, key).empty()) continue;
    throw usageError(fmt::format(
        "\"{}\" cannot work here, since the browser closes when this command ends; keep a sign-in "
        "with --profile or --save-storage-state",
        key));
  }
  if (flagAt(task, "review") && !asking) {
    throw usageError("--review asks a person, so it needs a terminal and cannot go with --json");
  }
}

raw::Run start(const Client& client, const json::object& task, const Arguments& arguments) {
  try {
    return client.start(task);
  } catch (const Error& error) {
    if (error.kind() != "usage") throw;
    throw usageError(inUsersTerms(error.what(), arguments));
  }
}

}  // namespace

int runCommand(const Words& words) {
  const Arguments arguments = runArguments(words);
  const Words files = {arguments.text("FILE"), arguments.text("--task"),
                       arguments.text("--recipe")};
  for (const char* flag : {"--url", "--goal"}) {
    if (arguments.has(flag) || std::ranges::count(files, "") < std::ssize(files)) continue;
    throw usageError(
        fmt::format("{} is missing; give --url and --goal, a .steps file, or --task FILE", flag));
  }
  const CsvFiles tables(arguments.all("--csv"), files);
  const bool asJson = arguments.has("--json");
  const bool asking = !asJson && canAskPerson();
  json::object task = taskFrom(arguments);
  if (arguments.has("FILE")) task["stepsFile"] = arguments.text("FILE");
  checkFitsOneProcess(task, asking);
  task["askApproval"] = asking;

  const Client client(engineOptions(arguments));
  interruptDescriptor();
  const raw::Run run = start(client, task, arguments);
  Terminal* watcher = Terminal::err().isLive() ? &Terminal::err() : nullptr;
  const json::object outcome =
      follow(run, {asJson ? watcher : &Terminal::out(), "opening the page"});
  if (asJson) {
    Terminal::out().json(outcome);
  } else {
    showOutcome(Terminal::out(), outcome);
  }
  if (exitCodeOf(outcome) != exitSuccess) return exitCodeOf(outcome);
  try {
    tables.write(outcome.contains("data") ? outcome.at("data") : json::value());
  } catch (const std::exception& failure) {
    // With --json, the outcome stays the only line.
    Terminal::err().row({{"error:", Style::bad}}, 7, {{failure.what()}});
    return exitFailure;
  }
  return exitSuccess;
}

}  // namespace jevbridge::app
