#pragma once

// The one table of what can decide a step, and of all that the run treats differently by rung.

#include <memory>
#include <string>
#include <vector>

#include "deciders/decider.hpp"

namespace jevbridge::run {

struct Rung {
  using Judge = Async<deciders::Judgement> (*)(deciders::Driver&, std::string goal,
                                               core::ObservationPtr,
                                               std::vector<std::string> trail);

  core::Source source;
  std::vector<core::Mode> modes;
  /// It carries out what somebody wrote, in which `{name}` stands for an input.
  bool written = false;
  /// The model that it needs, if any.
  core::ModelSettings core::Settings::*model = nullptr;
  /// The setting that can turn it off, if any.
  bool core::Settings::*enabled = nullptr;
  /// Set if it reads a goal in prose.
  std::unique_ptr<deciders::Decider> (*make)(bool hasModel) = nullptr;
  /// Set if it can say whether a page shows a goal achieved, which it does in `judgingModes`.
  Judge judge = nullptr;
  std::vector<core::Mode> judgingModes;

  /// Where its own steps are counted, and the setting that limits them.
  int core::Usage::*steps = nullptr;
  int core::Settings::*maxSteps = nullptr;
  /// Multiplies the refusals and idle steps after which it gives way.
  int patience = 1;
  /// The last resort: it goes on after an uncertain effect, and may hand back to the rung before.
  bool fallback = false;

  bool isModel() const { return model != nullptr; }
  bool runsIn(core::Mode mode) const;
};

using Rungs = std::vector<const Rung*>;

const Rung& rungOf(core::Source source);
/// The rungs that may read this task's goal as prose, cheapest first.
Rungs proseRungs(const core::Task& task, const core::Settings& settings);
/// Whether one of those needs no model, and could make something of the goal.
bool readsByRule(const core::Task& task, const core::Settings& settings);
/// Those of them that are models.
Rungs modelRungs(const core::Task& task, const core::Settings& settings);
/// The cheapest model that may judge this task's result, or null.
Rung::Judge judgeFor(const core::Task& task, const core::Settings& settings);

}  // namespace jevbridge::run
