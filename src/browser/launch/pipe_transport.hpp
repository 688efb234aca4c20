#pragma once

#include <memory>

#include "async/descriptor.hpp"
#include "async/scope.hpp"
#include "async/transport.hpp"

namespace jevbridge::browser {

/// NUL-terminated messages over our end of a socket pair, as `--remote-debugging-pipe` speaks.
std::shared_ptr<Transport> pipeTransport(const IoExecutor& executor, Descriptor socket);

}  // namespace jevbridge::browser
