#include "browser/tabs/traffic.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include <jevbridge/core/risk/requests.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::browser {

using core::objectAt;
using core::stringAt;
using Fate = core::Sent::Fate;

namespace {

/// For a request that no input asked for: it may be a long poll or an advertisement.
constexpr Milliseconds incidentalWait{1000};
/// For all such requests of a new document together.
constexpr Milliseconds loadWait{2500};
/// For the rest of a body, which may be a stream.
constexpr Milliseconds bodyWait{1000};
constexpr Milliseconds followUpGap{50};
constexpr int repeatsOfAPoll = 2;
constexpr int answersOfAnApplication = 5;
constexpr std::size_t maxRemembered = 2000;
constexpr std::size_t maxArrivals = 200;
constexpr std::size_t maxComplaint = 2000;

bool canChangeThePage(std::string_view type) {
  return type == "Document" || type == "XHR" || type == "Fetch" || type == "Script" ||
         type == "Stylesheet";
}

/// Polls differ only by the counters and clocks in their query or body.
std::size_t keyOf(const json::object& request) {
  std::string text = stringAt(request, "url") + '?' + stringAt(request, "postData");
  const auto query = text.begin() + static_cast<std::ptrdiff_t>(text.find('?'));
  text.erase(std::remove_if(query, text.end(), [](unsigned char c) { return std::isdigit(c); }),
             text.end());
  return std::hash<std::string>()(stringAt(request, "method") + text);
}

/// A form's body has a new boundary each time that it is sent.
std::size_t contentOf(const json::object& request) {
  const std::string body = stringAt(request, "postData");
  const std::string boundary = body.starts_with("--") ? body.substr(0, body.find('\r')) : "\n";
  std::size_t content = 0;
  for (const auto line : core::piecesOf(body, '\n')) {
    if (!line.starts_with(boundary)) content = content * 31 + std::hash<std::string_view>()(line);
  }
  return content;
}

bool isWrite(const json::object& params) {
  const json::object& sent = objectAt(params, "request");
  const std::string url = stringAt(sent, "url");
  const core::Effect effect = core::effectOf(
      {stringAt(sent, "method"), url, stringAt(params, "type"), stringAt(sent, "postData")});
  // A page renews its tokens as it sees fit, and gets by without.
  return effect.writes() || (effect.purpose == core::Effect::Purpose::signIn &&
                             !core::Phrases(url).has("token|refresh*|challenge|csrf"));
}

/// GraphQL refuses with HTTP 200: an answer that has errors and no data.
bool hasOnlyErrors(const std::string& body) {
  boost::system::error_code notJson;
  const json::value answer = json::parse(body, notJson);
  if (!answer.is_object()) return false;
  const json::array& errors = core::arrayAt(answer.get_object(), "errors");
  const auto isNull = [](const auto& member) { return member.value().is_null(); };
  return !errors.empty() && std::ranges::all_of(objectAt(answer.get_object(), "data"), isNull);
}

/// The page's hook sends each request from a function that is named for the action behind it.
std::optional<std::size_t> tracedAction(const json::object& params) {
  constexpr std::string_view prefix = "jevbridge:";
  const json::object& stack = objectAt(objectAt(params, "initiator"), "stack");
  for (const json::value& frame : core::arrayAt(stack, "callFrames")) {
    const std::string name = frame.is_object() ? stringAt(frame.get_object(), "functionName") : "";
    if (name.starts_with(prefix)) return core::numberOf<std::size_t>(name.substr(prefix.size()));
  }
  return std::nullopt;
}

}  // namespace

void Traffic::apply(const std::string& sessionId, std::string_view method,
                    const json::object& params) {
  if (method == "Network.requestWillBeSent") return start(params);
  if (method == "Network.webSocketCreated" || method == "Network.webTransportCreated")
    hasSocket_ = true;
  if (method == "Page.frameNavigated" && !objectAt(params, "frame").contains("parentId")) {
    hasSocket_ = false;
    startUpAnswers_ = 0;
  }
  if (method == "Page.frameNavigated" || method == "Page.frameDetached") return depart(false);
  if (!method.starts_with("Network.")) return;
  const std::string id = stringAt(params, "requestId");
  if (method == "Network.responseReceivedExtraInfo") {
    // Only this tells of an answer that comes after its document has left.
    const auto* entry = commons_.sent.find(id);
    if (entry && entry->fate == Fate::unheard)
      commons_.sent.answer(id, static_cast<int>(core::numberAt(params, "statusCode")));
    return;
  }
  if (method == "Network.loadingFinished" && telling_.erase(id) > 0) {
    const Reply body =
        commons_.cdp().send(sessionId, "Network.getResponseBody", {{"requestId", id}});
    body.alsoNotify(commons_.signal);
    bodies_.emplace(id, body);
  }
  const auto request = pending_.find(id);
  if (request == pending_.end()) return;
  if (method == "Network.responseReceived") {
    answer(request, objectAt(params, "response"));
  } else if (method == "Network.loadingFailed") {
    fail(request, params);
  } else if (method == "Network.loadingFinished") {
    finish(request);
  }
}

