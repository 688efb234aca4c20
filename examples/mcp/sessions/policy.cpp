#include "mcp/sessions/policy.hpp"

#include <cstdlib>
#include <sstream>

namespace jevbridge::mcp {

namespace fs = std::filesystem;

const Client& Policy::engine(const std::string& display) {
  json::object settings = flags_;
  if (!display.empty()) settings["JEVBRIDGE_DISPLAY"] = display;
  return engines_.try_emplace(display, json::object{{"settings", settings}}).first->second;
}

std::string Policy::displayOr(std::string wanted) {
  const bool chosen = !given("JEVBRIDGE_DISPLAY").empty() || !given("JEVBRIDGE_HEADLESS").empty();
  return chosen || wanted == "headless" ? "" : std::move(wanted);
}

std::string Policy::given(std::string_view variable) {
  if (!settings_) settings_ = engine().ask("settings");
  return stringAt(objectAt(*settings_, variable), "value");
}

double Policy::number(std::string_view variable) {
  std::string text = given(variable);
  for (const auto& row : arrayAt(reference(), "settings")) {
    if (text.empty() && stringAt(row.as_object(), "name") == variable) {
      text = stringAt(row.as_object(), "default");
    }
  }
  return std::stod(text);
}

double Policy::within(std::string_view variable, double wanted) {
  return given(variable).empty() ? wanted : std::min(wanted, number(variable));
}

fs::path Policy::workspace() {
  return given("JEVBRIDGE_WORKSPACE");
}

std::string Policy::fileWithin(const fs::path& path, std::vector<fs::path> folders) {
  std::error_code unreadable;
  const fs::path file = fs::weakly_canonical(path, unreadable);
  std::istringstream named(given("JEVBRIDGE_MCP_FOLDERS"));
  for (std::string each; std::getline(named, each, ',');) folders.emplace_back(trimmed(each));
  for (const fs::path& folder : folders) {
    if (folder.empty() || file.empty() || contains(path.string(), {"\0", 1})) continue;
    const fs::path root = fs::weakly_canonical(fs::absolute(folder), unreadable);
    const fs::path inside = file.lexically_relative(root);
    if (!inside.empty() && *inside.begin() != "..") return file;
  }
  throw usageError(
      fmt::format("{} is outside the allowed folders. The operator can add its folder with "
                  "--allow-folder (JEVBRIDGE_MCP_FOLDERS).",
                  shortened(path.string(), 200)));
}

std::string Policy::readableFile(const std::string& path) {
  return fileWithin(workspace() / path, {workspace()});
}

std::string Policy::uploadableFile(const std::string& path) {
  return fileWithin(fs::current_path() / path, {});
}

std::string Policy::approvals() {
  return asciiLower(given("JEVBRIDGE_MCP_APPROVALS"));
}

Audience Policy::audienceFor(bool personOnly, bool elicits) {
  if (!personOnly && heedsCaller(elicits) && offersApproveTool) return Audience::caller;
  return elicits && (personOnly || approvals() != "caller") ? Audience::person : Audience::nobody;
}

bool Policy::heedsCaller(bool elicits) {
  return approvals() == "caller" || (approvals() != "person" && !elicits);
}

bool Policy::takesCallAsApproval() {
  return approvals() == "caller" && !offersApproveTool;
}

const std::string& webAddress(const std::string& url) {
  const std::string lower = asciiLower(trimmed(url));
  const bool web = lower.starts_with("http://") || lower.starts_with("https://");
  const bool local =
      lower.starts_with("file:") || lower.find_first_of("/.~") == 0 || contains(lower, "/../");
  if (web || !(local || lower.empty())) return url;
  throw usageError("Only http and https URLs can be opened, and no local file.");
}

}  // namespace jevbridge::mcp
