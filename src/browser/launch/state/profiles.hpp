#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <jevbridge/core/task/settings.hpp>

#include "async/descriptor.hpp"
#include "async/scope.hpp"

namespace jevbridge::browser {

/// The sole use of a user data folder, until this is dropped or the process ends.
struct HeldProfile {
  std::filesystem::path folder;
  Descriptor lock;
  /// Its holder is a run, which ends by itself, and not a session that is kept open.
  bool briefly = false;
};

/// The user data folders that outlast a run.
class Profiles {
 public:
  /// The names of the saved profiles, in order.
  static std::vector<std::string> list(const core::Settings& settings);
  static std::filesystem::path folderOf(const std::string& name, const core::Settings& settings);

  /// Holds the task's profile, which is made on first use, or else the operator's own folder.
  /// Waits its turn behind this engine's runs; refuses if anyone else holds it.
  Async<std::shared_ptr<HeldProfile>> hold(Scope& scope, const core::Task& task,
                                           const core::Settings& settings);

 private:
  std::map<std::filesystem::path, std::weak_ptr<HeldProfile>> held_;
};

}  // namespace jevbridge::browser
