#pragma once

#include <functional>
#include <list>
#include <memory>
#include <string>

#include "mcp/sessions/errand.hpp"

namespace jevbridge::mcp {

/// How a tool set words what the session layer has to say.
struct Voice {
  /// The set's name, as in `--tools`.
  std::string_view set;
  Result (*failed)(const std::string& message);
  /// `facts` say that the errand runs or waits for approval, and how to go on.
  Result (*paused)(const Errand& errand, json::object facts);
};

/// A browser of one tool set, which serves one errand at a time.
struct Session {
  std::string id;
  Voice voice;
  /// As `Policy::engine` takes it.
  std::string display;
  /// The engine's session; empty while no page is open.
  std::string pageId;
  /// The latest.
  ErrandPtr errand;
  /// The one that a handle was given for, until its result is fetched.
  ErrandPtr unclaimed;
  /// The calls that wait for their turn.
  std::list<const Call*> queue;
  std::int64_t createdAt = 0;
  std::int64_t updatedAt = 0;
  bool expired = false;

  bool busy() const { return errand && !errand->result; }
  bool active() const { return busy() || !pageId.empty(); }
};

using SessionPtr = std::shared_ptr<Session>;

/// What a call asks of a session.
struct Order {
  using Work = std::function<Async<Result>(Errand&)>;

  /// The tool's name and arguments.
  json::object identity;
  Work work;
  /// It only looks, so it leaves a waiting approval alone.
  bool readOnly = false;
  /// It ends whatever no call is waiting for, and whatever waits for an answer.
  bool interrupts = false;
  /// The caller's yes in advance, which counts only if the operator's policy says so.
  bool allowRisky = false;
};

/// All tool sets' sessions: their turns, questions, handles and expiry.
class Sessions {
 public:
  Sessions(Loop& loop, Policy& policy) : loop(loop), policy(policy) {}

  Loop& loop;
  Policy& policy;

  /// Refuses if `most` of this set's are active.
  SessionPtr create(const Voice& voice, std::size_t most = 1);
  /// Counts as a use. Throws a usage error if there is none.
  SessionPtr find(const std::string& id);
  const std::list<SessionPtr>& all() const { return all_; }
  void forget(const SessionPtr& session) { all_.remove(session); }
  std::int64_t expiresAt(const Session& session);

  /// Starts the order now, in a session that is not busy.
  ErrandPtr begin(const Call& call, const SessionPtr& session, Order order);
  /// Carries the order out in its turn. Answers with a handle if that takes too long for a host,
  /// or if the caller has to approve something.
  Async<Result> serve(CallPtr call, SessionPtr session, Order order);
  /// Puts the errand's questions to a person, until it ends, the caller must answer one, or the
  /// time is up. The time starts anew after each answer.
  Async<> attend(CallPtr call, ErrandPtr errand, std::int64_t patienceMs);
  /// How long a call may keep its host waiting.
  std::int64_t patienceMs();
  /// The errand's result, or else its handle.
  Result stateOf(const ErrandPtr& errand);

 private:
  Async<> perform(SessionPtr session, ErrandPtr errand, Order order);
  Async<> expire(SessionPtr session, ErrandPtr errand);
  /// Reads the page beside an errand that waits for the caller's answer.
  Async<Result> glance(CallPtr call, SessionPtr session, Order order);
  Async<> awaitTurn(CallPtr call, SessionPtr session);
  json::object pauseOf(const Errand& errand) const;

  std::list<SessionPtr> all_;
};

/// Whether `order` asks again for what no call has had the result of.
bool goesOnWith(const Session& session, const Order& order);

}  // namespace jevbridge::mcp
