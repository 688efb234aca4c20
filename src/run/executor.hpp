#pragma once

#include <optional>
#include <string>

#include "deciders/decider.hpp"
#include "run/choice.hpp"
#include "run/gate.hpp"
#include "run/observer.hpp"

namespace jevbridge::run {

/// The one door to the page. Every action, whoever chose it, is checked for freshness, put to the
/// gate and journalled before it is dispatched, and is dispatched at most once.
class Executor {
 public:
  Executor(Run& run, Observer& observer) : run_(run), observer_(observer) {}

  /// Goes to the start page, which is no action of the run.
  Async<> open(std::string url);
  Async<deciders::ActResult> act(core::Action action, deciders::Intent intent);

 private:
  Async<Ruling> examine(Move& move, const std::optional<Choice>& chosen);
  Async<deciders::ActResult> refuse(deciders::ActResult refusal);
  core::HistoryEntry& begin(const Move& move, const Ruling& ruling);
  /// `stale` means that the input was withheld.
  Async<deciders::ActResult> dispatch(Move move, Ruling ruling);
  Async<deciders::ActResult> follow(Ruling ruling, browser::Delivery delivery,
                                    deciders::Intent intent);
  void remember(const Move& move, const Ruling& ruling);
  void advance(core::Phase phase, std::string detail = {});

  Run& run_;
  Observer& observer_;
};

}  // namespace jevbridge::run
