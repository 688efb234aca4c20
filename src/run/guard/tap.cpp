#include "run/guard/tap.hpp"

#include <algorithm>
#include <set>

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
  tap->listen();
  known = tap;
  return tap;
}

Tap::Tap(const IoExecutor& executor, std::shared_ptr<browser::Cdp> cdp)
    : background_(executor), cdp_(std::move(cdp)) {}

Tap::~Tap() {
  cdp_->send("", "Fetch.disable");
}

void Tap::listen() {
  subscription_ = cdp_->listen("", [this](std::string_view method, const json::object& params) {
    if (method == "Fetch.requestPaused") onPaused(params);
  });
  setPatterns();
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
  enabling_ = cdp_->send("", "Fetch.enable", {{"patterns", patterns_}});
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
  const std::string id = stringAt(paused, "requestId");
  if (const auto parked = parked_.find(id); parked != parked_.end()) {
    parked->second.arrived = true;
    if (const auto released = parked->second.released) answer(id, *released);
    return;
  }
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
    cdp_->send("", command->method, std::move(command->params));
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
  const json::object& request = objectAt(paused, "request");
  const std::string id = stringAt(paused, "requestId");
  const std::string url = stringAt(request, "url");
  parked_[id] = {url, stringAt(objectAt(request, "headers"), "Origin")};
  // This address fails without a connection, and its failure is paused in turn. It has the
  // request's own origin, so the way back changes neither cookies nor the Origin header.
  const std::string nowhere = "blob:" + url.substr(0, url.find('/', url.find("//") + 2)) + "/held";
  cdp_->send("", "Fetch.continueRequest",
             {{"requestId", id}, {"url", nowhere}, {"interceptResponse", true}});
}

void Tap::answer(const std::string& id, bool released) {
  const auto parked = parked_.find(id);
  if (parked != parked_.end() && !parked->second.arrived) {
    parked->second.released = released;
    return;
  }
  auto shaped = headers_.extract(id);
  if (!released) {
    // Any other reason would put an error page in the place of a form.
    cdp_->send("", "Fetch.failRequest", {{"requestId", id}, {"errorReason", "Aborted"}});
  } else if (parked == parked_.end()) {
    json::object params{{"requestId", id}};
    // They hold for this hop alone, so a redirect does not carry them to another site.
    if (shaped) params["headers"] = std::move(shaped.mapped());
    cdp_->send("", "Fetch.continueRequest", std::move(params));
  } else {
    const auto header = [](const char* name, const std::string& value) {
      return json::object{{"name", name}, {"value", value}};
    };
    const json::array headers{header("Location", parked->second.url),
                              header("Access-Control-Allow-Origin", parked->second.origin),
                              header("Access-Control-Allow-Credentials", "true")};
    // Without a body of its own, the answer would keep the failure.
    cdp_->send(
        "", "Fetch.fulfillRequest",
        {{"requestId", id}, {"responseCode", 307}, {"responseHeaders", headers}, {"body", "IA=="}});
  }
  if (parked != parked_.end()) parked_.erase(parked);
}

}  // namespace jevbridge::run
