#pragma once

// A System One model writes nothing, but it can point at words of the goal or of the page.

#include <optional>
#include <string>
#include <vector>

#include "deciders/jev/scene.hpp"

namespace jevbridge::deciders::jev {

struct Text {
  core::Input input;
  /// It is the page's, and not the caller's.
  bool fromPage = false;
  /// The field that holds it, if one does.
  std::string holder;
};

std::string describeText(const Text& text);

/// Adds the spans of the goal that `field` could take, and `withPage` those of the page, until
/// there are `limit` texts.
void addUnquoted(std::vector<Text>& texts, const Scene& scene, const core::Control& field,
                 bool withPage, std::size_t limit);

/// The passage of the page that the model is sure answers the goal, or "yes" or "no"; else empty.
Async<std::string> answerOn(const Scene& scene);

}  // namespace jevbridge::deciders::jev
