#pragma once

#include <functional>
#include <string_view>

#include "run/run.hpp"
#include "setup/settings_source.hpp"

namespace jevbridge::run {

/// A task or request that has been understood, and is ready for the I/O thread.
struct Work {
  core::Task task;
  core::Settings settings;
  std::function<Async<json::value>(Run&)> perform;
};

// These run on the caller's thread, and throw for input that cannot be understood.
Work readTaskWork(const json::value& task, const setup::SettingsSource& source);
Work readRequestWork(std::string_view method, const json::value& params,
                     const setup::SettingsSource& source);

}  // namespace jevbridge::run
