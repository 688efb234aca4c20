#include <fmt/ranges.h>

#include <csignal>
#include <sstream>

#include "common/engine_flags.hpp"
#include "common/interrupt.hpp"
#include "common/terminal.hpp"
#include "mcp/server.hpp"

namespace jevbridge::mcp {
namespace {

constexpr int exitUsage = 2;

Syntax syntax() {
  Syntax syntax{
      "jevbridge-mcp",
      {"[OPTIONS]"},
      "Serves browser tools over MCP, on standard input and output. `jevbridge install` registers "
      "it with a coding agent.",
      {{"--tools SETS", "of page, fast, ajevt and browser (default page,fast)"},
       {"--allow-private HOST", "a private host that models may open; localhost covers loopback",
        "Permission", true},
       {"--allow-folder DIR", "a folder whose files models may upload or name", "Permission", true},
       {"--approvals WHO",
        "ask: a person if the client can ask one, else the caller (default); person: never the "
        "caller; caller: for unattended use",
        "Permission"},
       {"--read-only", "let no write leave, in any call", "Permission"},
       {"--wait-ms MS", "then a call returns a handle to go on with (default 45000)"},
       {"--version", "print the release"}},
      {"jevbridge-mcp --allow-private localhost", "jevbridge-mcp --tools ajevt --headless"}};
  syntax.add(engineFlags());
  return syntax;
}

json::object operatorsSettings(const Arguments& arguments) {
  json::object settings = settingsFrom(arguments);
  for (const auto& [flag, variable] : {std::pair{"--allow-private", "JEVBRIDGE_ALLOW_PRIVATE"},
                                       {"--allow-folder", "JEVBRIDGE_MCP_FOLDERS"},
                                       {"--approvals", "JEVBRIDGE_MCP_APPROVALS"},
                                       {"--wait-ms", "JEVBRIDGE_MCP_WAIT_MS"}}) {
    if (!arguments.has(flag)) continue;
    settings[variable] = fmt::to_string(fmt::join(arguments.all(flag), ","));
  }
  // A wrong flag ends the program; a wrong variable is reported by the tools.
  const Client check({{"settings", settings}, {"environment", json::object()}});
  return settings;
}

Words setsFrom(const Arguments& arguments) {
  std::istringstream given(arguments.has("--tools") ? arguments.text("--tools") : "page,fast");
  Words sets;
  for (std::string name; std::getline(given, name, ',');) {
    name = asciiLower(trimmed(name));
    if (std::ranges::count(sets, name) == 0) sets.push_back(name);
  }
  return sets;
}

void serve(const Arguments& arguments) {
  if (arguments.has("--version")) {
    return Terminal::out().line({{fmt::format("jevbridge-mcp {}", version())}});
  }
  const Words sets = setsFrom(arguments);
  Loop loop;
  Policy policy(operatorsSettings(arguments), std::ranges::count(sets, "fast") > 0,
                arguments.has("--read-only"));
  Sessions sessions(loop, policy);
  Server server(sessions, sets);
  Connection connection(loop, server.service());
  loop.spawn(loop.stopWhenReadable(interruptDescriptor()));
  loop.spawn(connection.listen());
  loop.run();
}

}  // namespace
}  // namespace jevbridge::mcp

int main(int argc, char** argv) {
  using namespace jevbridge;
  using namespace jevbridge::app;
  std::signal(SIGPIPE, SIG_IGN);
  try {
    mcp::serve(parse(mcp::syntax(), Words(argv + 1, argv + argc)));
  } catch (const HelpShown&) {
    return 0;
  } catch (const std::exception& error) {
    Terminal::err().row({{"error:", Style::bad}}, 7, {{error.what()}});
    return mcp::exitUsage;
  }
  return 0;
}
