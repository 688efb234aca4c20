#include "browser/tabs/tab_set.hpp"

#include <algorithm>

#include "browser/tabs/wiping.hpp"

namespace jevbridge::browser {

using core::stringAt;

namespace {

constexpr std::size_t maxTabs = 20;
constexpr Milliseconds takeOverWait{2000};

}  // namespace

TabSet::TabSet(std::shared_ptr<Commons> commons, IoExecutor executor, std::string browserSession)
    : commons_(std::move(commons)),
      executor_(std::move(executor)),
      browserSession_(std::move(browserSession)) {}

Reply TabSet::send(std::string_view method, json::object params) {
  return commons_->cdp().send(browserSession_, method, std::move(params));
}

Async<> TabSet::start(Scope& scope) {
  subscription_ = commons_->cdp().listen(
      browserSession_, [this](std::string_view method, const json::object& params) {
        if (method == "Target.attachedToTarget") onAttached(params);
        if (method == "Target.detachedFromTarget") onDetached(stringAt(params, "sessionId"));
        commons_->signal->notify();
      });
  if (std::string blank = std::exchange(commons_->context->blankTab, {}); !blank.empty())
    co_return co_await takeOver(scope, std::move(blank));
  // Only this pauses a popup before its first request and its first script.
  const json::object pages{{"type", "page"}};
  const Reply attaching = send("Target.setAutoAttach", {{"autoAttach", true},
                                                        {"waitForDebuggerOnStart", true},
                                                        {"flatten", true},
                                                        {"filter", json::array{pages}}});
  // A browser of our own may have started with a tab, which then serves as the first.
  if (commons_->context->id.empty()) co_await attaching.get(scope);
  if (tabs_.empty()) co_await open(scope);
  activate(tabs_.front());
}

/// A tab that has waited may have lost its process meanwhile.
Async<> TabSet::takeOver(Scope& scope, std::string targetId) {
  const Reply attaching =
      send("Target.attachToTarget", {{"targetId", targetId}, {"flatten", true}});
  try {
    co_await attaching.get(scope);
    if (const TabPtr tab = withTarget(targetId)) {
      co_await tab->answer(scope, tab->prepared(), Clock::now() + takeOverWait);
      activate(tab);
    }
  } catch (const core::Error&) {
    send("Target.closeTarget", {{"targetId", targetId}});
  }
  if (active_) co_return;
  tabs_.clear();
  lastNumber_ = 0;
  co_await open(scope);
}

Async<TabPtr> TabSet::open(Scope& scope) {
  if (tabs_.size() >= maxTabs) {
    throw core::runtimeError(fmt::format("{} tabs are open already; close one first.", maxTabs));
  }
  const Context& context = *commons_->context;
  json::object params{{"url", "about:blank"}};
  if (!context.id.empty()) params["browserContextId"] = context.id;
  if (context.attached) unclaimed_.emplace();
  const Reply creation = send("Target.createTarget", std::move(params));
  const json::object created = co_await creation.get(scope);
  const std::string targetId = stringAt(created, "targetId");

  // Chromium announces a target before it answers the command that made it.
  if (const auto unclaimed = std::exchange(unclaimed_, std::nullopt)) {
    for (const auto& [id, sessionId] : *unclaimed) {
      if (id == targetId) {
        adopt(id, sessionId);
      } else {
        release(sessionId);
      }
    }
  }
  TabPtr tab = withTarget(targetId);
  if (!tab) {
    throw core::environmentError(
        "The browser opened a tab, but does not let it be driven. Its policy "
        "DeveloperToolsAvailability may forbid that; chrome://policy shows what is set.");
  }
  activate(tab);
  co_return tab;
}

Async<> TabSet::close(Scope& scope, TabPtr tab) {
  if (tabs_.size() == 1) co_await open(scope);
  const Reply closing = send("Target.closeTarget", {{"targetId", tab->top().id}});
  co_await closing.get(scope);
  onDetached(tab->top().sessionId);
}

Async<> TabSet::revive(Scope& scope) {
  const TabPtr tab = active_;
  if (tab) {
    if (co_await tab->responds(scope)) co_return;
  }
  co_await open(scope);
  if (tab && !tab->closed()) co_await close(scope, tab);
}

Async<> TabSet::stop(Scope& scope) {
  subscription_.reset();
  const std::vector<TabPtr> tabs = std::exchange(tabs_, {});
  active_ = newcomer_ = nullptr;
  trail_.clear();
  for (const TabPtr& tab : tabs) tab->markClosed();
  if (!commons_->context->attached) co_return;
  for (const TabPtr& tab : tabs) send("Target.closeTarget", {{"targetId", tab->top().id}});
  const Reply leaving =
      commons_->cdp().send("", "Target.detachFromTarget", {{"sessionId", browserSession_}});
  co_await leaving.get(scope);
}

Async<> TabSet::vacate(Scope& scope) {
  const TabPtr tab = active();
  for (const TabPtr& other : std::vector(tabs_)) {
    if (other != tab) co_await close(scope, other);
  }
  if (commons_->visited) co_await wipe(scope, tab, *commons_);
  const Frame top = tab->top();
  co_await stop(scope);
  send("Target.detachFromTarget", {{"sessionId", top.sessionId}});
  commons_->context->blankTab = top.id;
}

void TabSet::onAttached(const json::object& params) {
  const Context& context = *commons_->context;
  const json::object& target = core::objectAt(params, "targetInfo");
  const std::string targetId = stringAt(target, "targetId");
  const std::string sessionId = stringAt(params, "sessionId");
  const TabPtr opener = withTarget(stringAt(target, "openerId"));
  if (stringAt(target, "type") != "page" || withTarget(targetId)) return;
  if (!context.id.empty() && stringAt(target, "browserContextId") != context.id) return;
  if (context.attached && !opener) {
    if (!unclaimed_) return release(sessionId);
    unclaimed_->emplace(targetId, sessionId);
    return;
  }
  // The headless shell has no popup blocker, and someone else's browser has ruled already.
  const bool unprompted =
      opener && std::exchange(opener->requests().windowUnprompted, false) && !context.attached;
  if (unprompted || tabs_.size() >= maxTabs) {
    commons_->note("tab_closed",
                   unprompted ? "A popup was closed: no input led to it."
                              : fmt::format("A popup was closed: {} tabs are open.", maxTabs));
    // Its opener is paused with it, so it has to run; its request is held so that no page loads.
    commons_->cdp().send(sessionId, "Fetch.enable");
    commons_->cdp().send(sessionId, "Runtime.runIfWaitingForDebugger");
    send("Target.closeTarget", {{"targetId", targetId}});
    return;
  }

  const TabPtr tab = adopt(targetId, sessionId);
  if (!active_) return;
  const std::string url = opener ? opener->requests().windowUrl : stringAt(target, "url");
  commons_->note("tab_opened", tab->id() + (url.empty() ? "" : ": " + url));
  if (opener ? opener == active_ : commons_->episode.phase != Episode::Phase::over) {
    newcomer_ = tab;
    if (url != "about:blank") tab->expectNavigation();
  }
}

void TabSet::closeIfOpenedForDownload(const std::string& frameId) {
  const TabPtr tab = withTarget(frameId);
  if (!tab || tabs_.size() == 1 || tab->top().url != "about:blank") return;
  if (tab->opened() < commons_->episode.began) return;
  send("Target.closeTarget", {{"targetId", frameId}});
  onDetached(tab->top().sessionId);
}

/// Lets someone else's tab run, and leaves it.
void TabSet::release(const std::string& sessionId) {
  commons_->cdp().send(sessionId, "Runtime.runIfWaitingForDebugger");
  send("Target.detachFromTarget", {{"sessionId", sessionId}});
}

TabPtr TabSet::adopt(const std::string& targetId, const std::string& sessionId) {
  return tabs_.emplace_back(std::make_shared<Tab>(commons_, executor_, targetId, sessionId,
                                                  fmt::format("t{}", ++lastNumber_)));
}

void TabSet::onDetached(const std::string& sessionId) {
  const auto found = std::find_if(tabs_.begin(), tabs_.end(), [&](const TabPtr& tab) {
    return tab->top().sessionId == sessionId;
  });
  if (found == tabs_.end()) return;
  const TabPtr tab = std::move(*found);
  tabs_.erase(found);
  std::erase(trail_, tab);
  tab->markClosed();
  ++commons_->stirs;
  commons_->note("tab_closed", tab->id());
  if (newcomer_ == tab) newcomer_ = nullptr;
  if (active_ == tab) active_ = nullptr;
  if (tabs_.empty()) {
    const auto& onClosedByUser = commons_->options.onClosedByUser;
    if (commons_->context->visible && onClosedByUser) onClosedByUser();
  } else if (!active_) {
    active_ = trail_.empty() ? tabs_.back() : trail_.back();
    std::erase(trail_, active_);
  }
}

TabPtr TabSet::find(std::string_view id) const {
  const auto found =
      std::find_if(tabs_.begin(), tabs_.end(), [&](const TabPtr& tab) { return tab->id() == id; });
  return found == tabs_.end() ? nullptr : *found;
}

TabPtr TabSet::withTarget(std::string_view targetId) const {
  const auto found = std::find_if(tabs_.begin(), tabs_.end(),
                                  [&](const TabPtr& tab) { return tab->top().id == targetId; });
  return found == tabs_.end() ? nullptr : *found;
}

bool TabSet::owns(const std::string& frameId) const {
  return std::any_of(tabs_.begin(), tabs_.end(),
                     [&](const TabPtr& tab) { return tab->tree().find(frameId) != nullptr; });
}

TabPtr TabSet::active() const {
  if (!active_) throw core::runtimeError("The last tab was closed. Open a page to go on.");
  return active_;
}

void TabSet::activate(const TabPtr& tab) {
  newcomer_ = nullptr;
  if (tab == active_) return;
  std::erase(trail_, tab);
  if (active_) trail_.push_back(active_);
  active_ = tab;
  if (commons_->context->visible) tab->send(tab->top(), "Page.bringToFront", {});
}

TabPtr TabSet::follow() {
  const auto asking = std::find_if(tabs_.begin(), tabs_.end(),
                                   [](const TabPtr& tab) { return tab->dialog().has_value(); });
  if (asking != tabs_.end()) {
    const TabPtr newcomer = newcomer_;
    activate(*asking);
    if (newcomer != active_) newcomer_ = newcomer;
  } else if (const TabPtr newcomer = newcomer_) {
    activate(newcomer);
  }
  return active();
}

}  // namespace jevbridge::browser
