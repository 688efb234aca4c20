/// @file
/// How a task went. docs/api.md explains each member; times are epoch milliseconds.
#pragma once

#include <jevbridge/typed/task.hpp>

namespace jevbridge {

JEVBRIDGE_ENUM(Status, completed, unverified, needs_values, ambiguous, blocked, stalled, step_limit,
               timeout, cost_limit, cancelled, stopped_by_approval, error)
JEVBRIDGE_ENUM(Source, recipe, steps, jev, agent, caller)
JEVBRIDGE_ENUM(Phase, dispatch_started, dispatched, effect_uncertain, observed)
JEVBRIDGE_ENUM(EventType, started, observed, model, decided, approval, step, handover, verification,
               note, finished)

/// An action that reached the browser.
struct HistoryEntry {
  int step = 0;
  Source source{};
  Operation operation{};
  std::string kind;
  /// The target's ref.
  std::string actionId;
  std::string role;
  std::string label;
  std::optional<std::string> context;
  std::string url;
  std::optional<std::string> textSummary;
  std::optional<std::string> valueName;
  std::string risk;
  std::vector<RiskKind> riskKinds;
  std::optional<bool> approved;
  std::optional<double> confidence;
  std::optional<double> probability;
  std::optional<bool> pageChanged;
  std::int64_t startedAt = 0;
  std::int64_t finishedAt = 0;
  bool effectUncertain = false;
  Phase executionPhase{};
  std::optional<std::string> error;
  std::optional<std::string> screenshot;
  JEVBRIDGE_MEMBERS(step, source, operation, kind, actionId, role, label, context, url, textSummary,
                    valueName, risk, riskKinds, approved, confidence, probability, pageChanged,
                    startedAt, finishedAt, effectUncertain, executionPhase, error, screenshot)
};

struct Check {
  std::string name;
  bool passed = false;
  std::string detail;
  JEVBRIDGE_MEMBERS(name, passed, detail)
};

struct Evidence {
  std::string url;
  std::string title;
  std::string textExcerpt;
  std::int64_t observedAt = 0;
  JEVBRIDGE_MEMBERS(url, title, textExcerpt, observedAt)
};

struct Verification {
  bool verified = false;
  std::string verdict;
  double confidence = 0;
  std::optional<double> satisfiedProbability;
  std::vector<std::string> reasons;
  std::optional<Evidence> evidence;
  std::vector<Check> deterministicChecks;
  JEVBRIDGE_MEMBERS(verified, verdict, confidence, satisfiedProbability, reasons, evidence,
                    deterministicChecks)
};

struct Limits {
  int maxSteps = 0;
  std::int64_t timeoutMs = 0;
  double maxCostUsd = 0;
  JEVBRIDGE_MEMBERS(maxSteps, timeoutMs, maxCostUsd)
};

struct Usage {
  int steps = 0;
  std::int64_t elapsedMs = 0;
  double costUsd = 0;
  int modelRequests = 0;
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
  JEVBRIDGE_MEMBERS(steps, elapsedMs, costUsd, modelRequests, inputTokens, outputTokens)
};

struct Remaining {
  int steps = 0;
  std::int64_t timeMs = 0;
  double costUsd = 0;
  JEVBRIDGE_MEMBERS(steps, timeMs, costUsd)
};

struct Budget {
  Limits limits;
  Usage used;
  Remaining remaining;
  std::optional<Status> exhausted;
  JEVBRIDGE_MEMBERS(limits, used, remaining, exhausted)
};

struct Download {
  std::string name;
  std::string path;
  std::string url;
  std::int64_t bytes = 0;
  JEVBRIDGE_MEMBERS(name, path, url, bytes)
};

/// The field that lacks a value, or one of several candidates.
struct Mention {
  std::string ref;
  std::string role;
  std::string name;
  std::string context;
  JEVBRIDGE_MEMBERS(ref, role, name, context)
};

/// A question for a person about one action.
struct Approval {
  std::string approvalId;
  std::int64_t createdAt = 0;
  std::int64_t expiresAt = 0;
  Source source{};
  Operation operation{};
  std::string ref;
  std::string actionLabel;
  std::string targetDescription;
  std::optional<std::string> textSummary;
  std::string url;
  std::string risk;
  std::vector<RiskKind> riskKinds;
  std::vector<std::string> riskReasons;
  std::vector<std::string> formValues;
  std::vector<std::string> amounts;
  bool repeat = false;
  JEVBRIDGE_MEMBERS(approvalId, createdAt, expiresAt, source, operation, ref, actionLabel,
                    targetDescription, textSummary, url, risk, riskKinds, riskReasons, formValues,
                    amounts, repeat)
};

struct Outcome {
  /// Only `completed` means that the goal was verified.
  Status status{};
  std::string reason;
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
  std::optional<Json> data;
  std::optional<Mention> field;
  std::vector<Mention> candidates;
  std::optional<Approval> pendingAction;
  std::int64_t durationMs = 0;
  Budget budget;
  std::string auditLogPath;
  std::vector<std::string> notes;
  std::optional<std::string> sessionId;
  std::optional<std::string> error;
  std::optional<std::string> errorKind;
  /// The whole outcome, with the members that are not named here.
  std::string json;
  JEVBRIDGE_MEMBERS(status, reason, next, name, runId, goal, startUrl, finalUrl, title, steps,
                    jevSteps, piFallbacks, history, uncertainActions, verification, fallbackReasons,
                    downloads, data, field, candidates, pendingAction, durationMs, budget,
                    auditLogPath, notes, sessionId, error, errorKind)
};

/// Something that happened in a run; which members apply depends on `type`.
struct Event {
  EventType type{};
  std::optional<Approval> approval;
  std::optional<HistoryEntry> entry;
  std::optional<Verification> verification;
  std::string runId;
  std::string goal;
  std::string startUrl;
  /// A JPEG in base64.
  std::optional<std::string> screenshot;
  std::string sessionId;
  std::string auditLogPath;
  std::string url;
  std::string title;
  std::string summary;
  std::string text;
  /// The whole event, with the members that are not named here.
  std::string json;
  JEVBRIDGE_MEMBERS(type, approval, entry, verification, runId, goal, startUrl, screenshot,
                    sessionId, auditLogPath, url, title, summary, text)
};

}  // namespace jevbridge
