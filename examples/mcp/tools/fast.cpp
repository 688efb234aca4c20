// The `fast` set: whole tasks that run in the background, each in a browser of its own.

#include <map>

#include "mcp/tools/fast_summary.hpp"
#include "mcp/tools/tool_set.hpp"

namespace jevbridge::mcp {
namespace {

constexpr std::size_t mostListed = 20;
constexpr std::int64_t dayMs = 86'400'000;

constexpr std::string_view fastDefinitions = R"json([
{"name": "browser_fast_doctor",
 "description": "Check the browser, models and settings.",
 "annotations": {"readOnlyHint": true},
 "properties": {"mode": {"type": "string"}}},
{"name": "browser_fast_start",
 "description": "Start a whole task in the background, in a fresh browser; models may write text.",
 "annotations": {"destructiveHint": true},
 "properties": {
   "url": {"type": "string"},
   "goal": {"type": "string", "maxLength": 4000},
   "mode": {"type": "string", "enum": ["hybrid", "fast", "agent", "pi", "steps"]},
   "review": {"type": "boolean"},
   "record": {"type": "boolean"},
   "allowedDomains": {"type": "array", "items": {"type": "string"}, "maxItems": 50},
   "prohibitedDomains": {"type": "array", "items": {"type": "string"}, "maxItems": 50},
   "maxSteps": {"type": "integer", "maximum": 200},
   "timeoutMs": {"type": "integer", "maximum": 1800000},
   "maxCostUsd": {"type": "number", "maximum": 20}},
 "required": ["url", "goal"]},
{"name": "browser_fast_status",
 "description": "A task's state and outcome. waitMs waits for its end; offset pages its steps.",
 "annotations": {"readOnlyHint": true},
 "properties": {
   "sessionId": {"type": "string"},
   "waitMs": {"type": "integer", "minimum": 0},
   "offset": {"type": "integer", "minimum": 0}},
 "required": ["sessionId"]},
{"name": "browser_fast_approve",
 "description": "Give the user's own answer to a pendingApproval. Never decide for them.",
 "annotations": {"readOnlyHint": false, "destructiveHint": true, "openWorldHint": true},
 "properties": {
   "sessionId": {"type": "string"},
   "approvalId": {"type": "string"},
   "approved": {"type": "boolean"},
   "reason": {"type": "string", "maxLength": 500}},
 "required": ["sessionId", "approvalId", "approved"]},
{"name": "browser_fast_cancel",
 "description": "Stop a run.",
 "annotations": {"destructiveHint": false, "openWorldHint": false},
 "properties": {"sessionId": {"type": "string"}},
 "required": ["sessionId"]},
{"name": "browser_fast_verify",
 "description": "The recorded verification of a session, or a check of an audit log.",
 "annotations": {"readOnlyHint": true},
 "properties": {"sessionId": {"type": "string"}, "auditPath": {"type": "string"}}},
{"name": "browser_fast_list_sessions",
 "description": "List runs.",
 "annotations": {"readOnlyHint": true}}
])json";

Async<Result> perform(Errand& errand, json::object task) {
  co_await errand.runTask(task);
  co_return Result();
}

Result failed(const std::string& message) {
  Result result = jsonResult({{"error", shortened(message, 2000)}});
  result.isError = true;
  return result;
}

class FastTools final : public ToolSet {
 public:
  explicit FastTools(Sessions& sessions) : sessions_(sessions), policy_(sessions.policy) {}

  std::string_view definitions() const override { return fastDefinitions; }
  Voice voice() const override { return {"fast", failed, nullptr}; }

  Async<Result> call(CallPtr call, std::string tool, json::object arguments) override {
    using Handler = Async<json::object> (FastTools::*)(CallPtr, json::object);
    static const std::map<std::string, Handler> handlers = {
        {"browser_fast_doctor", &FastTools::doctor},
        {"browser_fast_start", &FastTools::start},
        {"browser_fast_status", &FastTools::status},
        {"browser_fast_approve", &FastTools::approve},
        {"browser_fast_cancel", &FastTools::cancel},
        {"browser_fast_verify", &FastTools::verify},
        {"browser_fast_list_sessions", &FastTools::list}};
    return asResult((this->*handlers.at(tool))(std::move(call), std::move(arguments)));
  }

