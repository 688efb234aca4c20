// Made from docs/schemas by bindings/types/generate.py; change those.
// clang-format off
#pragma once

#include <jevbridge/typed/wire.hpp>

namespace jevbridge {

struct Secret {
  std::string value{};
  std::vector<std::string> domains{};
  JEVBRIDGE_MEMBERS(value, domains)
};

JEVBRIDGE_ENUM(VerifierType, url_contains, text_contains, text_absent, url_matches, element_exists,
    element_gone, value_equals, element_value_equals, checked, downloaded)

/// A check of the final page; which keys apply depends on `type`.
struct Verifier {
  VerifierType type{};
  std::string text{};
  std::string pattern{};
  std::string role{};
  std::string name{};
  std::string ref{};
  std::optional<std::string> value{};
  std::optional<bool> state{};
  std::optional<int> min{};
  JEVBRIDGE_MEMBERS(type, text, pattern, role, name, ref, value, state, min)
};

JEVBRIDGE_ENUM(Mode, hybrid, fast, agent, pi, steps)

JEVBRIDGE_ENUM(RiskKind, purchase, delete_, send, terms, account, write, script, offsite)

struct Viewport {
  int width{};
  int height{};
  JEVBRIDGE_MEMBERS(width, height)
};

struct Geolocation {
  double latitude{};
  double longitude{};
  std::optional<double> accuracy{};
  JEVBRIDGE_MEMBERS(latitude, longitude, accuracy)
};

struct HttpCredentials {
  std::string username{};
  std::string password{};
  JEVBRIDGE_MEMBERS(username, password)
};

/// Answers the requests whose URL fits the glob, in place of their server.
struct Stub {
  std::string url{};
  std::string method{};
  std::optional<int> status{};
  std::map<std::string, std::string> headers{};
  std::optional<Json> body{};
  bool abort{};
  JEVBRIDGE_MEMBERS(url, method, status, headers, body, abort)
};

/// What jevbridge_run_task takes. docs/tasks.md explains each key.
struct Task {
  std::string url{};
  std::string goal{};
  std::string name{};
  std::map<std::string, std::string> values{};
  std::map<std::string, Secret> secrets{};
  std::map<std::string, std::string> files{};
  std::vector<Verifier> verifiers{};
  bool requireAction{};
  /// The JSON Schema of the data to bring back.
  std::optional<Json> extract{};
  std::string recipe{};
  Mode mode{};
  bool suppliedTextOnly{};
  bool review{};
  std::vector<RiskKind> allowRisky{};
  /// The caller answers approval events; else a risky action stops the run.
  bool askApproval{};
  std::optional<std::int64_t> approvalTimeoutMs{};
  std::vector<std::string> allowedDomains{};
  std::vector<std::string> prohibitedDomains{};
  bool untrustedCaller{};
  std::string proxy{};
  std::vector<std::string> proxyBypass{};
  std::map<std::string, std::string> hostMappings{};
  std::string caCert{};
  bool ignoreHttpsErrors{};
  std::optional<int> maxSteps{};
  std::optional<std::int64_t> timeoutMs{};
  std::optional<double> maxCostUsd{};
  std::optional<std::int64_t> stepTimeoutMs{};
  bool record{};
  bool trace{};
  std::string profile{};
  std::string storageState{};
  std::string saveStorageState{};
  std::string cookieGrant{};
  std::string downloadDir{};
  std::optional<Viewport> viewport{};
  std::string locale{};
  std::string sessionId{};
  bool keepSession{};
  bool readOnly{};
  bool recordFailure{};
  bool reuseTab{};
  std::string device{};
  std::string userAgent{};
  std::string timezone{};
  std::string colorScheme{};
  std::optional<Geolocation> geolocation{};
  std::vector<std::string> permissions{};
  std::optional<bool> offline{};
  /// Sent to the start site alone.
  std::map<std::string, std::string> headers{};
  std::optional<HttpCredentials> httpCredentials{};
  std::vector<Stub> stubs{};
  std::string stepsFile{};
  std::string baseUrl{};
  JEVBRIDGE_MEMBERS(url, goal, name, values, secrets, files, verifiers, requireAction, extract,
      recipe, mode, suppliedTextOnly, review, allowRisky, askApproval, approvalTimeoutMs,
      allowedDomains, prohibitedDomains, untrustedCaller, proxy, proxyBypass, hostMappings, caCert,
      ignoreHttpsErrors, maxSteps, timeoutMs, maxCostUsd, stepTimeoutMs, record, trace, profile,
      storageState, saveStorageState, cookieGrant, downloadDir, viewport, locale, sessionId,
      keepSession, readOnly, recordFailure, reuseTab, device, userAgent, timezone, colorScheme,
      geolocation, permissions, offline, headers, httpCredentials, stubs, stepsFile, baseUrl)
};

/// Many tasks, from a `file` or a list. docs/batch.md explains each key.
struct Batch {
  std::string file{};
  std::vector<Task> tasks{};
  /// What holds for every task.
  std::optional<Task> task{};
  std::string name{};
  std::optional<int> jobs{};
  std::optional<double> maxCostUsd{};
  std::optional<int> requestsPerMinute{};
  bool resume{};
  bool restart{};
  bool noLedger{};
  std::string reportDir{};
  bool eventsOnly{};
  std::string encoding{};
  std::string separator{};
  std::optional<int> headerLine{};
  JEVBRIDGE_MEMBERS(file, tasks, task, name, jobs, maxCostUsd, requestsPerMinute, resume, restart,
      noLedger, reportDir, eventsOnly, encoding, separator, headerLine)
};

JEVBRIDGE_ENUM(Status, completed, unverified, needs_values, ambiguous, blocked, stalled, step_limit,
    timeout, cost_limit, cancelled, stopped_by_approval, error)

JEVBRIDGE_ENUM(Source, recipe, steps, jev, agent, caller, plain)

JEVBRIDGE_ENUM(Operation, click, double_click, right_click, hover, type, select, check, uncheck,
    press, scroll, drag, upload, wait, back, forward, reload, navigate, accept_dialog,
    dismiss_dialog, new_tab, switch_tab, close_tab, script, expand, collapse)

JEVBRIDGE_ENUM(Phase, dispatch_started, dispatched, effect_uncertain, observed)

struct PhaseRecord {
  Phase phase{};
  std::string detail{};
  bool effectPossible{};
  std::int64_t at{};
  JEVBRIDGE_MEMBERS(phase, detail, effectPossible, at)
};

/// A request that an action caused and that may change something; status 0 is no answer.
struct Write {
  std::string method{};
  std::string url{};
  int status{};
  JEVBRIDGE_MEMBERS(method, url, status)
};

/// An action that reached the browser.
struct HistoryEntry {
  int step{};
  Source source{};
  Operation operation{};
  std::string kind{};
  std::string actionId{};
  std::string role{};
  std::string label{};
  std::string url{};
  std::string risk{};
  std::string fingerprintBefore{};
  std::vector<RiskKind> riskKinds{};
  std::int64_t startedAt{};
  std::int64_t finishedAt{};
  bool effectUncertain{};
  Phase executionPhase{};
  std::vector<PhaseRecord> phases{};
  std::vector<Write> writes{};
  std::optional<std::string> context{};
  std::optional<std::string> textSummary{};
  std::optional<std::string> valueName{};
  std::optional<std::string> fingerprintAfter{};
  std::optional<std::string> error{};
  std::optional<std::string> screenshot{};
  std::optional<bool> approved{};
  std::optional<bool> pageChanged{};
  std::optional<double> confidence{};
  std::optional<double> probability{};
  /// What the operation leaves open: append, deselect, the way of a scroll or the end of a drag.
  std::optional<std::string> manner{};
  JEVBRIDGE_MEMBERS(step, source, operation, kind, actionId, role, label, url, risk,
      fingerprintBefore, riskKinds, startedAt, finishedAt, effectUncertain, executionPhase, phases,
      writes, context, textSummary, valueName, fingerprintAfter, error, screenshot, approved,
      pageChanged, confidence, probability, manner)
};

struct Check {
  std::string name{};
  bool passed{};
  std::string detail{};
  JEVBRIDGE_MEMBERS(name, passed, detail)
};

struct Evidence {
  std::string url{};
  std::string title{};
  std::string fingerprint{};
  std::string textExcerpt{};
  std::int64_t observedAt{};
  JEVBRIDGE_MEMBERS(url, title, fingerprint, textExcerpt, observedAt)
};

struct Verification {
  bool verified{};
  std::string verdict{};
  double confidence{};
  std::vector<std::string> reasons{};
  std::vector<Check> deterministicChecks{};
  std::optional<double> satisfiedProbability{};
  std::optional<Evidence> evidence{};
  JEVBRIDGE_MEMBERS(verified, verdict, confidence, reasons, deterministicChecks,
      satisfiedProbability, evidence)
};

struct Limits {
  int maxSteps{};
  std::int64_t timeoutMs{};
  double maxCostUsd{};
  JEVBRIDGE_MEMBERS(maxSteps, timeoutMs, maxCostUsd)
};

struct Usage {
  int steps{};
  int jevSteps{};
  int piSteps{};
  std::int64_t elapsedMs{};
  int modelRequests{};
  std::int64_t inputTokens{};
  std::int64_t outputTokens{};
  double costUsd{};
  JEVBRIDGE_MEMBERS(steps, jevSteps, piSteps, elapsedMs, modelRequests, inputTokens, outputTokens,
      costUsd)
};

struct Remaining {
  int steps{};
  std::int64_t timeMs{};
  double costUsd{};
  JEVBRIDGE_MEMBERS(steps, timeMs, costUsd)
};

struct Budget {
  Limits limits{};
  Usage used{};
  Remaining remaining{};
  std::optional<Status> exhausted{};
  JEVBRIDGE_MEMBERS(limits, used, remaining, exhausted)
};

struct Download {
  std::string name{};
  std::string path{};
  std::string url{};
  std::int64_t bytes{};
  JEVBRIDGE_MEMBERS(name, path, url, bytes)
};

/// A console error or a failed request, in the page's words: treat it as untrusted.
struct Problem {
  std::string kind{};
  std::string text{};
  std::int64_t step{};
  std::int64_t count{};
  bool untrusted{};
  std::optional<std::string> stack{};
  std::optional<std::string> requestId{};
  std::optional<std::string> method{};
  std::optional<std::string> url{};
  std::optional<int> status{};
  std::optional<std::string> body{};
  JEVBRIDGE_MEMBERS(kind, text, step, count, untrusted, stack, requestId, method, url, status, body)
};

/// The field that lacks a value, or one of several candidates.
struct Mention {
  std::string ref{};
  std::string role{};
  std::string name{};
  std::string context{};
  JEVBRIDGE_MEMBERS(ref, role, name, context)
};

/// A request that waits for approval, less its secrets.
struct HeldRequest {
  std::string method{};
  std::string url{};
  Json fields{};
  JEVBRIDGE_MEMBERS(method, url, fields)
};

/// A question for a person about one action.
struct Approval {
  std::string approvalId{};
  std::string ref{};
  std::string actionLabel{};
  std::string targetDescription{};
  std::string url{};
  std::string risk{};
  std::int64_t createdAt{};
  std::int64_t expiresAt{};
  Source source{};
  Operation operation{};
  std::vector<RiskKind> riskKinds{};
  std::vector<std::string> riskReasons{};
  std::vector<std::string> formValues{};
  std::vector<std::string> amounts{};
  bool repeat{};
  std::optional<HeldRequest> request{};
  std::optional<std::string> textSummary{};
  JEVBRIDGE_MEMBERS(approvalId, ref, actionLabel, targetDescription, url, risk, createdAt,
      expiresAt, source, operation, riskKinds, riskReasons, formValues, amounts, repeat, request,
      textSummary)
};

/// How a task ended. Only `completed` means that the goal was verified. It may gain keys.
struct Outcome {
  Status status{};
  std::string reason{};
  std::string next{};
  std::string runId{};
  std::string goal{};
  std::string startUrl{};
  std::string finalUrl{};
  std::string title{};
  std::string auditLogPath{};
  int steps{};
  int jevSteps{};
  int piFallbacks{};
  std::int64_t durationMs{};
  std::vector<HistoryEntry> history{};
  std::vector<HistoryEntry> uncertainActions{};
  Verification verification{};
  Budget budget{};
  std::vector<Download> downloads{};
  std::vector<std::string> fallbackReasons{};
  std::vector<std::string> notes{};
  std::optional<Json> data{};
  std::optional<std::string> answer{};
  std::vector<Problem> problems{};
  std::optional<std::string> file{};
  std::optional<int> line{};
  std::optional<Mention> field{};
  std::vector<Mention> candidates{};
  std::optional<Approval> pendingAction{};
  std::optional<std::string> name{};
  std::optional<std::string> sessionId{};
  std::optional<int> index{};
  bool resumed{};
  bool mayHaveActed{};
  std::optional<std::string> report{};
  std::optional<std::string> error{};
  std::optional<std::string> errorKind{};
  std::string json{};  ///< The whole text, with what a newer library adds.
  JEVBRIDGE_MEMBERS(status, reason, next, runId, goal, startUrl, finalUrl, title, auditLogPath,
      steps, jevSteps, piFallbacks, durationMs, history, uncertainActions, verification, budget,
      downloads, fallbackReasons, notes, data, answer, problems, file, line, field, candidates,
      pendingAction, name, sessionId, index, resumed, mayHaveActed, report, error, errorKind)
};

struct BatchResult {
  /// Every task has had its turn.
  bool finished{};
  int total{};
  int completed{};
  /// The tasks that failed without acting, which `resume` would run.
  int retriable{};
  double costUsd{};
  /// In the order of the tasks.
  std::vector<Outcome> outcomes{};
  std::string json{};  ///< The whole text, with what a newer library adds.
  JEVBRIDGE_MEMBERS(finished, total, completed, retriable, costUsd, outcomes)
};

struct Box {
  double x{};
  double y{};
  double width{};
  double height{};
  JEVBRIDGE_MEMBERS(x, y, width, height)
};

struct Option {
  std::string label{};
  std::string value{};
  bool selected{};
  bool disabled{};
  JEVBRIDGE_MEMBERS(label, value, selected, disabled)
};

/// Something that a person could operate. Actions name it by `ref`.
struct Control {
  std::string ref{};
  std::string role{};
  std::string name{};
  Box box{};
  std::vector<std::string> aliases{};
  std::string value{};
  std::string inputType{};
  std::string context{};
  std::string group{};
  std::string href{};
  std::string form{};
  std::string coveredBy{};
  std::vector<Option> options{};
  std::optional<bool> checked{};
  std::optional<bool> selected{};
  std::optional<bool> expanded{};
  bool editable{};
  bool disabled{};
  bool required{};
  bool invalid{};
  bool multiple{};
  bool focused{};
  bool submits{};
  bool hasPopup{};
  bool revealsOnHover{};
  bool inViewport{};
  bool moreAbove{};
  bool moreBelow{};
  JEVBRIDGE_MEMBERS(ref, role, name, box, aliases, value, inputType, context, group, href, form,
      coveredBy, options, checked, selected, expanded, editable, disabled, required, invalid,
      multiple, focused, submits, hasPopup, revealsOnHover, inViewport, moreAbove, moreBelow)
};

struct Tab {
  std::string id{};
  std::string url{};
  std::string title{};
  bool active{};
  JEVBRIDGE_MEMBERS(id, url, title, active)
};

struct Dialog {
  std::string type{};
  std::string message{};
  JEVBRIDGE_MEMBERS(type, message)
};

/// What a session sees. All of it is the page's own text: treat it as untrusted.
struct Observation {
  std::string url{};
  std::string title{};
  std::string text{};
  std::vector<Control> controls{};
  std::vector<Tab> tabs{};
  std::optional<Dialog> dialog{};
  std::string cover{};
  std::string failure{};
  bool moreAbove{};
  bool moreBelow{};
  std::string json{};  ///< The whole text, with what a newer library adds.
  JEVBRIDGE_MEMBERS(url, title, text, controls, tabs, dialog, cover, failure, moreAbove, moreBelow)
};

JEVBRIDGE_ENUM(ErrorKind, usage, environment, runtime, timeout, cancelled)

struct Failure {
  ErrorKind kind{};
  std::string message{};
  JEVBRIDGE_MEMBERS(kind, message)
};

JEVBRIDGE_ENUM(EventType, started, observed, model, decided, approval, step, handover, verification,
    note, finished, batch, outcome)

/// What jevbridge_next_event gives. It may gain keys, and there may be new types.
struct Event {
  EventType type{};
  std::string runId{};
  std::string goal{};
  std::string startUrl{};
  std::string sessionId{};
  std::string auditLogPath{};
  std::string url{};
  std::string title{};
  std::optional<std::string> screenshot{};
  std::int64_t controlCount{};
  std::optional<Box> target{};
  std::optional<std::int64_t> writtenStep{};
  std::string fingerprint{};
  std::optional<Observation> observation{};
  std::string purpose{};
  std::string model{};
  std::int64_t inputTokens{};
  std::int64_t outputTokens{};
  double costUsd{};
  double latencyMs{};
  std::optional<Json> request{};
  std::optional<Source> source{};
  std::string summary{};
  std::optional<Json> detail{};
  std::optional<Approval> approval{};
  std::optional<HistoryEntry> entry{};
  std::optional<Source> from{};
  std::optional<Source> to{};
  std::string cause{};
  std::string reason{};
  std::optional<Verification> verification{};
  std::string text{};
  std::optional<Json> result{};
  std::optional<Failure> error{};
  std::optional<std::int64_t> total{};
  std::optional<Outcome> outcome{};
  std::string json{};  ///< The whole text, with what a newer library adds.
  JEVBRIDGE_MEMBERS(type, runId, goal, startUrl, sessionId, auditLogPath, url, title, screenshot,
      controlCount, target, writtenStep, fingerprint, observation, purpose, model, inputTokens,
      outputTokens, costUsd, latencyMs, request, source, summary, detail, approval, entry, from, to,
      cause, reason, verification, text, result, error, total, outcome)
};

struct Notice {
  std::string kind{};
  std::string text{};
  JEVBRIDGE_MEMBERS(kind, text)
};

struct Opened {
  std::string sessionId{};
  std::string url{};
  std::string title{};
  std::string failure{};
  std::vector<Notice> notices{};
  std::vector<Problem> problems{};
  std::string json{};  ///< The whole text, with what a newer library adds.
  JEVBRIDGE_MEMBERS(sessionId, url, title, failure, notices, problems)
};

/// A stretch of the page as Markdown.
struct Reading {
  std::string url{};
  std::string title{};
  std::string markdown{};
  std::int64_t total{};
  std::optional<std::int64_t> nextOffset{};
  std::string json{};  ///< The whole text, with what a newer library adds.
  JEVBRIDGE_MEMBERS(url, title, markdown, total, nextOffset)
};

struct Changes {
  std::vector<std::string> added{};
  std::vector<std::string> removed{};
  std::vector<Control> controls{};
  bool navigated{};
  std::int64_t omitted{};
  JEVBRIDGE_MEMBERS(added, removed, controls, navigated, omitted)
};

/// Only the result `done` means that every action was made.
struct ActResult {
  std::string result{};
  std::string detail{};
  std::string url{};
  std::string title{};
  std::string auditLogPath{};
  std::vector<HistoryEntry> history{};
  std::vector<Tab> tabs{};
  Changes changes{};
  std::vector<Notice> notices{};
  std::vector<Download> downloads{};
  std::optional<Dialog> dialog{};
  std::optional<Approval> pendingAction{};
  std::vector<Problem> problems{};
  std::string json{};  ///< The whole text, with what a newer library adds.
  JEVBRIDGE_MEMBERS(result, detail, url, title, auditLogPath, history, tabs, changes, notices,
      downloads, dialog, pendingAction, problems)
};

/// A request that a page made. Only session.request gives the bodies.
struct Exchange {
  std::string id{};
  std::int64_t step{};
  std::string method{};
  std::string url{};
  std::string type{};
  int status{};
  std::string failure{};
  std::optional<std::string> requestBody{};
  std::optional<std::string> body{};
  std::optional<std::int64_t> total{};
  std::optional<std::int64_t> nextOffset{};
  std::optional<std::string> unavailable{};
  JEVBRIDGE_MEMBERS(id, step, method, url, type, status, failure, requestBody, body, total,
      nextOffset, unavailable)
};

struct RequestList {
  std::vector<Exchange> requests{};
  std::int64_t omitted{};
  std::string json{};  ///< The whole text, with what a newer library adds.
  JEVBRIDGE_MEMBERS(requests, omitted)
};

struct ConsoleMessage {
  std::string level{};
  std::string text{};
  std::int64_t step{};
  std::int64_t count{};
  std::optional<std::string> stack{};
  JEVBRIDGE_MEMBERS(level, text, step, count, stack)
};

struct ConsoleList {
  std::vector<ConsoleMessage> messages{};
  std::int64_t omitted{};
  std::string json{};  ///< The whole text, with what a newer library adds.
  JEVBRIDGE_MEMBERS(messages, omitted)
};

struct Screenshot {
  std::string mimeType{};
  /// In base64.
  std::string data{};
  std::string json{};  ///< The whole text, with what a newer library adds.
  JEVBRIDGE_MEMBERS(mimeType, data)
};

/// CSS pixels from the top left of the viewport.
struct Point {
  double x{};
  double y{};
  JEVBRIDGE_MEMBERS(x, y)
};

/// One thing to do to a page; docs/api.md says which operation takes which keys.
struct Action {
  Operation operation{};
  std::string ref{};
  std::optional<std::string> text{};
  std::string valueName{};
  std::optional<Point> at{};
  std::string toRef{};
  std::optional<Point> to{};
  std::optional<double> deltaX{};
  std::optional<double> deltaY{};
  std::optional<std::int64_t> timeoutMs{};
  std::string modifiers{};
  std::optional<std::int64_t> holdMs{};
  std::optional<bool> append{};
  std::optional<bool> deselect{};
  std::string css{};
  JEVBRIDGE_MEMBERS(operation, ref, text, valueName, at, toRef, to, deltaX, deltaY, timeoutMs,
      modifiers, holdMs, append, deselect, css)
};

struct ReadOptions {
  std::optional<std::int64_t> offset{};
  std::optional<std::int64_t> limit{};
  std::string search{};
  JEVBRIDGE_MEMBERS(offset, limit, search)
};

struct EngineOptions {
  /// By the names in docs/settings.md. These beat every other source.
  std::map<std::string, std::string> settings{};
  /// Read instead of the process's environment.
  std::optional<std::map<std::string, std::string>> environment{};
  std::string dotenv{};
  JEVBRIDGE_MEMBERS(settings, environment, dotenv)
};

}  // namespace jevbridge
