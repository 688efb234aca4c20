#pragma once

#include <optional>

#include "browser/tabs/attempt.hpp"

namespace jevbridge::browser {

/// Checks and carries out each kind of action on a window.
class Operator {
 public:
  Operator(Commons& commons, TabSet& tabs, Sight& sight, Settling& settling)
      : commons_(commons), tabs_(tabs), sight_(sight), settling_(settling) {}

  /// Throws `Interrupted` when it may be tried again.
  Async<Aim> aim(Scope& scope, core::Action action, TimePoint until);
  /// `aim` must be the latest.
  Async<Delivery> dispatch(Scope& scope, core::Action action, Aim aim);

 private:
  Async<Aim> aimAtWindow(Scope& scope, core::Action action);
  Async<Delivery> operatePage(Attempt& attempt);
  Async<Delivery> operateWindow(Scope& scope, core::Action action, json::object route);
  Async<Delivery> answerDialog(Scope& scope, core::Action action);
  Async<Delivery> navigate(Scope& scope, std::string method, json::object params);
  /// The tab that an action names; without a name, the active one.
  TabPtr tabNamed(const core::Action& action) const;

  Commons& commons_;
  TabSet& tabs_;
  Sight& sight_;
  Settling& settling_;
  /// The latest aim at the page, and the tab that it was made in.
  Sighting sighting_;
  std::weak_ptr<Tab> aimedTab_;
  bool typedLast_ = false;
};

}  // namespace jevbridge::browser
