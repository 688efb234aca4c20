#pragma once

#include <vector>

#include <jevbridge/core/data/json.hpp>
#include <jevbridge/core/task/settings.hpp>

#include "setup/sources.hpp"

namespace jevbridge::setup {

/// An engine's settings: its options, the environment, a `.env` file and the user's config files.
/// Every member throws a `core::Error` that names a bad value's variable and source.
class SettingsSource {
 public:
  explicit SettingsSource(const json::value& engineOptions);

  /// Reads the config and secret files anew.
  core::Settings current() const;
  /// `{VARIABLE: {value, source}}` for each setting that is set, with keys and secrets hidden.
  json::object report() const;

 private:
  Sources sources(std::vector<std::string>& notes) const;

  core::Strings environment_;
  /// The layers that are read once, strongest first.
  std::vector<Layer> fixedLayers_;
  std::vector<std::string> notes_;
};

}  // namespace jevbridge::setup
