#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "mcp/protocol/call.hpp"
#include "mcp/sessions/policy.hpp"
#include "mcp/sessions/result.hpp"

namespace jevbridge::mcp {

struct Session;

struct Question {
  /// For a person to read.
  std::string message;
  /// The engine's approval; empty for a question of the server's own.
  json::object approval;
  Audience audience = Audience::person;
  /// The call through which a person is being asked.
  const Call* asker = nullptr;
  std::optional<bool> answer;
};

/// What the engine has told of an errand so far.
struct Progress {
  json::array history;
  json::array notes;
  /// These two are the engine's copies, from which passwords have been taken.
  std::string goal;
  std::string startUrl;
  std::string url;
  std::string auditPath;
  double costUsd = 0;
  /// Set when a task has ended.
  json::object outcome;
};

/// The work that one tool call asked for. It goes on when that call has had to return, and later
/// calls can attend to it.
class Errand {
 public:
  Errand(Loop& loop, Policy& policy, Session& session, bool elicits)
      : loop(loop), policy(policy), session(session), elicits(elicits) {}

  Loop& loop;
  Policy& policy;
  Session& session;
  const bool elicits;
  /// The tool's name and arguments; a later call with the same ones goes on with this errand.
  json::object order;
  bool readOnly = false;
  /// The caller has said yes in advance, and that counts.
  bool allowRisky = false;

  Progress progress;
  std::shared_ptr<Question> question;
  /// The calls that wait for it, and hear of its progress.
  std::vector<Call*> attendants;
  std::optional<Result> result;
  std::int64_t startedAt = epochMilliseconds();
  std::int64_t finishedAt = 0;

  // For the work itself. A failure is thrown as the engine worded it.

  const Client& engine() const;
  /// A request that involves no page.
  Async<json::object> ask(std::string method, json::object params);
  /// A request about the session's page, with a model's rights.
  Async<json::object> onPage(std::string method, json::object params);
  /// Opens `url` in the session's browser, or in a new one with `setup`.
  Async<json::object> open(std::string url, json::object setup);
  Async<json::object> runTask(json::object task);
  Async<> closePage();
  /// Asks a person; false where there is none.
  Async<bool> consent(std::string message, std::int64_t patienceMs);

  // For whoever attends to it.

  /// Answers the open question; false if it is too late for that.
  bool answer(bool yes);
  void cancel();
  bool cancelled() const { return cancelled_; }
  /// What to do after an action was not approved.
  std::string adviceOnRefusal() const;

 private:
  json::object asModel(json::object params) const;
  Async<json::object> follow(raw::Run run);
  void hear(const json::object& event);
  void hearApproval(const json::object& approval);
  void tell(const std::string& news) const;

  const raw::Run* running_ = nullptr;
  bool cancelled_ = false;
  /// A question that only a person may answer came up, and there was none.
  bool lackedPerson_ = false;
};

using ErrandPtr = std::shared_ptr<Errand>;

/// The result of `run`, for clean-up that even a cancelled errand must see through.
Async<json::object> settled(Loop& loop, const raw::Run& run);

}  // namespace jevbridge::mcp
