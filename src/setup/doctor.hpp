#pragma once

#include <functional>

#include <jevbridge/core/data/json.hpp>
#include <jevbridge/core/task/settings.hpp>

#include "async/scope.hpp"

namespace jevbridge::setup {

/// What the doctor needs from the engine.
struct DoctorAccess {
  core::Settings settings;
  /// `SettingsSource::report()`.
  json::object report;
  /// Launches or attaches as a run would, and gives the answer to `Browser.getVersion`.
  std::function<Async<json::object>(Scope&)> probeBrowser;
};

/// Says whether a task in `params.mode` can start, and which rungs it would have.
Async<json::value> doctor(Scope& scope, DoctorAccess access, json::object params);

}  // namespace jevbridge::setup
