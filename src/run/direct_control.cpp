#include "run/direct_control.hpp"

#include <boost/json/monotonic_resource.hpp>

#include <jevbridge/core/page/observation_json.hpp>
#include <jevbridge/core/page/reading.hpp>
#include <jevbridge/core/redaction/links.hpp>

#include "browser/launch/state/storage_state.hpp"
#include "deciders/steps/choosing.hpp"
#include "deciders/steps/dropping.hpp"
#include "deciders/steps/folding.hpp"
#include "run/problems.hpp"
#include "run/run_driver.hpp"

namespace jevbridge::run {

namespace {

using core::Operation;
using deciders::ActResult;
using deciders::Look;

json::value takeNotices(Session& session) {
  return core::toJson(std::exchange(session.notices, {}));
}

json::object changesBetween(const core::Observation& before, const core::Observation& now) {
  constexpr std::size_t most = 60;
  const auto document = [](const std::string& url) { return url.substr(0, url.find('#')); };
  if (document(before.url) != document(now.url)) return {{"navigated", true}};
  std::size_t omitted = 0;
  const auto bounded = [&](auto items) {
    omitted += items.size() - std::min(items.size(), most);
    items.resize(std::min(items.size(), most));
    return items;
  };
  json::array controls;
  for (const auto* control : bounded(core::changedControls(before, now))) {
    controls.push_back(core::controlJson(*control));
  }
  json::object changes{{"added", core::toJson(bounded(core::linesOnlyIn(now.text, before.text)))},
                       {"removed", core::toJson(bounded(core::linesOnlyIn(before.text, now.text)))},
                       {"controls", controls}};
  if (omitted > 0) changes["omitted"] = omitted;
  return changes;
}

/// Opens, closes or takes a choice off the control, by as many actions as that takes.
Async<ActResult> workWidget(deciders::Hand hand, core::Action action, core::Control control) {
  deciders::Attempt attempt;
  if (action.deselect) {
    const core::Input* input = core::findInput(hand.driver().inputs(), action.valueName);
    const std::string text = input ? input->text : action.text;
    attempt = co_await deciders::dropChoice(hand, control, text);
  } else {
    attempt = co_await deciders::setExpanded(hand, control, action.operation == Operation::expand);
  }
  co_return attempt.result;
}

Async<ActResult> perform(RunDriver& driver, core::Action action) {
  const deciders::Intent intent{core::Source::caller};
  const Operation operation = action.operation;
  if (action.ref.starts_with('@')) action.ref.erase(0, 1);
  const bool compound = operation == Operation::expand || operation == Operation::collapse ||
                        (action.deselect && !action.option);
  std::vector<core::Control> found;
  if (!action.css.empty()) {
    const core::Target target{.name = action.css, .by = core::Target::By::css};
    found = co_await driver.locate(target, false);
    if (found.size() != 1) {
      co_return ActResult{found.empty() ? ActResult::Kind::stale : ActResult::Kind::obstructed,
                          fmt::format("{} picks {} elements.", describe(target), found.size())};
    }
    action.ref = found[0].ref;
  } else if (compound) {
    const core::ObservationPtr page = driver.page();
    if (const core::Control* control = page->find(action.ref)) found.push_back(*control);
    if (found.empty())
      co_return ActResult{ActResult::Kind::stale, "The page has no control " + action.ref + "."};
  }
  if (compound) co_return co_await workWidget(deciders::Hand(driver, intent), action, found[0]);
  if (operation != Operation::select || action.option)
    co_return co_await driver.act(action, intent);
  if (const core::Input* input = core::findInput(driver.inputs(), action.valueName)) {
    co_return co_await deciders::fill(driver, action.ref, *input, intent);
  }
  co_return co_await deciders::choose(driver, action.ref, action.text, intent);
}

/// A key that its operation would pass over means that something else was meant.
void requireCoherent(const core::Action& action) {
  const auto require = [&](bool given, bool fits, std::string_view key) {
    if (!given || fits) return;
    throw core::usageError(fmt::format("\"{}\" does not go with this {} action.", key,
                                       core::nameOf(action.operation)));
  };
  const bool clicks = core::nameOf(action.operation).ends_with("click");
  require(!action.modifiers.empty(), clicks, "modifiers");
  require(action.holdMs != 0, action.operation == Operation::click, "holdMs");
  require(action.append, action.operation == Operation::type, "append");
  require(action.deselect, action.operation == Operation::select, "deselect");
  require(!action.css.empty(), action.ref.empty() && !action.at, "css");
}

/// The session's page as the caller last saw it, without secrets.
core::Observation lastSeen(const Session& session) {
  core::Observation page = session.offered ? *session.offered : *session.page;
  session.vault.redact(page);
  return page;
}

}  // namespace

Async<json::value> openSession(Run& run) {
  run.task.keepSession = true;
  core::Task given = run.task;
  RunDriver driver(run);
  std::exception_ptr failure;
  try {
    co_await run.enterSession();
    co_await run.connect(run.task.url);
    co_await driver.executor.open(run.task.url);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  if (failure) {
    if (run.session && run.task.sessionId.empty())
      co_await run.services.sessions.close(*run.session);
    std::rethrow_exception(failure);
  }
  if (run.task.sessionId.empty()) run.session->standing = std::move(given);
  if (!run.task.saveStorageState.empty()) run.session->stateFile = run.task.saveStorageState;
  const std::vector<core::Problem> problems = co_await takeProblems(run);
  const core::Observation& page = *run.session->page;
  co_return run.redacted({{"sessionId", run.session->id},
                          {"url", page.url},
                          {"title", page.title},
                          {"failure", page.failure},
                          {"problems", core::toJson(problems)},
                          {"notices", takeNotices(*run.session)}});
}

Async<json::value> observeSession(Run& run) {
  co_await run.enterSession(Access::read);
  Observer observer(run);
  const core::ObservationPtr page = co_await observer.look(Look::fresh);
  json::object seen =
      core::observationJson(*page, json::make_shared_resource<json::monotonic_resource>());
  seen["url"] = core::withoutCredentials(page->url);
  co_return seen;
}

Async<json::value> readSession(Run& run, ReadRequest request) {
  co_await run.enterSession(Access::read);
  Observer observer(run);
  co_await observer.refresh(browser::Depth::revised);
  const core::ObservationPtr page = co_await observer.look(Look::latest);
  std::string text = co_await observer.markdown();
  if (!request.search.empty()) text = core::matchingLines(text, request.search);
  const std::string_view part = core::pageOf(text, request.offset, request.limit);
  json::object answer{{"url", core::withoutCredentials(page->url)},
                      {"title", page->title},
                      {"markdown", part},
                      {"total", text.size()}};
  const std::size_t end = part.data() - text.data() + part.size();
  if (end < text.size()) answer["nextOffset"] = end;
  co_return answer;
}

Async<json::value> photographSession(Run& run, ScreenshotRequest request) {
  co_await run.enterSession(Access::read);
  const bool jpeg = request.format == ImageFormat::jpeg;
  Observer observer(run);
  const std::string image = co_await observer.screenshot(jpeg, request.fullPage);
  co_return json::object{{"mimeType", jpeg ? "image/jpeg" : "image/png"}, {"data", image}};
}

Async<json::value> printSession(Run& run) {
  co_await run.enterSession(Access::read);
  const std::string pdf =
      co_await run.session->window->pdf(run.scope(), run.session->vault.masks());
  co_return json::object{{"mimeType", "application/pdf"}, {"data", pdf}};
}

Async<json::value> resizeSession(Run& run) {
  const core::Emulation wanted{run.task.viewport};
  co_await run.enterSession();
  co_await run.reshape(wanted, true);
  co_await run.session->window->settle(run.scope(), browser::Patience::normal,
                                       after(run.task.stepTimeoutMs));
  Observer observer(run);
  co_await observer.refresh();
  co_return core::toJson(wanted.viewport);
}

Async<json::value> actInSession(Run& run, ActRequest request) {
  const core::Task& task = run.task;
  if (!task.url.empty() || !task.allowedDomains.empty() || !task.prohibitedDomains.empty()) {
    throw core::usageError("session.act takes no url or domain lists; give them to session.open.");
  }
  std::ranges::for_each(request.actions, requireCoherent);
  co_await run.enterSession();
  Session& session = *run.session;
  const bool first = !session.directJournal;
  if (first) {
    session.directJournal = std::make_shared<Journal>(run.settings, run.outcome.runId);
  }
  run.journal = session.directJournal;
  if (first) run.record("run_start", {{"startUrl", session.startUrl}, {"sessionId", session.id}});

  RunDriver driver(run);
  const core::Observation before = lastSeen(session);
  json::object answer;
  try {
    ActResult result;
    for (auto action = request.actions.begin(); action != request.actions.end() && result.done();) {
      result = co_await perform(driver, *action++);
    }
    answer = {{"result", core::nameOf(result.kind)}, {"detail", result.detail}};
  } catch (const core::Stop& stop) {
    answer = {{"result", core::nameOf(stop.status())}, {"detail", stop.what()}};
  }
  const core::ObservationPtr page = co_await driver.look(Look::latest);
  const std::vector<core::Problem> problems = co_await takeProblems(run);
  answer["problems"] = core::toJson(problems);
  answer["history"] = core::toJson(run.actions());
  answer["url"] = page->url;
  answer["title"] = page->title;
  answer["tabs"] = core::toJson(page->tabs);
  answer["changes"] = changesBetween(before, *page);
  answer["notices"] = takeNotices(session);
  answer["downloads"] = core::toJson(run.downloads());
  answer["auditLogPath"] = run.journal->path().string();
  if (page->dialog) answer["dialog"] = core::toJson(*page->dialog);
  if (run.outcome.pendingAction) answer["pendingAction"] = core::toJson(*run.outcome.pendingAction);
  json::object shown = run.redacted(answer);
  // What a script returned was asked for, so it loses only the declared secrets.
  if (core::stringAt(answer, "result") == "done") shown["detail"] = answer["detail"];
  co_return shown;
}

Async<json::value> closeSession(Run& run) {
  Sessions& sessions = run.services.sessions;
  json::object answer{{"closed", sessions.open().contains(run.task.sessionId)}};
  if (!core::flagAt(answer, "closed")) co_return answer;
  const Lease session = co_await sessions.seize(run.scope(), run.task.sessionId);
  if (!run.task.saveStorageState.empty()) session->stateFile = run.task.saveStorageState;
  // If saving fails the session stays open, so that its sign-ins are not lost.
  if (const std::string file = std::exchange(session->stateFile, {}); !file.empty()) {
    co_await browser::saveStorageState(run.scope(), *session->context, file);
  }
  const std::string warning = co_await sessions.close(*session);
  if (!warning.empty()) answer["warning"] = warning;
  co_return answer;
}

Async<json::value> listSessions(Run& run) {
  json::array sessions;
  for (const auto& [id, session] : run.services.sessions.open()) {
    const std::int64_t leftMs =
        session->user ? session->idleLimitMs : -millisecondsSince(session->expiresAt);
    const std::string& url = session->page ? session->page->url : session->startUrl;
    sessions.push_back(json::object{{"sessionId", id},
                                    {"url", core::withoutCredentials(session->vault.redacted(url))},
                                    {"busy", session->user != nullptr},
                                    {"expiresAt", epochMilliseconds() + leftMs}});
  }
  co_return json::object{{"sessions", sessions}};
}

}  // namespace jevbridge::run