/// Chromium does not report the end of a departed document's requests.
void Traffic::depart(bool all) {
  std::erase_if(pending_, [&](const auto& each) {
    const Request& request = each.second;
    const auto* node = frames_.find(request.frameId);
    const bool departed = all || !node ||
                          (request.type != "Document" && !node->loaderId.empty() &&
                           request.loaderId != node->loaderId);
    auto* entry = departed ? commons_.sent.find(each.first) : nullptr;
    if (entry && entry->fate == Fate::pending) entry->fate = Fate::unheard;
    return departed;
  });
}

void Traffic::departWorkers() {
  std::erase_if(pending_, [&](const auto& each) {
    auto* entry = commons_.sent.find(each.first);
    if (entry && entry->byWorker && entry->fate == Fate::pending) entry->fate = Fate::unheard;
    return entry && entry->byWorker;
  });
}

/// A worker has no frame, so its writes go by the top one.
void Traffic::applyOfWorker(const std::string& sessionId, std::string_view method,
                            const json::object& params) {
  if (method != "Network.requestWillBeSent") return apply(sessionId, method, params);
  const json::object& sent = objectAt(params, "request");
  const std::string verb = stringAt(sent, "method");
  const std::string id = stringAt(params, "requestId");
  // A service worker passes the page's own requests on, and tells each of its tabs.
  const bool known = commons_.sent.find(id) || commons_.sent.pendingAt(verb, stringAt(sent, "url"));
  if (!pending_.contains(id) && (known || verb == "GET" || verb == "HEAD" || verb == "OPTIONS"))
    return;
  json::object placed = params;
  placed["frameId"] = frames_.top().frame.id;
  placed["loaderId"] = frames_.top().loaderId;
  start(placed);
  if (auto* entry = commons_.sent.find(id)) entry->byWorker = true;
}

void Traffic::start(const json::object& params) {
  const json::object& sent = objectAt(params, "request");
  const std::string id = stringAt(params, "requestId");
  const std::string method = stringAt(sent, "method");
  const bool reads = method == "GET" || method == "HEAD" || method == "OPTIONS";
  Request request;
  request.type = stringAt(params, "type");
  request.frameId = stringAt(params, "frameId");
  request.loaderId = stringAt(params, "loaderId");
  const auto* node = frames_.find(request.frameId);
  // A worker's script has no loader, and its end is reported to the worker's session.
  if (!node || request.loaderId.empty() || (reads && !canChangeThePage(request.type))) return;

  const bool document = request.type == "Document";
  const bool top = node == &frames_.top();
  if (document && top) remember({request.loaderId, method == "POST", ""});
  if (const auto redirected = pending_.find(id); redirected != pending_.end()) {
    if (!reads) return;
    redirected->second.writes = false;
    const double status = core::numberAt(objectAt(params, "redirectResponse"), "status");
    return commons_.sent.answer(id, static_cast<int>(status));
  }
  if (pending_.size() >= maxRemembered) return;

  Episode& episode = commons_.episode;
  request.key = keyOf(sent);
  const std::string url = stringAt(sent, "url");
  request.address = std::hash<std::string>()(url.substr(0, url.find('?')));
  request.started = Clock::now();
  const bool repeated = routine_.contains(request.key);
  attribute(request);

  const bool atLoad = !document && node->committed > episode.began;
  const bool elsewhere = !document && !top && request.frameId != episode.frameId;
  const auto traced = document ? std::nullopt : tracedAction(params);
  const bool own = traced == std::size_t{0};
  // What an input asks for again is no poll, though the news of it come after the input's end.
  const bool askedAnew = repeated && !own && traced == commons_.steps.size() - 1 &&
                         (countedFrom_ != episode.began || !repeats_.contains(request.key));
  request.caused |= askedAnew && !routine_[request.key];
  if (atLoad || elsewhere || own) request.patience = request.started + incidentalWait;
  if (atLoad) request.patience = std::min(request.patience, node->committed + loadWait);
  request.startUp = top && atLoad && !repeated && canChangeThePage(request.type);
  request.caused &= request.type != "Ping";
  episode.fetched |= request.caused && request.type != "Script" && request.type != "Stylesheet";

  request.sameSite = core::flagAt(sent, "isSameSite");
  request.careless = request.type == "Ping" && !request.sameSite;
  if (reads && traced && *traced < commons_.steps.size()) request.cause = commons_.steps[*traced];
  if (!reads) {
    // What the hook cannot trace is put down to the action under way, and so is a posted page.
    const bool underWay = episode.phase != Episode::Phase::over && !repeated && !atLoad;
    const bool latest =
        underWay || (document && top) || episode.phase == Episode::Phase::dispatching;
    const std::size_t action = traced.value_or(latest ? commons_.steps.size() - 1 : 0);
    enter(request, params, action < commons_.steps.size() ? commons_.steps[action] : 0);
  }
  pending_.emplace(id, std::move(request));
}

