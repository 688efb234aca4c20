#pragma once

#include <jevbridge/core/task/task.hpp>

namespace jevbridge::setup {

/// Rewrites the other accepted spellings of a task's keys for the browser's shape.
void normaliseEmulation(json::object& task);
/// Throws a usage error that names the key.
void checkEmulation(const core::Task& task);

}  // namespace jevbridge::setup
