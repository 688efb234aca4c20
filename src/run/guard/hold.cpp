#include "run/guard/hold.hpp"

#include <algorithm>

#include <jevbridge/core/data/base64.hpp>
#include <jevbridge/core/ledger/sent.hpp>
#include <jevbridge/core/risk/requests.hpp>

namespace jevbridge::run {

using core::Effect;
using core::objectAt;
using core::stringAt;

namespace {

constexpr std::size_t mostKept = 500;
/// How long an action of unknown effect is suspected of a write that cannot be traced.
constexpr Milliseconds suspicion{10'000};
/// A form that leaves this soon after a click was sent by that click.
constexpr Milliseconds promptly{500};
/// The same request again, and later than this, is a retry.
constexpr Milliseconds retryGap{100};
/// For the beacons of tabs that have just closed.
constexpr Milliseconds farewellWait{250};

core::Request requestOf(const json::object& paused) {
  constexpr std::size_t longestBody = 1 << 20;
  const json::object& sent = objectAt(paused, "request");
  core::Request request{stringAt(sent, "method"), stringAt(sent, "url"),
                        stringAt(paused, "resourceType")};
  for (const auto& entry : core::arrayAt(sent, "postDataEntries")) {
    if (!entry.is_object() || request.body.size() >= longestBody) break;
    request.body += core::fromBase64(stringAt(entry.get_object(), "bytes").substr(0, longestBody));
  }
  return request;
}

std::string endpointOf(const core::Request& request) {
  return request.method + ' ' + request.url.substr(0, request.url.find('?'));
}

std::size_t contentOf(const core::Request& request) {
  return std::hash<std::string>()(request.url + request.body);
}

}  // namespace

struct Hold::Paused {
  json::object event;
  core::Request request;
  Effect effect;
  /// Empty if the ledger will not hear of it under that name.
  std::string networkId;
  bool listed = false;
  bool traced = false;

