// The `browser` set: one tool for direct control, beside private controls for a person.

#include <map>
#include <set>

#include "common/installation.hpp"
#include "mcp/sessions/files.hpp"
#include "mcp/tools/browser/controls.hpp"
#include "mcp/tools/browser/cookies.hpp"
#include "mcp/tools/browser/definition.hpp"
#include "mcp/tools/browser/outline.hpp"
#include "mcp/tools/page_actions.hpp"
#include "mcp/tools/tool_set.hpp"
#include "mcp/tools/views.hpp"

namespace jevbridge::mcp {
namespace {

constexpr double scrollPixels = 800;
constexpr double fullDepth = 30;

void requireArguments(const std::string& action, const json::object& arguments) {
  static const std::multimap<std::string, const char*> needs = {{"navigate", "url"},
                                                                {"click", "ref"},
                                                                {"hover", "ref"},
                                                                {"type", "ref"},
                                                                {"type", "text"},
                                                                {"press", "key"},
                                                                {"select", "ref"},
                                                                {"select", "value"},
                                                                {"check", "ref"},
                                                                {"dialog", "accept"},
                                                                {"request_cookies", "origins"}};
  for (auto [need, end] = needs.equal_range(action); need != end; ++need) {
    if (arguments.contains(need->second)) continue;
    throw usageError(fmt::format("{} is required for {}.", need->second, action));
  }
}

json::object actionFor(const std::string& action, const json::object& arguments) {
  if (action == "tabs") return tabAction(stringAt(arguments, "tabAction"), arguments);
  json::object act{{"operation", action}};
  if (action == "type" || action == "dialog") act["text"] = stringAt(arguments, "text");
  if (action == "press") act["text"] = arguments.at("key");
  if (action == "select") act["text"] = arguments.at("value");
  if (action == "wait") act["timeoutMs"] = numberAt(arguments, "timeoutMs", 1000);
  if (action == "scroll") {
    act["deltaY"] = stringAt(arguments, "direction") == "up" ? -scrollPixels : scrollPixels;
  }
  if (action == "check" && arguments.contains("checked") && !flagAt(arguments, "checked")) {
    act["operation"] = "uncheck";
  }
  if (action == "dialog") {
    act["operation"] = flagAt(arguments, "accept") ? "accept_dialog" : "dismiss_dialog";
  }
  return act;
}

void announceChange() {
  send({{"method", "notifications/native-ui/changed"}, {"params", {{"uri", controlsUri}}}});
}

class BrowserTool final : public ToolSet {
 public:
  explicit BrowserTool(Sessions& sessions)
      : sessions_(sessions), session_(sessions.create(voice())) {}

  /// A temporary profile can be removed only once its browser has let go of it.
  ~BrowserTool() override {
    if (session_->pageId.empty() || !access_.setup().contains("profile")) return;
    try {
      sessions_.policy.engine(session_->display)
          .ask("session.close", {{"sessionId", session_->pageId}});
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is gone already.
    }
  }

  std::string_view definitions() const override { return browserDefinitions; }

  Voice voice() const override {
    return {"browser", [](const std::string& why) { return failure("error", why); }, pause};
  }

  void announce(Service& service) const override {
    service.capabilities["resources"] = json::object();
    service.capabilities["experimental"] = {{"native-ui-v1", json::object()}};
  }

  Async<Result> call(CallPtr call, std::string tool, json::object arguments) override {
    const std::string action = stringAt(arguments, "action");
    requireArguments(action, arguments);
    Order order{identityOf(tool, arguments)};
    order.interrupts = action == "close";
    order.readOnly = action == "snapshot" || action == "screenshot";
    order.allowRisky = sessions_.policy.takesCallAsApproval();
    order.work = [=, this](Errand& errand) { return useTool(errand, arguments); };
    return serve(call, std::move(order));
  }

  bool takes(std::string_view method) const override {
    return method == "resources/list" || method == "resources/templates/list" ||
           method == "resources/read" || method == "native-ui/action";
  }

  Async<json::object> answer(CallPtr call) override {
    json::object answer;
    json::object resource{{"uri", controlsUri}, {"name", "Browser"}, {"mimeType", controlsType}};
    if (call->method == "resources/list") answer["resources"].emplace_array().push_back(resource);
    if (call->method == "resources/templates/list") answer["resourceTemplates"].emplace_array();
    if (!answer.empty()) co_return answer;
    const bool reads = call->method == "resources/read";
    if (stringAt(call->params, "uri") != controlsUri) {
      throw ProtocolError(invalidParams, "The only resource is browser://app.");
    }
    Order order;
    order.identity = identityOf(call->method, call->params);
    order.readOnly = reads;
    order.work = [this, call, reads](Errand& errand) { return useControls(errand, call, reads); };
    const Result result = co_await serve(call, order);
    if (!reads) announceChange();
    if (result.isError || !result.structured.contains("view")) {
      throw ProtocolError(invalidParams, result.text);
    }
    if (!reads) co_return result.structured;
    resource["text"] = jsonText(result.structured.at("view"));
    answer["contents"].emplace_array().push_back(resource);
    co_return answer;
  }

 private:
  /// What one conversation was granted, another does not inherit; nor does a call that names none.
  Async<Result> serve(const CallPtr& call, Order order) {
    if (!session_->errand) {
      const bool hasXvfb = !programOnPath("Xvfb").empty();
      session_->display = sessions_.policy.displayOr(hasXvfb ? "xvfb" : "headless");
    }
    const std::string conversation =
        stringAt(objectAt(objectAt(call->params, "_meta"), "native-ui/context"), "conversationId");
    order.interrupts |= conversation != conversation_;
    order.identity["conversation"] = conversation;
    order.work = [=, this, work = std::move(order.work)](Errand& errand) {
      return within(conversation, errand, work);
    };
    return sessions_.serve(call, session_, std::move(order));
  }

