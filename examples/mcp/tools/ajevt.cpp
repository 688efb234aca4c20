// The `ajevt` set: one call that works towards a goal and hands the page back.

#include <map>
#include <set>

#include "common/wording.hpp"
#include "mcp/tools/tool_set.hpp"
#include "mcp/tools/views.hpp"

namespace jevbridge::mcp {
namespace {

constexpr double usualSteps = 12;
constexpr std::size_t excerptBytes = 897;
constexpr std::size_t mostElements = 12;
constexpr std::size_t mostRecentActions = 6;

constexpr std::string_view ajevtDefinitions = R"json([
{"name": "ajevt_browser",
 "description": "Work towards a goal on a web page, then hand back. Write the goal as steps (click \"Search\"; type {city} into \"From\"; select \"A\" in \"B\"; expect \"Saved\") or, with a model key, in prose. Only text that you supply is typed. Only status done is verified; for any other, follow next.",
 "annotations": {"readOnlyHint": false, "destructiveHint": true, "openWorldHint": true},
 "properties": {
   "goal": {"type": "string", "minLength": 1},
   "url": {"type": "string", "minLength": 1},
   "values": {"type": "object", "additionalProperties": {"type": "string"},
     "description": "Text that may be typed or chosen, by field name"},
   "verifiers": {"type": "array", "description": "Checks that must all pass",
     "items": {"type": "object", "required": ["type"], "additionalProperties": false, "properties": {
       "type": {"type": "string", "enum": ["url_contains", "url_matches", "text_contains",
         "text_absent", "element_exists", "element_gone", "value_equals", "element_value_equals",
         "checked", "downloaded"]},
       "text": {"type": "string"}, "pattern": {"type": "string", "description": "A glob"},
       "role": {"type": "string"}, "name": {"type": "string"}, "ref": {"type": "string"},
       "value": {"type": "string", "minLength": 0},
       "state": {"type": "boolean"}, "min": {"type": "integer"}}}},
   "max_steps": {"type": "integer", "minimum": 1, "maximum": 50, "description": "Default 12, max 50"},
   "require_action": {"type": "boolean", "description": "No success before an action"},
   "allow_risky": {"type": "boolean",
     "description": "Only after the user agreed to the purchase, deletion or message"},
   "keep_session": {"type": "boolean", "description": "Keep the page open, and return session_id"},
   "session_id": {"type": "string", "description": "Go on in a kept session"},
   "allowed_domains": {"type": "array", "items": {"type": "string"}},
   "host_mappings": {"type": "object", "additionalProperties": {"type": "string"}},
   "proxy": {"type": "string"},
   "proxy_bypass": {"type": "array", "items": {"type": "string"}},
   "ca_cert": {"type": "string", "description": "Path of a PEM file"},
   "ignore_https_errors": {"type": "boolean"}},
 "required": ["goal", "url"]}
])json";

json::object taskFor(Policy& policy, const json::object& arguments) {
  json::object task = callersTask(policy, arguments, numberAt(arguments, "max_steps", usualSteps));
  for (const auto& [theirs, ours] : {std::pair{"url", "url"},
                                     {"require_action", "requireAction"},
                                     {"host_mappings", "hostMappings"},
                                     {"proxy", "proxy"},
                                     {"proxy_bypass", "proxyBypass"},
                                     {"ignore_https_errors", "ignoreHttpsErrors"}}) {
    if (arguments.contains(theirs)) task[ours] = arguments.at(theirs);
  }
  json::array& domains = task["allowedDomains"].emplace_array();
  for (const std::string& domain : textsAt(arguments, "allowed_domains")) {
    const bool plain = domain.find_first_of("*/:") == std::string::npos && !domain.starts_with('.');
    domains.emplace_back(plain ? "*." + domain : domain);
  }
  // The operator's own authority applies without being named.
  const std::string authority = stringAt(arguments, "ca_cert");
  if (!authority.empty() && authority != policy.given("JEVBRIDGE_CA_CERT")) {
    task["caCert"] = policy.readableFile(authority);
  }
  return task;
}

