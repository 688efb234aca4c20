#pragma once

#include "net/http.hpp"
#include "net/stream.hpp"

namespace jevbridge::net {

/// The peer closed or reset the connection.
class ConnectionLost : public NetworkError {
 public:
  explicit ConnectionLost(const std::string& cause)
      : NetworkError("the connection was lost: " + cause, true) {}
};

enum class ReplyPart : std::uint8_t { head, whole };

struct Reply {
  HttpResponse response;
  /// The connection can carry another request.
  bool reusable = false;
};

/// Reads one HTTP reply of bounded size, passing over interim (1xx) ones.
Async<Reply> readReply(Scope& scope, Stream& stream, ReplyPart part, TimePoint until);

/// `error`, saying whom it concerns.
NetworkError failureAt(const Address& address, const std::optional<Address>& proxy,
                       const NetworkError& error);

}  // namespace jevbridge::net
