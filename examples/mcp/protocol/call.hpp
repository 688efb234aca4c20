#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "common/loop.hpp"

#include "mcp/basics.hpp"

namespace jevbridge::mcp {

inline constexpr int parseError = -32700;
inline constexpr int invalidRequest = -32600;
inline constexpr int methodNotFound = -32601;
inline constexpr int invalidParams = -32602;
inline constexpr int internalError = -32603;
inline constexpr int unsupportedVersion = -32022;

/// Becomes a JSON-RPC error.
struct ProtocolError : std::runtime_error {
  ProtocolError(int code, const std::string& message, json::value data = {})
      : std::runtime_error(message), code(code), data(std::move(data)) {}
  int code;
  json::value data;
};

json::object serverInfo();

/// Writes one message to standard output.
void send(json::object message);

/// Where the response to one JSON-RPC request goes.
class Envelope {
 public:
  /// The responses to a batch, which are written together when the last envelope lets go of it.
  using Batch = std::shared_ptr<json::array>;
  static Batch newBatch();

  Envelope(json::value id, Batch batch) : id_(std::move(id)), batch_(std::move(batch)) {}
  const json::value& id() const { return id_; }
  /// `body` holds "result" or "error".
  void post(json::object body) const;
  static json::object bodyOf(const ProtocolError& error);

 private:
  json::value id_;
  Batch batch_;
};

/// A client's request, from its arrival to its answer. In the stateless revision a question to a
/// person ends one JSON-RPC request and its answer starts another; both are the same `Call`.
class Call {
 public:
  Call(Loop& loop, Envelope envelope, std::string method, json::object params);

  const std::string method;
  const json::object params;
  /// The client speaks the revision that has no handshake.
  bool stateless = false;
  /// The client can put a form to a person.
  bool elicits = false;

  bool cancelled() const { return cancelled_; }
  bool ended() const { return ended_; }
  bool canAsk() const { return elicits && !cancelled_ && (!stateless || envelope_); }
  /// Its question is with the client, which may never come back with it.
  bool suspended() const { return stateless && !envelope_ && !token_.empty(); }

  void progress(std::string_view message);
  /// Sends progress until the call ends, so that hosts keep waiting.
  Async<> keepAlive();
  /// True only for an explicit yes that comes before `moot` holds.
  Async<bool> confirm(std::string message, Condition moot);
  void end(json::object result);
  void fail(const ProtocolError& error);

  // What the client says about this call later.
  bool hasId(const json::value& id) const { return envelope_ && envelope_->id() == id; }
  bool hasToken(std::string_view token) const { return !token.empty() && token == token_; }
  void cancel();
  void hear(const json::object& answer);
  void resume(Envelope envelope, const json::object& repeated);

 private:
  void post(json::object body);

  Loop& loop_;
  std::optional<Envelope> envelope_;
  /// A response that waits for the client to repeat its request.
  std::optional<json::object> unsent_;
  json::value progressToken_;
  int progress_ = 0;
  /// Names the open question, and is good for one answer.
  std::string token_;
  std::optional<bool> answer_;
  bool cancelled_ = false;
  bool ended_ = false;
};

using CallPtr = std::shared_ptr<Call>;

}  // namespace jevbridge::mcp
