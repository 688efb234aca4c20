#include "cli/install/hosts.hpp"

#include <cstdlib>

#include "common/installation.hpp"

#include "common/plumbing.hpp"

namespace jevbridge::app {

namespace fs = std::filesystem;

namespace {

fs::path homeFolder() {
  const char* home = std::getenv("HOME");
  if (!home || *home != '/') throw environmentError("HOME is not set");
  return home;
}

/// Hosts read a ".jsonc" file in place of the ".json" one.
fs::path jsonOrJsonc(const fs::path& json) {
  const fs::path jsonc = json.string() + "c";
  return exists(jsonc) ? jsonc : json;
}

}  // namespace

fs::path userFolder(const char* variable, const fs::path& underHome) {
  const char* named = std::getenv(variable);
  return named && *named == '/' ? named : homeFolder() / underHome;
}

bool Host::isPresent() const {
  const bool hasFolder = config.parent_path() != homeFolder() && exists(config.parent_path());
  return hasFolder || exists(config) || !programOnPath(name).empty();
}

std::vector<Host> knownHosts() {
  const fs::path settings = userFolder("XDG_CONFIG_HOME", ".config");
  const fs::path pi = userFolder("PI_CODING_AGENT_DIR", ".pi/agent");
  const fs::path skill = "skills/jevbridge/SKILL.md";
  const fs::path sharedSkill = homeFolder() / ".agents" / skill;
  return {
      {.name = "codex",
       .program = "codex",
       .config = userFolder("CODEX_HOME", ".codex") / "config.toml",
       .section = "mcp_servers",
       .skill = sharedSkill},
      {.name = "claude",
       .program = "claude",
       .config = userFolder("CLAUDE_CONFIG_DIR", "") / ".claude.json",
       .section = "mcpServers",
       .scope = {"--scope", "user"},
       .skill = userFolder("CLAUDE_CONFIG_DIR", ".claude") / skill},
      {.name = "cursor",
       .config = homeFolder() / ".cursor/mcp.json",
       .section = "mcpServers",
       .skill = sharedSkill},
      {.name = "opencode",
       .config = jsonOrJsonc(settings / "opencode/opencode.json"),
       .section = "mcp",
       .skill = sharedSkill,
       .plugin = settings / "opencode/plugins/jevbridge.js"},
      {.name = "amp",
       .program = "amp",
       .config = jsonOrJsonc(settings / "amp/settings.json"),
       .section = "amp.mcpServers",
       .skill = sharedSkill,
       .plugin = settings / "amp/plugins/jevbridge.ts"},
      {.name = "pi",
       .program = "pi",
       .config = pi / "mcp.json",
       .section = "mcpServers",
       .addOptions = {"--exposure", "direct"},
       .skill = sharedSkill,
       .plugin = pi / "extensions/jevbridge.js"},
  };
}

}  // namespace jevbridge::app
