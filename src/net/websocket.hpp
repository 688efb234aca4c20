#pragma once

#include <memory>
#include <string>

#include <jevbridge/core/task/task.hpp>

#include "async/scope.hpp"
#include "async/transport.hpp"

namespace jevbridge::net {

/// Connects to a ws or wss URL, or throws a `NetworkError`. `environment` is as for `HttpClient`.
/// Once started, the transport lives until either side closes it.
Async<std::shared_ptr<Transport>> openWebSocket(Scope& scope, std::string url,
                                                core::Strings environment, TimePoint until);

}  // namespace jevbridge::net
