#include "cli/commands.hpp"
#include "cli/follow.hpp"
#include "cli/task_flags.hpp"
#include "cli/views.hpp"
#include "common/client.hpp"
#include "common/interrupt.hpp"

namespace jevbridge::app {
namespace {

using core::usageError;

Syntax runSyntax() {
  Syntax syntax{
      "jevbridge run",
      {"--url URL --goal TEXT [flags]", "--task FILE [flags]"},
      "Does one task in a browser. Exit codes: 0 completed and verified, 1 not completed, "
      "2 usage, 3 not approved, 4 set-up.",
      taskFlags(),
      {R"(jevbridge run --url localhost:3000 --goal 'click "Save"; expect "Saved"')",
       R"(jevbridge run --url shop.example --goal 'Find {item}' --value item=kettle \)",
       R"(  --expect-text 'Add to basket' --json)"}};
  syntax.add(engineFlags());
  syntax.add({jsonFlag()});
  return syntax;
}

void checkFitsOneProcess(const json::object& task, bool asking) {
  for (const char* key : {"sessionId", "keepSession"}) {
    if (!core::flagAt(task, key) && core::stringAt(task, key).empty()) continue;
    throw usageError(fmt::format(
        "\"{}\" cannot work here, since the browser closes when this command ends; keep a sign-in "
        "with --profile or --save-storage-state",
        key));
  }
  if (core::flagAt(task, "review") && !asking) {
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
  const Arguments arguments = parse(runSyntax(), words);
  for (const char* flag : {"--url", "--goal"}) {
    if (arguments.has(flag) || arguments.has("--task") || arguments.has("--recipe")) continue;
    throw usageError(fmt::format("{} is missing; give --url and --goal, or --task FILE", flag));
  }
  const bool asJson = arguments.has("--json");
  const bool asking = !asJson && canAskPerson();
  json::object task = taskFrom(arguments);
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
  return exitCodeOf(outcome);
}

}  // namespace jevbridge::app
