#pragma once

#include "common/plumbing.hpp"

namespace jevbridge::mcp {

// The server is written in the words that the programs share.
using namespace app;

}  // namespace jevbridge::mcp
