#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include <jevbridge/core/data/json.hpp>

#include "async/scope.hpp"
#include "async/transport.hpp"

namespace jevbridge::browser {

/// Chromium refused one command, or its target went away. The connection itself still works.
class ProtocolError : public core::Error {
 public:
  explicit ProtocolError(const std::string& message) : Error(core::ErrorKind::runtime, message) {}
};

/// The answer to a command that has been sent. Dropping it ignores the answer.
class Reply {
 public:
  bool ready() const { return state_->ready; }
  /// The result once `ready`. Throws `ProtocolError`, or `core::Error` if the browser is gone.
  json::object take() const;
  Async<json::object> get(Scope& scope) const;
  /// Also notifies `signal` on arrival, for waits that must wake on other things too.
  void alsoNotify(const std::shared_ptr<Signal>& signal) const { state_->observer = signal; }

  using Sequel = std::function<void(json::object& result, const std::exception_ptr& failure)>;
  /// Has `sequel` called on arrival, or now if that is past.
  void then(Sequel sequel) const;
  /// For a reply that stands for a part of another.
  void settle(json::object result, std::exception_ptr failure) const;

 private:
  friend class Cdp;
  struct State {
    std::string sessionId;
    std::string method;
    bool ready = false;
    json::object result;
    std::exception_ptr failure;
    Signal arrived;
    std::weak_ptr<Signal> observer;
    Sequel sequel;

    void finish(std::exception_ptr cause);
  };
  static Async<json::object> await(Scope& scope, Reply reply);

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

/// One DevTools connection with flattened sessions. The browser's own session is "".
class Cdp : public std::enable_shared_from_this<Cdp> {
 public:
  using Listener = std::function<void(std::string_view method, const json::object& params)>;
  /// Listening ends when this is dropped.
  using Subscription = std::shared_ptr<Listener>;

  /// The event that every listener gets last, when the connection is lost.
  static constexpr std::string_view disconnected = "Connection.lost";

  /// Listens to the events of all sessions.
  static inline const std::string everySession = "*";

  static std::shared_ptr<Cdp> over(std::shared_ptr<Transport> transport);

  /// Sends at once and never throws, so commands pipeline: send several, then await the replies.
  Reply send(const std::string& sessionId, std::string_view method, json::object params = {});
  [[nodiscard]] Subscription listen(const std::string& sessionId, Listener listener);

  bool connected() const { return !lostBecause_; }
  void close();

 private:
  void receive(std::string_view text);
  void lose(const std::string& reason);
  void publish(const std::string& sessionId, std::string_view method, const json::object& params);
  void failCalls(const std::string& sessionId, const std::string& reason);

  std::shared_ptr<Transport> transport_;
  std::int64_t lastId_ = 0;
  std::unordered_map<std::int64_t, std::shared_ptr<Reply::State>> calls_;
  std::multimap<std::string, std::weak_ptr<Listener>> listeners_;
  std::optional<std::string> lostBecause_;
};

}  // namespace jevbridge::browser
