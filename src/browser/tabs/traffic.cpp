#include "browser/tabs/traffic.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace jevbridge::browser {

using core::objectAt;
using core::stringAt;

namespace {

/// For a request that no input asked for: it may be a long poll or an advertisement.
constexpr Milliseconds incidentalWait{1000};
/// For all such requests of a new document together.
constexpr Milliseconds loadWait{2500};
/// For the rest of a body, which may be a stream.
constexpr Milliseconds bodyWait{1000};
constexpr Milliseconds followUpGap{50};
constexpr int repeatsOfAPoll = 2;
constexpr std::size_t maxRemembered = 2000;
constexpr std::size_t maxArrivals = 200;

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

}  // namespace

void Traffic::apply(std::string_view method, const json::object& params) {
  if (method == "Network.requestWillBeSent") return start(params);
  if (method == "Page.frameNavigated" || method == "Page.frameDetached") {
    // Chromium does not report the end of a departed document's requests.
    std::erase_if(pending_, [&](const auto& entry) {
      const Request& request = entry.second;
      const auto* node = frames_.find(request.frameId);
      return !node || (request.type != "Document" && !node->loaderId.empty() &&
                       request.loaderId != node->loaderId);
    });
  }
  if (!method.starts_with("Network.")) return;
  const auto request = pending_.find(stringAt(params, "requestId"));
  if (request == pending_.end()) return;
  if (method == "Network.responseReceived") {
    answer(request, objectAt(params, "response"));
  } else if (method == "Network.loadingFailed") {
    fail(request, params);
  } else if (method == "Network.loadingFinished") {
    finish(request);
  }
}

void Traffic::start(const json::object& params) {
  const json::object& sent = objectAt(params, "request");
  const std::string id = stringAt(params, "requestId");
  const std::string method = stringAt(sent, "method");
  Request request;
  request.type = stringAt(params, "type");
  request.frameId = stringAt(params, "frameId");
  request.loaderId = stringAt(params, "loaderId");
  const auto* node = frames_.find(request.frameId);
  // A worker's script has no loader, and its end is reported to the worker's session.
  if (!node || request.loaderId.empty() || !canChangeThePage(request.type)) return;

  const bool document = request.type == "Document";
  const bool top = node == &frames_.top();
  if (document && top) remember({request.loaderId, method == "POST", ""});
  if (const auto redirected = pending_.find(id); redirected != pending_.end()) {
    if (method == "GET" && std::exchange(redirected->second.writes, false))
      commons_.episode.acceptedWrite = true;
    return;
  }
  if (pending_.size() >= maxRemembered) return;

  Episode& episode = commons_.episode;
  request.name = method + ' ' + stringAt(sent, "url");
  request.key = keyOf(sent);
  request.started = Clock::now();
  request.sameSite = document || core::flagAt(sent, "isSameSite");
  attribute(request);

  const bool atLoad = !document && node->committed > episode.began;
  const bool elsewhere = !document && !top && request.frameId != episode.frameId;
  if (atLoad || elsewhere) request.patience = request.started + incidentalWait;
  if (atLoad) request.patience = std::min(request.patience, node->committed + loadWait);
  request.writes = request.caused && !atLoad && !elsewhere && method != "GET" && method != "HEAD" &&
                   episode.phase != Episode::Phase::over;
  episode.fetched |= request.caused && request.type != "Script" && request.type != "Stylesheet";
  episode.wrote |= request.writes;
  pending_.emplace(id, std::move(request));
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
  if (std::exchange(answered.writes, false) && answered.sameSite && isCurrent(answered)) {
    Episode& episode = commons_.episode;
    episode.acceptedWrite |= status < 400;
    if (status >= 400 && status >= episode.refusal) {
      episode.refusedWrite = answered.name;
      episode.refusal = status;
    } else if (status < 400 && answered.name == episode.refusedWrite) {
      episode.refusal = 0;
    }
  }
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
  if (!core::flagAt(params, "canceled")) {
    noteFailure(failed, stringAt(params, "errorText"));
    // Counters on other sites fail all the time, and a blocked request never left.
    if (failed.writes && failed.sameSite && isCurrent(failed) &&
        !params.contains("blockedReason")) {
      commons_.episode.failedWrite = failed.name;
    }
  }
  finish(request);
}

void Traffic::finish(Requests::iterator request) {
  const Request& finished = request->second;
  if (isCurrent(finished) && Clock::now() < finished.patience) ++commons_.stirs;
  if (isCurrent(finished) && !routine_.contains(finished.key)) lastAnswer_ = Clock::now();
  if (countedFrom_ != commons_.episode.began || repeats_.size() >= maxRemembered) repeats_.clear();
  countedFrom_ = commons_.episode.began;
  const bool inherited = finished.started < countedFrom_;
  if (inherited || ++repeats_[finished.key] >= repeatsOfAPoll) markRoutine(finished.key, false);
  pending_.erase(request);
}

void Traffic::noteFailure(const Request& request, const std::string& failure) {
  commons_.note("request_failed", request.name + ": " + failure);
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
  TimePoint latest;
  for (const auto& [id, request] : pending_) {
    if (!isCurrent(request)) continue;
    if (request.writes) {
      latest = std::max(latest, request.started + longWait);
    } else if (request.type != "Document") {
      latest = std::max(latest, eager ? until : std::min(until, request.patience));
    }
  }
  return latest;
}

std::string Traffic::pendingWrite() const {
  for (const auto& [id, request] : pending_) {
    if (request.writes && request.sameSite && isCurrent(request)) return request.name;
  }
  return "";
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
