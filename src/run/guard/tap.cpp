#include "run/guard/tap.hpp"

#include <algorithm>
#include <set>

#include <jevbridge/core/data/random.hpp>

namespace jevbridge::run {

using core::objectAt;
using core::stringAt;

namespace {

constexpr std::string_view writingTypes = "Document XHR Fetch Ping Other";
/// These are paused only to be shaped.
constexpr std::string_view passiveTypes = "Image Script Stylesheet Font Media Manifest TextTrack";
/// The browser can pause a frame's request before the page's process has told of that frame.
constexpr Milliseconds ownerWait{200};
constexpr Milliseconds ownerPause{5};

}  // namespace

std::shared_ptr<Tap> Tap::of(const IoExecutor& executor, std::shared_ptr<browser::Cdp> cdp) {
  // A connection belongs to one engine, and so to one thread.
  thread_local std::map<const browser::Cdp*, std::weak_ptr<Tap>> taps;
  std::erase_if(taps, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<Tap>& known = taps[cdp.get()];
  if (auto tap = known.lock()) return tap;
  auto tap = std::make_shared<Tap>(executor, std::move(cdp));
  known = tap;
  return tap;
}

Tap::Tap(const IoExecutor& executor, std::shared_ptr<browser::Cdp> cdp)
    : background_(executor), cdp_(std::move(cdp)) {}

Tap::~Tap() {
  cdp_->send(session_, "Fetch.disable");
}

Async<> Tap::open(Scope& scope, bool parks) {
  if (subscription_) co_return;
  if (parks) {
    // A request passes the sessions of one target from the newest to the oldest. Those that
    // `attachToBrowserTarget` makes are each of a target of its own, and come in any order.
    const browser::Reply described = cdp_->send("", "Target.getTargetInfo");
    const json::object own = co_await described.get(scope);
    const json::object target{{"targetId", stringAt(objectAt(own, "targetInfo"), "targetId")},
                              {"flatten", true}};
    const browser::Reply older = cdp_->send("", "Target.attachToTarget", target);
    const browser::Reply newer = cdp_->send("", "Target.attachToTarget", target);
    lot_ = stringAt(co_await older.get(scope), "sessionId");
    session_ = stringAt(co_await newer.get(scope), "sessionId");
    lotSubscription_ = onPause(lot_, &Tap::onParked);
    json::array patterns;
    patterns.push_back(json::object{{"urlPattern", "blob:*/held/*"}});
    cdp_->send(lot_, "Fetch.enable", {{"patterns", patterns}});
  }
  subscription_ = onPause(session_, &Tap::onPaused);
  setPatterns();
}

browser::Cdp::Subscription Tap::onPause(const std::string& session,
                                        void (Tap::*handle)(const json::object&)) {
  return cdp_->listen(session, [this, handle](std::string_view method, const json::object& params) {
    if (method == "Fetch.requestPaused") (this->*handle)(params);
  });
}

void Tap::setPatterns() {
  // A document that began with no pattern in force is never asked about later ones.
  std::set<std::string> globs{"none:"};
  for (const auto& claimant : claimants_) {
    for (std::string& glob : claimant->shaping.globs()) globs.insert(std::move(glob));
  }
  json::array patterns;
  for (const std::string& glob : globs) patterns.push_back(json::object{{"urlPattern", glob}});
  if (std::ranges::any_of(claimants_, &Claimant::armed)) {
    for (const auto type : core::piecesOf(writingTypes))
      patterns.push_back(json::object{{"urlPattern", "http*"}, {"resourceType", type}});
  }
  if (patterns == patterns_) return;
  patterns_ = std::move(patterns);
  enabling_ = cdp_->send(session_, "Fetch.enable", {{"patterns", patterns_}});
}

void Tap::add(const std::shared_ptr<Claimant>& claimant) {
  if (std::ranges::find(claimants_, claimant) == claimants_.end()) claimants_.push_back(claimant);
  setPatterns();
}

void Tap::remove(const Claimant& claimant) {
  std::erase_if(claimants_, [&](const auto& each) { return each.get() == &claimant; });
  setPatterns();
}

void Tap::check() const {
  if (enabling_.ready()) enabling_.take();
}

void Tap::onPaused(const json::object& paused) {
  const std::string frameId = stringAt(paused, "frameId");
  for (const auto& claimant : claimants_) {
    if (claimant->ownsFrame(frameId)) return handTo(*claimant, paused, true);
  }
  spawn(background_.executor(), findOwner(shared_from_this(), paused));
}

Async<> Tap::findOwner(std::shared_ptr<Tap> self, json::object paused) {
  const json::object asked{{"targetId", stringAt(paused, "frameId")}};
  const browser::Reply reply = self->cdp_->send("", "Target.getTargetInfo", asked);
  json::object target;
  try {
    const json::object answer = co_await reply.get(self->background_);
    target = objectAt(answer, "targetInfo");
  } catch (const core::Error&) {
    target.clear();  // A frame that shares its parent's process is no target.
  }
  const auto shapes = [&](const auto& each) {
    return each->shaping.answerTo(paused) || !each->shaping.headersFor(paused).empty();
  };
  const TimePoint until = Clock::now() + ownerWait;
  while (true) {
    for (const auto& claimant : self->claimants_) {
      const bool frame = claimant->ownsFrame(stringAt(paused, "frameId"));
      if (frame || claimant->ownsTarget(target)) co_return self->handTo(*claimant, paused, frame);
    }
    if (!target.empty() || Clock::now() >= until || std::ranges::none_of(self->claimants_, shapes))
      break;
    co_await self->background_.sleepUntil(Clock::now() + ownerPause);
  }
  self->release(stringAt(paused, "requestId"));
}

void Tap::handTo(Claimant& owner, const json::object& paused, bool fromFrame) {
  const std::string id = stringAt(paused, "requestId");
  if (auto command = owner.shaping.answerTo(paused)) {
    command->params["requestId"] = id;
    cdp_->send(session_, command->method, std::move(command->params));
    return;
  }
  if (json::array headers = owner.shaping.headersFor(paused); !headers.empty())
    headers_[id] = std::move(headers);
  const bool mayWrite = !core::hasWords(passiveTypes, stringAt(paused, "resourceType"));
  owner.armed&& mayWrite ? owner.take(paused, fromFrame) : release(id);
}

void Tap::release(const std::string& id) {
  answer(id, true);
}

void Tap::refuse(const std::string& id) {
  answer(id, false);
}

void Tap::park(const json::object& paused) {
  const std::string id = stringAt(paused, "requestId");
  if (lot_.empty() || parked_.contains(id)) return;
  const json::object& request = objectAt(paused, "request");
  const std::string url = stringAt(request, "url");
  // This address fails without a connection, and no page can guess it. It has the request's own
  // origin, so the way back changes no cookies.
  const std::string nowhere =
      "blob:" + url.substr(0, url.find('/', url.find("//") + 2)) + "/held/" + core::randomHex(16);
  parked_[id] = {url + stringAt(request, "urlFragment"), nowhere};
  cdp_->send(session_, "Fetch.continueRequest", {{"requestId", id}, {"url", nowhere}});
}

void Tap::onParked(const json::object& paused) {
  const std::string lotId = stringAt(paused, "requestId");
  const std::string url = stringAt(objectAt(paused, "request"), "url");
  const auto parked =
      std::ranges::find_if(parked_, [&](const auto& each) { return each.second.nowhere == url; });
  if (parked == parked_.end()) {
    cdp_->send(lot_, "Fetch.continueRequest", {{"requestId", lotId}});
    return;
  }
  parked->second.lotId = lotId;
  if (const auto released = parked->second.released) answer(std::string(parked->first), *released);
}

void Tap::answer(const std::string& id, bool released) {
  if (const auto found = parked_.find(id); found != parked_.end() && found->second.lotId.empty()) {
    found->second.released = released;
    return;
  }
  const auto parked = parked_.extract(id);
  auto shaped = headers_.extract(id);
  json::object params{{"requestId", parked ? parked.mapped().lotId : id}};
  // Any other reason would put an error page in the place of a form.
  if (!released) params["errorReason"] = "Aborted";
  if (released && parked) params["url"] = parked.mapped().url;
  // They hold for this hop alone, so a redirect does not carry them to another site.
  if (released && shaped) params["headers"] = std::move(shaped.mapped());
  cdp_->send(parked ? lot_ : session_, released ? "Fetch.continueRequest" : "Fetch.failRequest",
             std::move(params));
}

}  // namespace jevbridge::run
