#include "browser/tabs/onlooker.hpp"

#include <algorithm>

#include "browser/page/scripts.hpp"
#include "browser/sight/assembly.hpp"
#include "browser/sight/wire.hpp"

namespace jevbridge::browser {

using core::objectAt;
using core::stringAt;

namespace {

constexpr std::string_view recordingWorld = "jevbridge-recording";
constexpr std::string_view gestureBinding = "jevbridgeGesture";
/// No event of CDP tells a tab that closes itself from one that a person closes.
constexpr std::string_view announceClosing =
    "window.close = new Proxy(close, {apply: (...call) => "
    "(performance.dispatchEvent(new Event('jevbridge-closing')), Reflect.apply(...call))})";
/// Nor does an event tell whether the page's script sent it, or an extension's.
constexpr std::string_view announceScripting = R"({
  const send = EventTarget.prototype.dispatchEvent;
  const say = (type) => send.call(performance, new Event(type));
  EventTarget.prototype.dispatchEvent = new Proxy(send, {apply(...call) {
    if (call[2][0]?.type !== 'input') return Reflect.apply(...call);
    say('jevbridge-scripting');
    try { return Reflect.apply(...call); } finally { say('jevbridge-scripted'); }
  }});
})";
/// About the height of the browser's tabs and address bar.
constexpr int barsHeight = 90;

Gesture readGesture(const json::object& told) {
  Gesture gesture{.kind = stringAt(told, "kind"),
                  .text = stringAt(told, "text"),
                  .key = stringAt(told, "key"),
                  .selector = stringAt(told, "selector"),
                  .servesRow = core::flagAt(told, "servesRow"),
                  .at = wire::readPoint(told)};
  if (gesture.key.empty()) return gesture;
  const std::string prefix = wire::refPrefix(0);
  gesture.target = wire::readControl(core::arrayAt(told, "target"), prefix);
  for (const auto& text : core::arrayAt(told, "texts"))
    gesture.texts.push_back(wire::readControl(text.as_array(), prefix));
  Reports reports;
  reports[0].body = objectAt(told, "look");
  reports[0].body.erase("frames");
  gesture.page = joinObservation(reports);
  return gesture;
}

}  // namespace

Onlooker::Onlooker(std::shared_ptr<Context> context, std::function<void(Gesture)> onGesture)
    : context_(std::move(context)), onGesture_(std::move(onGesture)) {}

Async<> Onlooker::open(Scope& scope, std::string url, core::Viewport viewport) {
  Cdp& cdp = *context_->cdp;
  sessions_[""] = cdp.listen("", [this](std::string_view method, const json::object& params) {
    if (method == "Target.attachedToTarget") onAttached("", params);
    const auto tab = tabs_.find(stringAt(params, "targetId"));
    if (method == "Target.detachedFromTarget" && tab != tabs_.end()) {
      tab->second.closed = true;
      tell(tab->first, {.kind = "closed"});
    }
    changed_.notify();
  });
  const json::object pages{{"type", "page"}};
  const Reply attaching = cdp.send("", "Target.setAutoAttach",
                                   {{"autoAttach", true},
                                    {"waitForDebuggerOnStart", true},
                                    {"flatten", true},
                                    {"filter", json::array{pages}}});
  co_await attaching.get(scope);
  if (tabs_.empty()) {
    json::object params{{"url", "about:blank"},
                        {"newWindow", true},
                        {"width", viewport.width},
                        {"height", viewport.height + barsHeight}};
    if (!context_->id.empty()) params["browserContextId"] = context_->id;
    const Reply creating = cdp.send("", "Target.createTarget", std::move(params));
    co_await creating.get(scope);
  }
  if (tabs_.empty()) throw core::runtimeError("The browser did not open a tab.");
  tabs_.at(firstTab_).requested = true;
  const Reply loading = cdp.send(firstSession_, "Page.navigate", {{"url", url}});
  const json::object loaded = co_await loading.get(scope);
  if (const std::string failure = stringAt(loaded, "errorText"); !failure.empty())
    throw core::runtimeError("The page could not be opened: " + failure);
}

Async<> Onlooker::awaitLastTab(Scope& scope) {
  const auto isOpen = [](const auto& tab) { return !tab.second.closed; };
  while (std::ranges::any_of(tabs_, isOpen) && context_->cdp->connected())
    co_await scope.wait(changed_);
}

Async<> Onlooker::catchUp(Scope& scope) {
  std::vector<Reply> echoes;
  echoes.reserve(sessions_.size());
  for (const auto& session : sessions_)
    echoes.push_back(context_->cdp->send(session.first, "Runtime.evaluate", {{"expression", "0"}}));
  for (const Reply& echo : echoes) {
    try {
      co_await echo.get(scope);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it has no more to tell.
    }
  }
  sessions_.clear();
}

