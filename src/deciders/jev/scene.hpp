#pragma once

// What one decision is about, and the state that tells the model so.

#include <string>
#include <vector>

#include <jevbridge/core/page/controls.hpp>

#include "deciders/decider.hpp"
#include "deciders/jev/progress.hpp"
#include "deciders/models/offer.hpp"

namespace jevbridge::deciders::jev {

struct Scene {
  Driver& driver;
  Progress& progress;
  core::ObservationPtr page;
  /// With values in place of their `{names}`.
  std::string goal;
  bool partial = false;
  /// The caller's inputs, then the texts that the goal quotes, which have no names.
  core::Inputs inputs;
  /// The page as it was before it last changed, if it has.
  core::ObservationPtr before;
  Offer offer;
  /// Rendered texts that the goal quotes, for operations that also work on plain text.
  std::vector<core::Control> texts;
  /// The lines that have a picture's description in them.
  std::string pictures;
  /// What the server has been found to take.
  std::size_t mostOptions = 0;
  std::size_t textBytes = 0;
  /// The goal is a question.
  bool asks = false;

  core::Inputs pending() const;
  /// Whether one of the words of `cue` is in the goal; or in the goal or the start of the page.
  bool goalMentions(std::string_view cue) const;
  bool mentions(std::string_view cue) const;
  /// What controls and lines of text are ranked by.
  std::string wanted() const;
  /// The goal, the page with up to `bytes` of its text, and what has been done.
  json::object outline(std::size_t bytes) const;
  /// The outline, the offered controls, the pending values, and `notes`.
  json::object state(std::size_t bytes, std::vector<std::string> notes) const;
};

/// `goal` with each value's text in place of its `{name}`, within the bound for a goal.
std::string spelledOut(std::string_view goal, const core::Inputs& inputs);

json::object pageState(const core::Observation& page, std::string_view wanted,
                       std::size_t textBytes);

/// The names of the finished downloads.
json::array downloadState(const Driver& driver);

/// `the value `origin` = "Zurich"`; a secret is only named.
std::string describeInput(const core::Input& input);

/// It opens a list or a calendar, or is set by some other means than typing.
bool isPicker(const core::Control& control);

/// Text can be typed into it, or it is a slider that can be set to some.
bool takesText(const core::Control& control);

/// A dropdown, type-ahead or calendar is showing its choices.
bool opensList(const Scene& scene);

/// Why nothing on `page` leads on, as far as the page says.
std::string obstacleOn(const core::Observation& page);

Verdict yield(core::Status status, std::string cause, std::string reason);

}  // namespace jevbridge::deciders::jev
