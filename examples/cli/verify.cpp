#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "cli/commands.hpp"
#include "cli/follow.hpp"
#include "cli/views.hpp"
#include "common/client.hpp"
#include "common/installation.hpp"
#include "common/interrupt.hpp"

namespace jevbridge::app {
namespace {

namespace fs = std::filesystem;
Syntax verifySyntax() {
  return {"jevbridge verify",
          {"[--audit PATH] [--json]"},
          "Checks one audit log. Without one, checks this installation on the bundled demo site, "
          "with no model and no network. Exit codes: 0 pass, 1 fail.",
          {{"--audit PATH", "the log of a run"}, jsonFlag()}};
}

class TemporaryFolder {
 public:
  TemporaryFolder() : path_(fs::temp_directory_path() / "jevbridge-verify-XXXXXX") {
    if (!::mkdtemp(path_.data())) throw environmentError("cannot make the folder " + path_);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// Real runs on the demo site, each of which must end as the library promises.
class SelfCheck {
 public:
  explicit SelfCheck(const std::string& workspace) : client_(options(workspace)) {}

  json::object report() {
    const std::string search =
        R"(type "Zurich" into "From"; type "Milan" into "To"; click "Search"; )";
    expect("completion", "a task that works is completed", "completed",
           run(search + R"(expect "5 trains from Zurich to Milan")"));
    const json::object untrue = run(search + R"(expect "9 trains")", 300);
    expect("false_claim", "a task whose evidence is missing is not", "unverified", untrue);

    const std::string card = "4111111111111111";
    const json::object purchase = run(
        search + fmt::format(R"(click "Choose" near "09:33"; type "Ada" into "Passenger name"; )"
                             R"(type "{}" into "Card number"; click "Pay now")",
                             card));
    expect("approval_gate", "a purchase stops when nobody approves it", "stopped_by_approval",
           purchase);
    const std::string log = stringAt(purchase, "auditLogPath");
    if (stringAt(purchase, "status") == "stopped_by_approval") {
      const std::string text = readTextFile(log, 1 << 24, "runtime");
      add("redaction", !contains(text + jsonText(purchase), card),
          "the card number is in neither the outcome nor the audit log");
      add("audit_log", stringAt(client_.ask("audit.verify", {{"path", log}}), "status") == "pass",
          "that run's audit log is whole and consistent");
    }
    const auto passed = [](const auto& check) { return flagAt(check.as_object(), "passed"); };
    return {{"status", std::ranges::all_of(checks_, passed) ? "pass" : "fail"},
            {"checks", checks_}};
  }

 private:
  static json::object options(const std::string& workspace) {
    return {{"settings", {{"JEVBRIDGE_WORKSPACE", workspace}, {"JEVBRIDGE_BROWSER", "chromium"}}}};
  }

  json::object run(const std::string& goal, int stepTimeoutMs = 5000) {
    const json::object task = {{"url", bundledFile("demo/index.html").string()},
                               {"goal", goal},
                               {"mode", "steps"},
                               {"maxSteps", 10},
                               {"stepTimeoutMs", stepTimeoutMs}};
    json::object outcome = follow(client_.start(task), {nullptr, "checking"});
    if (interrupted()) throw runtimeError("cancelled");
    return outcome;
  }

  void expect(const char* name, const std::string& promise, std::string_view status,
              const json::object& outcome) {
    const bool kept = stringAt(outcome, "status") == status;
    add(name, kept,
        kept ? promise
             : fmt::format("expected {}, but the run ended as {}: {}", status,
                           stringAt(outcome, "status"), stringAt(outcome, "reason")));
  }

  void add(const char* name, bool passed, const std::string& detail) {
    checks_.push_back({{"name", name}, {"passed", passed}, {"detail", detail}});
  }

  Client client_;
  json::array checks_;
};

json::object check(const Arguments& arguments) {
  if (arguments.has("--audit")) {
    return bareClient().ask("audit.verify", {{"path", arguments.text("--audit")}});
  }
  const TemporaryFolder workspace;
  return SelfCheck(workspace.path()).report();
}

}  // namespace

int verifyCommand(const Words& words) {
  const Arguments arguments = parse(verifySyntax(), words);
  const json::object report = check(arguments);
  const bool passed = stringAt(report, "status") == "pass";
  Terminal& out = Terminal::out();
  if (arguments.has("--json")) {
    out.json(report);
  } else {
    showChecks(out, arrayAt(report, "checks"));
    out.line();
    out.line({passed ? Span{"✓ pass", Style::good} : Span{"✗ fail", Style::bad}});
  }
  return passed ? exitSuccess : exitFailure;
}

}  // namespace jevbridge::app
