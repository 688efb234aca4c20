#pragma once

// One file a command. Each takes the words after its name and gives the exit code; `main` reports
// whatever it throws.

#include "common/engine_flags.hpp"
#include "common/flags.hpp"

namespace jevbridge::app {

inline constexpr int exitSuccess = 0;
inline constexpr int exitFailure = 1;
inline constexpr int exitUsage = 2;
inline constexpr int exitNotApproved = 3;
inline constexpr int exitEnvironment = 4;

inline int exitCodeOfError(std::string_view kind) {
  if (kind == "usage") return exitUsage;
  return kind == "environment" ? exitEnvironment : exitFailure;
}

inline int exitCodeOf(const json::object& outcome) {
  const std::string status = stringAt(outcome, "status");
  if (status == "completed") return exitSuccess;
  if (status == "stopped_by_approval") return exitNotApproved;
  return exitCodeOfError(stringAt(outcome, "errorKind"));
}

inline bool isStepsFile(const std::string& path) {
  return asciiLower(path).ends_with(".steps");
}

inline Flag jsonFlag() {
  return {"--json", "print JSON alone on standard output"};
}

/// The CLI alone reads `./.env`.
inline json::object engineOptions(const Arguments& arguments) {
  return {{"settings", settingsFrom(arguments)}, {"dotenv", "./.env"}};
}

int runCommand(const Words& words);
int batchCommand(const Words& words);
int testCommand(const Words& words);
int loginCommand(const Words& words);
int recordCommand(const Words& words);
int inspectCommand(const Words& words);
int reportCommand(const Words& words);
int doctorCommand(const Words& words);
int verifyCommand(const Words& words);
int installCommand(const Words& words);
int uninstallCommand(const Words& words);

/// `jevbridge help TOPIC`; false if there is no such topic.
bool showTopic(std::string_view topic);

}  // namespace jevbridge::app
