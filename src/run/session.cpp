#include "run/session.hpp"

#include <jevbridge/core/data/random.hpp>

#include "browser/launch/state/storage_state.hpp"
#include "run/guard/hold.hpp"

namespace jevbridge::run {

Lease::Lease(std::shared_ptr<Session> session, Scope& holder, Scope* Session::*seat)
    : session_(std::move(session)), seat_(seat) {
  (*session_).*seat_ = &holder;
  session_->expiresAt = never;
}

Lease& Lease::operator=(Lease other) noexcept {
  std::swap(session_, other.session_);
  std::swap(seat_, other.seat_);
  return *this;
}

Lease::~Lease() {
  if (!session_) return;
  (*session_).*seat_ = nullptr;
  if (!session_->user) session_->expiresAt = after(session_->idleLimitMs);
  session_->changed.notify();
}

Lease Sessions::create(Scope& scope, const core::Settings& settings, bool kept) {
  const auto isKept = [](const auto& entry) { return entry.second->kept; };
  if (kept && std::ranges::count_if(open_, isKept) >= settings.maxSessions) {
    throw core::usageError(
        fmt::format("{} sessions are open already. Close one, or raise JEVBRIDGE_MAX_SESSIONS.",
                    settings.maxSessions));
  }
  auto session = std::make_shared<Session>();
  session->kept = kept;
  session->id = "bfh_" + core::randomHex(24);
  session->idleLimitMs = settings.sessionTtlMs;
  session->cleanupMs = settings.cleanupMs;
  session->perimeter = Perimeter::create(scope.executor());
  open_.emplace(session->id, session);
  Lease lease(session, scope);
  spawn(scope.executor(), expire(session));
  return lease;
}

std::shared_ptr<Session> Sessions::find(const std::string& id) const {
  const auto found = open_.find(id);
  if (found != open_.end()) return found->second;
  throw core::usageError(fmt::format("There is no session \"{}\"; it was closed or has expired.",
                                     core::shortened(id, 60)));
}

Async<Lease> Sessions::resume(Scope& scope, std::string id, Access access) {
  for (auto session = find(id);; session = find(id)) {
    if (!session->user) co_return Lease(session, scope);
    if (access == Access::read && session->lent && !session->reader) {
      co_return Lease(session, scope, &Session::reader);
    }
    co_await scope.wait(session->changed);
  }
}

void Sessions::lend(Session& session) {
  session.lent = true;
  session.changed.notify();
}

Async<> Sessions::reclaim(Scope& scope, Session& session) {
  session.lent = false;
  std::exception_ptr stop;
  try {
    while (session.reader) co_await scope.wait(session.changed);
  } catch (const core::Stop&) {
    stop = std::current_exception();
  }
  while (session.reader) {
    session.reader->cancel();
    co_await housekeeping_.wait(session.changed);
  }
  if (stop) std::rethrow_exception(stop);
}

Async<Lease> Sessions::seize(Scope& scope, std::string id) {
  const auto session = find(id);
  while (session->user) {
    session->user->cancel();
    co_await scope.wait(session->changed);
  }
  co_return Lease(session, scope);
}

Async<> Sessions::expire(std::shared_ptr<Session> session) {
  while (!session->closed && Clock::now() < session->expiresAt) {
    co_await housekeeping_.wait(session->changed, session->expiresAt);
  }
  if (session->closed) co_return;
  Scope unused(housekeeping_.executor());
  const Lease lease(session, unused);
  co_await close(*session);
}

Async<std::string> Sessions::close(Session& session, bool succeeded) {
  std::string warning;
  if (std::exchange(session.closed, true)) co_return warning;
  Scope cleanup(housekeeping_.executor(), after(session.cleanupMs));
  if (session.hold) session.hold->leave();
  try {
    // A task that closes its own session has done this, or was stopped and must send no more.
    if (session.kept && session.window && !session.history.empty())
      co_await session.window->drain(cleanup, browser::Drain::leaving, browser::leastReachMs);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
  }
  cleanup.setDeadline(after(session.cleanupMs));
  try {
    if (!session.stateFile.empty()) {
      co_await browser::saveStorageState(cleanup, *session.context, session.stateFile);
    }
  } catch (const std::exception& failure) {
    warning = fmt::format("The storage state was not saved. {}", failure.what());
  }
  cleanup.setDeadline(after(session.cleanupMs));
  // Each part is let go whatever became of the one before; a lost browser has nothing to close.
  bool vacated = false;
  try {
    if (succeeded && session.context->keep) {
      session.perimeter->close();
      co_await session.window->vacate(cleanup);
      vacated = true;
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
  }
  try {
    if (session.window && !vacated) co_await session.window->close(cleanup);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
  }
  try {
    cleanup.setDeadline(after(session.cleanupMs));
    if (session.hold) co_await session.hold->linger(cleanup);
    if (session.context && !vacated) co_await session.context->release(cleanup);
  } catch (const std::exception& failure) {
    warning = fmt::format("The browser did not close in good order. {}", failure.what());
  }
  if (session.hold) session.hold->close();
  if (const auto write = session.hold ? session.hold->takeRefused() : std::nullopt) {
    warning += fmt::format("{}A late write from {} was not approved, and was not sent.",
                           warning.empty() ? "" : " ",
                           session.vault.redacted(write->cause.question.targetDescription));
  }
  try {
    if (session.directJournal) {
      session.directJournal->write("run_end", {{"status", "unverified"}, {"verified", false}});
      if (session.window->downloads().empty()) session.directJournal->letExpire();
    }
  } catch (const core::Error&) {  // NOLINT(bugprone-empty-catch)
  }
  session.perimeter->close();
  if (vacated) session.context->keep(session.context);
  session.changed.notify();
  open_.erase(session.id);
  co_return warning;
}

Async<> Sessions::closeAll() {
  Scope patient(housekeeping_.executor());
  while (!open_.empty()) {
    const Lease lease = co_await seize(patient, open_.begin()->first);
    co_await close(*lease);
  }
}

}  // namespace jevbridge::run
