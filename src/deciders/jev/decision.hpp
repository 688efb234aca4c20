#pragma once

// Carrying out what one request's answers say.

#include <optional>
#include <string>
#include <vector>

#include "deciders/jev/form.hpp"
#include "deciders/jev/menu.hpp"

namespace jevbridge::deciders::jev {

/// What a decision leaves for the next one.
struct Aftermath {
  /// Facts for the next request.
  std::vector<std::string> notes;
  /// Suggestions are showing, and entering anything else would close them.
  bool listIsOpen = false;
  /// The last action was the one that the model expected to finish the goal.
  bool expectsDone = false;
};

class Decision {
 public:
  Decision(const Scene& scene, const Answers& answers, Aftermath& aftermath)
      : scene_(scene), answers_(answers), aftermath_(aftermath) {}

  /// Enters `entries`, and what can be found for the field that `move` points at, and then makes
  /// the click that follows the form if that is safe. Nothing if there was nothing to enter.
  Async<std::optional<Verdict>> fillForm(std::vector<Entry> entries, Move move);

  /// Makes a sure move of kind `act`.
  Async<Verdict> make(Move move);

 private:
  std::optional<Move> moveAfterForm(const core::Observation& page, const core::Control& lastField,
                                    const Move& chosen) const;
  Async<std::optional<Verdict>> putIn(std::vector<Entry> entries);
  Async<std::optional<Verdict>> holdBack(Move move);
  Async<std::optional<Verdict>> answerPrompt(core::Action& action, Intent& intent);
  Intent intentFor(const Move& move) const;

  const Scene& scene_;
  const Answers& answers_;
  Aftermath& aftermath_;
};

}  // namespace jevbridge::deciders::jev
