#include "browser/tabs/field.hpp"

#include <jevbridge/core/text/values.hpp>
#include "browser/sight/element.hpp"

namespace jevbridge::browser {

using core::stringAt;

namespace {

bool shows(const json::object& state, const core::Control& field, const std::string& text) {
  const std::string value = stringAt(state, "value");
  // A type-ahead may complete the text in place.
  const bool completed = field.role == "combobox" && !text.empty() &&
                         core::folded(value).starts_with(core::folded(text));
  // An empty mask still shows its fixed parts, but no digit of the old content.
  const bool skeleton = text.empty() && core::contains(value, "_") && value != field.value;
  return completed || skeleton || core::sameContent(text, value) ||
         (!core::arrayAt(state, "boxes").empty() &&
          core::sameContent(text, stringAt(state, "joined")));
}

}  // namespace

Async<FieldState> stateFrom(Attempt& attempt, Reply reply) {
  auto state = co_await attempt.tab->valueIfStill(attempt.scope, reply);
  if (!state || !core::flagAt(state->as_object(), "connected")) co_return std::nullopt;
  co_return std::move(state->as_object());
}

Async<FieldState> stateOf(Attempt& attempt) {
  return stateFrom(attempt, element::state(*attempt.tab, attempt.spot()));
}

Async<FieldState> focus(Attempt& attempt, bool selectAll, std::size_t box) {
  return stateFrom(attempt, element::focus(*attempt.tab, attempt.spot(), selectAll, box));
}

ReadBack::ReadBack(Attempt& attempt, std::string text) : attempt_(attempt), text_(std::move(text)) {
  if (attempt.target().inputType == "password") {
    holds_ = element::holds(*attempt.tab, attempt.spot(), text_);
  }
  state_ = element::state(*attempt.tab, attempt.spot());
}

Async<std::optional<std::string>> ReadBack::mismatch() {
  const FieldState state = co_await stateFrom(attempt_, state_);
  if (!state || shows(*state, attempt_.target(), text_)) co_return std::nullopt;
  if (holds_) {
    const auto held = co_await attempt_.tab->valueIfStill(attempt_.scope, *holds_);
    if (held != json::value(false)) co_return std::nullopt;
  }
  co_return stringAt(*state, core::arrayAt(*state, "boxes").empty() ? "value" : "joined");
}

}  // namespace jevbridge::browser
