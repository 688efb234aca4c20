#pragma once

#include <jevbridge/core/data/json.hpp>

namespace jevbridge::setup {

/// `{task, verifiers, settings}`: the tables behind parsing, `--help` and the reference pages.
json::value describe();

}  // namespace jevbridge::setup
