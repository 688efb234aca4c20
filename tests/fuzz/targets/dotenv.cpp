// A `.env` file, from its bytes to the settings that it makes.

#include <jevbridge/core/data/dotenv.hpp>

#include "setup/settings_source.hpp"
#include "target.hpp"

namespace jevbridge::fuzz {
namespace {

using Assignments = std::vector<std::pair<std::string, std::string>>;

std::optional<Assignments> assignmentsOf(std::string_view text) {
  return unlessRefused([&] {
    Assignments found;
    int lastLine = 0;
    for (const auto& line : core::parseDotenv(text, ".env")) {
      require(std::exchange(lastLine, line.number) < line.number, "lines are numbered in order");
      if (line.value) found.emplace_back(line.name, *line.value);
    }
    return found;
  });
}

void checkRewriting(const Assignments& assignments) {
  std::string text;
  for (const auto& [name, value] : assignments) {
    text += fmt::format("export {}=\"{}\"\n", name,
                        replaced(replaced(value, '\\', R"(\\)"), '"', R"(\")"));
  }
  require(assignmentsOf(text) == assignments, "values come back from double quotes");
}

void checkSettings(std::string_view text) {
  const MemoryFile file(text);
  const json::object options{{"dotenv", file.path()}, {"environment", json::object()}};
  const auto source = unlessRefused([&] { return setup::SettingsSource(options); });
  if (!source) return;
  const json::object report = source->report();
  for (const auto& [name, secret] : source->current().secrets) {
    require(!secret.value.empty() && isUtf8(secret.value), "a secret is text");
    const json::object& shown = core::objectAt(report, "JEVBRIDGE_SECRET_" + name);
    require(core::stringAt(shown, "value") == "[hidden]", "no secret is reported");
  }
}

void checkDotenv(std::string_view text) {
  const auto assignments = assignmentsOf(text);
  if (assignments) checkRewriting(*assignments);
  if (!core::contains(text, "\r")) {
    require(assignmentsOf(replaced(text, '\n', "\r\n")) == assignments &&
                assignmentsOf(replaced(text, '\n', "\r")) == assignments,
            "line endings do not matter");
  }
  checkSettings(text);
}

const Target dotenv("dotenv", checkDotenv);

}  // namespace
}  // namespace jevbridge::fuzz
