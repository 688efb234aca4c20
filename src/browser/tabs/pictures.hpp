#pragma once

#include <string>
#include <vector>

#include "browser/tabs/tab.hpp"

namespace jevbridge::browser {

/// As `Window::screenshot` and `Window::pdf`.
Async<std::string> photograph(Scope& scope, TabPtr tab, core::Emulation shape,
                              ScreenshotOptions options);
Async<std::string> printToPdf(Scope& scope, TabPtr tab, std::vector<std::string> secrets);

}  // namespace jevbridge::browser
