// Sliders and spin buttons that only their keys can set.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include <jevbridge/core/resolve/wording.hpp>
#include <jevbridge/core/text/values.hpp>

#include "deciders/steps/widgets.hpp"

namespace jevbridge::deciders {
namespace {

using core::Control;
using Kind = ActResult::Kind;

constexpr int mostPresses = 1000;
constexpr double hairsBreadth = 1e-6;

/// How a slider puts its value in words.
const std::string& wordsOfSlider(const Control& slider) {
  return slider.editable && !slider.shown.empty() ? slider.shown : slider.value;
}

std::optional<double> ownPosition(const Control& slider) {
  return slider.range ? std::optional(slider.range->now) : std::nullopt;
}

/// What a person reads off it, which need not be its own number: the third stop may be "$1,500".
std::optional<double> shownPosition(const Control& slider) {
  if (const auto month = core::monthNamed(wordsOfSlider(slider))) return *month;
  const auto quantity = core::soleQuantity(wordsOfSlider(slider));
  if (!quantity) return std::nullopt;
  return slider.range && quantity->mayBe(slider.range->now) ? slider.range->now : quantity->value;
}

std::vector<double> stopNumbersOf(std::string_view text) {
  std::vector<double> numbers;
  for (const auto run : core::detail::digitRunsOf(text))
    numbers.push_back(core::numberOf<double>(run).value_or(0));
  return numbers;
}

std::vector<std::string> unitWordsOf(std::string_view text) {
  std::vector<std::string> unit;
  for (const auto& word : core::Words(text)) {
    if (!word.isNumber()) unit.push_back(word.text);
  }
  return unit;
}

class Slider {
 public:
  using Scale = std::optional<double> (*)(const Control&);

  Slider(Hand hand, Control slider, std::string text)
      : hand_(std::move(hand)), start_(slider), now_(std::move(slider)), text_(std::move(text)) {}

  Async<Attempt> set() {
    if (saysIt()) co_return Attempt();
    const auto wanted = wantedNumber();
    if (wanted && isOutOfRange(*wanted)) {
      co_return Attempt(Kind::failed,
                        fmt::format("\"{}\" goes from {} to {}, and not to {}", now_.name,
                                    *now_.range->least, *now_.range->most, text_));
    }
    bool reached = false;
    if (wanted) reached = co_await moveTo(*wanted, shownPosition);
    if (wanted && !reached && !shownPosition(now_) && unitWordsOf(text_).empty())
      reached = co_await moveTo(*wanted, ownPosition);
    if (reached && agreesInUnit()) co_return Attempt();
    if (!wanted || !unitWordsOf(text_).empty()) co_await walk();
    if (saysIt()) co_return Attempt();
    if (!trouble_.done()) co_return Attempt(trouble_);

    const std::string reason =
        said_.size() > 1
            ? fmt::format("\"{}\" has no stop \"{}\"; the nearest are {}", now_.name, text_,
                          core::quotedList(core::nearestNames(text_, {said_.begin(), said_.end()})))
            : fmt::format("\"{}\" stops at {} instead of {}", now_.name, wordsOfSlider(now_),
                          text_);
    if (start_.range && presses_ > 0) {
      presses_ = 1;
      co_await moveTo(start_.range->now, ownPosition);
    }
    co_return Attempt(Kind::failed, reason);
  }

 private:
  /// "1.500" is a thousand and a half where the slider has no stop at 1.5.
  std::optional<double> wantedNumber() const {
    if (core::monthNamed(wordsOfSlider(now_)) && core::monthNamed(text_))
      return *core::monthNamed(text_);
    const auto quantity = core::soleQuantity(text_);
    if (!quantity) return std::nullopt;
    const bool large = quantity->otherwise && now_.range && now_.range->most >= quantity->otherwise;
    return large ? std::max(quantity->value, *quantity->otherwise) : quantity->value;
  }

  bool isOutOfRange(double wanted) const {
    const auto shown = shownPosition(now_);
    // At nought every scale agrees.
    const bool ownScale = shown ? now_.range && *shown == now_.range->now &&
                                      (*shown != 0 || wordsOfSlider(now_) == "0")
                                : unitWordsOf(text_).empty();
    return ownScale && now_.range && now_.range->least && now_.range->most &&
           (wanted < *now_.range->least || wanted > *now_.range->most);
  }

  bool saysIt() const {
    const std::string& words = wordsOfSlider(now_);
    if (core::isSameValue(words, text_) || now_.shown == text_) return true;
    const auto least = stopNumbersOf(text_).empty() ? core::Fit::whole : core::Fit::same;
    const core::Phrase phrase(text_);
    return !phrase.isNumber() &&
           (phrase.fitTo(words) >= least || phrase.fitTo(now_.shown) >= core::Fit::same);
  }

