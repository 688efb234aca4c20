#include "run/requests.hpp"

#include <jevbridge/core/check/verifiers.hpp>
#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/data/text_file.hpp>
#include <jevbridge/core/web/url.hpp>

#include "browser/launch/files.hpp"
#include "deciders/agent/agent.hpp"
#include "run/direct_control.hpp"
#include "run/guard/signed_in.hpp"
#include "run/problems.hpp"
#include "run/record/record.hpp"
#include "run/report/report.hpp"
#include "run/task_run.hpp"
#include "setup/describe.hpp"
#include "setup/doctor.hpp"
#include "setup/task_reader.hpp"

namespace jevbridge::run {

namespace {

struct AuditRequest {
  std::string path;
};
BOOST_DESCRIBE_STRUCT(AuditRequest, (), (path))

/// What a run writes at its end must not prove unwritable once it has acted.
void requireOutputs(const core::Task& task) {
  if (!task.saveStorageState.empty()) {
    browser::requireWritable(task.saveStorageState, "saveStorageState " + task.saveStorageState);
  }
  // One that exists may be read-only, and is replayed all the same.
  if (!task.recipe.empty() && !browser::isFile(task.recipe)) {
    browser::requireWritable(task.recipe, "the recipe " + task.recipe);
  }
  if (!task.downloadDir.empty()) {
    browser::requireWritable(task.downloadDir + "/.download", "in downloadDir " + task.downloadDir);
  }
}

/// A request's parameters: its own, and the keys of a task.
class Params {
 public:
  Params(std::string_view method, const json::value& source, const setup::SettingsSource& settings)
      : method_(method), settings_(settings) {
    if (!source.is_object()) throw core::usageError(method_ + " takes a JSON object.");
    rest_ = source.get_object();
  }

  /// Takes the members of `Own` out of the parameters.
  template <class Own>
  Own take() {
    json::object own;
    for (const auto& member : core::toObject(Own{})) {
      if (const auto* given = rest_.if_contains(member.key())) own[member.key()] = *given;
      rest_.erase(member.key());
    }
    return core::fromJson<Own>(own, method_);
  }

  /// Makes the parameters `width` and `height` the task's viewport.
  Params& withViewport() {
    if (!rest_.contains("viewport")) {
      if (!rest_.contains("width") || !rest_.contains("height"))
        throw core::usageError(method_ + R"( needs "width" and "height".)");
      const json::value viewport = core::toJson(take<core::Viewport>());
      rest_["viewport"] = viewport;
    }
    return *this;
  }

  /// Work on a task made of the other parameters, which must include `required`.
  Work work(std::string_view required, decltype(Work::perform) perform) const {
    if (!required.empty() && core::stringAt(rest_, required).empty()) {
      throw core::usageError(fmt::format("{} needs \"{}\".", method_, required));
    }
    for (const char* key : {"goal", "stepsFile", "verifiers", "extract", "recipe"}) {
      if (rest_.contains(key)) {
        throw core::usageError(
            fmt::format("{} takes no \"{}\"; run a task for that.", method_, key));
      }
    }
    return {checked(setup::readTask(rest_)), settings_.current(), std::move(perform)};
  }

  template <class Own>
  Work workWith(std::string_view required, Async<json::value> (*perform)(Run&, Own)) {
    const Own own = take<Own>();
    return work(required, [=](Run& run) { return perform(run, own); });
  }

  /// Work whose answer needs no browser and is known already.
  Work answer(json::value known) const {
    return work("", [known = std::move(known)](Run&) { return ready(known); });
  }

  /// Work that reads the parameters itself.
  Work workOnItsOwn(decltype(Work::perform) perform) const {
    return {{}, settings_.current(), std::move(perform)};
  }

  const json::object& rest() const { return rest_; }
  const setup::SettingsSource& settings() const { return settings_; }

  static core::Task checked(core::Task task) {
    if (!task.baseUrl.empty() && !(task.url.empty() && !task.sessionId.empty())) {
      const std::string base = core::startUrl(task.baseUrl);
      task.url = task.url.empty() ? base : core::resolveUrl(base, task.url);
    }
    if (!task.url.empty()) task.url = core::startUrl(task.url);
    const bool signsIn = !(task.profile + task.storageState + task.cookieGrant).empty();
    if (signsIn && !task.sessionId.empty()) {
      throw core::usageError(
          "profile, storageState and cookieGrant apply when a session opens, not to sessionId.");
    }
    requireOutputs(task);
    return task;
  }

 private:
  static Async<json::value> ready(json::value known) { co_return known; }

