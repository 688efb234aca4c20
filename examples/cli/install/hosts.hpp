#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/flags.hpp"

namespace jevbridge::app {

inline constexpr const char* entryName = "jevbridge";

/// A coding agent, and where it keeps a user's servers, skills and plugins.
struct Host {
  std::string name;
  /// Its command; empty if that cannot register a server.
  std::string program;
  std::filesystem::path config;
  /// The table or object of servers in `config`.
  std::string section;
  /// What follows `mcp add` and `mcp remove`, besides the name.
  Words scope;
  Words addOptions;
  std::filesystem::path skill;
  /// Empty if there is no plugin for it.
  std::filesystem::path plugin;

  bool usesToml() const { return config.extension() == ".toml"; }
  /// Whether it seems to be installed.
  bool isPresent() const;
};

std::vector<Host> knownHosts();

/// The user's folder that `variable` names, or else the one at `underHome`.
std::filesystem::path userFolder(const char* variable, const std::filesystem::path& underHome);

}  // namespace jevbridge::app