  core::RiskKinds kinds() const {
    return effect.kinds.empty() ? core::RiskKinds{core::RiskKind::write} : effect.kinds;
  }
};

Hold::Hold(const IoExecutor& executor, std::shared_ptr<browser::Context> context,
           std::weak_ptr<browser::Window> window)
    : background_(executor),
      context_(std::move(context)),
      window_(std::move(window)),
      tap_(Tap::of(executor, context_->cdp)) {}

void Hold::attend(const core::Task& task) {
  attended_ = true;
  readOnly_ = task.readOnly;
  asks_ = task.askApproval && !readOnly_;
  allowRisky_ = task.allowRisky;
  if (readOnly_) arm();
}

void Hold::arm() {
  tap_->check();
  if (!std::exchange(armed, true)) tap_->add(shared_from_this());
}

void Hold::shape(Shaping anew) {
  shaping = std::move(anew);
  tap_->add(shared_from_this());
}

void Hold::leave() {
  attended_ = asks_ = false;
  if (!refused_ && !held_.empty()) refused_ = held_.front();
  decline();
}

void Hold::expect(Deed deed) {
  tap_->check();
  if (licences_.size() >= mostKept) licences_.erase(licences_.begin());
  const int step = deed.step;
  licences_.insert_or_assign(step, Licence{std::move(deed), allowRisky_});
}

Async<> Hold::linger(Scope& scope) {
  closed_ = true;
  // Our own browser loses its context and its proxy, but in another's a last beacon would get out.
  if (!context_->attached) co_return;
  if (readOnly_ || !declined_.empty()) co_await scope.sleepUntil(Clock::now() + farewellWait);
  close();
}

void Hold::close() {
  for (const std::string& id : std::exchange(tracing_, {})) tap_->refuse(id);
  background_.cancel();
  tap_->remove(*this);
}

bool Hold::ownsFrame(const std::string& frameId) {
  if (frames_.contains(frameId)) return true;
  const auto window = window_.lock();
  if (!window || !window->owns(frameId)) return false;
  if (frames_.size() >= mostKept) frames_.clear();
  frames_.insert(frameId);
  return true;
}

bool Hold::ownsTarget(const json::object& target) const {
  if (!context_->id.empty()) return stringAt(target, "browserContextId") == context_->id;
  if (!context_->attached) return true;
  const auto window = window_.lock();
  if (window && window->owns(stringAt(target, "openerId"))) return true;
  // A worker of the site serves its owner's tabs too, so it is ours only during a call.
  return attended_ && stringAt(target, "type").ends_with("worker") && !licences_.empty() &&
         core::hostOf(stringAt(target, "url")) ==
             core::hostOf(licences_.rbegin()->second.deed.question.url);
}

void Hold::take(const json::object& event, bool fromFrame) {
  core::Request request = requestOf(event);
  Effect effect = core::effectOf(request);
  const std::string id = stringAt(event, "requestId");
  if (!effect.writes()) {
    if (request.type == "Document") {
      for (auto& [step, licence] : licences_) licence.departed = true;
    }
    const bool kept = readOnly_ && effect.purpose == Effect::Purpose::layout;
    return kept ? tap_->refuse(id) : tap_->release(id);
  }
  const bool listed = fromFrame && request.method != "GET";
  auto paused = std::make_shared<Paused>(Paused{event, std::move(request), std::move(effect),
                                                listed ? stringAt(event, "networkId") : ""});
  // Where it would leave whatever caused it, there is no need to wait for its cause.
  const auto releases = [&](const auto& each) {
    return judge(*paused, &each.second) == Answer::release;
  };
  if (judge(*paused, nullptr) == Answer::release && std::ranges::all_of(licences_, releases))
    return tap_->release(id);
  // The page may be slow to tell of it, and we may die meanwhile.
  const auto window = window_.lock();
  if (window && !paused->networkId.empty() && !window->sent().find(paused->networkId))
    tap_->park(event);
  tracing_.insert(id);
  spawn(background_.executor(), trace(shared_from_this(), std::move(paused)));
}

Async<> Hold::trace(std::shared_ptr<Hold> self, std::shared_ptr<Paused> paused) {
  int cause = 0;
  if (const auto window = self->window_.lock(); window && !self->closed_) {
    try {
      cause = co_await window->causeOf(self->background_, paused->networkId);
    } catch (const core::Stop&) {
      co_return;
    }
    core::Sent& sent = window->sent();
    const auto* entry = sent.find(paused->networkId);
    // A service worker passes a page's request on under another name.
    if (!entry) entry = sent.pendingAt(paused->request.method, paused->request.url);
    if (entry) {
      cause = entry->cause;
      paused->networkId = entry->id;
      paused->listed = true;
      paused->traced = !entry->byWorker;
    }
  }
  if (self->tracing_.erase(stringAt(paused->event, "requestId")) == 0) co_return;
  self->carryOut(*paused, self->blame(*paused, cause));
  self->traced_.notify();
}

Async<> Hold::catchUp(Scope& scope) {
  while (!tracing_.empty()) co_await scope.wait(traced_);
}

/// The action that must answer for a write; null if it is the page's own.
Hold::Licence* Hold::blame(const Paused& paused, int cause) {
  if (licences_.empty()) return nullptr;
  const auto known = licences_.find(cause);
  Licence* presumed = known == licences_.end() ? nullptr : &known->second;
  // The ledger puts a posted page down to the latest action, though a timer may have sent it.
  const bool guessed =
      presumed && paused.request.type == "Document" &&
      (presumed->deed.spot.ref.empty() || Clock::now() > presumed->madeAt + promptly);
  if (presumed && ((paused.traced && !guessed) || presumed->deed.trust == Trust::approved))
    return presumed;
  // No trace leads through a worker, or through a queue that an older timer empties.
  const auto window = window_.lock();
  const auto isRoutine = [&](const Licence& before) {
    return window &&
           window->sent().wasOwnBefore(before.deed.step, paused.request.method, paused.request.url);
  };
  const bool grave = paused.effect.weight == Effect::Weight::grave;
  for (auto each = licences_.rbegin(); each != licences_.rend(); ++each) {
    Licence& licence = each->second;
    if (Clock::now() > licence.madeAt + suspicion) break;
    if (licence.deed.trust != Trust::unknown || isRoutine(licence)) continue;
    if (licence.declined && presumed && presumed != &licence) continue;
    if (!paused.traced || (!licence.departed && (guessed || !paused.request.body.empty())))
      return &licence;
  }
  Licence& latest = licences_.rbegin()->second;
  return presumed || !grave || isRoutine(latest) ? presumed : &latest;
}

Hold::Answer Hold::judge(const Paused& paused, const Licence* licence) const {
  const Effect::Weight weight = paused.effect.weight;
  if (licence && licence->deed.exploring) return Answer::drop;
  if (readOnly_) {
    // Opening a message marks it as read, and that need not end a look around.
    const bool incidental =
        !licence || (licence->deed.trust == Trust::navigates && weight == Effect::Weight::slight);
    return incidental ? Answer::drop : Answer::ask;
  }
  const std::string endpoint = endpointOf(paused.request);
  bool again = false;
  for (const Declined& each : declined_) {
    if (each.endpoint != endpoint) continue;
    if (!licence) return Answer::drop;
    again |= each.content == contentOf(paused.request);
  }
  if (!licence) return Answer::release;
  if (licence->declined) return Answer::drop;
  const core::RiskKinds kinds = paused.kinds();
  const bool followsUp =
      !licence->approved.empty() && std::ranges::includes(licence->approved, paused.effect.kinds);
  const Trust trust = licence->deed.trust;
  const bool trusted = trust == Trust::approved || weight == Effect::Weight::slight ||
                       (trust != Trust::unknown && weight == Effect::Weight::plain);
  if (followsUp || (trusted && !again)) return Answer::release;
  return std::ranges::includes(licence->allowed, kinds) ? Answer::allow : Answer::ask;
}

void Hold::carryOut(const Paused& paused, Licence* licence) {
  Write write;
  write.request = paused.request;
  write.kinds = paused.kinds();
  write.readOnly = readOnly_;
  write.id = stringAt(paused.event, "requestId");
  write.ledgerId = paused.listed ? paused.networkId : write.id;
  if (licence) write.cause = licence->deed;
  const auto window = window_.lock();
  switch (judge(paused, licence)) {
    case Answer::allow:
      licence->approved.insert(write.kinds.begin(), write.kinds.end());
      allowed_.push_back(write);
      [[fallthrough]];
    case Answer::release:
      return tap_->release(write.id);
    case Answer::drop:
      if (write.cause.exploring) licence->declined = true;
      if (readOnly_ && dropped_.size() < mostKept) dropped_.push_back(endpointOf(write.request));
      if (window) window->sent().excuse(write.ledgerId);
      return tap_->refuse(write.id);
    case Answer::ask:
      break;
  }
  if (!asks_ || !window) {
    if (!refused_ && !licence->declined) refused_ = write;
    refuse(write);
    return;
  }
  tap_->park(paused.event);
  window->hold(write.ledgerId, true);
  held_.push_back(std::move(write));
}

void Hold::approve(const Write& approved) {
  const int step = approved.cause.step;
  core::RiskKinds kinds = approved.kinds;
  kinds.insert(core::RiskKind::write);
  if (const auto licence = licences_.find(step); licence != licences_.end())
    licence->second.approved.insert(kinds.begin(), kinds.end());
  const std::size_t content = contentOf(approved.request);
  std::erase_if(declined_, [&](const Declined& each) { return each.content == content; });
  const auto window = window_.lock();
  const std::deque<Write> held = std::exchange(held_, {});
  for (const Write& write : held) {
    if (write.cause.step != step || !std::ranges::includes(kinds, write.kinds)) {
      held_.push_back(write);
      continue;
    }
    // A page that tired of waiting has tried again, and only its last try may leave.
    const bool superseded = std::ranges::any_of(held, [&](const Write& later) {
      return later.heldAt > write.heldAt + retryGap && later.cause.step == step &&
             contentOf(later.request) == contentOf(write.request);
    });
    if (superseded && window) window->sent().excuse(write.ledgerId);
    superseded ? tap_->refuse(write.id) : tap_->release(write.id);
    if (window) window->hold(write.ledgerId, false);
  }
}

void Hold::decline() {
  const auto window = window_.lock();
  for (const Write& write : std::exchange(held_, {})) {
    refuse(write);
    if (window) window->hold(write.ledgerId, false);
  }
}

bool Hold::keptBack(int step) const {
  const auto licence = licences_.find(step);
  return licence != licences_.end() && licence->second.declined;
}

void Hold::refuse(const Write& write) {
  tap_->refuse(write.id);
  if (const auto window = window_.lock()) window->sent().excuse(write.ledgerId);
  if (const auto licence = licences_.find(write.cause.step); licence != licences_.end())
    licence->second.declined = true;
  if (declined_.size() >= mostKept) declined_.erase(declined_.begin());
  declined_.push_back({endpointOf(write.request), contentOf(write.request)});
}

}  // namespace jevbridge::run
