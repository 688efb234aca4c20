#include <fmt/format.h>

#include <cmath>

#include "deciders/steps/widgets.hpp"

namespace jevbridge::deciders {
namespace {

constexpr int mostPresses = 500;

std::optional<double> positionOf(std::string_view text) {
  const auto start = text.find_first_of("-0123456789");
  if (start == std::string_view::npos) return std::nullopt;
  return core::numberOf<double>(
      text.substr(start, text.find_first_not_of("-.0123456789", start) - start));
}

Async<std::optional<double>> readPosition(Hand hand, std::string ref) {
  const auto page = co_await hand.look();
  const core::Control* slider = page->find(ref);
  co_return slider == nullptr ? std::nullopt : positionOf(slider->value);
}

}  // namespace

Async<Attempt> slideTo(Hand hand, std::string ref, std::string text) {
  using Kind = ActResult::Kind;
  const auto wanted = positionOf(text);
  auto position = co_await readPosition(hand, ref);
  if (!wanted || !position) {
    co_return Attempt(
        Kind::obstructed,
        fmt::format("the slider cannot be set to \"{}\": both must be numbers", text));
  }
  // How far each key moves it, once tried. The page keys usually make ten steps, or none.
  double arrowStep = 0;
  std::optional<double> pageStep;
  for (int presses = 0; presses < mostPresses && position && *position != *wanted; ++presses) {
    const double gap = std::abs(*wanted - *position);
    if (gap <= arrowStep / 2) break;
    const bool leaps =
        arrowStep > 0 && pageStep != 0.0 && gap > pageStep.value_or(10 * arrowStep) * 0.6;
    const bool up = *wanted > *position;
    const std::string key =
        leaps ? (up ? "PageUp" : "PageDown") : (up ? "ArrowRight" : "ArrowLeft");
    const Hand pressing = presses == 0 ? hand : hand.aside();
    const ActResult result = co_await pressing.act(core::Operation::press, ref, key);
    if (!result.done()) co_return Attempt(result);
    const double from = *position;
    position = co_await readPosition(hand, ref);
    const double moved = std::abs(position.value_or(from) - from);
    if (leaps) {
      pageStep = moved;
    } else if (arrowStep = moved; moved == 0 || (*position > from) != up) {
      break;
    }
  }
  if (position && std::abs(*position - *wanted) < 1e-9) co_return Attempt();
  co_return Attempt(Kind::failed, fmt::format("the slider stops at {} instead of {}",
                                              position.value_or(0), text));
}

}  // namespace jevbridge::deciders