 private:
  static Async<Result> asResult(Async<json::object> facts) {
    json::object ready = co_await std::move(facts);
    co_return jsonResult(std::move(ready));
  }

  /// The bridge ran one task at a time unless told otherwise.
  std::size_t mostSessions() {
    if (policy_.given("JEVBRIDGE_MAX_SESSIONS").empty()) return 1;
    return std::lround(policy_.number("JEVBRIDGE_MAX_SESSIONS"));
  }

  Async<json::object> ask(std::string method, json::object params) {
    Session nowhere;
    Errand errand(sessions_.loop, policy_, nowhere, false);
    co_return co_await errand.ask(method, params);
  }

  Async<json::object> doctor(CallPtr, json::object arguments) { return ask("doctor", arguments); }

  Order orderFor(const json::object& arguments) {
    json::object task = arguments;
    for (const auto& [key, variable] : {std::pair{"maxSteps", "JEVBRIDGE_MAX_STEPS"},
                                        {"timeoutMs", "JEVBRIDGE_TIMEOUT_MS"},
                                        {"maxCostUsd", "JEVBRIDGE_MAX_COST_USD"}}) {
      if (task.contains(key)) task[key] = policy_.within(variable, numberAt(arguments, key));
    }
    return {identityOf("browser_fast_start", arguments),
            [task](Errand& errand) { return perform(errand, task); }};
  }

  Async<json::object> start(CallPtr call, json::object arguments) {
    // A cap of nothing is meant, unless it stands among other zeros that a model has filled in.
    const bool filled = numberAt(objectAt(call->params, "arguments"), "maxSteps", 1) == 0;
    if (filled && numberAt(arguments, "maxCostUsd") == 0) arguments.erase("maxCostUsd");
    const SessionPtr session = sessions_.create(voice(), mostSessions());
    const ErrandPtr errand = sessions_.begin(*call, session, orderFor(arguments));
    const Condition started = [&] { return errand->result || !errand->progress.auditPath.empty(); };
    co_await sessions_.loop.until(started);
    if (errand->result && errand->result->isError) {
      sessions_.forget(session);
      throw usageError(stringAt(errand->result->structured, "error"));
    }
    if (call->cancelled()) errand->cancel();
    // After the handshake a person can be asked at any time; without it, only inside a later call.
    if (call->elicits && !call->stateless) sessions_.loop.spawn(askMeanwhile(call, errand));
    co_return summaryOf(sessions_, *session);
  }

  Async<> askMeanwhile(CallPtr call, ErrandPtr errand) {
    const Condition answered = [&] { return call->ended(); };
    co_await sessions_.loop.until(answered);
    co_await sessions_.attend(call, errand, dayMs);
  }

  /// Another set's call, which returned this session as its handle, ends here.
  json::object withResult(json::object facts, const SessionPtr& session, const ErrandPtr& errand) {
    if (session->voice.set == voice().set) return facts;
    const Result result = sessions_.stateOf(errand);
    facts = picked(
        facts, {"applied", "approved", "sessionId", "state", "pendingApproval", "outcomeStatus"});
    facts["result"] = result.structured;
    return facts;
  }

  Async<json::object> status(CallPtr call, json::object arguments) {
    const SessionPtr session = sessions_.find(stringAt(arguments, "sessionId"));
    const ErrandPtr errand = errandOf(*session);
    const std::int64_t waitMs = std::llround(numberAt(arguments, "waitMs"));
    co_await sessions_.attend(call, errand, std::min(waitMs, sessions_.patienceMs()));
    if (call->cancelled()) co_return json::object();
    const std::size_t offset = std::lround(numberAt(arguments, "offset"));
    co_return withResult(statusOf(sessions_, *session, offset), session, errand);
  }

