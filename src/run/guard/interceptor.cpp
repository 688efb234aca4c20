#include "run/guard/interceptor.hpp"

#include "browser/launch/hatch.hpp"

namespace jevbridge::run {

Interceptor::Interceptor(const IoExecutor& executor, std::shared_ptr<browser::Context> context,
                         std::weak_ptr<browser::Window> window,
                         std::shared_ptr<Incidents> incidents, bool proxied)
    : background_(executor),
      context_(std::move(context)),
      window_(std::move(window)),
      incidents_(std::move(incidents)),
      proxied_(proxied) {}

Async<> Interceptor::enforce(Scope& scope, std::shared_ptr<Router> router) {
  router_ = std::move(router);
  // A local page may outlive its boundary in another tab.
  sawFiles_ |= router_->boundary().start().scheme == "file";
  json::array patterns;
  if (!proxied_) patterns.push_back(json::object{{"urlPattern", "*"}});
  if (sawFiles_) patterns.push_back(json::object{{"urlPattern", "file:*"}});
  if (router_->boundary().hasAllowList())
    patterns.push_back(json::object{{"resourceType", "Document"}});
  if (patterns.empty()) co_return;
  if (!subscription_) co_await attach(scope);
  const auto enabled = context_->cdp->send(session_, "Fetch.enable", {{"patterns", patterns}});
  co_await enabled.get(scope);
}

Async<> Interceptor::attach(Scope& scope) {
  if (!context_->attached) {
    const auto attached = context_->cdp->send("", "Target.attachToBrowserTarget");
    session_ = core::stringAt(co_await attached.get(scope), "sessionId");
  }
  subscription_ = context_->cdp->listen(
      session_, [weak = weak_from_this()](std::string_view method, const json::object& params) {
        const auto self = weak.lock();
        if (!self || method != "Fetch.requestPaused") return;
        spawn(self->background_.executor(), decide(self, params));
      });
}

void Interceptor::close() {
  background_.cancel();
  subscription_.reset();
  if (session_.empty()) return;
  context_->cdp->send("", "Target.detachFromTarget", {{"sessionId", std::exchange(session_, {})}});
}

Async<> Interceptor::decide(std::shared_ptr<Interceptor> self, json::object request) {
  json::object answer{{"requestId", core::stringAt(request, "requestId")}};
  const bool permitted = co_await self->permits(request);
  if (permitted && self->context_->hatch) {
    const bool served = co_await self->handsOver(request);
    if (served) co_return;
  }
  // An aborted navigation leaves the tab on its page; any other reason shows an error page.
  const bool document = core::stringAt(request, "resourceType") == "Document";
  if (!permitted) answer["errorReason"] = document ? "Aborted" : "BlockedByClient";
  self->context_->cdp->send(
      self->session_, permitted ? "Fetch.continueRequest" : "Fetch.failRequest", std::move(answer));
}

Async<bool> Interceptor::permits(const json::object& request) {
  const std::string text = core::stringAt(core::objectAt(request, "request"), "url");
  const std::string frameId = core::stringAt(request, "frameId");
  const bool document = core::stringAt(request, "resourceType") == "Document";
  const auto url = core::parseUrl(text);
  Boundary::Refusal refusal = url ? router_->boundary().ofRequest(*url) : "The URL is not valid.";
  const Boundary::Refusal inTab = document ? router_->boundary().ofDocument(text) : std::nullopt;
  const bool needsLookUp = !proxied_ && url && url->isWeb();
  if (!refusal && !inTab && !needsLookUp) co_return true;

  Frame frame = Frame::child;
  if (document || !owns(frameId)) frame = co_await classify(frameId);
  if (frame == Frame::foreign) co_return true;
  if (!refusal && frame == Frame::tab) refusal = inTab;
  if (!refusal && needsLookUp) refusal = co_await refusalByAddress(*url);
  if (refusal) incidents_->refuse(*refusal, document && frame == Frame::tab);
  co_return !refusal;
}

/// Answers this session's request for a local file, which a confined browser could not read.
Async<bool> Interceptor::handsOver(const json::object& request) {
  const auto url = core::parseUrl(core::stringAt(core::objectAt(request, "request"), "url"));
  if (!url || url->scheme != "file" || router_->boundary().ofRequest(*url)) co_return false;
  const std::string frameId = core::stringAt(request, "frameId");
  Frame frame = Frame::child;
  if (!owns(frameId)) frame = co_await classify(frameId);
  if (frame == Frame::foreign) co_return false;
  json::object response = browser::localFileResponse(url->path);
  if (response.empty()) co_return false;
  response["requestId"] = core::stringAt(request, "requestId");
  context_->cdp->send(session_, "Fetch.fulfillRequest", std::move(response));
  co_return true;
}

Async<Boundary::Refusal> Interceptor::refusalByAddress(core::Url url) {
  const auto router = router_;
  try {
    co_await router->route(background_, destinationOf(url));
  } catch (const Refused& refused) {
    co_return refused.what();
  } catch (const core::Error&) {
    // The browser may be on another machine, and know names that this one does not.
  }
  co_return std::nullopt;
}

bool Interceptor::owns(const std::string& frameId) const {
  const auto window = window_.lock();
  return window && window->owns(frameId);
}

Async<Interceptor::Frame> Interceptor::classify(std::string frameId) {
  json::object target;
  try {
    const auto asked = context_->cdp->send("", "Target.getTargetInfo", {{"targetId", frameId}});
    const json::object answer = co_await asked.get(background_);
    target = core::objectAt(answer, "targetInfo");
  } catch (const browser::ProtocolError&) {
    // A frame that shares its parent's process is no target.
  }
  const bool wholeBrowser = context_->id.empty() && !context_->attached;
  const bool inContext =
      !context_->id.empty() && core::stringAt(target, "browserContextId") == context_->id;
  if (!wholeBrowser && !inContext && !owns(frameId) && !owns(core::stringAt(target, "openerId"))) {
    co_return Frame::foreign;
  }
  co_return core::stringAt(target, "type") == "page" ? Frame::tab : Frame::child;
}

}  // namespace jevbridge::run
