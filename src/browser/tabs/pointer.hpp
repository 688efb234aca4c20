#pragma once

#include <functional>

#include "browser/tabs/attempt.hpp"

namespace jevbridge::browser {

/// Throws a usage error for modifiers or a hold that no click can have.
void requireClickable(const core::Action& action);
/// A click, or a double or right click if that is the operation. It is withheld if the press
/// would land on anything but the target.
/// `askAlong` is called once the click is made, for questions that can share its last round trip.
Async<Delivery> click(Attempt& attempt, std::function<void()> askAlong);
Async<Delivery> click(Attempt& attempt);
/// Sends keys whose submit is withheld if the page rewrites the field just before it.
Async<Delivery> guarded(Attempt& attempt, std::function<Reply()> send);
Async<Delivery> hover(Attempt& attempt);
/// Drags with the pointer, and carries on as a native drag where the page starts one.
Async<Delivery> drag(Attempt& attempt);
Async<Delivery> scroll(Attempt& attempt);

}  // namespace jevbridge::browser
