#pragma once

#include <map>
#include <memory>
#include <string>

#include <jevbridge/core/settings.hpp>

#include "browser/context.hpp"

namespace jevbridge::browser {

class Chromium;

/// The browsers of one engine. Anonymous sessions get a fresh context each in a shared one.
class Browsers {
 public:
  /// A context whose traffic goes through `proxyServer`, unless that is empty.
  Async<std::shared_ptr<Context>> acquire(Scope& scope, const core::Task& task,
                                          const core::Settings& settings, std::string proxyServer);
  Async<> close(Scope& scope);

 private:
  std::shared_ptr<Chromium> shared(const IoExecutor& executor, const core::Settings& settings);

  /// By the settings that they were launched with.
  std::map<std::string, std::shared_ptr<Chromium>> shared_;
};

}  // namespace jevbridge::browser
