#pragma once

// The settings that say whom we talk to, and with which key.

#include <jevbridge/core/task/settings.hpp>

#include "setup/sources.hpp"

namespace jevbridge::setup {

/// The three models. One that lacks a key it needs stays unconfigured.
void readModels(const Sources& sources, core::Settings& settings);

/// Whether the browser is launched, attached to or rented.
void readBrowserChoice(const Sources& sources, core::Settings& settings);

}  // namespace jevbridge::setup
