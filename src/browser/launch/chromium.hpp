#pragma once

#include <memory>
#include <optional>

#include <jevbridge/core/settings.hpp>

#include "browser/cdp.hpp"
#include "browser/launch/process.hpp"
#include "browser/launch/scratch_folder.hpp"

namespace jevbridge::browser {

/// A browser that we launched. It exits when its socket closes, so it dies with the host.
class Chromium {
 public:
  /// Returns at once; commands sent before the browser is up wait in the socket.
  Chromium(const IoExecutor& executor, const core::Settings& settings);
  ~Chromium();

  const std::shared_ptr<Cdp>& cdp() const { return cdp_; }
  /// Why it exited before it answered anything, from its own output.
  core::Error launchFailure() const;
  Async<> close(Scope& scope);

 private:
  std::filesystem::path executable_;
  ScratchFolder scratch_;
  std::optional<Process> process_;
  std::shared_ptr<Cdp> cdp_;
};

}  // namespace jevbridge::browser