void Traffic::enter(Request& request, const json::object& params, int cause) {
  const json::object& sent = objectAt(params, "request");
  const std::string id = stringAt(params, "requestId");
  commons_.sent.add({.id = id,
                     .method = stringAt(sent, "method"),
                     .url = stringAt(sent, "url"),
                     .content = contentOf(sent),
                     .cause = cause,
                     .isWrite = isWrite(params)});
  request.writes = commons_.sent.find(id)->counts();
  const bool graphQl = core::contains(stringAt(sent, "url"), "graphql") ||
                       core::contains(stringAt(sent, "postData"), "mutation");
  if (request.writes && graphQl && telling_.size() < maxRemembered) telling_.insert(id);
  if (cause == 0 || cause != commons_.steps.back() || request.type == "Ping") return;
  commons_.episode.wrote = true;
  commons_.episode.written = stringAt(sent, "postData");
}

void Traffic::attribute(Request& request) {
  const Episode::Phase phase = commons_.episode.phase;
  const auto known = routine_.find(request.key);
  request.caused = phase == Episode::Phase::dispatching || known == routine_.end();
  // A list that is polled is also fetched afresh right after a save.
  if (!request.caused && !known->second && request.started < lastAnswer_ + followUpGap) {
    request.caused = true;
    request.patience = request.started + incidentalWait;
  }
  if (phase == Episode::Phase::over) markRoutine(request.key, false);
}

void Traffic::answer(Requests::iterator request, const json::object& response) {
  Request& answered = request->second;
  const int status = static_cast<int>(core::numberAt(response, "status"));
  if (status >= 400) noteFailure(answered, fmt::format("HTTP {}", status));
  // Some pages delete and send by GET.
  const std::string url = stringAt(response, "url");
  if (status >= 400 && answered.cause != 0 && core::effectOf({"GET", url, "XHR", ""}).writes())
    commons_.sent.add({.id = request->first, .method = "GET", .url = url, .cause = answered.cause});
  commons_.sent.answer(request->first, status);
  if (answered.writes && status >= 400 && telling_.size() < maxRemembered)
    telling_.insert(request->first);
  if (answered.writes) commons_.episode.answered = Clock::now();
  if (std::exchange(answered.writes, false)) ++commons_.stirs;
  // The frame tree follows a document from here, and the page's hook the body of a fetch, which
  // never finishes loading unless the page reads it.
  if (answered.type == "Document" || answered.type == "Fetch" ||
      stringAt(response, "mimeType") == "text/event-stream") {
    finish(request);
  } else if (answered.type == "XHR") {
    answered.patience = std::min(answered.patience, Clock::now() + bodyWait);
  }
}

void Traffic::fail(Requests::iterator request, const json::object& params) {
  const Request& failed = request->second;
  const bool canceled = core::flagAt(params, "canceled");
  const std::string error = stringAt(params, "errorText");
  if (!canceled) noteFailure(failed, error);
  auto* entry = commons_.sent.find(request->first);
  if (entry && entry->status == 0) {
    const std::string cors = stringAt(objectAt(params, "corsErrorStatus"), "corsError");
    entry->fault = cors.empty() ? error : "CORS: " + cors;
    entry->withdrawn = canceled;
    entry->excused |= failed.careless;
    const bool neverLeft = params.contains("blockedReason") || core::contains(cors, "Preflight");
    entry->fate = neverLeft ? Fate::refused : Fate::lost;
    // A page that is a download, and what a leaving page had under way, end as cancelled too.
    const bool leaving = frames_.top().stage != FrameTree::Stage::idle;
    if (canceled && (failed.type == "Document" || leaving)) entry->fate = Fate::unheard;
  }
  if (failed.writes) ++commons_.stirs;
  finish(request);
}

