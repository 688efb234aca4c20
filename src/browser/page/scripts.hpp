#pragma once

// The scripts of this folder, bundled at build time. Each must run before the page's own, in
// every document, and does nothing when run a second time.

#include <string_view>

namespace jevbridge::browser::scripts {

/// For the main world: follows the timers and other work that an action sets off.
extern const std::string_view activity;
/// For the main world: tells `sight` of listeners and closed shadow roots.
extern const std::string_view wiring;
/// For the isolated world, where it defines `jevbridge`.
extern const std::string_view sight;
/// For the isolated world: tells of the texts that are shown after an input, however briefly.
extern const std::string_view glimpses;
/// For an isolated world of its own, in place of the last two: tells what a person does.
extern const std::string_view recording;

}  // namespace jevbridge::browser::scripts
