#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include <jevbridge/core/risk/locks.hpp>
#include <jevbridge/core/task/settings.hpp>

#include "browser/launch/browsers.hpp"
#include "browser/window.hpp"
#include "run/guard/perimeter.hpp"
#include "run/guard/vault.hpp"
#include "run/journal.hpp"

namespace jevbridge::run {

class Hold;
enum class Trust : std::uint8_t;

/// An action that must not be made again, and who made it.
struct Lock {
  core::Spot spot;
  std::string runId;
  int writtenStep = 0;
  TimePoint madeAt = Clock::now();
};

/// A set of tabs with its own cookies, boundary and secrets, and all that was done in it.
struct Session {
  std::string id;
  std::string startUrl;
  Vault vault;
  std::shared_ptr<Perimeter> perimeter;
  std::shared_ptr<browser::Context> context;
  std::shared_ptr<browser::Window> window;
  std::shared_ptr<Hold> hold;
  /// What `session.open` was given; its inputs and approval keys hold for later calls too.
  core::Task standing;
  /// The task's domain lists that the boundary was last drawn with.
  std::vector<std::string> allowedDomains;
  std::vector<std::string> prohibitedDomains;
  /// Where its cookies and storage are saved when it closes, if anywhere.
  std::string stateFile;

  /// The latest look, secrets and all.
  core::ObservationPtr page;
  TimePoint seenAt;
  /// The look, and the texts found, that the last refs were handed out from.
  core::ObservationPtr offered;
  TimePoint offeredAt;
  std::vector<core::Control> foundTexts;

  std::vector<core::HistoryEntry> history;
  std::vector<Lock> locks;
  /// The forms that hold the caller's values or a model's text.
  std::set<std::string> formsWithValues;
  /// What a person approved for the last action; it covers the `confirm` that the action opens.
  core::RiskKinds lastApproved;
  Trust lastTrust{};
  /// The refs of the fields that were typed into, ticked or chosen in.
  std::set<std::string> told;
  /// The row of the last control activated outside a dialog.
  std::string lastRow;
  std::vector<browser::Notice> notices;
  /// Shared by the caller's direct actions, which belong to no task.
  std::shared_ptr<Journal> directJournal;

  /// The call being served, if any.
  Scope* user = nullptr;
  /// While that call waits for a person, one other at a time may read the page.
  bool lent = false;
  Scope* reader = nullptr;
  TimePoint expiresAt = never;
  std::int64_t idleLimitMs = 0;
  std::int64_t cleanupMs = 0;
  bool kept = false;
  bool closed = false;
  Signal changed;
};

/// What a call does with a session.
enum class Access : std::uint8_t { act, read };

/// The use of a session, until it is dropped.
class Lease {
 public:
  Lease() = default;
  Lease(std::shared_ptr<Session> session, Scope& holder, Scope* Session::*seat = &Session::user);
  Lease(Lease&&) noexcept = default;
  Lease& operator=(Lease other) noexcept;
  ~Lease();

  explicit operator bool() const { return session_ != nullptr; }
  Session* operator->() const { return session_.get(); }
  Session& operator*() const { return *session_; }

 private:
  std::shared_ptr<Session> session_;
  Scope* Session::*seat_ = nullptr;
};

/// An engine's open sessions.
class Sessions {
 public:
  explicit Sessions(const IoExecutor& executor) : housekeeping_(executor) {}

  /// A session with no browser yet. Only so many may be `kept` beyond their first call.
  Lease create(Scope& scope, const core::Settings& settings, bool kept);
  /// Waits for its turn.
  Async<Lease> resume(Scope& scope, std::string id, Access access);
  /// Lets calls that only read have their turns, until the session's user reclaims it.
  static void lend(Session& session);
  /// Waits for a read that is under way, and cancels it if `scope` ends first.
  Async<> reclaim(Scope& scope, Session& session);
  /// Cancels the call that is using the session first.
  Async<Lease> seize(Scope& scope, std::string id);
  /// Has its own short allowance, so it also works after a deadline or a cancellation. Returns what
  /// the user must be told of a browser that could not be let go, if anything.
  /// If it has `succeeded`, its tab may serve another task that asks for one.
  Async<std::string> close(Session& session, bool succeeded = false);
  Async<> closeAll();

  const std::map<std::string, std::shared_ptr<Session>>& open() const { return open_; }

 private:
  std::shared_ptr<Session> find(const std::string& id) const;
  Async<> expire(std::shared_ptr<Session> session);

  std::map<std::string, std::shared_ptr<Session>> open_;
  Scope housekeeping_;
};

}  // namespace jevbridge::run