void Traffic::finish(Requests::iterator request) {
  const Request& finished = request->second;
  if (finished.startUp && finished.sameSite && (finished.type == "XHR" || finished.type == "Fetch"))
    ++startUpAnswers_;
  if (isCurrent(finished) && Clock::now() < finished.patience) ++commons_.stirs;
  if (isCurrent(finished) && !routine_.contains(finished.key)) lastAnswer_ = Clock::now();
  commons_.episode.overtaken |= std::ranges::any_of(pending_, [&](const auto& each) {
    const Request& other = each.second;
    return other.address == finished.address && other.started < finished.started &&
           isCurrent(other);
  });
  if (countedFrom_ != commons_.episode.began || repeats_.size() >= maxRemembered) repeats_.clear();
  countedFrom_ = commons_.episode.began;
  const bool inherited = finished.started < countedFrom_;
  if (inherited || ++repeats_[finished.key] >= repeatsOfAPoll) markRoutine(finished.key, false);
  pending_.erase(request);
}

void Traffic::noteFailure(const Request& request, const std::string& failure) {
  commons_.episode.aftermath.failedRequest |= isCurrent(request);
  for (Arrival& arrival : arrivals_) {
    if (request.type == "Document" && arrival.loaderId == request.loaderId) {
      arrival.failure = failure;
    }
  }
}

void Traffic::markRoutine(std::size_t key, bool lingers) {
  if (routine_.size() >= maxRemembered) routine_.clear();
  routine_[key] |= lingers;
}

bool Traffic::isCurrent(const Request& request) const {
  return request.caused && request.started >= commons_.episode.began;
}

TimePoint Traffic::busyUntil(TimePoint until, bool eager) const {
  TimePoint latest = writingUntil();
  for (const auto& [id, request] : pending_) {
    if (!isCurrent(request) || request.type == "Document") continue;
    latest = std::max(latest, eager ? until : std::min(until, request.patience));
  }
  return latest;
}

TimePoint Traffic::writingUntil() const {
  TimePoint latest;
  for (const auto& [id, request] : pending_) {
    if (request.writes) latest = std::max(latest, request.started + longWait);
  }
  return latest;
}

bool Traffic::scriptIsWriting() const {
  return std::ranges::any_of(pending_, [](const auto& each) {
    return each.second.writes && each.second.type != "Document";
  });
}

TimePoint Traffic::startingSince() const {
  TimePoint latest;
  for (const auto& [id, request] : pending_) {
    if (request.startUp) latest = std::max(latest, request.started);
  }
  return latest;
}

bool Traffic::applicationRuns() const {
  return startUpAnswers_ >= answersOfAnApplication &&
         std::ranges::none_of(pending_,
                              [](const auto& each) { return each.second.type == "Script"; });
}

bool Traffic::takeBodies() {
  std::erase_if(bodies_, [&](const auto& each) {
    if (!each.second.ready()) return false;
    auto* entry = commons_.sent.find(each.first);
    try {
      const std::string body = stringAt(each.second.take(), "body");
      if (entry && entry->fate == Fate::accepted && hasOnlyErrors(body)) {
        entry->fate = Fate::refused;
        entry->fault = "with only errors";
      }
      if (entry && entry->failed()) entry->complaint = core::utf8Prefix(body, maxComplaint);
    } catch (const core::Error&) {  // NOLINT(bugprone-empty-catch): too large to have been kept.
    }
    return true;
  });
  return bodies_.empty();
}

void Traffic::restart(const std::string& requestId) {
  const auto request = pending_.find(requestId);
  if (request != pending_.end()) request->second.started = Clock::now();
}

void Traffic::giveUp() {
  for (auto& [id, request] : pending_) {
    markRoutine(request.key, true);
    request.patience = std::min(request.patience, Clock::now());
  }
}

void Traffic::noteAbandoned() {
  Arrival shown = arrival();
  shown.loaderId = frames_.top().loaderId;
  shown.failure = fmt::format("no answer within {} s", longWait.count() / 1000);
  remember(std::move(shown));
}

void Traffic::remember(Arrival arrival) {
  if (arrivals_.size() == maxArrivals) arrivals_.pop_front();
  arrivals_.push_back(std::move(arrival));
}

Traffic::Arrival Traffic::arrival() const {
  const auto found = std::find_if(arrivals_.rbegin(), arrivals_.rend(), [&](const Arrival& each) {
    return each.loaderId == frames_.top().loaderId;
  });
  return found == arrivals_.rend() ? Arrival() : *found;
}

}  // namespace jevbridge::browser
