#include "run/run.hpp"

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/data/random.hpp>
#include <jevbridge/core/ledger/sent.hpp>
#include <jevbridge/core/web/domains.hpp>

#include "browser/tabs/logbook.hpp"
#include "run/guard/hold.hpp"

namespace jevbridge::run {

namespace {

namespace fs = std::filesystem;

/// Adds what a session was opened with to a later call in it. The call's own inputs win.
void inherit(core::Task& task, const core::Task& standing) {
  task.values.insert(standing.values.begin(), standing.values.end());
  task.secrets.insert(standing.secrets.begin(), standing.secrets.end());
  task.files.insert(standing.files.begin(), standing.files.end());
  task.allowRisky.insert(standing.allowRisky.begin(), standing.allowRisky.end());
  task.review |= standing.review;
  task.readOnly |= standing.readOnly;
  task.record |= standing.record;
  if (task.stepTimeoutMs == core::Task{}.stepTimeoutMs) task.stepTimeoutMs = standing.stepTimeoutMs;
}

}  // namespace

Run::Run(Services& services, Job& job, core::Task task, core::Settings settings)
    : services(services),
      job(job),
      task(std::move(task)),
      settings(std::move(settings)),
      budget({this->task.maxSteps.value_or(this->settings.maxSteps),
              this->task.timeoutMs.value_or(this->settings.timeoutMs),
              this->task.maxCostUsd.value_or(this->settings.maxCostUsd)}) {
  outcome.runId = core::randomUuid();
  scope().setDeadline(after(budget.limits().timeoutMs));
}

Run::~Run() {
  if (acts && session->hold) session->hold->leave();
}

Async<> Run::enterSession(Access access) {
  if (task.sessionId.empty()) {
    session = services.sessions.create(scope(), settings, task.keepSession);
  } else {
    session = co_await services.sessions.resume(scope(), task.sessionId, access);
  }
  inherit(task, session->standing);
  acts = access == Access::act;
  if (acts && session->hold) session->hold->attend(task);
  session->vault.admit(task, settings, task.url.empty() ? session->startUrl : task.url);
  values_ = std::exchange(task.values, {});
  listInputs();
  earlierActions_ = session->history.size();
  if (!session->window) co_return;
  earlierDownloads_ = session->window->downloads().size();
  earlierRequests_ = session->window->logbook().requestCount();
  if (acts) co_await reshape(task);
}

Async<> Run::reshape(core::Emulation given, bool resized) {
  Shaping shaping = session->hold->shaping;
  static const json::object unset = core::toObject(core::Emulation{});
  const json::object before = core::toObject(shaping.emulation);
  json::object merged = before;
  for (const auto& member : core::toObject(given)) {
    const json::value* usual = unset.if_contains(member.key());
    if (!usual || *usual != member.value()) merged[member.key()] = member.value();
  }
  shaping.emulation = core::fromJson<core::Emulation>(merged, "task");
  // These two are fixed when the session opens, unless a new size is what the call is about.
  shaping.emulation.locale = session->hold->shaping.emulation.locale;
  if (!resized && given.device.empty()) given.viewport = session->hold->shaping.emulation.viewport;
  shaping.emulation.viewport = given.viewport;
  if (given.headers || given.httpCredentials) {
    const std::string url = task.url.empty() ? session->startUrl : task.url;
    const core::Url home = core::parseUrl(url).value_or(core::Url{});
    // What was given for one site does not follow the session to another.
    if (core::siteOf(home) != core::siteOf(shaping.home)) {
      shaping.emulation.headers = given.headers;
      shaping.emulation.httpCredentials = given.httpCredentials;
    }
    shaping.home = home;
  }
  if (given.stubs)
    shaping.mayStubCode = !task.untrustedCaller || task.allowRisky.contains(core::RiskKind::script);
  if (core::toObject(shaping.emulation) != before)
    co_await session->window->emulate(scope(), shaping.emulation);
  task.viewport = shaping.emulation.viewport;
  session->hold->shape(std::move(shaping));
}

std::string Run::nameSecret(const std::string& secretText) {
  std::string name =
      session->vault.name(secretText, task.url.empty() ? session->startUrl : task.url);
  listInputs();
  return name;
}

void Run::setValue(const std::string& name, const std::string* text) {
  values_.erase(name);
  if (text != nullptr) values_[name] = *text;
  listInputs();
}

void Run::listInputs() {
  using Kind = core::Input::Kind;
  inputs.clear();
  for (const auto& [name, text] : values_) inputs.push_back({name, Kind::value, text});
  for (const auto& name : session->vault.names()) inputs.push_back({name, Kind::secret, {}});
  for (const auto& [name, path] : task.files) {
    inputs.push_back({name, Kind::file, fs::path(path).filename()});
  }
}

Async<> Run::connect(std::string url) {
  const auto perimeter = session->perimeter;
  Perimeter::Consent asker;
  if (task.askApproval) asker = [this](std::string what) { return consent(std::move(what)); };
  co_await perimeter->set(scope(), task, settings, url, asker);
  session->startUrl = std::move(url);
  session->allowedDomains = task.allowedDomains;
  session->prohibitedDomains = task.prohibitedDomains;
  if (session->window) co_return;

  session->context =
      co_await services.browsers.acquire(scope(), task, settings, perimeter->gatekeeper());
  for (const auto& text : session->context->confidential) session->vault.protect(text, "");
  browser::WindowOptions options{
      {task.viewport, task.locale}, task.downloadDir, settings.scriptTimeoutMs};
  options.keepsAll = task.keepSession;
  Shaping shaping{options.emulation};
  shaping.permitsDocument = [perimeter](const std::string& url) {
    return !perimeter->refusal(url);
  };
  if (options.downloadDir.empty()) options.downloadDir = fs::path(settings.workspace) / "downloads";
  options.offersFrame = shaping.permitsDocument;
  options.onClosedByUser = [weak = std::weak_ptr(services.sessions.open().at(session->id))] {
    const auto closed = weak.lock();
    if (closed && closed->user) closed->user->cancel();
  };
  session->window = co_await browser::Window::open(scope(), session->context, std::move(options));
  session->hold = std::make_shared<Hold>(scope().executor(), session->context, session->window);
  co_await session->hold->open(scope());
  session->hold->shape(std::move(shaping));
  session->hold->attend(task);
  co_await reshape(task);
  co_await perimeter->watch(scope(), session->context, session->window);
}

void Run::stamp(core::Approval& question) {
  const std::int64_t patienceMs = task.approvalTimeoutMs.value_or(settings.approvalTimeoutMs);
  question.approvalId = "apr_" + core::randomHex(18);
  question.createdAt = epochMilliseconds();
  question.expiresAt =
      question.createdAt + std::min(patienceMs, -millisecondsSince(scope().deadline()));
}

void Run::recordAnswer(const core::Approval& question, std::optional<bool> answer) {
  json::object asked = core::toObject(question);
  asked["approved"] = answer.value_or(false);
  asked["answered"] = answer.has_value();
  record("approval", std::move(asked));
}

Async<std::optional<bool>> Run::ask(core::Approval& question) {
  stamp(question);
  std::optional<bool> answer;
  if (task.askApproval) {
    // With as much patience as the run has time, silence is a no rather than a time-out.
    const std::int64_t patienceMs = task.approvalTimeoutMs.value_or(settings.approvalTimeoutMs);
    TimePoint until = after(patienceMs);
    if (patienceMs <= budget.limits().timeoutMs) {
      until = std::min(until, scope().deadline() - Milliseconds(100));
    }
    answer = co_await job.ask(question.approvalId, redacted(core::toObject(question)), until);
  }
  recordAnswer(question, answer);
  co_return answer;
}

Async<bool> Run::consent(std::string what) {
  core::Approval question;
  question.source = core::Source::caller;
  question.operation = core::Operation::navigate;
  question.actionLabel = question.targetDescription = std::move(what);
  question.url = task.url;
  question.risk = "high";
  question.riskKinds = {core::RiskKind::offsite};
  question.riskReasons = {"the operator has not allowed it"};
  const std::optional<bool> answer = co_await ask(question);
  co_return answer.value_or(false);
}

std::vector<core::HistoryEntry> Run::actions() const {
  std::vector<core::HistoryEntry> actions(session->history.begin() + earlierActions_,
                                          session->history.end());
  // A write may leave, or be answered, long after its action.
  for (core::HistoryEntry& entry : actions)
    entry.writes = session->window->sent().writesOf(entry.step);
  return actions;
}

std::vector<core::Download> Run::downloads() const {
  if (!session->window) return {};
  auto all = session->window->downloads();
  all.erase(all.begin(), all.begin() + earlierDownloads_);
  return all;
}

std::vector<core::Exchange> Run::requests() const {
  auto requests = session->window->logbook().requests(earlierRequests_);
  for (core::Exchange& each : requests) each.url = session->vault.redacted(each.url);
  return requests;
}

json::object Run::redacted(json::object details) const {
  json::value value(std::move(details));
  if (session) session->vault.redact(value);
  return std::move(value.get_object());
}

std::string Run::shownUrl(const std::string& url) const {
  return core::shortened(core::stringAt(redacted({{"url", url}}), "url"), 200);
}

void Run::record(std::string_view type, json::object payload) {
  if (journal) journal->write(type, redacted(std::move(payload)));
}

void Run::emit(std::string_view type, json::object details) {
  job.emit(type, redacted(std::move(details)));
}

void Run::note(std::string text) {
  constexpr std::size_t maxNotes = 50;
  auto& notes = outcome.notes;
  if (notes.size() >= maxNotes || std::ranges::find(notes, text) != notes.end()) return;
  record("note", {{"text", text}});
  emit("note", {{"text", text}});
  notes.push_back(std::move(text));
}

}  // namespace jevbridge::run
