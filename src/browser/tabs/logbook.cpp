#include "browser/tabs/logbook.hpp"

#include <algorithm>

#include <jevbridge/core/data/base64.hpp>

namespace jevbridge::browser {

using core::objectAt;
using core::stringAt;

namespace {

constexpr std::size_t mostLines = 500;
constexpr std::size_t mostRequests = 2000;
constexpr std::size_t longestUrl = 4000;
/// Of each kind. The first half of them stay, since a cause comes before its effects.
constexpr std::ptrdiff_t mostTroubles = 10;
/// So that a page that fails without end does not keep us asking.
constexpr int mostEnquiries = 100;
constexpr Milliseconds enquiryWait{500};
constexpr Milliseconds readingWait{3000};

/// The browser asks for this icon by itself.
bool isFavicon(const core::Exchange& exchange) {
  return exchange.type == "Other" && exchange.url.ends_with("/favicon.ico");
}

std::string failureOf(const json::object& failed) {
  std::string cause = stringAt(objectAt(failed, "corsErrorStatus"), "corsError");
  cause = cause.empty() ? stringAt(failed, "blockedReason") : "CORS: " + cause;
  const std::string error = stringAt(failed, "errorText");
  if (cause.empty() || cause == "inspector") return error;
  return error.empty() ? "blocked by " + cause : fmt::format("{} ({})", error, cause);
}

void takeBody(Logbook::Request& request) {
  if (request.body) return;
  request.unavailable = "The browser has not kept it: it is large or unread, or its page has gone.";
  if (!request.reading || !request.reading->ready()) return;
  try {
    const json::object read = std::exchange(request.reading, std::nullopt)->take();
    std::string body = stringAt(read, "body");
    if (core::flagAt(read, "base64Encoded")) body = core::fromBase64(body);
    if (body.find('\0') == std::string::npos && core::wellFormed(body) == body)
      request.body = std::move(body);
    request.unavailable = request.body ? "" : "It is not text.";
  } catch (const core::Error&) {  // NOLINT(bugprone-empty-catch): `unavailable` says so.
  }
}

}  // namespace

std::string Logbook::Trouble::text() const {
  if (!line) {
    const core::Exchange& failed = request->exchange;
    return fmt::format("{} {}: {}", failed.method, failed.url, failed.failure);
  }
  const std::string text = line->text();
  return text.empty() ? "(no message)" : text;
}

void Logbook::apply(const std::string& sessionId, std::string_view method,
                    const json::object& params, int step) {
  if (method == "Runtime.consoleAPICalled" || method == "Runtime.exceptionThrown")
    return log(sessionId, params, step);
  if (method == "Network.requestWillBeSent") return start(params, step);
  const bool answered = method == "Network.responseReceived";
  const bool finished = method == "Network.loadingFinished";
  if (!answered && !finished && method != "Network.loadingFailed") return;
  const auto found = underWay_.find(stringAt(params, "requestId"));
  if (found == underWay_.end()) return;
  const std::shared_ptr<Request> request = found->second;
  core::Exchange& exchange = request->exchange;
  request->sessionId = sessionId;
  if (answered) {
    exchange.status = static_cast<int>(core::numberAt(objectAt(params, "response"), "status"));
    if (exchange.status < 400) return;
    if (core::hasWords("Document Fetch XHR", exchange.type))
      request->bodyDue = Clock::now() + enquiryWait;
    return fail(request, fmt::format("HTTP {}", exchange.status));
  }
  underWay_.erase(found);
  const bool telling = std::exchange(request->bodyDue, {}) != TimePoint();
  // The body goes with its document, so it is asked for at once.
  if (finished && telling && ++enquiries_ <= mostEnquiries) askBody(*request);
  if (!finished && exchange.failure.empty() && !core::flagAt(params, "canceled"))
    fail(request, failureOf(params));
}

void Logbook::log(const std::string& sessionId, const json::object& event, int step) {
  const std::string type = stringAt(event, "type");
  if (type == "endGroup" || type == "clear") return;
  if (!keepsAll_ && !type.empty() && type != "error" && type != "assert") return;
  const auto line = std::make_shared<ConsoleLine>(sessionId, event, step);
  if (line->level == "error") {
    if (line->abridged() && ++enquiries_ <= mostEnquiries) line->unfold(*cdp_);
    add({line, nullptr});
  }
  if (!lines_.empty() && !line->abridged() && lines_.back()->level == line->level &&
      lines_.back()->step == step && lines_.back()->text() == line->text()) {
    ++lines_.back()->count;
    return;
  }
  if (lines_.size() == mostLines) lines_.pop_front();
  lines_.push_back(line);
}

void Logbook::start(const json::object& params, int step) {
  const json::object& sent = objectAt(params, "request");
  const std::string url = stringAt(sent, "url");
  const std::string type = stringAt(params, "type");
  if (type == "Preflight" || !(url.starts_with("http") || url.starts_with("file:"))) return;
  const auto request = std::make_shared<Request>();
  request->exchange = {"", step, stringAt(sent, "method"), core::shortened(url, longestUrl), type};
  if (isFavicon(request->exchange)) return;
  request->exchange.id = fmt::format("r{}", ++requestCount_);
  request->networkId = stringAt(params, "requestId");
  if (keepsAll_) request->sentBody = stringAt(sent, "postData");
  if (const auto redirected = std::exchange(underWay_[request->networkId], request)) {
    redirected->exchange.status =
        static_cast<int>(core::numberAt(objectAt(params, "redirectResponse"), "status"));
    redirected->body.emplace();
    redirected->networkId.clear();
  }
  requests_.push_back(request);
  if (requests_.size() <= mostRequests) return;
  underWay_.erase(requests_.front()->networkId);
  requests_.pop_front();
}

void Logbook::downloaded(const std::string& url, int step) {
  const auto isKnown = [&](const auto& each) {
    return each->exchange.step == step && each->exchange.url == core::shortened(url, longestUrl);
  };
  if (!url.starts_with("http") || std::ranges::any_of(requests_, isKnown)) return;
  start({{"request", {{"method", "GET"}, {"url", url}}}, {"type", "Other"}}, step);
  const auto started = underWay_.extract("");
  if (started.empty()) return;
  started.mapped()->exchange.status = 200;
  started.mapped()->unavailable = "It was downloaded.";
}

void Logbook::fail(const std::shared_ptr<Request>& request, std::string failure) {
  request->exchange.failure = std::move(failure);
  add({nullptr, request});
}

void Logbook::add(Trouble trouble) {
  const std::string text = trouble.text();
  std::vector<std::vector<Trouble>::iterator> alike;
  for (auto each = troubles_.begin(); each != troubles_.end(); ++each) {
    if (each->kind() != trouble.kind()) continue;
    if (!(trouble.line && trouble.line->abridged()) && each->text() == text) {
      each->count += trouble.count;
      return;
    }
    alike.push_back(each);
  }
  if (std::ssize(alike) == mostTroubles) troubles_.erase(alike[mostTroubles / 2]);
  troubles_.push_back(std::move(trouble));
}

void Logbook::askBody(Request& request) {
  request.reading =
      cdp_->send(request.sessionId, "Network.getResponseBody", {{"requestId", request.networkId}});
}

Async<> Logbook::await(Scope& scope, std::vector<Reply> replies, TimePoint until) {
  for (const Reply& reply : replies) {
    reply.alsoNotify(signal_);
    while (!reply.ready() && Clock::now() < until) co_await scope.wait(*signal_, until);
  }
}

std::string Logbook::firstProblem(std::string_view kind) const {
  const auto first = std::ranges::find(troubles_, kind, &Trouble::kind);
  return first == troubles_.end() ? "" : first->text();
}

Async<std::vector<core::Problem>> Logbook::takeProblems(IoExecutor executor) {
  const std::vector<Trouble> troubles = std::exchange(troubles_, {});
  Scope scope(std::move(executor));
  const TimePoint until = Clock::now() + enquiryWait;
  enquiries_ = 0;
  std::vector<core::Problem> problems;
  for (const Trouble& trouble : troubles) {
    core::Problem problem{.kind = std::string(trouble.kind()), .count = trouble.count};
    if (trouble.line) {
      co_await await(scope, trouble.line->unfold(*cdp_), until);
      problem.step = trouble.line->step;
      if (!trouble.line->stack.empty()) problem.stack = trouble.line->stack;
    } else {
      Request& request = *trouble.request;
      while (Clock::now() < request.bodyDue) co_await scope.wait(*signal_, request.bodyDue);
      if (request.reading) co_await await(scope, std::vector<Reply>(1, *request.reading), until);
      takeBody(request);
      const core::Exchange& failed = request.exchange;
      problem.step = failed.step;
      problem.requestId = failed.id;
      problem.method = failed.method;
      problem.url = failed.url;
      problem.status = failed.status;
      if (request.body && !request.body->empty()) problem.body = request.body;
    }
    problem.text = trouble.text();
    const auto same = std::ranges::find(problems, problem.text, &core::Problem::text);
    if (same != problems.end()) same->count += problem.count;
    if (same == problems.end()) problems.push_back(std::move(problem));
  }
  co_return problems;
}

std::vector<core::Exchange> Logbook::requests(std::size_t earlier) const {
  std::vector<core::Exchange> exchanges;
  const std::size_t count = std::min(requests_.size(), requestCount_ - earlier);
  exchanges.reserve(count);
  for (std::size_t at = requests_.size() - count; at < requests_.size(); ++at)
    exchanges.push_back(requests_[at]->exchange);
  return exchanges;
}

Async<Logbook::Request> Logbook::request(Scope& scope, std::string id) {
  const auto found =
      std::ranges::find_if(requests_, [&](const auto& each) { return each->exchange.id == id; });
  if (found == requests_.end()) {
    throw core::usageError(fmt::format("There is no request \"{}\" among the session's latest {}.",
                                       core::shortened(id, 60), mostRequests));
  }
  Request request = **found;
  // A reply can be taken once, and the one that a problem waits for is left to that.
  if (request.reading && request.reading->ready()) {
    takeBody(**found);
    request = **found;
  }
  if (!request.body && !request.sessionId.empty()) {
    askBody(request);
    co_await await(scope, std::vector<Reply>(1, *request.reading), Clock::now() + readingWait);
  }
  takeBody(request);
  if (request.exchange.status == 0) request.unavailable = "It has had no answer.";
  co_return request;
}

Async<std::deque<std::shared_ptr<ConsoleLine>>> Logbook::console(Scope& scope) {
  auto lines = lines_;
  std::vector<Reply> replies;
  for (const auto& line : lines)
    std::ranges::move(line->unfold(*cdp_), std::back_inserter(replies));
  co_await await(scope, std::move(replies), Clock::now() + readingWait);
  co_return lines;
}

}  // namespace jevbridge::browser