  std::string method_;
  json::object rest_;
  const setup::SettingsSource& settings_;
};

Async<json::object> probeBrowser(Run& run, Scope& scope) {
  const auto context =
      co_await run.services.browsers.acquire(scope, run.task, run.settings, nullptr);
  const browser::Reply version = context->cdp->send("", "Browser.getVersion");
  json::object answer = co_await version.get(scope);
  co_await context->release(scope);
  co_return answer;
}

Work doctorWork(Params& params) {
  return params.workOnItsOwn(
      [report = params.settings().report(), given = params.rest()](Run& run) {
        const auto probe = [&run](Scope& scope) { return probeBrowser(run, scope); };
        return setup::doctor(run.scope(), {run.settings, report, probe}, given);
      });
}

Work reportWork(Params& params) {
  return params.answer(json::object{{"html", reportPage(params.take<AuditRequest>().path)}});
}

struct WrittenJson {
  std::string text;
  std::string name = "the text";
};
BOOST_DESCRIBE_STRUCT(WrittenJson, (), (text, name))

Work writtenJsonWork(Params& params) {
  const auto [text, name] = params.take<WrittenJson>();
  const json::value read = core::parseWrittenJson(text, name, core::ErrorKind::usage);
  core::requireFinite(read, name);
  return params.answer(json::object{{"value", read}});
}

struct Method {
  std::string_view name;
  Work (*read)(Params&);
};

constexpr Method methods[] = {
    {"session.open", [](Params& p) { return p.work("url", openSession); }},
    {"session.observe", [](Params& p) { return p.work("sessionId", observeSession); }},
    {"session.read", [](Params& p) { return p.workWith("sessionId", readSession); }},
    {"session.screenshot", [](Params& p) { return p.workWith("sessionId", photographSession); }},
    {"session.pdf", [](Params& p) { return p.work("sessionId", printSession); }},
    {"session.resize", [](Params& p) { return p.withViewport().work("sessionId", resizeSession); }},
    {"session.console", [](Params& p) { return p.workWith("sessionId", listConsole); }},
    {"session.requests", [](Params& p) { return p.workWith("sessionId", listRequests); }},
    {"session.request", [](Params& p) { return p.workWith("sessionId", showRequest); }},
    {"session.act", [](Params& p) { return p.workWith("sessionId", actInSession); }},
    {"session.close", [](Params& p) { return p.work("sessionId", closeSession); }},
    {"session.list", [](Params& p) { return p.work("", listSessions); }},
    {"login", [](Params& p) { return p.work("url", login); }},
    {"record", [](Params& p) { return p.work("url", recordPerson); }},
    {"profiles.list", [](Params& p) { return p.work("", listProfiles); }},
    {"cookies.list", [](Params& p) { return p.workWith("", listCookies); }},
    {"cookies.import", [](Params& p) { return p.workWith("", importCookies); }},
    {"cookies.revoke", [](Params& p) { return p.workWith("", revokeCookies); }},
    {"audit.verify", [](Params& p) { return p.answer(checkJournal(p.take<AuditRequest>().path)); }},
    {"report", reportWork},
    {"json.read", writtenJsonWork},
    {"doctor", doctorWork},
    {"describe", [](Params& p) { return p.answer(setup::describe()); }},
    {"settings", [](Params& p) { return p.answer(p.settings().report()); }},
};

core::Task runnable(core::Task given) {
  core::Task task = Params::checked(std::move(given));
  if (task.url.empty() && task.sessionId.empty()) {
    throw core::usageError("A task needs a url (--url), or the sessionId of an open session.");
  }
  if (core::trimmed(task.goal).empty()) throw core::usageError("A task needs a goal (--goal).");
  for (const auto& verifier : task.verifiers) core::requireObservable(verifier);
  if (task.extract) deciders::checkSchema(*task.extract);
  return task;
}

}  // namespace

Work readTaskWork(const json::value& source, const setup::SettingsSource& settings) {
  core::Task task = setup::readTask(source);
  setup::StepsSource steps;
  if (task.stepsFile.empty()) {
    task = runnable(std::move(task));
  } else if (task.untrustedCaller) {
    throw core::usageError("A model may not name a stepsFile; give the steps as the goal.");
  } else if (!task.goal.empty()) {
    throw core::usageError("A task has a goal or a stepsFile, not both.");
  } else {
    json::object whole = source.get_object();
    steps = setup::readStepsFile(whole);
    try {
      if (steps.fault.empty()) task = runnable(setup::readTask(whole));
    } catch (const core::Error& fault) {
      steps.fault = fault.what();
    }
  }
  return {std::move(task), settings.current(), [steps](Run& run) { return runTask(run, steps); }};
}

Work readRequestWork(std::string_view method, const json::value& params,
                     const setup::SettingsSource& source) {
  std::vector<std::string> known;
  for (const Method& each : methods) {
    if (known.emplace_back(each.name) != method) continue;
    Params reader(method, params, source);
    return each.read(reader);
  }
  throw core::usageError(fmt::format("There is no request \"{}\"{}", core::shortened(method, 60),
                                     core::suggestion(method, known)));
}

}  // namespace jevbridge::run
