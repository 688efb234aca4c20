#include "browser/launch/state/storage_tab.hpp"

namespace jevbridge::browser {

StorageTab::~StorageTab() {
  if (!target_.empty()) context_.cdp->send("", "Target.closeTarget", {{"targetId", target_}});
}

Async<> StorageTab::open(Scope& scope, bool hidden) {
  Cdp& cdp = *context_.cdp;
  json::object options{{"url", "about:blank"}};
  if (hidden) options.insert({{"hidden", true}, {"background", true}});
  if (!context_.id.empty()) options["browserContextId"] = context_.id;
  // Windows pause every new tab in their browser, and each resumes only its own.
  std::multimap<std::string, std::string> pausedBy;
  const auto watching = cdp.listen("", [&](std::string_view method, const json::object& params) {
    if (method != "Target.attachedToTarget" || !core::flagAt(params, "waitingForDebugger")) return;
    pausedBy.emplace(core::stringAt(core::objectAt(params, "targetInfo"), "targetId"),
                     core::stringAt(params, "sessionId"));
  });
  const Reply created = cdp.send("", "Target.createTarget", std::move(options));
  target_ = core::stringAt(co_await created.get(scope), "targetId");
  for (const auto& [target, session] : pausedBy) {
    if (target == target_) cdp.send(session, "Runtime.runIfWaitingForDebugger");
  }
  const Reply attached =
      cdp.send("", "Target.attachToTarget", {{"targetId", target_}, {"flatten", true}});
  session_ = core::stringAt(co_await attached.get(scope), "sessionId");

  subscription_ = cdp.listen(session_, [this](std::string_view method, const json::object& params) {
    if (method == "Fetch.requestPaused") {
      const json::object html{{"name", "Content-Type"}, {"value", "text/html"}};
      context_.cdp->send(session_, "Fetch.fulfillRequest",
                         {{"requestId", core::stringAt(params, "requestId")},
                          {"responseCode", 200},
                          {"responseHeaders", json::array(1, html)},
                          {"body", ""}});
    }
    loaded_ |= method == "Page.frameNavigated" || method == Cdp::disconnected;
    changed_.notify();
  });
  cdp.send(session_, "Network.enable");
  cdp.send(session_, "Network.setBypassServiceWorker", {{"bypass", true}});
  cdp.send(session_, "Fetch.enable");
  const Reply listening = cdp.send(session_, "Page.enable");
  co_await listening.get(scope);
}

Async<json::object> StorageTab::visit(Scope& scope, std::string origin) {
  loaded_ = false;
  const Reply navigation = context_.cdp->send(session_, "Page.navigate", {{"url", origin}});
  const std::string failure = core::stringAt(co_await navigation.get(scope), "errorText");
  if (!failure.empty()) {
    throw core::runtimeError(fmt::format("Cannot reach the storage of {}: {}.", origin, failure));
  }
  while (!loaded_) co_await scope.wait(changed_);
  const json::object storage{{"securityOrigin", origin}, {"isLocalStorage", true}};
  co_return storage;
}

Async<> StorageTab::write(Scope& scope, std::string origin, core::Strings items) {
  const json::object storage = co_await visit(scope, origin);
  std::vector<Reply> replies;
  for (const auto& [name, value] : items) {
    replies.push_back(
        context_.cdp->send(session_, "DOMStorage.setDOMStorageItem",
                           {{"storageId", storage}, {"key", name}, {"value", value}}));
  }
  for (const auto& reply : replies) co_await reply.get(scope);
}

Async<json::array> StorageTab::read(Scope& scope, std::string origin) {
  const json::object storage = co_await visit(scope, origin);
  const Reply asked =
      context_.cdp->send(session_, "DOMStorage.getDOMStorageItems", {{"storageId", storage}});
  const json::object answer = co_await asked.get(scope);
  json::array items;
  for (const auto& pair : core::arrayAt(answer, "entries")) {
    items.push_back(json::object{{"name", pair.at(0)}, {"value", pair.at(1)}});
  }
  co_return items;
}

Async<> StorageTab::close(Scope& scope) {
  bool gone = false;
  const auto watching =
      context_.cdp->listen("", [&](std::string_view method, const json::object& params) {
        gone |= method == Cdp::disconnected || (method == "Target.detachedFromTarget" &&
                                                core::stringAt(params, "sessionId") == session_);
        changed_.notify();
      });
  const Reply closing =
      context_.cdp->send("", "Target.closeTarget", {{"targetId", std::exchange(target_, {})}});
  co_await closing.get(scope);
  while (!gone) co_await scope.wait(changed_);
}

}  // namespace jevbridge::browser
