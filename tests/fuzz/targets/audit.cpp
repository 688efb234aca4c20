// An audit log.

#include "run/journal.hpp"
#include "target.hpp"

namespace jevbridge::fuzz {
namespace {

std::optional<json::object> verdictOn(std::string_view log) {
  const MemoryFile file(log);
  return unlessRefused([&] {
    json::object verdict = run::checkJournal(file.path()).as_object();
    verdict.erase("path");
    return verdict;
  });
}

bool passes(const std::optional<json::object>& verdict) {
  return verdict && core::stringAt(*verdict, "status") == "pass";
}

void checkPassedLog(std::string_view log, const json::object& verdict) {
  require(core::flagAt(verdict, "runEndFound"), "a log that passes has an end");
  require(
      core::stringAt(verdict, "runStatus") != "completed" ||
          (core::flagAt(verdict, "verified") && core::arrayAt(verdict, "uncertainActions").empty()),
      "a completion that passes is verified, with no action uncertain");
  for (std::string_view rest = log; !rest.empty();) {
    const std::string_view before = log.substr(0, log.size() - rest.size());
    const std::string_view line = takeLine(rest);
    if (!core::contains(line, "{") || !core::contains(rest, "{")) continue;
    require(!passes(verdictOn(std::string(before).append(rest))), "a lost record is noticed");
  }
}

void checkAudit(std::string_view log) {
  const auto verdict = verdictOn(log);
  if (!verdict) return;
  core::parseJson(core::jsonText(*verdict), "The verdict");
  require(passes(verdict) == core::arrayAt(*verdict, "problems").empty(), "a failure says why");
  if (passes(verdict)) checkPassedLog(log, *verdict);
  if (log.starts_with("\uFEFF")) return;
  const auto fromWindows = verdictOn("\uFEFF" + replaced(log, '\n', "\r\n") + "\r\n");
  require(fromWindows && fromWindows->at("checks") == verdict->at("checks"),
          "a log reads the same when saved on Windows");
}

const Target audit("audit", checkAudit);

}  // namespace
}  // namespace jevbridge::fuzz
