#include "browser/tabs/appending.hpp"

#include <cctype>

#include "browser/tabs/field.hpp"
#include "browser/tabs/keyboard.hpp"
#include "browser/tabs/typing.hpp"

namespace jevbridge::browser {

namespace {

/// Masks and editors may change the spaces, signs and letter case of what they keep.
std::string substanceOf(std::string_view text) {
  std::string kept = core::folded(text);
  std::erase_if(kept, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  return kept;
}

}  // namespace

Async<Delivery> append(Attempt& attempt) {
  const core::Control field = attempt.target();
  // Nothing is selected, so the worst that a page which takes the key can do is misplace the text.
  const FieldState before = co_await focus(attempt, false);
  if (!hasFocus(before)) co_return withheld("The field does not keep the focus.");
  const Chord toEnd = parseChord(core::flagAt(*before, "onMac") ? "Meta+ArrowDown" : "Control+End");
  co_await attempt.tab->taken(attempt.scope, strike(*attempt.tab, attempt.spot().frame, toEnd));
  co_await attempt.settling.react(attempt.scope);

  attempt.action.ref.clear();
  attempt.action.at.reset();
  const Delivery typed = co_await type(attempt);
  // A password is never read, and a code editor shows only a part of its text.
  if (!arrived(typed) || field.inputType == "password" ||
      core::stringAt(*before, "manner") == "code") {
    co_return typed;
  }
  const FieldState after = co_await stateOf(attempt);
  const std::string whole = core::stringAt(*before, "value") + attempt.action.text;
  if (!after || substanceOf(core::stringAt(*after, "value")) == substanceOf(whole)) co_return typed;
  co_return failed("The field does not hold its old text with the new one at its end.");
}

}  // namespace jevbridge::browser
