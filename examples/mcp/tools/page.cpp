// The `page` set: one window, driven by goals or by hand.

#include <cstdlib>
#include <map>
#include <set>

#include "mcp/tools/page_actions.hpp"
#include "mcp/tools/page_definitions.hpp"
#include "mcp/tools/page_reading.hpp"
#include "mcp/tools/page_run.hpp"
#include "mcp/tools/tool_set.hpp"
#include "mcp/tools/views.hpp"

namespace jevbridge::mcp {
namespace {

Async<Result> open(Errand& errand, json::object arguments) {
  const json::object opened =
      co_await errand.open(stringAt(arguments, "url"), shapeOf(errand, arguments));
  json::object facts = picked(opened, {"url", "title", "failure"});
  facts["status"] = "ok";
  facts["problems"] = problemsOf(opened);
  co_await addPage(errand, facts, json::object());
  co_return actionReport("browser_open", facts);
}

Async<Result> resize(Errand& errand, json::object arguments) {
  json::object facts = co_await errand.onPage("session.resize", arguments);
  facts["status"] = "ok";
  co_return actionReport("browser_resize", facts);
}

Async<Result> close(Errand& errand, json::object) {
  co_await errand.closePage();
  const json::object facts{{"status", "ok"}};
  co_return actionReport("browser_close", facts);
}

Async<Result> act(Errand& errand, json::object arguments) {
  const std::string tool = stringAt(errand.order, "tool");
  json::object params;
  params["actions"] = actionsFor(tool, arguments);
  const json::object answer = co_await errand.onPage("session.act", params);
  json::object facts = factsOfAction(errand, answer);
  if (tool == "browser_script" && stringAt(facts, "status") == "ok") {
    facts["returned"] = stringAt(facts, "detail");
    facts.erase("detail");
  }
  if (facts.contains("dialog")) {
    facts.erase("changes");
    facts.emplace("next", R"(Call browser_run with "accept the dialog" or "dismiss the dialog".)");
  } else if (facts.contains("navigated") || tool == "browser_tabs") {
    facts.erase("changes");
    co_await addPage(errand, facts, json::object());
  } else if (arrayAt(facts, "changes").empty() && tool != "browser_script") {
    facts["changes"] = json::array{"no text or control changed"};
  }
  co_return actionReport(tool, facts);
}

using Work = Async<Result> (*)(Errand&, json::object);

Work workFor(const std::string& tool, const json::object& arguments) {
  static const std::map<std::string, Work> works = {
      {"browser_open", open},           {"browser_run", runGoal},
      {"browser_snapshot", snapshot},   {"browser_screenshot", screenshot},
      {"browser_pdf", printPdf},        {"browser_network", showNetwork},
      {"browser_console", showConsole}, {"browser_resize", resize},
      {"browser_close", close}};
  if (works.contains(tool)) return works.at(tool);
  const std::string action = stringAt(arguments, "action");
  if (tool != "browser_tabs" || !(action.empty() || action == "list")) return act;
  if (stringAt(arguments, "tabId").empty() && stringAt(arguments, "url").empty()) return listTabs;
  throw usageError("With tabId or url, give action: new, switch or close.");
}

bool hasScreen() {
  const auto isSet = [](const char* name) { return std::getenv(name) && *std::getenv(name); };
#ifdef __APPLE__
  return !isSet("SSH_CONNECTION");
#else
  return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY");
#endif
}

class PageTools final : public ToolSet {
 public:
  explicit PageTools(Sessions& sessions)
      : sessions_(sessions), session_(sessions.create(voice())) {}

  std::string_view definitions() const override { return pageDefinitions; }

  Voice voice() const override {
    return {"page", [](const std::string& message) { return failure("failed", message); }, pause};
  }

  void announce(Service& service) const override {
    service.instructions +=
        " Call browser_open, then browser_run with as many steps as you can foresee; click and "
        "type by hand only where that fails. Before running again, read which actions were made.";
  }

  Async<Result> call(CallPtr call, std::string tool, json::object arguments) override {
    session_->display = sessions_.policy.displayOr(hasScreen() ? "visible" : "headless");
    const Work work = workFor(tool, arguments);
    Order order{identityOf(tool, arguments)};
    order.interrupts = work == close;
    order.readOnly =
        std::set<Work>{snapshot, screenshot, printPdf, listTabs, showNetwork, showConsole}.contains(
            work);
    order.allowRisky = sessions_.policy.takesCallAsApproval();
    order.work = [=](Errand& errand) {
      if (errand.session.pageId.empty() && work != open && work != close) {
        throw usageError("No page is open, or it has expired. Call browser_open first.");
      }
      return work(errand, arguments);
    };
    return sessions_.serve(call, session_, std::move(order));
  }

 private:
  Sessions& sessions_;
  SessionPtr session_;
};

}  // namespace

std::unique_ptr<ToolSet> makePageTools(Sessions& sessions) {
  return std::make_unique<PageTools>(sessions);
}

}  // namespace jevbridge::mcp
