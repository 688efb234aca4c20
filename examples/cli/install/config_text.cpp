#include "cli/install/config_text.hpp"

#include <fmt/ranges.h>

#include <set>

#include "cli/install/jsonc.hpp"
#include "common/client.hpp"
#include "common/wording.hpp"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): POSIX has no header for it

#include "common/plumbing.hpp"

namespace jevbridge::app {
namespace {

/// With their line ends.
Words linesOf(std::string_view text) {
  Words lines;
  while (!text.empty()) {
    lines.emplace_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// A line of TOML without what does not change a key's meaning.
std::string bare(std::string line) {
  std::erase_if(line, [](char c) { return contains(" \t\r\n\"'", {&c, 1}); });
  return line;
}

bool opensOurTable(const std::string& line) {
  return bare(line).starts_with("[mcp_servers.jevbridge]") ||
         bare(line).starts_with("[mcp_servers.jevbridge.");
}

/// Codex gives a server only the variables that its entry names. These are names, never values.
std::string forwardedVariables() {
  std::set<std::string> names = {
      "DISPLAY",         "WAYLAND_DISPLAY", "XAUTHORITY",        "DBUS_SESSION_BUS_ADDRESS",
      "XDG_CONFIG_HOME", "XDG_DATA_HOME",   "XDG_STATE_HOME",    "XDG_RUNTIME_DIR",
      "HTTPS_PROXY",     "https_proxy",     "HTTP_PROXY",        "http_proxy",
      "NO_PROXY",        "no_proxy",        "ALL_PROXY",         "all_proxy",
      "SSL_CERT_FILE",   "SSL_CERT_DIR",    "CHROME_CONFIG_HOME"};
  for (const auto& row : arrayAt(reference(), "settings")) {
    const std::string name = stringAt(row.as_object(), "name");
    if (!name.ends_with('>')) names.insert(name);
    for (const std::string& alias : textsAt(row.as_object(), "aliases")) names.insert(alias);
  }
  // Secrets have names of the user's choosing, so only those that are set now are known.
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view name(*entry, std::string_view(*entry).find('='));
    if (name.starts_with("JEVBRIDGE_SECRET_") || name.starts_with("BUJB_")) names.emplace(name);
  }
  return jsonText(json::array(names.begin(), names.end()));
}

json::object jsonEntry(const Host& host, const Words& command) {
  if (host.name == "opencode") {
    return {{"type", "local"}, {"command", json::array(command.begin(), command.end())}};
  }
  json::object entry{{"command", command.front()},
                     {"args", json::array(command.begin() + 1, command.end())}};
  if (host.name == "pi") entry["exposure"] = "direct";
  return entry;
}

}  // namespace

ConfigText::ConfigText(const Host& host, std::string text) : host_(&host), text_(std::move(text)) {
  if (text_.starts_with("\uFEFF")) mark_ = "\uFEFF";
  text_.erase(0, mark_.size());
  if (wellFormed(text_) != text_ || text_.find('\0') != std::string::npos) {
    throw environmentError(host.config.string() + " is not UTF-8 text; save it as UTF-8");
  }
  if (host.usesToml()) return;
  if (trimmed(text_).empty()) text_ = "{\n}\n";
  const json::object document = parsed();
  if (const auto* section = document.if_contains(host.section); section && !section->is_object()) {
    throw environmentError(
        fmt::format("\"{}\" in {} is not an object", host.section, host.config.string()));
  }
}

json::object ConfigText::parsed() const {
  const std::string path = host_->config;
  const json::value document = parseWrittenJson(text_, path, "environment");
  if (!document.is_object()) throw environmentError(path + " must hold a JSON object");
  return document.get_object();
}

bool ConfigText::hasSection() const {
  return host_->usesToml() || parsed().contains(host_->section);
}

bool ConfigText::hasEntry() const {
  if (!host_->usesToml()) return objectAt(parsed(), host_->section).contains(entryName);
  std::string table;
  return std::ranges::any_of(linesOf(text_), [&](const std::string& line) {
    std::string key = bare(line);
    if (key.starts_with('[')) table = key.substr(1, key.find(']') - 1) + ".";
    key = key.starts_with('[') ? table : table + key;
    return key.starts_with("mcp_servers.jevbridge.") || key.starts_with("mcp_servers.jevbridge=");
  });
}

bool ConfigText::isBare() const {
  return bare(text_) == (host_->usesToml() ? "" : "{}");
}

bool ConfigText::hasCommentsOf(const ConfigText& earlier) const {
  Words comments = host_->usesToml() ? linesOf(earlier.text_) : jsonc::comments(earlier.text_);
  return std::ranges::all_of(comments, [&](std::string_view comment) {
    if (host_->usesToml()) comment.remove_prefix(std::min(comment.find('#'), comment.size()));
    return contains(text_, trimmed(comment));
  });
}

void ConfigText::addEntry(const Words& command) {
  if (!host_->usesToml()) {
    text_ = jsonc::with(text_, host_->section, entryName, jsonEntry(*host_, command));
    return;
  }
  for (const std::string& line : linesOf(text_)) {
    if (!bare(line).starts_with("mcp_servers=")) continue;
    throw environmentError(fmt::format(
        "mcp_servers in {} is an inline table; write it as [mcp_servers.NAME] tables first",
        host_->config.string()));
  }
  if (!text_.empty()) text_ += text_.ends_with('\n') ? "\n" : "\n\n";
  // JSON's strings and arrays are TOML's too.
  const json::object entry = jsonEntry(*host_, command);
  text_ += fmt::format("[mcp_servers.jevbridge]\ncommand = {}\nargs = {}\n",
                       jsonText(entry.at("command")), jsonText(entry.at("args")));
}

void ConfigText::completeEntry() {
  if (!host_->usesToml()) return;
  Words lines = linesOf(text_);
  const auto header = std::ranges::find_if(lines, opensOurTable);
  const std::string variables = "env_vars = " + forwardedVariables() + "\n";
  if (header == lines.end()) return;
  const auto next = header + 1;
  if (next != lines.end() && next->starts_with("env_vars = [") && bare(*next).ends_with(']')) {
    *next = variables;
  } else {
    lines.insert(next, variables);
  }
  text_ = fmt::to_string(fmt::join(lines, ""));
}

void ConfigText::removeEntry() {
  if (!host_->usesToml()) {
    text_ = jsonc::without(text_, host_->section, entryName);
    return;
  }
  Words kept;
  bool ours = false;
  for (const std::string& line : linesOf(text_)) {
    const std::string key = bare(line);
    if (opensOurTable(line) && !kept.empty() && bare(kept.back()).empty()) kept.pop_back();
    if (key.starts_with('[')) ours = opensOurTable(line);
    if (!ours || key.empty() || key.starts_with('#')) kept.push_back(line);
  }
  text_ = fmt::to_string(fmt::join(kept, ""));
}

void ConfigText::removeEmptySection() {
  if (host_->usesToml() || !objectAt(parsed(), host_->section).empty()) return;
  std::string shorter = jsonc::without(text_, "", host_->section);
  if (jsonc::comments(shorter) == jsonc::comments(text_)) text_ = std::move(shorter);
}

}  // namespace jevbridge::app