json::object inAjevtsTerms(json::object control) {
  if (const std::string ref = stringAt(control, "ref"); !ref.empty()) control["ref"] = "@" + ref;
  if (stringAt(control, "role") == "select") control["role"] = "combobox";
  return control;
}

json::object observationOf(const json::object& page) {
  json::array elements;
  for (const bool inView : {true, false}) {
    for (const auto& item : arrayAt(page, "controls")) {
      if (elements.size() == mostElements) break;
      if (flagAt(item.as_object(), "inViewport") != inView) continue;
      elements.push_back(inAjevtsTerms(picked(item.as_object(), {"ref", "role", "name"})));
    }
  }
  return {{"url", stringAt(page, "url")},
          {"title", stringAt(page, "title")},
          {"text", shortened(stringAt(page, "text"), excerptBytes)},
          {"elements", elements}};
}

std::string operationOf(const json::object& action) {
  std::string name = stringAt(action, "operation");
  for (char& c : name) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return name;
}

json::array recentActions(const json::array& history) {
  json::array actions;
  for (auto at = history.size() - std::min(history.size(), mostRecentActions);
       at < history.size();) {
    const json::object& entry = history[at++].as_object();
    json::object action = picked(entry, {"step", "label", "url", "error"});
    action["operation"] = operationOf(entry);
    if (const auto ref = stringAt(entry, "actionId"); !ref.empty()) action["target"] = "@" + ref;
    if (entry.contains("valueName")) action["valueKey"] = entry.at("valueName");
    action["confidence"] = numberAt(entry, "confidence", 1);
    action["changed"] = flagAt(entry, "pageChanged");
    actions.push_back(std::move(action));
  }
  return actions;
}

json::object pendingActionOf(const json::object& approval) {
  json::object action = inAjevtsTerms(picked(approval, {"ref", "request"}));
  action["operation"] = operationOf(approval);
  action["label"] = stringAt(approval, "actionLabel");
  return action;
}

/// Clients pair the checks with their verifiers, so the engine's own appear only when they fail.
json::object verificationOf(const json::object& verification) {
  static const std::set<std::string> enginesOwn = {"page_rendered", "final_url_within_policy",
                                                   "no_unresolved_actions", "action_required"};
  json::array checks;
  for (const auto& item : arrayAt(verification, "deterministicChecks")) {
    const std::string name = stringAt(item.as_object(), "name");
    if (enginesOwn.contains(name) && flagAt(item.as_object(), "passed")) continue;
    json::object check = picked(item.as_object(), {"passed", "detail"});
    check["type"] = name;
    checks.push_back(std::move(check));
  }
  return {{"passed", flagAt(verification, "verified")}, {"checks", checks}};
}

std::string statusOf(const json::object& outcome) {
  static const std::map<std::string, std::string> renamed = {
      {"completed", "done"},   {"unverified", "likely_done"},
      {"stalled", "stuck"},    {"needs_values", "input_required"},
      {"step_limit", "stuck"}, {"stopped_by_approval", "needs_confirmation"}};
  const std::string status = stringAt(outcome, "status");
  return renamed.contains(status) ? renamed.at(status) : status;
}

/// Clients index the handoff, so its members are there even when empty.
Result handoff(const Errand& errand, json::object facts, const json::object& page) {
  const json::object& outcome = errand.progress.outcome;
  facts["goal"] = errand.progress.goal;
  facts["url"] = stringAt(page, "url");
  facts["observation"] = observationOf(page);
  facts["recent_actions"] =
      recentActions(outcome.empty() ? errand.progress.history : arrayAt(outcome, "history"));
  facts["resumable"] = facts.contains("session_id");
  facts.emplace("confidence", 0);
  const std::string status = stringAt(facts, "status");
  Result result = report("ajevt_browser " + status, facts);
  result.structured.emplace("recent_actions", json::array());
  result.structured.emplace("url", "");
  result.isError = status == "error";
  return result;
}

