#pragma once

#include <filesystem>
#include <optional>

#include "browser/launch/process.hpp"

namespace jevbridge::browser {

/// An Xvfb server that only our browser may use. It ends soon after that browser does.
class VirtualScreen {
 public:
  /// Keeps its key and log in `folder`.
  VirtualScreen(const core::Strings& environment, const std::filesystem::path& folder);

  /// Waits until it is up, and points `environment` at it.
  Async<> announce(Scope& scope, core::Strings& environment);
  Async<> close(Scope& scope);

 private:
  std::filesystem::path authority_;
  Descriptor channel_;
  std::optional<Process> process_;
};

}  // namespace jevbridge::browser
