#include "run/rungs.hpp"

#include <algorithm>

#include "deciders/agent/agent.hpp"
#include "deciders/jev/jev.hpp"
#include "deciders/plain/plain.hpp"

namespace jevbridge::run {

namespace {

/// Cheapest first. Every `Source` has a row.
const std::vector<Rung>& rungTable() {
  using core::Mode;
  using core::Settings;
  using core::Source;
  static const std::vector<Rung> table{
      {.source = Source::recipe,
       .modes = {Mode::hybrid, Mode::fast, Mode::agent, Mode::steps},
       .written = true},
      {.source = Source::steps, .modes = {Mode::hybrid, Mode::fast, Mode::steps}, .written = true},
      {.source = Source::plain,
       .modes = {Mode::hybrid, Mode::fast},
       .enabled = &Settings::plain,
       .make = deciders::makePlainDecider},
      {.source = Source::jev,
       .modes = {Mode::hybrid, Mode::fast},
       .model = &Settings::systemOne,
       .make = [](bool) { return deciders::makeJevDecider(); },
       .judge = deciders::judgeWithSystemOne,
       .judgingModes = {Mode::hybrid, Mode::fast, Mode::agent},
       .steps = &core::Usage::jevSteps,
       .maxSteps = &Settings::jevMaxSteps},
      {.source = Source::agent,
       .modes = {Mode::hybrid, Mode::agent},
       .model = &Settings::agent,
       .make = [](bool) { return deciders::makeAgentDecider(); },
       .judge = deciders::judgeWithChat,
       .judgingModes = {Mode::hybrid, Mode::agent},
       .steps = &core::Usage::piSteps,
       // It is told of each refusal and can work around it.
       .patience = 2,
       .fallback = true},
      {.source = Source::caller}};
  return table;
}

bool hasWhatItNeeds(const Rung& rung, const core::Settings& settings) {
  return (!rung.enabled || settings.*rung.enabled) &&
         (!rung.model || (settings.*rung.model).configured());
}

}  // namespace

bool Rung::runsIn(core::Mode mode) const {
  return std::ranges::count(modes, mode) > 0;
}

const Rung& rungOf(core::Source source) {
  return *std::ranges::find(rungTable(), source, &Rung::source);
}

Rungs proseRungs(const core::Task& task, const core::Settings& settings) {
  Rungs rungs;
  for (const Rung& rung : rungTable()) {
    if (rung.make && rung.runsIn(task.mode) && hasWhatItNeeds(rung, settings)) {
      rungs.push_back(&rung);
    }
  }
  return rungs;
}

bool readsByRule(const core::Task& task, const core::Settings& settings) {
  return !std::ranges::all_of(proseRungs(task, settings), &Rung::isModel) &&
         deciders::whyNotPlain(task.goal).empty();
}

Rungs modelRungs(const core::Task& task, const core::Settings& settings) {
  Rungs rungs = proseRungs(task, settings);
  std::erase_if(rungs, [](const Rung* rung) { return !rung->isModel(); });
  return rungs;
}

Rung::Judge judgeFor(const core::Task& task, const core::Settings& settings) {
  for (const Rung& rung : rungTable()) {
    if (std::ranges::count(rung.judgingModes, task.mode) > 0 && hasWhatItNeeds(rung, settings)) {
      return rung.judge;
    }
  }
  return nullptr;
}

}  // namespace jevbridge::run
