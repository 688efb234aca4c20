#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/data/error.hpp>
#include <jevbridge/core/data/json.hpp>
#include <jevbridge/core/page/action.hpp>

namespace jevbridge::core {

BOOST_DEFINE_FIXED_ENUM_CLASS(Phase, std::uint8_t, dispatch_started, dispatched, effect_uncertain,
                              observed)

struct PhaseRecord {
  Phase phase = Phase::dispatch_started;
  std::string detail;
  bool effectPossible = true;
  std::int64_t at = 0;
};
BOOST_DESCRIBE_STRUCT(PhaseRecord, (), (phase, detail, effectPossible, at))

/// A request that an action caused and that may change something.
struct Write {
  std::string method;
  std::string url;
  /// The HTTP status of its answer; 0 without one.
  int status = 0;
};
BOOST_DESCRIBE_STRUCT(Write, (), (method, url, status))

/// An action that reached the browser. Times are in epoch milliseconds.
struct HistoryEntry {
  int step = 0;
  Source source = Source::steps;
  Operation operation = Operation::click;
  /// The family of the operation: click, fill, select, scroll, wait and so on.
  std::string kind;
  /// The target's ref.
  std::string actionId;
  std::string role;
  std::string label;
  std::optional<std::string> context;
  std::string url;
  std::optional<std::string> textSummary;
  std::optional<std::string> valueName;
  /// What the operation leaves open: "append", "deselect", a scroll's way or a drag's end.
  std::optional<std::string> manner;
  std::string risk = "low";
  RiskKinds riskKinds;
  std::optional<bool> approved;
  std::optional<double> confidence;
  std::optional<double> probability;
  /// Absent when the page could not be read afterwards.
  std::optional<bool> pageChanged;
  std::string fingerprintBefore;
  std::optional<std::string> fingerprintAfter;
  std::int64_t startedAt = 0;
  std::int64_t finishedAt = 0;
  bool effectUncertain = false;
  Phase executionPhase = Phase::dispatch_started;
  std::vector<PhaseRecord> phases;
  std::vector<Write> writes;
  std::optional<std::string> error;
  std::optional<std::string> screenshot;
};
BOOST_DESCRIBE_STRUCT(HistoryEntry, (),
                      (step, source, operation, kind, actionId, role, label, context, url,
                       textSummary, valueName, manner, risk, riskKinds, approved, confidence,
                       probability, pageChanged, fingerprintBefore, fingerprintAfter, startedAt,
                       finishedAt, effectUncertain, executionPhase, phases, writes, error,
                       screenshot))

struct Check {
  std::string name;
  bool passed = false;
  std::string detail;
};
BOOST_DESCRIBE_STRUCT(Check, (), (name, passed, detail))

struct Evidence {
  std::string url;
  std::string title;
  std::string fingerprint;
  std::string textExcerpt;
  std::int64_t observedAt = 0;
};
BOOST_DESCRIBE_STRUCT(Evidence, (), (url, title, fingerprint, textExcerpt, observedAt))

BOOST_DEFINE_FIXED_ENUM_CLASS(Finding, std::uint8_t, NOT_RUN, SATISFIED, NOT_SATISFIED,
                              INSUFFICIENT_EVIDENCE)

struct Verification {
  bool verified = false;
  Finding verdict = Finding::NOT_RUN;
  double confidence = 0;
  std::optional<double> satisfiedProbability;
  std::vector<std::string> reasons;
  std::optional<Evidence> evidence;
  std::vector<Check> deterministicChecks;
};
BOOST_DESCRIBE_STRUCT(Verification, (),
                      (verified, verdict, confidence, satisfiedProbability, reasons, evidence,
                       deterministicChecks))

struct Limits {
  int maxSteps = 0;
  std::int64_t timeoutMs = 0;
  double maxCostUsd = 0;
};
BOOST_DESCRIBE_STRUCT(Limits, (), (maxSteps, timeoutMs, maxCostUsd))

struct Usage {
  int steps = 0;
  int jevSteps = 0;
  /// The agent's steps.
  int piSteps = 0;
  std::int64_t elapsedMs = 0;
  double costUsd = 0;
  int modelRequests = 0;
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
};
BOOST_DESCRIBE_STRUCT(Usage, (),
                      (steps, jevSteps, piSteps, elapsedMs, costUsd, modelRequests, inputTokens,
                       outputTokens))

struct Remaining {
  int steps = 0;
  std::int64_t timeMs = 0;
  double costUsd = 0;
};
BOOST_DESCRIBE_STRUCT(Remaining, (), (steps, timeMs, costUsd))

struct BudgetReport {
  Limits limits;
  Usage used;
  Remaining remaining;
  /// The status that the budget ended the run with, or null.
  json::value exhausted;
};
BOOST_DESCRIBE_STRUCT(BudgetReport, (), (limits, used, remaining, exhausted))

struct Download {
  std::string name;
  std::string path;
  std::string url;
  std::int64_t bytes = 0;
};
BOOST_DESCRIBE_STRUCT(Download, (), (name, path, url, bytes))

/// Names a control in an outcome: the field without a value, or one of several candidates.
struct Mention {
  std::string ref;
  std::string role;
  std::string name;
  std::string context;
};
BOOST_DESCRIBE_STRUCT(Mention, (), (ref, role, name, context))

inline Mention mentionOf(const Control& control) {
  return {control.ref, control.role, control.name,
          control.context.empty() ? control.group : control.context};
}

/// A request that waits for approval, less its secrets.
struct HeldRequest {
  std::string method;
  std::string url;
  std::map<std::string, std::string> fields;
};
BOOST_DESCRIBE_STRUCT(HeldRequest, (), (method, url, fields))

/// A question for a person about one action.
struct Approval {
  std::string approvalId;
  std::int64_t createdAt = 0;
  std::int64_t expiresAt = 0;
  Source source = Source::steps;
  Operation operation = Operation::click;
  std::string ref;
  std::string actionLabel;
  std::string targetDescription;
  std::optional<std::string> textSummary;
  std::string url;
  std::string risk;
  RiskKinds riskKinds;
  std::vector<std::string> riskReasons;
  /// What the approval is bound to, besides the URL and the target.
  std::vector<std::string> formValues;
  std::vector<std::string> amounts;
  /// The same risky action was already dispatched in this session.
  bool repeat = false;
  /// Set when the action was made, and it is this write of its that waits.
  std::optional<HeldRequest> request;
};
BOOST_DESCRIBE_STRUCT(Approval, (),
                      (approvalId, createdAt, expiresAt, source, operation, ref, actionLabel,
                       targetDescription, textSummary, url, risk, riskKinds, riskReasons,
                       formValues, amounts, repeat, request))

/// A request that a page made, and what came of it.
struct Exchange {
  /// "r7".
  std::string id;
  /// The latest action when it began; 0 before the first.
  int step = 0;
  std::string method;
  std::string url;
  /// Chromium's name for what asked: "Document", "Fetch", "Image" and so on.
  std::string type;
  /// 0 without an answer.
  int status = 0;
  /// "HTTP 500" or "net::ERR_…"; else empty.
  std::string failure;
};
BOOST_DESCRIBE_STRUCT(Exchange, (), (id, step, method, url, type, status, failure))

/// A console error or a failed request.
struct Problem {
  /// "console_error" or "request_failed".
  std::string kind;
  std::string text;
  int step = 0;
  int count = 1;
  /// Its words are the page's.
  bool untrusted = true;
  std::optional<std::string> stack;
  std::optional<std::string> requestId;
  std::optional<std::string> method;
  std::optional<std::string> url;
  std::optional<int> status;
  std::optional<std::string> body;
};
BOOST_DESCRIBE_STRUCT(Problem, (),
                      (kind, text, step, count, untrusted, stack, requestId, method, url, status,
                       body))

struct Outcome {
  Status status = Status::error;
  /// What happened, in a sentence.
  std::string reason;
  /// What the caller can do now, in a sentence.
  std::string next;
  std::optional<std::string> name;
  std::string runId;
  std::string goal;
  std::string startUrl;
  std::string finalUrl;
  std::string title;
  int steps = 0;
  int jevSteps = 0;
  int piFallbacks = 0;
  std::vector<HistoryEntry> history;
  std::vector<HistoryEntry> uncertainActions;
  Verification verification;
  std::vector<std::string> fallbackReasons;
  std::vector<Download> downloads;
  std::vector<Problem> problems;
  std::optional<json::value> data;
  /// For a goal that is a question.
  std::optional<std::string> answer;
  /// Where the fault or the failed step is, in a file of steps.
  std::optional<std::string> file;
  std::optional<int> line;
  std::optional<Mention> field;
  std::optional<std::vector<Mention>> candidates;
  /// The action that was declined or went unanswered.
  std::optional<Approval> pendingAction;
  std::int64_t durationMs = 0;
  BudgetReport budget;
  std::string auditLogPath;
  std::vector<std::string> notes;
  /// Set while the session stays open.
  std::optional<std::string> sessionId;
  std::optional<std::string> error;
  std::optional<ErrorKind> errorKind;
};
BOOST_DESCRIBE_STRUCT(Outcome, (),
                      (status, reason, next, name, runId, goal, startUrl, finalUrl, title, steps,
                       jevSteps, piFallbacks, history, uncertainActions, verification,
                       fallbackReasons, downloads, problems, data, answer, file, line, field,
                       candidates, pendingAction, durationMs, budget, auditLogPath, notes,
                       sessionId, error, errorKind))

}  // namespace jevbridge::core