  Async<json::object> approve(CallPtr call, json::object arguments) {
    const SessionPtr session = sessions_.find(stringAt(arguments, "sessionId"));
    const ErrandPtr errand = errandOf(*session);
    const auto question = errand->question;
    if (!question || question->approval.empty() ||
        stringAt(question->approval, "approvalId") != stringAt(arguments, "approvalId")) {
      throw usageError("No approval with that id is waiting; it is answered or has expired.");
    }
    const bool yes = flagAt(arguments, "approved");
    // A model's no always counts. Its yes does not where a person can be asked.
    bool applied = false;
    if (!yes || question->audience == Audience::caller) {
      applied = errand->answer(yes);
    } else {
      co_await sessions_.attend(call, errand, 0);
      const Condition settled = [&] { return errand->question != question || call->cancelled(); };
      co_await sessions_.loop.until(settled, after(sessions_.patienceMs()));
      applied = question->answer == yes;
    }
    if (applied && arguments.contains("reason")) {
      errand->progress.notes.emplace_back("The caller's reason: " + stringAt(arguments, "reason"));
    }
    if (session->voice.set != voice().set) {
      co_await sessions_.attend(call, errand, sessions_.patienceMs());
    }
    if (call->cancelled()) co_return json::object();
    json::object facts = summaryOf(sessions_, *session);
    facts["applied"] = applied;
    facts["approved"] = question->answer.value_or(false);
    co_return withResult(facts, session, errand);
  }

  Async<json::object> cancel(CallPtr, json::object arguments) {
    const SessionPtr session = sessions_.find(stringAt(arguments, "sessionId"));
    const ErrandPtr errand = errandOf(*session);
    const bool finished = errand->result.has_value();
    errand->cancel();
    const Condition ended = [&] { return errand->result.has_value(); };
    co_await sessions_.loop.until(ended, after(sessions_.patienceMs()));
    json::object facts = summaryOf(sessions_, *session);
    session->unclaimed.reset();
    facts["cancelled"] = !finished;
    facts["alreadyFinished"] = finished;
    co_return facts;
  }

  json::object recordedVerification(const std::string& sessionId) {
    const SessionPtr session = sessions_.find(sessionId);
    const json::object& outcome = errandOf(*session)->progress.outcome;
    json::object facts =
        picked(statusOf(sessions_, *session, 0),
               {"sessionId", "state", "outcomeStatus", "uncertainActions", "auditPath"});
    facts["kind"] = "session";
    facts["verificationMode"] = outcome.empty() ? "none" : "recorded_run_result";
    facts["freshObservation"] = false;
    facts["verified"] = stringAt(outcome, "status") == "completed";
    facts["verification"] = outcome.empty() ? json::value() : outcome.at("verification");
    return facts;
  }

  Async<json::object> verify(CallPtr, json::object arguments) {
    if (arguments.size() != 1) throw usageError("Give either sessionId or auditPath.");
    if (arguments.contains("sessionId")) {
      co_return recordedVerification(stringAt(arguments, "sessionId"));
    }
    const json::object params{{"path", policy_.readableFile(stringAt(arguments, "auditPath"))}};
    const json::object checked = co_await ask("audit.verify", params);
    json::object facts =
        picked(checked, {"path", "runEndFound", "verified", "completionBackedByVerification",
                         "uncertainActions", "secretShapedStrings", "problems"});
    facts["kind"] = "audit";
    facts["verificationMode"] = "audit_only";
    facts["freshObservation"] = false;
    facts["status"] = checked.at("runStatus");
    co_return facts;
  }

  Async<json::object> list(CallPtr, json::object) {
    json::array listed;
    std::size_t active = 0;
    for (const SessionPtr& session : sessions_.all()) {
      const bool ours = session->voice.set == voice().set;
      if (ours && session->busy()) ++active;
      if ((ours || session->unclaimed) && (session->busy() || listed.size() < mostListed)) {
        listed.push_back(bounded(listingOf(sessions_, *session), 600));
      }
    }
    json::object facts{{"maxSessions", mostSessions()}, {"active", active}, {"sessions", listed}};
    co_return facts;
  }

  Sessions& sessions_;
  Policy& policy_;
};

}  // namespace

std::unique_ptr<ToolSet> makeFastTools(Sessions& sessions) {
  return std::make_unique<FastTools>(sessions);
}

}  // namespace jevbridge::mcp