std::string Onlooker::urlOf(const std::string& tab) const {
  const auto found = tabs_.find(tab);
  return found == tabs_.end() ? "" : found->second.url;
}

void Onlooker::onAttached(const std::string& parentTab, const json::object& params) {
  const json::object& target = objectAt(params, "targetInfo");
  const std::string session = stringAt(params, "sessionId");
  const std::string tab = parentTab.empty() ? stringAt(target, "targetId") : parentTab;
  const auto send = [&](std::string_view method, json::object arguments = {}) {
    context_->cdp->send(session, method, std::move(arguments));
  };
  if (parentTab.empty()) {
    const bool ours = context_->id.empty() || stringAt(target, "browserContextId") == context_->id;
    if (!ours || stringAt(target, "type") != "page" || tabs_.contains(tab)) return;
    if (tabs_.empty()) std::tie(firstTab_, firstSession_) = std::pair(tab, session);
    const bool byPage = tab != firstTab_ && !stringAt(target, "url").starts_with("chrome:") &&
                        (target.contains("openerId") || stringAt(target, "url") != "about:blank");
    tabs_[tab].requested = byPage;
    if (byPage || tab == firstTab_) tell(tab, {.kind = "opened"});
  }
  if (parentTab.empty() || stringAt(target, "type") == "iframe") {
    sessions_[session] = context_->cdp->listen(
        session, [this, tab](std::string_view method, const json::object& details) {
          onEvent(tab, method, details);
        });
    const auto inject = [&](std::string_view source, std::string_view world) {
      send("Page.addScriptToEvaluateOnNewDocument",
           {{"source", source}, {"worldName", world}, {"runImmediately", true}});
    };
    send("Page.enable", {{"enableFileChooserOpenedEvent", true}});
    send("Runtime.enable");
    send("Runtime.addBinding",
         {{"name", gestureBinding}, {"executionContextName", recordingWorld}});
    inject(scripts::wiring, "");
    inject(announceClosing, "");
    inject(announceScripting, "");
    inject(scripts::recording, recordingWorld);
    send("Target.setAutoAttach",
         {{"autoAttach", true}, {"waitForDebuggerOnStart", true}, {"flatten", true}});
  }
  send("Runtime.runIfWaitingForDebugger");
}

void Onlooker::onEvent(const std::string& tab, std::string_view method,
                       const json::object& params) {
  core::Dialog& dialog = tabs_.at(tab).dialog;
  if (method == "Target.attachedToTarget") {
    onAttached(tab, params);
  } else if (method == "Runtime.bindingCalled" && stringAt(params, "name") == gestureBinding) {
    boost::system::error_code broken;
    const json::value told = json::parse(stringAt(params, "payload"), broken);
    if (told.is_object()) tell(tab, readGesture(told.get_object()));
  } else if (method == "Page.fileChooserOpened") {
    tell(tab, {.kind = "chooser"});
  } else if (method == "Page.javascriptDialogOpening") {
    dialog = {stringAt(params, "type"), stringAt(params, "message")};
  } else if (method == "Page.javascriptDialogClosed" && dialog.type != "alert") {
    Gesture answer{.kind = core::flagAt(params, "result") ? "accept" : "dismiss"};
    if (dialog.type == "prompt") answer.text = stringAt(params, "userInput");
    answer.target.name = dialog.message;
    tell(tab, std::move(answer));
  } else if (stringAt(params, "frameId") == tab ||
             stringAt(objectAt(params, "frame"), "id") == tab) {
    onTopFrame(tab, method, params);
  }
}

void Onlooker::onTopFrame(const std::string& tab, std::string_view method,
                          const json::object& params) {
  Watched& watched = tabs_.at(tab);
  const std::string url = stringAt(params, "url");
  if (method == "Page.frameRequestedNavigation") {
    watched.requested |= stringAt(params, "disposition") == "currentTab";
  } else if (method == "Page.frameNavigated") {
    const json::object& frame = objectAt(params, "frame");
    watched.url = stringAt(frame, "url") + stringAt(frame, "urlFragment");
    watched.requested = false;
  } else if (method == "Page.navigatedWithinDocument") {
    watched.url = url;
    watched.requested &= stringAt(params, "navigationType") == "historyApi";
  } else if (method == "Page.frameStartedNavigating") {
    if (std::exchange(watched.requested, false) || !url.starts_with("http")) return;
    const std::string type = stringAt(params, "navigationType");
    std::string kind = type.starts_with("history") ? "traverse" : "go to";
    if (type.starts_with("reload")) kind = "reload";
    tell(tab, {.kind = std::move(kind), .text = url});
  }
}

void Onlooker::tell(const std::string& tab, Gesture gesture) {
  gesture.tab = tab;
  gesture.url = urlOf(tab);
  onGesture_(std::move(gesture));
}

}  // namespace jevbridge::browser
