#include "mcp/sessions/session.hpp"

namespace jevbridge::mcp {
namespace {

constexpr std::size_t mostRemembered = 100;
constexpr std::size_t mostNamed = 8;

bool awaitsCaller(const Errand& errand) {
  return errand.question && errand.question->audience == Audience::caller;
}

/// Nobody is about to answer: the caller has been told and has moved on, or has not come back
/// with a person's answer.
bool hasIdleQuestion(const Errand& errand) {
  const auto& question = errand.question;
  return question && (question->asker ? question->asker->suspended() : errand.attendants.empty());
}

void makeWay(Session& session, const Order& order) {
  Errand* earlier = session.busy() ? session.errand.get() : nullptr;
  if (order.interrupts) {
    if (earlier && (earlier->attendants.empty() || earlier->question)) earlier->cancel();
    session.unclaimed.reset();
  } else if (earlier && !order.readOnly && hasIdleQuestion(*earlier)) {
    earlier->answer(false);
    session.unclaimed.reset();
  }
}

}  // namespace

bool goesOnWith(const Session& session, const Order& order) {
  return session.unclaimed && session.unclaimed->order == order.identity;
}

SessionPtr Sessions::create(const Voice& voice, std::size_t most) {
  std::string active;
  std::size_t count = 0;
  std::size_t idle = 0;
  all_.remove_if([&](const SessionPtr& each) {
    if (each->voice.set != voice.set) return false;
    if (each->active() && ++count <= mostNamed) active += " " + each->id;
    return !each->active() && ++idle > mostRemembered;
  });
  if (count >= most) {
    throw usageError(
        fmt::format("The limit of {} active sessions (JEVBRIDGE_MAX_SESSIONS) is reached. Finish "
                    "or cancel one first:{}",
                    most, active));
  }
  auto session = all_.emplace_front(std::make_shared<Session>());
  session->id = "bfh_" + randomHex(24);
  session->voice = voice;
  session->createdAt = session->updatedAt = epochMilliseconds();
  return session;
}

SessionPtr Sessions::find(const std::string& id) {
  const auto found = std::ranges::find(all_, id, &Session::id);
  if (found == all_.end()) {
    throw usageError(
        fmt::format("There is no session \"{}\". Start a new one.", shortened(id, 60)));
  }
  if (!(*found)->expired) (*found)->updatedAt = epochMilliseconds();
  return *found;
}

std::int64_t Sessions::expiresAt(const Session& session) {
  return session.updatedAt + std::llround(policy.number("JEVBRIDGE_SESSION_TTL_MS"));
}

std::int64_t Sessions::patienceMs() {
  return std::llround(policy.number("JEVBRIDGE_MCP_WAIT_MS"));
}

ErrandPtr Sessions::begin(const Call& call, const SessionPtr& session, Order order) {
  auto errand = std::make_shared<Errand>(loop, policy, *session, call.elicits);
  errand->order = order.identity;
  errand->readOnly = order.readOnly;
  errand->allowRisky = order.allowRisky && policy.heedsCaller(call.elicits);
  session->errand = errand;
  session->expired = false;
  session->updatedAt = epochMilliseconds();
  loop.spawn(perform(session, errand, std::move(order)));
  loop.spawn(expire(session, errand));
  return errand;
}

Async<> Sessions::perform(SessionPtr session, ErrandPtr errand, Order order) {
  try {
    errand->result = co_await order.work(*errand);
  } catch (const std::exception& failure) {
    errand->result = session->voice.failed(failure.what());
  }
  errand->finishedAt = epochMilliseconds();
  if (!session->expired) session->updatedAt = errand->finishedAt;
}

Async<> Sessions::expire(SessionPtr session, ErrandPtr errand) {
  const Condition replaced = [&] { return session->errand != errand; };
  const Condition ended = [&] { return errand->result.has_value(); };
  while (!replaced() && epochMilliseconds() < expiresAt(*session)) {
    co_await loop.until(replaced, after(expiresAt(*session) - epochMilliseconds()));
    if (!errand->attendants.empty()) session->updatedAt = epochMilliseconds();
  }
  if (replaced()) co_return;
  session->expired = true;
  errand->cancel();
  session->unclaimed.reset();
  co_await loop.until(ended);
  try {
    if (!replaced()) co_await errand->closePage();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the engine expires it too.
  }
}

Async<> Sessions::awaitTurn(CallPtr call, SessionPtr session) {
  const TimePoint deadline = after(patienceMs());
  session->queue.push_back(call.get());
  const Condition over = [&] {
    if (session->busy()) return call->cancelled() || awaitsCaller(*session->errand);
    return call->cancelled() || session->queue.front() == call.get();
  };
  co_await loop.until(over, deadline);
  session->queue.remove(call.get());
}

Async<Result> Sessions::glance(CallPtr call, SessionPtr session, Order order) {
  const auto errand = std::make_shared<Errand>(loop, policy, *session, call->elicits);
  errand->order = order.identity;
  errand->readOnly = true;
  loop.spawn(perform(session, errand, std::move(order)));
  co_await attend(call, errand, patienceMs());
  errand->cancel();
  co_return stateOf(errand);
}

Async<Result> Sessions::serve(CallPtr call, SessionPtr session, Order order) {
  const TimePoint arrival = Clock::now();
  ErrandPtr errand = session->unclaimed;
  if (!goesOnWith(*session, order)) {
    makeWay(*session, order);
    co_await awaitTurn(call, session);
    if (call->cancelled()) co_return Result();
    if (order.readOnly && session->busy() && awaitsCaller(*session->errand)) {
      co_return co_await glance(call, session, std::move(order));
    }
    if (session->busy()) {
      json::object facts = pauseOf(*session->errand);
      facts["next"] = "This call did nothing, since an earlier one is not over. For that one: " +
                      stringAt(facts, "next");
      Result refusal = session->voice.paused(*session->errand, std::move(facts));
      refusal.isError = true;
      co_return refusal;
    }
    errand = begin(*call, session, std::move(order));
  }
  const auto waited = std::chrono::ceil<Timeout>(Clock::now() - arrival).count();
  co_await attend(call, errand, patienceMs() - waited);
  if (!call->cancelled()) co_return stateOf(errand);
  errand->cancel();
  if (session->unclaimed == errand) session->unclaimed.reset();
  co_return Result();
}

Async<> Sessions::attend(CallPtr call, ErrandPtr errand, std::int64_t patienceMs) {
  const auto mustAsk = [&] {
    const auto& question = errand->question;
    return question && question->audience == Audience::person && !question->asker && call->canAsk();
  };
  const Condition stirred = [&] {
    return errand->result || call->cancelled() || awaitsCaller(*errand) || mustAsk();
  };
  errand->attendants.push_back(call.get());
  while (true) {
    co_await loop.until(stirred, after(patienceMs));
    if (!mustAsk()) break;
    const auto question = errand->question;
    question->asker = call.get();
    const Condition moot = [&] { return errand->question != question; };
    const bool yes = co_await call->confirm(question->message, moot);
    if (!moot()) errand->answer(yes);
  }
  std::erase(errand->attendants, call.get());
}

Result Sessions::stateOf(const ErrandPtr& errand) {
  Session& session = errand->session;
  if (errand->result) {
    if (session.unclaimed == errand) session.unclaimed.reset();
    return *errand->result;
  }
  if (!errand->readOnly) session.unclaimed = errand;
  return session.voice.paused(*errand, pauseOf(*errand));
}

json::object Sessions::pauseOf(const Errand& errand) const {
  json::object facts{{"status", "running"}, {"sessionId", errand.session.id}};
  if (!awaitsCaller(errand)) {
    facts["next"] = fmt::format(
        "It is still running. Call {} again with the same arguments to wait for it; nothing is "
        "done twice.",
        stringAt(errand.order, "tool"));
    return facts;
  }
  facts["status"] = "awaiting_approval";
  facts["pendingApproval"] =
      picked(errand.question->approval,
             {"approvalId", "operation", "actionLabel", "targetDescription", "textSummary", "url",
              "riskKinds", "riskReasons", "formValues", "amounts", "request"});
  facts["next"] =
      "The action has not been made, or its request not sent. Ask the user, then call "
      "browser_fast_approve with sessionId, "
      "approvalId and their answer. Any other action declines it.";
  return facts;
}

}  // namespace jevbridge::mcp
