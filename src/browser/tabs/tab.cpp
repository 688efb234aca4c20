#include "browser/tabs/tab.hpp"

#include <boost/asio/post.hpp>

#include <jevbridge/core/text/words.hpp>

#include "browser/tabs/downloads.hpp"
#include "browser/tabs/logbook.hpp"

namespace jevbridge::browser {

using core::objectAt;
using core::stringAt;

namespace {

/// Past this many in one action an alert stays open, which stops a page that alerts for ever.
constexpr std::size_t maxAcceptedAlerts = 20;
constexpr Milliseconds pingWait{1000};
constexpr Milliseconds partingWait{5000};
/// A PDF that a page has made itself has no response that could be turned into a download.
constexpr std::string_view saveDocument =
    "Object.assign(document.createElement('a'), {href: location.href, download: ''}).click()";

/// From `page/glimpses`: "!" and an alert's lines, or the lines that have gone after a number that
/// says for how many milliseconds they were shown.
void noteShown(Episode& episode, const json::object& params) {
  constexpr std::size_t maxLines = 200;
  constexpr std::size_t maxAnnounced = 4000;
  constexpr Milliseconds redrawTime{150};
  const std::string payload = stringAt(params, "payload");
  const auto space = payload.find(' ');
  if (space == std::string::npos) return;
  const auto age = core::numberOf<int>(payload.substr(0, space));
  // What was shown in advance of a write's answer, and went with it, was taken back.
  const auto sinceAnswer = Clock::now() - episode.answered;
  const bool withdrawn = age && sinceAnswer < std::min(redrawTime, Milliseconds(*age));
  for (const auto line : core::piecesOf(std::string_view(payload).substr(space + 1), '\n')) {
    if (!age && episode.announced.size() < maxAnnounced)
      episode.announced.append(line).append("\n");
    const bool meantToGo = line.ends_with("…") || line.ends_with("...");
    if (age && (!withdrawn || meantToGo) && episode.shown.size() < maxLines)
      episode.shown.emplace(line);
  }
}

/// The browser remembers one for HTTP authentication, and sends it again unasked.
bool carriesPassword(const json::object& headers) {
  const std::string given = stringAt(headers, "Authorization") + stringAt(headers, "authorization");
  return !given.empty() && !given.starts_with("Bearer");
}

}  // namespace

Tab::Tab(std::shared_ptr<Commons> commons, IoExecutor executor, const std::string& targetId,
         const std::string& sessionId, std::string id)
    : commons_(std::move(commons)),
      executor_(std::move(executor)),
      id_(std::move(id)),
      tree_(*commons_, targetId, sessionId),
      traffic_(*commons_, tree_) {
  prepared_ = adopt(sessionId, Host::tab);
}

Reply Tab::adopt(const std::string& sessionId, Host host) {
  const auto hear = [this, sessionId, host](std::string_view method, const json::object& params) {
    if (host != Host::serviceWorker)
      commons_->logbook->apply(sessionId, method, params, commons_->sent.step());
    if (host == Host::tab || host == Host::frame) {
      onEvent(sessionId, method, params);
    } else {
      traffic_.applyOfWorker(sessionId, method, params);
    }
    commons_->signal->notify();
  };
  sessions_[sessionId] = {host, commons_->cdp().listen(sessionId, hear)};
  return prepareSession(commons_->cdp(), sessionId, commons_->options, host);
}

void Tab::emulate() {
  for (const auto& [sessionId, attachment] : sessions_)
    shapeSession(commons_->cdp(), sessionId, commons_->options.emulation, attachment.host);
}

void Tab::markClosed() {
  closed_ = true;
  setDialog(std::nullopt);
  sessions_.clear();
  traffic_.depart(true);
}

void Tab::onEvent(const std::string& sessionId, std::string_view method,
                  const json::object& params) {
  tree_.apply(sessionId, method, params);
  traffic_.apply(sessionId, method, params);
  if (method == "Target.attachedToTarget") {
    onAttached(params);
  } else if (method == "Target.detachedFromTarget") {
    tree_.dropContexts(stringAt(params, "sessionId"));
    const auto lost = sessions_.extract(stringAt(params, "sessionId"));
    lostSession_ |= lost && lost.mapped().host == Host::frame;
    if (lost && lost.mapped().host != Host::frame) traffic_.departWorkers();
  } else if (method == "Page.lifecycleEvent") {
    if (stringAt(params, "name") == "DOMContentLoaded") onParsed(sessionId, params);
  } else if (method == "Page.frameNavigated") {
    onCommit(params);
  } else if (method == "Network.requestWillBeSentExtraInfo") {
    commons_->sentPassword |= carriesPassword(objectAt(params, "headers"));
  } else if (method == "Page.javascriptDialogOpening") {
    onDialog(params);
  } else if (method == "Page.javascriptDialogClosed") {
    setDialog(std::nullopt);
  } else if (method == "Page.fileChooserOpened") {
    requests_.fileChooser = params;
    requests_.fileChooserSession = sessionId;
  } else if (method == "Input.dragIntercepted") {
    requests_.drag = objectAt(params, "data");
  } else if (method == "Page.windowOpen") {
    requests_.windowUrl = stringAt(params, "url");
    requests_.windowUnprompted = !core::flagAt(params, "userGesture");
  } else if (method == "Fetch.requestPaused") {
    const bool inTop = stringAt(params, "frameId") == top().id;
    json::object response = documentResponse(params, inTop);
    if (inTop && traffic_.scriptIsWriting()) {
      spawn(executor_, commitAfterWrites(shared_from_this(), sessionId, std::move(response)));
    } else {
      commons_->cdp().send(sessionId, "Fetch.continueResponse", std::move(response));
    }
  } else if (method == "Runtime.bindingCalled") {
    if (stringAt(params, "name") == shownBinding) noteShown(commons_->episode, params);
  } else if (method == "Inspector.targetCrashed") {
    tree_.dropContexts(sessionId);
    if (sessionId == top().sessionId) crashed_ = true;
  } else if (method == "Inspector.targetReloadedAfterCrash") {
    if (sessionId == top().sessionId) crashed_ = false;
    commons_->cdp().send(sessionId, "Runtime.runIfWaitingForDebugger");
  }
}

void Tab::onAttached(const json::object& params) {
  const json::object& target = objectAt(params, "targetInfo");
  const std::string sessionId = stringAt(params, "sessionId");
  if (stringAt(target, "type") != "iframe") {
    // One that was running before we came gets new loaders this way, so its writes can be held.
    if (commons_->context->attached && stringAt(target, "type") == "service_worker") {
      const json::array patterns{json::object{{"urlPattern", "none:"}}};
      commons_->cdp().send(sessionId, "Fetch.enable", {{"patterns", patterns}});
    }
    // It stays attached: a service worker that is left while paused never starts.
    adopt(sessionId, stringAt(target, "type") == "worker" ? Host::worker : Host::serviceWorker);
    return;
  }
  tree_.add(stringAt(target, "targetId"), stringAt(target, "parentFrameId"));
  adopt(sessionId, Host::frame);
}

void Tab::onCommit(const json::object& params) {
  const json::object& frame = objectAt(params, "frame");
  commons_->visited = true;
  if (stringAt(frame, "id") != top().id) return;
  if (stringAt(params, "type") == "BackForwardCacheRestore") {
    spawn(executor_, relistFrames(shared_from_this()));
  } else if (stringAt(frame, "mimeType") == "application/pdf" && top().url.starts_with("blob:")) {
    send(top(), "Runtime.evaluate", {{"expression", saveDocument}});
  }
}

/// When a frame of the page's own site leaves from inside a frame of another, Chromium stops making
/// contexts for all documents that have no script.
void Tab::onParsed(const std::string& sessionId, const json::object& params) {
  const auto* node = tree_.find(stringAt(params, "frameId"));
  if (lostSession_ && node && node->frame.isolated.uniqueId.empty()) relistContexts(sessionId);
}

void Tab::relistContexts(const std::string& sessionId) {
  commons_->cdp().send(sessionId, "Runtime.disable");
  commons_->cdp().send(sessionId, "Runtime.enable");
}

/// A page that writes and leaves at once would take the answer with it, so the next one waits.
Async<> Tab::commitAfterWrites(TabPtr tab, std::string sessionId, json::object response) {
  Scope scope(tab->executor_);
  const TimePoint until = Clock::now() + partingWait;
  while (!tab->closed_ && tab->traffic_.scriptIsWriting() && Clock::now() < until) {
    co_await scope.wait(*tab->commons_->signal, std::min(until, Clock::now() + pingWait));
  }
  tab->commons_->cdp().send(sessionId, "Fetch.continueResponse", std::move(response));
}

/// A page from the back-forward cache returns with its frames, and no event names them.
Async<> Tab::relistFrames(TabPtr tab) {
  Scope scope(tab->executor_, Clock::now() + longWait);
  Cdp& cdp = tab->commons_->cdp();
  std::vector<std::string> sessionIds(1, tab->top().sessionId);
  for (const auto& [sessionId, attachment] : tab->sessions_) {
    if (attachment.host == Host::frame) sessionIds.push_back(sessionId);
  }
  for (const std::string& sessionId : sessionIds) {
    const Reply listing = cdp.send(sessionId, "Page.getFrameTree");
    try {
      const json::object frames = co_await listing.get(scope);
      tab->tree_.addAll(objectAt(frames, "frameTree"));
      tab->relistContexts(sessionId);
    } catch (const ProtocolError&) {
      continue;  // That frame has gone since.
    }
  }
}

void Tab::onDialog(const json::object& params) {
  core::Dialog dialog{stringAt(params, "type"), stringAt(params, "message")};
  commons_->note("dialog", dialog.type + ": " + dialog.message);
  proposedAnswer_ = stringAt(params, "defaultPrompt");
  requests_.dialogUrl = stringAt(params, "url");
  ++commons_->dialogsOpened;
  auto& alerts = commons_->episode.alerts;
  if (dialog.type == "alert" && alerts.size() < maxAcceptedAlerts) {
    alerts.push_back(std::move(dialog.message));
    answerDialog(true, "");
  } else {
    setDialog(std::move(dialog));
  }
}

void Tab::setDialog(std::optional<core::Dialog> dialog) {
  commons_->openDialogs += int{dialog.has_value()} - int{dialog_.has_value()};
  dialog_ = std::move(dialog);
}

Reply Tab::answerDialog(bool accept, const std::string& text) {
  setDialog(std::nullopt);
  return send(top(), "Page.handleJavaScriptDialog",
              {{"accept", accept}, {"promptText", text.empty() ? proposedAnswer_ : text}});
}

void Tab::checkAlive() const {
  // Sending on a lost connection fails at once, with the reason why it was lost.
  if (!commons_->cdp().connected()) commons_->cdp().send("", "Browser.getVersion").take();
  if (crashed_) throw core::runtimeError("The tab crashed. Open the page again to go on.");
}

Async<bool> Tab::responds(Scope& scope) {
  if (crashed_) co_return false;
  const bool suspect = dialog_ || (lastAwaited_ && !lastAwaited_->ready() && !leaving());
  if (!suspect) co_return true;
  if (dialog_) answerDialog(false, "");
  const Reply ping = send(top(), "Runtime.evaluate", {{"expression", "0"}});
  try {
    co_await answer(scope, ping, Clock::now() + pingWait);
  } catch (const core::Error&) {
    co_return false;
  }
  co_return true;
}

std::vector<Frame> Tab::list() const {
  std::vector<Frame> frames;
  for (const auto& node : tree_.nodes()) {
    const Frame& frame = node.frame;
    const bool reachable =
        frame.parentId.empty() || std::any_of(frames.begin(), frames.end(), [&](const Frame& each) {
          return each.id == frame.parentId;
        });
    if (reachable && !frame.isolated.uniqueId.empty()) frames.push_back(frame);
  }
  if (frames.empty()) throw Interrupted("The page is between two documents.");
  return frames;
}

Reply Tab::send(const Frame& frame, std::string_view method, json::object params) {
  gathering_.send(*this);
  return commons_->cdp().send(frame.sessionId, method, std::move(params));
}

Reply Tab::call(const Frame& frame, World world, std::string_view function, json::array arguments) {
  for (json::value& argument : arguments) argument = json::object{{"value", std::move(argument)}};
  json::object params{
      {"functionDeclaration", function},
      {"uniqueContextId", (world == World::main ? frame.main : frame.isolated).uniqueId},
      {"returnByValue", true},
      {"awaitPromise", true}};
  params["arguments"] = std::move(arguments);
  return send(frame, "Runtime.callFunctionOn", std::move(params));
}

Reply Tab::callAlong(const Frame& frame, std::string_view name, json::array arguments) {
  if (gathering_.empty()) {
    boost::asio::post(executor_, [weak = weak_from_this()] {
      if (const auto tab = weak.lock()) tab->gathering_.send(*tab);
    });
  }
  return gathering_.add(*this, frame, name, std::move(arguments));
}

Async<json::object> Tab::answer(Scope& scope, Reply reply, TimePoint until) {
  gathering_.send(*this);
  reply.alsoNotify(commons_->signal);
  lastAwaited_ = reply;
  while (!reply.ready()) {
    checkAlive();
    if (closed_) throw Interrupted("The tab was closed.");
    if (commons_->openDialogs > 0) throw Interrupted("A dialog is open.");
    if (waitsForApproval() || (interruption_ && interruption_()))
      throw Interrupted("The page has moved on.");
    if (Clock::now() >= until) throw Interrupted("The page did not answer in time.");
    co_await scope.wait(*commons_->signal, until);
  }
  checkAlive();
  co_return reply.take();
}

Async<json::value> Tab::value(Scope& scope, Reply reply, TimePoint until) {
  json::object outcome;
  try {
    outcome = co_await answer(scope, reply, until);
  } catch (const ProtocolError& refusal) {
    throw Interrupted(refusal.what());
  }
  if (outcome.contains("exceptionDetails")) {
    throw core::runtimeError("A script in the page failed: " +
                             exceptionText(objectAt(outcome, "exceptionDetails")));
  }
  co_return std::move(outcome["result"].as_object()["value"]);
}

Async<std::optional<json::value>> Tab::valueIfStill(Scope& scope, Reply reply) {
  const Interruption interruption(*this, [this] { return leaving(); });
  try {
    co_return co_await value(scope, reply);
  } catch (const Interrupted&) {
    co_return std::nullopt;
  }
}

Async<> Tab::taken(Scope& scope, Reply input) {
  try {
    co_await answer(scope, input);
  } catch (const Interrupted&) {
    co_return;
  } catch (const ProtocolError&) {
    co_return;  // The input removed its own frame or tab.
  }
}

}  // namespace jevbridge::browser
