#pragma once

#include <jevbridge/core/data/json.hpp>
#include <jevbridge/core/task/task.hpp>

namespace jevbridge::setup {

/// Strict: whatever is unknown, mistyped, out of range or too large is a usage error. Paths come
/// back absolute. Whether `url` and `goal` are needed is for the caller to say.
core::Task readTask(const json::value& source);

}  // namespace jevbridge::setup
