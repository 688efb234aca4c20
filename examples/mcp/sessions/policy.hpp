#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/client.hpp"

#include "mcp/basics.hpp"

namespace jevbridge::mcp {

/// Who may answer a question.
enum class Audience : std::uint8_t { person, caller, nobody };

/// What the operator decided, and the engines that go by it. Settings are read on first use, so a
/// mistake in them reaches the user as a tool's error and not as a server that will not start.
class Policy {
 public:
  Policy(json::object settings, bool offersApproveTool, bool readOnly = false)
      : offersApproveTool(offersApproveTool), readOnly(readOnly), flags_(std::move(settings)) {}

  const bool offersApproveTool;
  const bool readOnly;

  /// The engine whose browsers use `display`; if that is empty, the operator's.
  const Client& engine(const std::string& display = "");
  /// `wanted`, unless the operator chose a display.
  std::string displayOr(std::string wanted);

  /// Empty if the operator did not set it.
  std::string given(std::string_view variable);
  double number(std::string_view variable);
  /// A caller's limit, held to the operator's if there is one.
  double within(std::string_view variable, double wanted);
  std::filesystem::path workspace();
  /// The file that a model names, which must lie in the workspace or in a folder of the operator's.
  std::string readableFile(const std::string& path);
  /// The same for an upload, but not from the workspace, whose logs tell of other sites.
  std::string uploadableFile(const std::string& path);

  Audience audienceFor(bool personOnly, bool elicits);
  /// Whether a model's yes, given in advance, counts.
  bool heedsCaller(bool elicits);
  /// Whether a call is its own yes, because the operator trusts a caller that has no other way.
  bool takesCallAsApproval();

 private:
  std::string approvals();
  std::string fileWithin(const std::filesystem::path& path,
                         std::vector<std::filesystem::path> folders);

  json::object flags_;
  std::optional<json::object> settings_;
  std::map<std::string, Client> engines_;
};

/// Refuses a local file before the engine could tell whether it exists.
const std::string& webAddress(const std::string& url);

}  // namespace jevbridge::mcp
