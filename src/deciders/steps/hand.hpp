#pragma once

#include <string>
#include <utility>
#include <vector>

#include "deciders/decider.hpp"

namespace jevbridge::deciders {

/// How an attempt on a control ended.
struct Attempt {
  ActResult result;
  /// The options that fitted equally well, when that is why nothing was chosen.
  std::vector<core::Mention> rivals;
  /// The option that comes nearest to one that is not offered.
  std::string nearest;

  Attempt() = default;
  explicit Attempt(ActResult outcome) : result(std::move(outcome)) {}
  Attempt(ActResult::Kind kind, std::string detail) : result{kind, std::move(detail)} {}
  bool done() const { return result.done(); }
};

/// The driver, acting for one purpose.
class Hand {
 public:
  Hand(Driver& driver, Intent intent) : driver_(&driver), intent_(std::move(intent)) {}

  Driver& driver() const { return *driver_; }
  const Intent& intent() const { return intent_; }
  std::int64_t patienceMs() const { return driver_->task().stepTimeoutMs; }
  Async<core::ObservationPtr> look(Look look = Look::latest) const { return driver_->look(look); }

  Async<ActResult> act(core::Action action) const {
    return driver_->act(std::move(action), intent_);
  }
  Async<ActResult> act(core::Operation operation, std::string ref, std::string text = "") const {
    return act({.operation = operation, .ref = std::move(ref), .text = std::move(text)});
  }
  /// An input without a name is literal text.
  Async<ActResult> enter(core::Operation operation, std::string ref,
                         const core::Input& input) const {
    return act({.operation = operation,
                .ref = std::move(ref),
                .text = input.name.empty() ? input.text : "",
                .valueName = input.name});
  }
  Async<ActResult> scroll(std::string ref, double deltaY) const {
    return act({.operation = core::Operation::scroll, .ref = std::move(ref), .deltaY = deltaY});
  }

  /// The same hand for the moves that only lead up to the action: scrolling, turning a month.
  Hand aside() const {
    Hand hand = *this;
    hand.intent_.auxiliary = true;
    return hand;
  }

  Hand entering() const {
    Hand hand = *this;
    hand.intent_.entering = true;
    return hand;
  }

 private:
  Driver* driver_;
  Intent intent_;
};

}  // namespace jevbridge::deciders