  Async<Result> within(std::string conversation, Errand& errand, Order::Work work) {
    if (std::exchange(conversation_, conversation) != conversation) {
      controls_.reset();
      co_await access_.revoke(errand);
    }
    if (session_->pageId.empty()) outline_.drop();
    co_return co_await work(errand);
  }

  Async<Result> useControls(Errand& errand, CallPtr call, bool reads) {
    Result result;
    if (reads) result.structured["view"] = controls_.view(errand);
    if (!reads) result.structured = co_await controls_.act(errand, call->params);
    co_return result;
  }

  Async<Result> useTool(Errand& errand, json::object arguments) {
    if (access_.loginPending()) {
      throw usageError("The user is signing in by hand. Wait until they finish or cancel that.");
    }
    controls_.rotate();
    announceChange();
    const std::string action = stringAt(arguments, "action");
    if (action == "list_cookies") co_return co_await listCookies(errand, arguments);
    if (action == "request_cookies") co_return co_await requestCookies(errand, access_, arguments);
    json::object facts{{"status", "ok"}};
    if (action == "close") {
      co_await errand.closePage();
    } else if (action == "navigate") {
      facts = co_await navigate(errand, stringAt(arguments, "url"));
    } else {
      if (session_->pageId.empty()) co_await errand.open("about:blank", access_.setup());
      if (action == "screenshot") co_return co_await screenshot(errand, arguments);
      facts = co_await onOpenPage(errand, action, arguments);
    }
    co_return actionReport("browser " + action, facts);
  }

  Async<json::object> navigate(Errand& errand, std::string url) {
    refuseCredentials(url);
    outline_.drop();
    const json::object opened = co_await errand.open(url, access_.setup());
    json::object facts{{"status", "ok"}, {"problems", problemsOf(opened)}};
    co_await look(errand, fullDepth);
    outline_.addTo(facts);
    co_return facts;
  }

  Async<> look(Errand& errand, double depth) {
    const json::object page = co_await errand.onPage("session.observe", json::object());
    outline_.take(page, depth);
  }

  Async<Result> screenshot(Errand& errand, json::object arguments) {
    const json::object image = co_await errand.onPage("session.screenshot", json::object());
    const std::string path = saveFile(errand.policy.workspace() / "screenshots", "png",
                                      fromBase64(stringAt(image, "data")));
    const json::object facts{{"status", "ok"}, {"path", screenshots_.add(path)}};
    Result result = actionReport("browser screenshot", facts);
    if (flagAt(arguments, "image")) result.image = image;
    co_return result;
  }

  Async<json::object> onOpenPage(Errand& errand, std::string action, json::object arguments) {
    json::object facts{{"status", "ok"}};
    const std::string tabAction = stringAt(arguments, "tabAction");
    if (action == "snapshot") {
      if (arguments.contains("snapshotId")) {
        outline_.require(stringAt(arguments, "snapshotId"));
      } else {
        co_await look(errand, numberAt(arguments, "depth", fullDepth));
      }
      std::optional<double> limit;
      if (arguments.contains("limit")) limit = numberAt(arguments, "limit");
      outline_.addTo(facts, std::lround(numberAt(arguments, "offset", 1)), limit);
    } else if (action == "tabs" && (tabAction.empty() || tabAction == "list")) {
      const json::object page = co_await errand.onPage("session.observe", json::object());
      facts["tabs"] = tabLines(arrayAt(page, "tabs"));
    } else {
      if (action == "tabs" && tabAction == "close") co_await requireAnotherTab(errand);
      facts = co_await act(errand, action, arguments);
    }
    co_return facts;
  }

  Async<json::object> act(Errand& errand, std::string action, json::object arguments) {
    static const std::set<std::string> keepRefs = {"hover", "type", "scroll", "wait"};
    refuseCredentials(stringAt(arguments, "url"));
    json::object step = actionFor(action, arguments);
    if (arguments.contains("ref")) step["ref"] = outline_.engineRef(stringAt(arguments, "ref"));
    json::object params;
    params["actions"].emplace_array().push_back(step);
    const json::object answer = co_await errand.onPage("session.act", params);
    json::object facts = factsOfAction(errand, answer);
    const bool failed = stringAt(facts, "status") != "ok";
    if (!facts.contains("navigated") && !facts.contains("dialog") &&
        (failed || keepRefs.contains(action))) {
      facts["changes"] = outline_.withRevision(arrayAt(facts, "changes"));
      co_return facts;
    }
    facts.erase("changes");
    if (facts.contains("dialog")) facts.emplace("next", "Answer it with the action dialog.");
    co_await look(errand, fullDepth);
    outline_.addTo(facts);
    co_return facts;
  }

  static Async<> requireAnotherTab(Errand& errand) {
    const json::object page = co_await errand.onPage("session.observe", json::object());
    if (arrayAt(page, "tabs").size() > 1) co_return;
    throw usageError("The last tab is not closed; the action close ends the browser.");
  }

  static void refuseCredentials(std::string_view url) {
    if (const auto slashes = url.find("//"); slashes != std::string_view::npos) {
      url.remove_prefix(slashes + 2);
    }
    if (!contains(url.substr(0, url.find_first_of("/?#")), "@")) return;
    throw usageError("A URL with credentials is blocked.");
  }

  Sessions& sessions_;
  SessionPtr session_;
  Access access_;
  Controls controls_{access_};
  Outline outline_;
  PassingFiles screenshots_;
  std::string conversation_;
};

}  // namespace

std::unique_ptr<ToolSet> makeBrowserTool(Sessions& sessions) {
  return std::make_unique<BrowserTool>(sessions);
}

}  // namespace jevbridge::mcp