Result paused(const Errand& errand, json::object facts) {
  facts["session_id"] = errand.session.id;
  facts["reason"] = "The run is not over.";
  if (facts.contains("pendingApproval")) {
    facts["status"] = "needs_confirmation";
    facts["reason"] = "The next action commits to something.";
    facts["pending_action"] = pendingActionOf(errand.question->approval);
  }
  return handoff(errand, std::move(facts), {{"url", errand.progress.url}});
}

json::object factsOf(const Errand& errand, const json::object& outcome) {
  json::object facts =
      picked(outcome, {"reason", "next", "candidates", "answer", "data", "dataPath", "dataStart"});
  facts["problems"] = problemsOf(outcome);
  facts["status"] = statusOf(outcome);
  facts["downloads"] = downloadPaths(outcome);
  const json::object& verification = objectAt(outcome, "verification");
  facts["confidence"] = numberAt(verification, "confidence");
  if (verification.contains("evidence") || !arrayAt(verification, "deterministicChecks").empty()) {
    facts["verification"] = verificationOf(verification);
  }
  if (outcome.contains("field")) {
    json::object field = inAjevtsTerms(objectAt(outcome, "field"));
    field["value_key"] = stringAt(field, "name");
    facts["field"] = field;
  }
  const json::object& pending = objectAt(outcome, "pendingAction");
  if (pending.empty()) return facts;
  facts["pending_action"] = pendingActionOf(pending);
  if (!errand.allowRisky && !errand.policy.readOnly && !flagAt(pending, "repeat") &&
      errand.policy.heedsCaller(errand.elicits)) {
    facts["next"] = "Ask the user. If they agree, call again with allow_risky: true.";
  }
  return facts;
}

Async<Result> perform(Errand& errand, json::object task, bool keep, bool known) {
  const json::object outcome = co_await errand.runTask(task);
  json::object page{{"url", outcome.at("finalUrl")}, {"title", outcome.at("title")}};
  try {
    if (outcome.contains("sessionId"))
      page = co_await errand.onPage("session.observe", json::object());
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the outcome stands without the page.
  }
  // A cancelled call tells nobody of its session, so only a known one is worth keeping.
  const bool kept = keep && (known || !errand.cancelled());
  if (!kept && errand.session.queue.empty()) co_await errand.closePage();
  json::object facts = factsOf(errand, outcome);
  if (!errand.session.pageId.empty()) facts["session_id"] = errand.session.id;
  co_return handoff(errand, facts, page);
}

class AjevtTool final : public ToolSet {
 public:
  explicit AjevtTool(Sessions& sessions) : sessions_(sessions) {}

  std::string_view definitions() const override { return ajevtDefinitions; }

  Voice voice() const override {
    return {"ajevt", [](const std::string& message) { return failure("error", message); }, paused};
  }

  Async<Result> call(CallPtr call, std::string tool, json::object arguments) override {
    const std::string id = stringAt(arguments, "session_id");
    arguments.erase("session_id");
    Order order{identityOf(tool, arguments)};
    order.allowRisky = flagAt(arguments, "allow_risky");
    order.work = [task = taskFor(sessions_.policy, arguments), known = !id.empty(),
                  keep = flagAt(arguments, "keep_session")](Errand& errand) {
      return perform(errand, task, keep, known);
    };
    const SessionPtr session = sessionFor(id, order);
    return sessions_.serve(std::move(call), session, std::move(order));
  }

 private:
  SessionPtr sessionFor(const std::string& id, const Order& order) {
    for (const SessionPtr& session : sessions_.all()) {
      if ((id.empty() || id == session->id) && goesOnWith(*session, order)) return session;
    }
    if (id.empty()) {
      return sessions_.create(voice(),
                              std::lround(sessions_.policy.number("JEVBRIDGE_MAX_SESSIONS")));
    }
    SessionPtr session = sessions_.find(id);
    if (session->voice.set == voice().set && session->active()) return session;
    throw usageError("That session is closed or has expired. Call again without session_id.");
  }

  Sessions& sessions_;
};

}  // namespace

std::unique_ptr<ToolSet> makeAjevtTool(Sessions& sessions) {
  return std::make_unique<AjevtTool>(sessions);
}

}  // namespace jevbridge::mcp