  /// "21 °C" is "21.0 degrees Celsius", but "2 minutes" is not "2 seconds".
  bool agreesInUnit() const {
    const auto asked = unitWordsOf(text_);
    const auto own = unitWordsOf(wordsOfSlider(now_));
    const auto abbreviates = [](const std::string& a, const std::string& b) {
      return a.starts_with(b) || b.starts_with(a);
    };
    return asked.empty() || own.empty() || core::monthNamed(text_) ||
           std::ranges::find_first_of(asked, own, abbreviates) != asked.end();
  }

  /// False if it has not moved.
  Async<bool> press(std::string key) {
    if (!trouble_.done() || presses_ == mostPresses) co_return false;
    const Hand pressing = presses_++ == 0 ? hand_ : hand_.aside();
    trouble_ = co_await pressing.act(core::Operation::press, now_.ref, key);
    const auto page = co_await hand_.look();
    const Control* slider = page->find(now_.ref);
    if (slider == nullptr) co_return false;
    const Control earlier = std::exchange(now_, *slider);
    co_return trouble_.done() &&
        (now_.value != earlier.value || ownPosition(now_) != ownPosition(earlier));
  }

  /// Every slider should answer both pairs of arrows, but many know only one.
  Async<bool> step(bool up) {
    constexpr std::array<std::array<const char*, 2>, 2> arrows{
        {{"ArrowDown", "ArrowUp"}, {"ArrowLeft", "ArrowRight"}}};
    for (std::size_t pair = pair_.value_or(0); pair <= pair_.value_or(1); ++pair) {
      const std::string key =
          arrows.at(now_.role == "slider" ? 1 - pair : pair).at(up != reversed_ ? 1 : 0);
      const bool moved = co_await press(key);
      if (moved) pair_ = pair;
      if (moved) co_return true;
    }
    co_return false;
  }

  Async<bool> moveTo(double wanted, Scale scale) {
    // How far each key moves it, once tried. The page keys usually make ten steps, or none.
    double arrowStep = 0;
    std::optional<double> pageStep;
    int turns = 0;
    std::optional<bool> heading;
    for (auto from = scale(now_); from && std::abs(*from - wanted) > hairsBreadth;
         from = scale(now_)) {
      const bool up = wanted > *from;
      if (std::exchange(heading, up) == !up && ++turns > 2) break;
      const bool leaps =
          arrowStep > 0 && pageStep != 0.0 &&
          std::abs(wanted - *from) + hairsBreadth >= pageStep.value_or(10 * arrowStep);
      const std::string leap = up ? "PageUp" : "PageDown";
      bool moved = false;
      if (leaps) moved = co_await press(leap);
      if (!leaps) moved = co_await step(up);
      const double gain = (scale(now_).value_or(*from) - *from) * (up ? 1 : -1);
      if (leaps) {
        pageStep = std::max(gain, 0.0);
      } else if (!moved || (gain < 0 && (reversed_ || arrowStep > 0))) {
        break;
      } else {
        reversed_ = reversed_ || gain < 0;
        arrowStep = std::abs(gain);
      }
    }
    co_return scale(now_) && std::abs(*scale(now_) - wanted) <= hairsBreadth;
  }

  /// Goes from stop to stop, to one end and then to the other, until it says the words.
  Async<> walk() {
    const auto wanted = stopNumbersOf(text_);
    const auto shown = stopNumbersOf(now_.shown);
    bool up = wanted.empty() || wanted.size() != shown.size() || wanted > shown;
    for (int ends = 0; ends < 2; ++ends, up = !up) {
      std::set<std::string> passed;
      // A spin button may go round.
      while (!saysIt() && passed
                              .insert(wordsOfSlider(now_) + now_.value +
                                      std::to_string(ownPosition(now_).value_or(0)))
                              .second) {
        said_.insert(wordsOfSlider(now_));
        co_await step(up);
      }
    }
  }

  Hand hand_;
  Control start_;
  Control now_;
  std::string text_;
  ActResult trouble_;
  int presses_ = 0;
  /// The pair of arrows that moves it, and whether they do so the other way round.
  std::optional<std::size_t> pair_;
  bool reversed_ = false;
  std::set<std::string> said_;
};

}  // namespace

Async<Attempt> slideTo(Hand hand, Control control, std::string text) {
  Slider slider(std::move(hand), std::move(control), std::move(text));
  co_return co_await slider.set();
}

}  // namespace jevbridge::deciders
