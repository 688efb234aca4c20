#include "cli/commands.hpp"
#include "cli/follow.hpp"
#include "cli/task_flags.hpp"
#include "common/client.hpp"
#include "common/interrupt.hpp"

namespace jevbridge::app {
namespace {

Syntax loginSyntax() {
  Syntax syntax{"jevbridge login",
                {"--profile NAME URL"},
                "Opens a window for you to sign in. Later runs with that profile are signed in.",
                {{"URL", "the page to open"},
                 {"--profile NAME", "the profile to keep the sign-in in; made if it is new"},
                 jsonFlag()},
                {"jevbridge login --profile work https://app.example.com"}};
  for (const Flag& flag : engineFlags()) {
    if (flag.name() == "--workspace") syntax.flags.push_back(flag);
  }
  for (const Flag& flag : taskFlags()) {
    if (flag.group == "Development networks") syntax.flags.push_back(flag);
  }
  return syntax;
}

}  // namespace

int loginCommand(const Words& words) {
  const Arguments arguments = parse(loginSyntax(), words);
  if (!arguments.has("--profile") || !arguments.has("URL")) {
    throw usageError("give a profile and a page: jevbridge login --profile NAME URL");
  }
  json::object params = taskFrom(arguments);
  params["url"] = arguments.text("URL");

  const Client client(engineOptions(arguments));
  interruptDescriptor();
  const raw::Run login = client.request("login", params);
  const json::object saved =
      followWindow(login, "Sign in, then close the window", "waiting for you");

  Terminal& out = Terminal::out();
  if (arguments.has("--json")) {
    out.json(saved);
  } else {
    out.line({{"✓ saved", Style::good}, {"  " + stringAt(saved, "path"), Style::dim}});
    out.line({{"  Use it with: jevbridge run --profile " + arguments.text("--profile")}});
  }
  return exitSuccess;
}

}  // namespace jevbridge::app
