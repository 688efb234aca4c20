#pragma once

#include "browser/launch/browsers.hpp"

namespace jevbridge::run {

/// Gives an idle engine a fresh context with a warm tab, for the next session to take.
class Standby {
 public:
  Standby(const IoExecutor& executor, browser::Browsers& browsers)
      : scope_(executor), browsers_(browsers) {}

  /// The engine has nothing to do. If it stays so for a moment, the work begins.
  void begin();
  /// The engine has work again. Waits for a context that is half made, which beats starting anew.
  Async<> end(Scope& scope);
  /// The same, but gives that context up, for good.
  Async<> abandon(Scope& scope);

 private:
  Async<> prepare();

  Scope scope_;
  browser::Browsers& browsers_;
  Signal changed_;
  bool idle_ = false;
  bool preparing_ = false;
};

}  // namespace jevbridge::run
