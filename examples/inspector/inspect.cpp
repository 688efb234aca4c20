#include <cstdlib>

#include <jevbridge/core/data/random.hpp>

#include "cli/commands.hpp"
#include "cli/task_flags.hpp"
#include "common/interrupt.hpp"
#include "common/terminal.hpp"
#include "inspector/http_server.hpp"
#include "inspector/pages.hpp"
#include "inspector/workbench.hpp"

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

HttpResponse refusal(unsigned status, std::string_view why) {
  return {status, core::jsonText(json::object{{"error", why}})};
}

/// Takes as long wherever the two differ.
bool isSameSecret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t at = 0; at < secret.size(); ++at) difference |= given[at] ^ secret[at];
  return difference == 0;
}

class Routes {
 public:
  Routes(Workbench& workbench, int port) : workbench_(workbench), port_(port) {}

  /// The token is in the fragment, which a browser sends nowhere.
  std::string address() const { return fmt::format("http://127.0.0.1:{}/#{}", port_, token_); }

  std::optional<HttpResponse> operator()(const HttpRequest& request) const {
    const std::string host = request.header("host");
    const std::string origin = request.header("origin");
    const bool ownHost =
        host == fmt::format("127.0.0.1:{}", port_) || host == fmt::format("localhost:{}", port_);
    if (!ownHost || (!origin.empty() && origin != "http://" + host)) {
      return refusal(403, "Only the inspector's own page is served.");
    }
    if (request.method == "GET" && request.target == "/") {
      return HttpResponse{200, page_, "text/html"};
    }
    if (!isSameSecret(request.header("x-jevbridge-token"), token_)) {
      return refusal(403, "Open the whole address that `jevbridge inspect` printed.");
    }
    try {
      if (request.method == "GET") return get(request.target);
      return request.method == "POST" ? post(request) : refusal(405, "Use GET or POST.");
    } catch (const std::exception& failure) {
      return refusal(400, failure.what());
    }
  }

 private:
  std::optional<HttpResponse> get(const std::string& target) const {
    if (target == "/api/defaults") return HttpResponse{200, core::jsonText(workbench_.defaults())};
    if (target == "/api/report") {
      if (workbench_.auditLogPath().empty()) return refusal(404, "No run has begun.");
      return HttpResponse{200, reportPage(workbench_.auditLogPath()), "text/html"};
    }
    constexpr std::string_view events = "/api/events?from=";
    if (!target.starts_with(events)) return refusal(404, "There is no such page.");
    auto news = workbench_.eventsFrom(std::strtoul(target.c_str() + events.size(), nullptr, 10));
    if (!news) return std::nullopt;
    return HttpResponse{200, std::move(*news)};
  }

  HttpResponse post(const HttpRequest& request) const {
    const json::value body = core::parseJson(request.body, "The request");
    if (!body.is_object()) return refusal(400, "The request must be a JSON object.");
    const json::object& given = body.get_object();
    if (request.target == "/api/start") {
      workbench_.start(given);
    } else if (request.target == "/api/answer") {
      workbench_.answer(core::stringAt(given, "approvalId"), core::flagAt(given, "approved"));
    } else if (request.target == "/api/cancel") {
      workbench_.cancel();
    } else {
      return refusal(404, "There is no such page.");
    }
    return {200, "{}"};
  }

  Workbench& workbench_;
  int port_;
  std::string token_ = core::randomHex(32);
  std::string page_ = inspectorPage();
};

}  // namespace

int inspectCommand(const Words& words) {
  const Arguments arguments = parse(inspectSyntax(), words);
  const double port = arguments.number("--port").value_or(0);
  if (port < 0 || port > 65535 || port != std::floor(port)) {
    throw core::usageError("--port must be a whole number from 0 to 65535");
  }
  Workbench workbench(engineOptions(arguments), taskFrom(arguments));
  HttpServer server(static_cast<int>(port));
  const Routes routes(workbench, server.port());
  interruptDescriptor();
  Terminal::out().line({{"The inspector is at "}, {routes.address(), Style::accent}});
  Terminal::err().line(
      {{"Whoever has this address can drive the browser. Ctrl-C stops it.", Style::dim}});
  while (!interrupted()) {
    server.receive(workbench.descriptor());
    workbench.collect();
    server.answer(std::cref(routes));
  }
  return exitSuccess;
}

}  // namespace jevbridge::app
