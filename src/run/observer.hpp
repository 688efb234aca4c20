#pragma once

#include <string>

#include "deciders/decider.hpp"
#include "run/run.hpp"

namespace jevbridge::run {

/// A run's reading of the page. Nothing here acts, so any of it may be repeated.
class Observer {
 public:
  explicit Observer(Run& run) : run_(run) {}

  /// Has the held writes answered, and waits for what they set off. True if there were any.
  Async<bool> letWritesOut();
  /// Does that, and updates the session's `page`.
  Async<> refresh(browser::Depth depth = browser::Depth::quick);
  /// The same, unless that was done a moment ago.
  Async<> catchUp();
  /// With `trace` and `record`: tells of the page although its text is the same, and of `more`.
  Async<> show(json::object more);
  /// Hands out the page without its secrets; later actions are held against this look.
  Async<core::ObservationPtr> look(deciders::Look look);
  core::ObservationPtr withoutSecrets();
  Async<bool> awaitChange(TimePoint until);
  Async<bool> awaitWork(TimePoint until);
  Async<std::vector<core::Control>> findText(std::string text, bool hidden = false);
  Async<std::vector<core::Control>> locate(core::Target target, bool toRead);
  Async<std::string> markdown();
  /// Base64, with the secrets painted over.
  Async<std::string> screenshot(bool jpeg, bool fullPage = false);
  /// Saves a screenshot in the workspace and returns its path.
  Async<std::string> keepScreenshot(int step);

  /// Moves the window's notices and the boundary's refusals to the session, and returns the
  /// refusal of a document if there was one.
  std::optional<std::string> collectNotices();

 private:
  Async<> announce(json::object more, bool changed);
  /// Lets actions name `controls`, and takes the secrets out.
  std::vector<core::Control> handOut(std::vector<core::Control> controls);
  bool isFutile(TimePoint until) const;

  Run& run_;
  /// The redacted copy, and the page that it was made from.
  core::ObservationPtr shown_;
  core::ObservationPtr shownFrom_;
};

std::string fingerprintOf(const core::Observation& page);

}  // namespace jevbridge::run
