#include "cli/commands.hpp"
#include "cli/task_flags.hpp"
#include "common/interrupt.hpp"
#include "common/terminal.hpp"
#include "inspector/server.hpp"

namespace jevbridge::app {
namespace {

Syntax inspectSyntax() {
  Syntax syntax{"jevbridge inspect",
                {"[flags]"},
                "Serves a page on this machine where you step through a task, and see what the "
                "engine sees and why it acts. It needs no key. Task flags fill in its form, or "
                "apply to every run.",
                {{"--port N", "on 127.0.0.1 (default: any free one)"}},
                {"jevbridge inspect", "jevbridge inspect --url localhost:3000 --profile work"}};
  for (const Flag& flag : taskFlags()) {
    const std::string name = flag.name();
    if (name != "--review" && name != "--record" && name != "--allow-risky") syntax.add({flag});
  }
  syntax.add(engineFlags());
  return syntax;
}

}  // namespace

int inspectCommand(const Words& words) {
  const Arguments arguments = parse(inspectSyntax(), words);
  const double port = arguments.number("--port").value_or(0);
  if (port < 0 || port > 65535 || port != std::floor(port)) {
    throw usageError("--port must be a whole number from 0 to 65535");
  }
  Loop loop;
  Workbench workbench(loop, engineOptions(arguments), taskFrom(arguments));
  const std::string address = serveInspector(loop, workbench, static_cast<int>(port));
  loop.spawn(loop.stopWhenReadable(interruptDescriptor()));
  Terminal::out().line({{"The inspector is at "}, {address, Style::accent}});
  Terminal::err().line(
      {{"Whoever has this address can drive the browser. Ctrl-C stops it.", Style::dim}});
  loop.run();
  return exitSuccess;
}

}  // namespace jevbridge::app
