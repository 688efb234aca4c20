#include <algorithm>
#include <array>
#include <csignal>

#include <jevbridge/raw.hpp>

#include "cli/commands.hpp"
#include "common/terminal.hpp"

namespace jevbridge::app {
namespace {

struct Command {
  std::string_view name;
  std::string_view summary;
  int (*run)(const Words&);
};

constexpr auto commands = std::to_array<Command>({
    {"run", "do one task in a browser", runCommand},
    {"test", "run files of steps as tests", testCommand},
    {"batch", "run many tasks from a JSONL or CSV file", batchCommand},
    {"login", "sign in by hand, and keep it in a profile", loginCommand},
    {"record", "do a job by hand, and keep it as steps", recordCommand},
    {"inspect", "watch and step through a run in your own browser", inspectCommand},
    {"report", "turn an audit log into an HTML page", reportCommand},
    {"doctor", "check the browser, the models and the settings", doctorCommand},
    {"verify", "check an audit log, or this installation", verifyCommand},
    {"install", "register the MCP server with a coding agent", installCommand},
    {"uninstall", "remove that registration", uninstallCommand},
});

const Command* commandNamed(std::string_view name) {
  const auto* found = std::ranges::find(commands, name, &Command::name);
  return found == commands.end() ? nullptr : found;
}

void showOverview() {
  Terminal& out = Terminal::out();
  const auto entry = [&](std::string_view name, std::string_view summary) {
    out.row({{fmt::format("  {}", name), Style::accent}}, 18, {{std::string(summary)}});
  };
  out.row({}, 0,
          {{"jevbridge", Style::bold},
           {" drives a real browser to a goal, and reports success only on evidence."}});
  out.line();
  out.line({{"Commands", Style::bold}});
  for (const Command& command : commands) entry(command.name, command.summary);
  out.line();
  out.line({{"Help", Style::bold}});
  entry("help COMMAND", "a command's flags");
  entry("help steps", "how to write a goal that needs no model");
  entry("help verifiers", "the checks that decide whether a task is done");
  entry("help settings", "keys, models and the other variables");
  entry("--version", "the release");
  out.line();
  out.line({{"Example", Style::bold}});
  out.line({{R"(  jevbridge run --url example.com --goal 'expect "Example Domain"')"}});
}

int dispatch(const Words& words) {
  const std::string first = words.empty() ? "help" : words.front();
  const Words rest(words.begin() + (words.empty() ? 0 : 1), words.end());
  if (first == "--version" || first == "-V" || first == "version") {
    Terminal::out().line({{fmt::format("jevbridge {}", version())}});
    return exitSuccess;
  }
  if (first == "help" || first == "--help" || first == "-h") {
    if (rest.empty()) {
      showOverview();
    } else if (!showTopic(rest.front())) {
      return dispatch({rest.front(), "--help"});
    }
    return words.empty() ? exitUsage : exitSuccess;
  }
  if (const Command* command = commandNamed(first)) return command->run(rest);
  if (first.starts_with('-')) {
    throw usageError("the command comes first, as in `jevbridge run --url URL --goal TEXT`");
  }
  Words names;
  for (const Command& command : commands) names.emplace_back(command.name);
  throw usageError(
      fmt::format("unknown command \"{}\"{}", shortened(first, 60), suggestion(first, names)));
}

int fail(const Words& words, std::string_view kind, const std::string& message) {
  const Command* command = words.empty() ? nullptr : commandNamed(words.front());
  const std::string help = command ? words.front() + " --help" : "--help";
  std::string next;
  if (kind == "usage") next = fmt::format("See `jevbridge {}`.", help);
  if (kind == "environment") next = "Correct that, and check with `jevbridge doctor`.";
  if (std::ranges::count(words, "--json") > 0) {
    Terminal::out().json({{"status", "error"},
                          {"error", message},
                          {"errorKind", kind},
                          {"reason", message},
                          {"next", next}});
  }
  Terminal::err().row({{"error:", Style::bad}}, 7, {{message}});
  if (!next.empty()) Terminal::err().row({}, 7, {{next, Style::dim}});
  return exitCodeOfError(kind);
}

int runProgram(const Words& words) {
  try {
    return dispatch(words);
  } catch (const HelpShown&) {
    return exitSuccess;
  } catch (const Error& error) {
    return fail(words, error.kind(), error.what());
  } catch (const std::exception& error) {
    return fail(words, "runtime", error.what());
  }
}

}  // namespace
}  // namespace jevbridge::app

int main(int argc, char** argv) {
  using namespace jevbridge::app;
  // A reader that goes away must not end a run between an action and its record.
  std::signal(SIGPIPE, SIG_IGN);
  const int code = runProgram(Words(argv + 1, argv + argc));
  if (std::ferror(stdout) == 0) return code;
  Terminal::err().line({{"error: ", Style::bad}, {"standard output could not be written"}});
  return code == exitSuccess ? exitFailure : code;
}
