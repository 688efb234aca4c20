#pragma once

#include <functional>
#include <list>
#include <optional>
#include <string>

#include "mcp/protocol/call.hpp"

namespace jevbridge::mcp {

/// What a server offers, whichever revision it is asked in.
struct Service {
  json::object capabilities;
  std::string instructions;
  /// Gives a request's result, or throws a `ProtocolError`.
  std::function<Async<json::object>(CallPtr)> answer;
};

/// MCP over standard input and output, with or without the handshake.
class Connection {
 public:
  Connection(Loop& loop, Service service) : loop_(loop), service_(std::move(service)) {}

  /// Stops the loop when the input ends.
  Async<> listen();

 private:
  void receiveLine(std::string_view line);
  void receive(const json::value& message, const Envelope::Batch& batch);
  void receiveRequest(const Envelope& envelope, const json::object& request);
  void resume(const Envelope& envelope, const json::object& params);
  json::object initialize(const json::object& params);
  void readEra(Call& call) const;
  Async<> serve(CallPtr call);
  Call* callWithToken(std::string_view token) const;

  Loop& loop_;
  Service service_;
  /// The client's, from the handshake.
  std::optional<json::object> capabilities_;
  /// Those that the client may still speak of.
  std::list<CallPtr> calls_;
};

}  // namespace jevbridge::mcp
