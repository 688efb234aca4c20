#include <fmt/ranges.h>

#include <iostream>

#include "cli/commands.hpp"
#include "cli/follow.hpp"
#include "cli/install/installer.hpp"
#include "common/installation.hpp"

namespace jevbridge::app {
namespace {

Syntax commonSyntax(const std::string& verb, const std::string& summary) {
  return {"jevbridge " + verb,
          {"[HOST...]"},
          summary,
          {{"HOST", "codex, claude, cursor, opencode, amp or pi; by default all that are found",
            "Options", true},
           {"--dry-run", "say what would change, and change nothing"},
           jsonFlag()},
          {"jevbridge " + verb + " --dry-run", "jevbridge " + verb + " codex claude"}};
}

Syntax installSyntax() {
  Syntax syntax = commonSyntax(
      "install", "Registers the MCP server and a skill with coding agents, after a backup.");
  syntax.add(
      {{"--plugin", "give pi, opencode or amp the native plugin in place of the server"},
       {"--allow-private HOST", "agents may open this private host, such as localhost",
        "The server", true},
       {"--allow-folder DIR", "agents may upload this folder's files", "The server", true},
       {"--no-private", "agents may open public sites only; asks nothing", "The server"},
       {"--tools SETS", "of page, fast, ajevt and browser (default page,fast)", "The server"},
       {"--approvals WHO", "ask (default), person or caller", "The server"},
       {"--headless", "never show the browser's window", "The server"}});
  return syntax;
}

template <class Wanted>
std::vector<Host> chosenHosts(const Arguments& arguments, Wanted byDefault) {
  std::vector<Host> hosts = knownHosts();
  Words names;
  for (const Host& host : hosts) names.push_back(host.name);
  Words given = arguments.all("HOST");
  for (std::string& name : given) {
    name = asciiLower(name);
    if (name == "claude-code") name = "claude";
    if (std::ranges::count(names, name) > 0) continue;
    throw usageError(
        fmt::format("unknown host \"{}\"{}", shortened(name, 60), suggestion(name, names)));
  }
  std::erase_if(hosts, [&](const Host& host) {
    return given.empty() ? !byDefault(host) : std::ranges::count(given, host.name) == 0;
  });
  return hosts;
}

bool wantsLocalhost() {
  Terminal& err = Terminal::err();
  if (!canAskPerson()) {
    err.row({}, 0,
            {{"Agents will not open localhost unless you consent each time. To allow it, "
              "add --allow-private localhost.",
              Style::dim}});
    return false;
  }
  err.row({}, 0,
          {{"Agents often check a development server. With your leave they, and so the "
            "pages that steer them, can reach whatever listens on this machine."}});
  err.prompt({{"May agents open localhost? [y/N] ", Style::bold}});
  std::string answer;
  std::getline(std::cin, answer);
  answer = asciiLower(trimmed(answer));
  return answer == "y" || answer == "yes";
}

/// The server's flags as they were given; refused now if the server would refuse them later.
Words serverArguments(const Arguments& arguments) {
  if (arguments.has("--no-private") && arguments.has("--allow-private")) {
    throw usageError("give only one of --allow-private and --no-private");
  }
  if (arguments.has("--plugin") && arguments.has("--tools")) {
    throw usageError("a plugin has one tool, so --tools does not go with --plugin");
  }
  Words words;
  for (const char* flag : {"--allow-private", "--tools", "--approvals"}) {
    for (const std::string& value : arguments.all(flag)) words.insert(words.end(), {flag, value});
  }
  for (const std::string& folder : arguments.all("--allow-folder")) {
    words.insert(words.end(), {"--allow-folder", std::filesystem::absolute(folder)});
  }
  if (arguments.has("--headless")) words.emplace_back("--headless");
  if (!words.empty() && !Changes(false).run(programFolder() / "jevbridge-mcp", words)) {
    throw usageError(
        fmt::format("`jevbridge-mcp {}` does not start; run it to see why", fmt::join(words, " ")));
  }
  return words;
}

void show(const json::object& report, bool dryRun) {
  Terminal& out = Terminal::out();
  const std::string error = stringAt(report, "error");
  const json::array& changes = arrayAt(report, "changes");
  out.line({error.empty() ? Span{"✓ ", Style::good} : Span{"✗ ", Style::bad},
            {stringAt(report, "host"), Style::bold},
            {changes.empty() && error.empty() ? "  nothing to change" : "", Style::dim}});
  for (const auto& change : changes) {
    const std::string action = stringAt(change.as_object(), "action");
    out.row({{(dryRun ? "  would " : "  ") + action, Style::dim}}, dryRun ? 17 : 11,
            {{stringAt(change.as_object(), "detail")}});
  }
  if (!error.empty()) out.row({}, 2, {{error, Style::bad}});
}

/// One host's failure does not stop the others.
template <class Work>
int forEach(const std::vector<Host>& hosts, const Arguments& arguments, Changes& changes,
            Work work) {
  json::array reports;
  bool failed = false;
  for (const Host& host : hosts) {
    json::object report{{"host", host.name}};
    try {
      work(host);
    } catch (const std::exception& error) {
      report["error"] = error.what();
      failed = true;
    }
    report["changes"] = std::exchange(changes.log, {});
    if (!arguments.has("--json")) show(report, changes.dryRun);
    reports.push_back(std::move(report));
  }
  if (arguments.has("--json")) {
    Terminal::out().json(
        {{"status", failed ? "error" : "ok"}, {"dryRun", changes.dryRun}, {"hosts", reports}});
  } else if (hosts.empty()) {
    Terminal::out().line({{"jevbridge is installed in no host."}});
  }
  return failed ? exitEnvironment : exitSuccess;
}

}  // namespace

int installCommand(const Words& words) {
  const Arguments arguments = parse(installSyntax(), words);
  const bool asPlugin = arguments.has("--plugin");
  const auto fits = [&](const Host& host) { return !asPlugin || !host.plugin.empty(); };
  const auto hosts =
      chosenHosts(arguments, [&](const Host& host) { return fits(host) && host.isPresent(); });
  if (hosts.empty()) {
    throw usageError("no coding agent was found; name one, as in `jevbridge install codex`");
  }
  if (!std::ranges::all_of(hosts, fits)) {
    throw usageError("--plugin is for pi, opencode and amp");
  }
  Changes changes(arguments.has("--dry-run"));
  Installer installer(changes);
  Words given = serverArguments(arguments);
  // Repeated without flags, it keeps what was chosen before.
  const bool repeats = given.empty() && !arguments.has("--no-private");
  const auto isKnown = [&](const Host& host) { return repeats && installer.hasReceipt(host); };
  const bool decided = arguments.has("--allow-private") || arguments.has("--no-private");
  if (!decided && !std::ranges::all_of(hosts, isKnown) && wantsLocalhost()) {
    given.insert(given.end(), {"--allow-private", "localhost"});
  }
  return forEach(hosts, arguments, changes, [&](const Host& host) {
    installer.install(host, isKnown(host) ? installer.earlierArguments(host) : given, asPlugin);
  });
}

int uninstallCommand(const Words& words) {
  const Arguments arguments =
      parse(commonSyntax("uninstall", "Removes what `jevbridge install` added."), words);
  Changes changes(arguments.has("--dry-run"));
  Installer installer(changes);
  const auto hosts =
      chosenHosts(arguments, [&](const Host& host) { return installer.hasReceipt(host); });
  return forEach(hosts, arguments, changes, [&](const Host& host) { installer.uninstall(host); });
}

}  // namespace jevbridge::app
