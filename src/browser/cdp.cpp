#include "browser/cdp.hpp"

#include <charconv>
#include <vector>

namespace jevbridge::browser {

namespace {

/// The UTF-16 unit of a `\uXXXX` escape at `at`, or 0.
unsigned escapedUnit(std::string_view text, std::size_t at) {
  unsigned unit = 0;
  if (at + 6 <= text.size() && text.compare(at, 2, "\\u") == 0) {
    std::from_chars(&text[at + 2], &text[at + 2] + 4, unit, 16);
  }
  return unit;
}

/// Pages can hold half a surrogate pair, which Chromium escapes and Boost.JSON refuses.
std::string withoutLoneSurrogates(std::string_view message) {
  std::string text(message);
  for (auto at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    const unsigned unit = escapedUnit(text, at);
    if ((unit & 0xF800) != 0xD800) continue;
    if (unit < 0xDC00 && (escapedUnit(text, at + 6) & 0xFC00) == 0xDC00) {
      at += 6;
    } else {
      text.replace(at + 2, 4, "fffd");
    }
  }
  return text;
}

json::value parseMessage(std::string_view text) {
  constexpr auto what = "A message from the browser";
  try {
    return core::parseJson(text, what, core::ErrorKind::runtime);
  } catch (const core::Error&) {
    return core::parseJson(core::wellFormed(withoutLoneSurrogates(text)), what,
                           core::ErrorKind::runtime);
  }
}

/// One page's excess must not end the browser for all runs: an answer that is too long becomes an
/// error, and such an event is dropped.
json::value standInFor(std::string_view tooLong) {
  constexpr std::string_view answerStart = R"({"id":)";
  json::object message;
  if (!tooLong.starts_with(answerStart)) return message;
  std::int64_t id = 0;
  std::from_chars(tooLong.data() + answerStart.size(), tooLong.data() + tooLong.size(), id);
  message["id"] = id;
  message["error"] = {{"message", fmt::format("the browser's answer is over {} MiB",
                                              Transport::maxMessageBytes >> 20)}};
  return message;
}

}  // namespace

void Reply::State::finish(std::exception_ptr cause) {
  ready = true;
  failure = std::move(cause);
  if (sequel) std::exchange(sequel, nullptr)(result, failure);
  arrived.notify();
  if (const auto signal = observer.lock()) signal->notify();
}

void Reply::then(Sequel sequel) const {
  if (ready()) return sequel(state_->result, state_->failure);
  state_->sequel = std::move(sequel);
}

void Reply::settle(json::object result, std::exception_ptr failure) const {
  state_->result = std::move(result);
  state_->finish(std::move(failure));
}

json::object Reply::take() const {
  if (state_->failure) std::rethrow_exception(state_->failure);
  return std::move(state_->result);
}

Async<json::object> Reply::get(Scope& scope) const {
  return await(scope, *this);
}

Async<json::object> Reply::await(Scope& scope, Reply reply) {
  while (!reply.ready()) co_await scope.wait(reply.state_->arrived);
  co_return reply.take();
}

std::shared_ptr<Cdp> Cdp::over(std::shared_ptr<Transport> transport) {
  auto cdp = std::make_shared<Cdp>();
  cdp->transport_ = std::move(transport);
  cdp->transport_->start(
      [weak = cdp->weak_from_this()](std::string_view text) {
        const auto self = weak.lock();
        try {
          if (self) self->receive(text);
        } catch (const std::exception& failure) {
          self->lose(failure.what());
        }
      },
      [weak = cdp->weak_from_this()](const std::string& reason) {
        if (const auto self = weak.lock()) self->lose(reason);
      });
  return cdp;
}

Reply Cdp::send(const std::string& sessionId, std::string_view method, json::object params) {
  Reply reply;
  reply.state_->sessionId = sessionId;
  reply.state_->method = method;
  if (lostBecause_) {
    reply.state_->finish(std::make_exception_ptr(core::runtimeError(*lostBecause_)));
    return reply;
  }
  std::string message = fmt::format(R"({{"id":{},"method":"{}",)", ++lastId_, method);
  if (!sessionId.empty()) message += fmt::format(R"("sessionId":"{}",)", sessionId);
  core::appendJson(message += R"("params":)", std::move(params));
  calls_.emplace(lastId_, reply.state_);
  transport_->send(std::move(message += '}'));
  return reply;
}

Cdp::Subscription Cdp::listen(const std::string& sessionId, Listener listener) {
  std::erase_if(listeners_, [](const auto& entry) { return entry.second.expired(); });
  auto subscription = std::make_shared<Listener>(std::move(listener));
  listeners_.emplace(sessionId, subscription);
  return subscription;
}

void Cdp::close() {
  lose("it was closed");
}

void Cdp::receive(std::string_view text) {
  json::value parsed =
      text.size() > Transport::maxMessageBytes ? standInFor(text) : parseMessage(text);
  json::object& message = parsed.as_object();
  if (const auto* id = message.if_contains("id")) {
    const auto entry = calls_.extract(id->to_number<std::int64_t>());
    if (entry.empty()) return;
    Reply::State& call = *entry.mapped();
    if (message.contains("error")) {
      const auto cause = core::stringAt(core::objectAt(message, "error"), "message");
      return call.finish(std::make_exception_ptr(ProtocolError(call.method + ": " + cause)));
    }
    call.result = std::move(message["result"].as_object());
    return call.finish(nullptr);
  }
  const std::string method = core::stringAt(message, "method");
  const std::string sessionId = core::stringAt(message, "sessionId");
  const json::object& params = core::objectAt(message, "params");
  publish(everySession, method, params);
  publish(sessionId, method, params);
  // Chromium never answers what was pending in a target that has gone.
  if (method == "Target.detachedFromTarget") {
    failCalls(core::stringAt(params, "sessionId"), "the tab or frame was closed");
  } else if (method == "Inspector.targetCrashed") {
    failCalls(sessionId, "the tab crashed");
  }
}

void Cdp::publish(const std::string& sessionId, std::string_view method,
                  const json::object& params) {
  std::vector<std::weak_ptr<Listener>> listeners;  // A listener may add or drop others.
  for (auto [each, end] = listeners_.equal_range(sessionId); each != end; ++each) {
    listeners.push_back(each->second);
  }
  for (const auto& each : listeners) {
    if (const auto listener = each.lock()) (*listener)(method, params);
  }
}

void Cdp::failCalls(const std::string& sessionId, const std::string& reason) {
  std::erase_if(calls_, [&](const auto& entry) {
    Reply::State& call = *entry.second;
    if (call.sessionId != sessionId) return false;
    call.finish(std::make_exception_ptr(ProtocolError(call.method + ": " + reason)));
    return true;
  });
}

void Cdp::lose(const std::string& reason) {
  if (lostBecause_) return;
  lostBecause_ = "The connection to the browser was lost: " + reason;
  transport_->close();
  for (const auto& [id, call] : std::exchange(calls_, {})) {
    call->finish(std::make_exception_ptr(core::runtimeError(*lostBecause_)));
  }
  for (const auto& [sessionId, each] : std::exchange(listeners_, {})) {
    if (const auto listener = each.lock()) (*listener)(disconnected, {});
  }
}

}  // namespace jevbridge::browser
