#include "run/guard/tap.hpp"

#include <algorithm>

namespace jevbridge::run {

using core::objectAt;
using core::stringAt;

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
  json::array patterns;
  // A document that began with no pattern in force is never asked about later ones.
  if (claimants_.empty()) patterns.push_back(json::object{{"urlPattern", "none:"}});
  for (const char* type : {"Document", "XHR", "Fetch", "Ping", "Other"}) {
    if (!claimants_.empty())
      patterns.push_back(json::object{{"urlPattern", "http*"}, {"resourceType", type}});
  }
  enabling_ = cdp_->send("", "Fetch.enable", {{"patterns", patterns}});
}

void Tap::add(const std::shared_ptr<Claimant>& claimant) {
  check();
  if (std::ranges::find(claimants_, claimant) != claimants_.end()) return;
  claimants_.push_back(claimant);
  if (claimants_.size() == 1) setPatterns();
}

void Tap::remove(const Claimant& claimant) {
  const auto erased =
      std::erase_if(claimants_, [&](const auto& each) { return each.get() == &claimant; });
  if (erased > 0 && claimants_.empty()) setPatterns();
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
    if (claimant->ownsFrame(frameId)) return claimant->take(paused, true);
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
  for (const auto& claimant : self->claimants_) {
    const bool frame = claimant->ownsFrame(stringAt(paused, "frameId"));
    if (frame || claimant->ownsTarget(target)) co_return claimant->take(paused, frame);
  }
  self->release(stringAt(paused, "requestId"));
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
  if (!released) {
    // Any other reason would put an error page in the place of a form.
    cdp_->send("", "Fetch.failRequest", {{"requestId", id}, {"errorReason", "Aborted"}});
  } else if (parked == parked_.end()) {
    cdp_->send("", "Fetch.continueRequest", {{"requestId", id}});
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
