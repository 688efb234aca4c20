#include "cli/install/installer.hpp"

#include <boost/crc.hpp>

#include "common/installation.hpp"
#include "common/wording.hpp"

namespace jevbridge::app {
namespace {

namespace fs = std::filesystem;

json::array listOf(const Words& words) {
  return json::array(words.begin(), words.end());
}

json::value digestOf(const std::string& text) {
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return crc.checksum();
}

ConfigText configOf(const Host& host) {
  return {host, contentOf(host.config).value_or("")};
}

/// Whether the entry still runs the program that `receipt` says was registered.
bool isOurs(const ConfigText& config, const json::object& receipt) {
  const json::array& command = arrayAt(receipt, "command");
  if (command.empty()) return false;
  return contains(config.text(), fs::path(command[0].as_string().c_str()).filename().string());
}

/// The file that a host loads. It names what only this machine knows, and holds no logic.
std::string pluginLoader(const Host& host, const Words& command) {
  const std::string adapter = bundledFile(fmt::format("hosts/plugins/{}.mjs", host.name));
  const char* toolkit = "";
  const char* passed = "";
  if (host.name == "pi") {
    toolkit = "import { Text } from \"@earendil-works/pi-tui\";\n";
    passed = ", Text";
  } else if (host.name == "opencode") {
    passed = ", () => import(\"@opencode-ai/plugin\")";
  }
  return fmt::format(
      "// Written by `jevbridge install`; `jevbridge uninstall` removes it.\n{}"
      "import {{ plugin }} from {};\n\nexport default plugin({}{});\n",
      toolkit, jsonText(json::value(adapter)), jsonText(listOf(command)), passed);
}

}  // namespace

Installer::Installer(Changes& changes)
    : changes_(changes),
      receiptsFile_(userFolder("XDG_STATE_HOME", ".local/state") / "jevbridge/hosts.json") {
  const std::string text = contentOf(receiptsFile_).value_or("{}");
  receipts_ = parseWrittenJson(text, receiptsFile_.string(), "environment").as_object();
}

void Installer::saveReceipts() const {
  if (changes_.dryRun) return;
  if (receipts_.empty()) {
    fs::remove(receiptsFile_);
  } else {
    replaceFile(receiptsFile_, jsonText(receipts_) + "\n");
  }
}

Words Installer::earlierArguments(const Host& host) const {
  return textsAt(objectAt(receipts_, host.name), "arguments");
}

void Installer::install(const Host& host, const Words& arguments, bool asPlugin) {
  const fs::path server = programFolder() / "jevbridge-mcp";
  if (!exists(server)) throw environmentError(server.string() + " is missing");
  const std::string skill = contentOf(bundledFile("hosts/SKILL.md")).value();
  Words command = arguments;
  command.insert(command.begin(), server);
  json::object receipt = objectAt(receipts_, host.name);
  receipt["arguments"] = listOf(arguments);
  const auto keepReceipt = [&] {
    receipts_[host.name] = receipt;
    saveReceipts();
  };
  if (asPlugin) {
    place(host.plugin, pluginLoader(host, command), receipt);
  } else {
    addServer(host, command, receipt);
  }
  keepReceipt();
  place(host.skill, skill, receipt);
  keepReceipt();
}

void Installer::uninstall(const Host& host) {
  const json::object receipt = objectAt(receipts_, host.name);
  if (receipt.contains("server")) {
    removeServer(host, objectAt(receipt, "server"));
  } else if (configOf(host).hasEntry()) {
    changes_.tell("keep", host.config.string() + ": `jevbridge install` did not add its entry");
  }
  receipts_.erase(host.name);
  for (const auto& [path, digest] : objectAt(receipt, "files")) {
    const bool shared = std::ranges::any_of(receipts_, [key = path](const auto& other) {
      return objectAt(other.value().as_object(), "files").contains(key);
    });
    if (!shared) takeAway(std::string_view(path), digest);
  }
  saveReceipts();
}

std::optional<ConfigText> Installer::throughHost(const Host& host, const ConfigText& before,
                                                 const Words& command) {
  const fs::path program = host.program.empty() ? "" : programOnPath(host.program);
  if (program.empty()) return std::nullopt;
  const bool adds = !command.empty();
  Words words = {"mcp", adds ? "add" : "remove", entryName};
  words.insert(words.end(), host.scope.begin(), host.scope.end());
  if (adds) {
    words.insert(words.end(), host.addOptions.begin(), host.addOptions.end());
    words.emplace_back("--");
    words.insert(words.end(), command.begin(), command.end());
  }
  if (!changes_.dryRun) create_directories(host.config.parent_path());
  // We check JSON ourselves, but only Codex can tell whether its TOML is sound.
  if (!changes_.run(program, words) && host.usesToml()) {
    throw environmentError(
        fmt::format("`{0} mcp {1}` failed; `{0} mcp list` may say why", host.program, words[1]));
  }
  const ConfigText after = configOf(host);
  if (after.hasEntry() == adds && after.hasCommentsOf(before)) return after;
  return std::nullopt;
}

void Installer::addServer(const Host& host, const Words& command, json::object& receipt) {
  ConfigText config = configOf(host);
  json::object server = objectAt(receipt, "server");
  const bool present = config.hasEntry();
  if (present && !isOurs(config, server)) {
    throw environmentError(
        fmt::format("{} has a server called {} that `jevbridge install` did not add; remove or "
                    "rename it first",
                    host.config.string(), entryName));
  }
  const bool current = present && textsAt(server, "command") == command;
  ConfigText edited = config;
  if (!current) {
    edited.removeEntry();
    edited.addEntry(command);
  }
  edited.completeEntry();
  if (current && edited.text() == config.text()) return;

  server.emplace("madeFile", !exists(host.config));
  server.emplace("madeSection", !config.hasSection());
  server["command"] = listOf(command);
  changes_.backUp(host.config);
  // Some hosts' commands cannot replace an entry, and some drop comments.
  if (auto theirs = present ? std::nullopt : throughHost(host, config, command)) {
    edited = *theirs;
    edited.completeEntry();
  }
  if (edited.text() != contentOf(host.config)) changes_.write(host.config, edited.text());
  receipt["server"] = server;
}

void Installer::removeServer(const Host& host, const json::object& receipt) {
  ConfigText config = configOf(host);
  if (!config.hasEntry()) return;
  if (!isOurs(config, receipt)) {
    return changes_.tell("keep", host.config.string() + ": its entry is another server now");
  }
  changes_.backUp(host.config);
  config = throughHost(host, config, {}).value_or(config);
  config.removeEntry();
  if (flagAt(receipt, "madeSection")) config.removeEmptySection();
  if (flagAt(receipt, "madeFile") && config.isBare() && !is_symlink(host.config)) {
    changes_.remove(host.config);
  } else if (config.text() != contentOf(host.config)) {
    changes_.write(host.config, config.text());
  }
}

void Installer::place(const fs::path& path, const std::string& text, json::object& receipt) {
  const auto content = contentOf(path);
  const bool ours = !content || std::ranges::any_of(receipts_, [&](const auto& each) {
    const auto* digest = objectAt(each.value().as_object(), "files").if_contains(path.string());
    return digest && *digest == digestOf(*content);
  });
  if (!ours) return changes_.tell("keep", path.string() + ": it is yours, or you changed it");
  if (content != text) changes_.write(path, text);
  json::object files = objectAt(receipt, "files");
  files[path.string()] = digestOf(text);
  receipt["files"] = files;
  // Hosts share a skill, so the others' receipts must know this version too.
  for (auto& other : receipts_) {
    if (!objectAt(other.value().as_object(), "files").contains(path.string())) continue;
    other.value().at("files").at(path.string()) = digestOf(text);
  }
}

void Installer::takeAway(const fs::path& path, const json::value& digest) {
  const auto content = contentOf(path);
  if (!content) return;
  if (digestOf(*content) != digest)
    return changes_.tell("keep", path.string() + ": you changed it");
  changes_.remove(path);
  std::error_code notEmpty;
  if (!changes_.dryRun && path.parent_path().filename() == entryName) {
    fs::remove(path.parent_path(), notEmpty);
  }
}

}  // namespace jevbridge::app
