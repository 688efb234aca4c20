#pragma once

// The operations that a page allows, their targets, and the move that the model makes of them.

#include <string>
#include <vector>

#include "deciders/jev/scene.hpp"
#include "deciders/jev/system_one.hpp"

namespace jevbridge::deciders::jev {

struct Move {
  enum class Kind : std::uint8_t { act, fill, more, done, blocked };
  Kind kind = Kind::blocked;
  std::string label;
  /// For `fill`, only the operation and the ref: the text comes from a binding.
  core::Action action;
  /// Points into the scene.
  const core::Control* target = nullptr;
  bool sure = false;
  /// The lowest among the answers that make up the move.
  double probability = 1;
  double confidence = 1;
  /// The model is sure that none of the targets will do.
  bool foundNothing = false;
  /// When it is not sure: what the model wavered between.
  std::string doubt;
  std::vector<core::Mention> candidates;
};

class Menu {
 public:
  /// Adds the operation question, and a target question for each operation, to `request`.
  Menu(const Scene& scene, Request& request);

  Move read(const Answers& answers) const;
  /// The likeliest operations and targets, for the journal.
  json::object ranking(const Answers& answers) const;

 private:
  struct Item {
    Wording wording;
    Move::Kind kind;
    core::Action action;
    /// The question that names the target; null if there is none, or `action` has the only one.
    const Prompt* target = nullptr;
  };

  void offer(const Wording& wording, core::Operation operation, std::string text = {});
  template <class Fits>
  bool offerOn(const Wording& wording, core::Operation operation, const Prompt& prompt, Fits fits);
  void offerPointer();
  void offerFields();
  void offerKeys();
  void offerScrolling();
  void offerNavigation();

  const Item& itemCalled(std::string_view label) const;
  Choice targetOf(const Item& item, const Answers& answers) const;
  Choice exploring(const Choice& choice) const;
  bool haveSameEffect(const Item& one, const Item& other, const Answers& answers) const;
  const core::Control* controlAt(std::string_view ref) const;
  std::string weigh(Move& move, const Choice& choice, double leastProbability) const;

  const Scene& scene_;
  Request& request_;
  std::vector<Item> items_;
};

/// What `Progress::rest` knows an action by.
std::string subjectOf(const core::Action& action);

/// A click on `control`, or for a toggle the action that flips it.
core::Action clickOn(const core::Control& control);

}  // namespace jevbridge::deciders::jev
