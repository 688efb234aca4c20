#include <fstream>

#include <jevbridge/core/data/audit_log.hpp>
#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/data/text_file.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/task/outcome.hpp>

#include "run/journal.hpp"

namespace jevbridge::run {

namespace {

constexpr std::uintmax_t largeFileBytes = std::uintmax_t{64} << 20;

/// Of the words that start as API keys do and are as long, what follows that start.
std::vector<std::string_view> keysIn(std::string_view line) {
  constexpr std::string_view keyLetters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  std::vector<std::string_view> keys;
  for (const std::string_view start : {"sk-", "sk_", "ts_", "bu_", "ghp_", "AIza", "Bearer "}) {
    for (auto at = line.find(start); at != std::string_view::npos;) {
      const auto end = std::min(line.find_first_not_of(keyLetters, at + start.size()), line.size());
      const std::string_view rest = line.substr(at + start.size(), end - at - start.size());
      const bool startsWord = at == 0 || keyLetters.find(line[at - 1]) == std::string_view::npos;
      if (startsWord && rest.size() >= 20) keys.push_back(rest);
      at = line.find(start, end);
    }
  }
  return keys;
}

struct Reading : core::LogReplay {
  int records = 0;
  int keys = 0;
  std::string damage;
};

/// Empty for a line that holds the record with this `sequence` number.
std::string_view flawOf(std::string_view line, const json::value& record, int sequence) {
  const auto* members = record.if_object();
  if (!members) return core::isUtf8Text(line) ? "not a JSON record" : "not UTF-8 text";
  if (core::numberAt(*members, "version") > Journal::formatVersion) return "from a later release";
  return core::numberAt(*members, "sequence") == sequence ? "" : "out of sequence";
}

Reading read(const std::filesystem::path& path) {
  std::error_code failure;
  std::ifstream file;
  if (std::filesystem::is_regular_file(path, failure)) file.open(path);
  if (!file.is_open()) {
    throw core::usageError(fmt::format("The audit log {} is not a readable file.", path.string()));
  }
  // A log may be of any size, but other large files may have no line's end to stop at.
  if (std::filesystem::file_size(path, failure) > largeFileBytes && file.peek() != '{') {
    throw core::usageError(fmt::format("{} is not an audit log.", path.string()));
  }
  Reading log;
  int lineNumber = 0;
  for (std::string line; std::getline(file, line);) {
    if (lineNumber++ == 0 && line.starts_with("\uFEFF")) line.erase(0, 3);
    if (core::trimmed(line).empty()) continue;
    log.keys += static_cast<int>(keysIn(line).size());
    const json::value record = log.take(line);
    const std::string_view flaw = flawOf(line, record, ++log.records);
    if (!flaw.empty() && log.damage.empty())
      log.damage = fmt::format("line {} is {}", lineNumber, flaw);
  }
  return log;
}

}  // namespace

std::string withoutKeys(std::string_view text) {
  std::vector<std::string_view> keys = keysIn(text);
  std::ranges::sort(keys, {}, [](std::string_view key) { return key.data(); });
  std::string clean;
  std::size_t done = 0;
  for (const std::string_view key : keys) {
    const auto at = static_cast<std::size_t>(key.data() - text.data());
    if (at < done) continue;
    (clean += text.substr(done, at - done)) += core::redactedMark;
    // With the rest of a token that is in several parts.
    done = std::min(text.find_first_of(" \n\"',;)<\\", at), text.size());
  }
  return clean += text.substr(done);
}

json::value checkJournal(const std::filesystem::path& path) {
  const Reading log = read(path);
  const json::object end = log.end.value_or(json::object());
  const std::string status = core::stringAt(end, "status");
  const bool verified = core::flagAt(end, "verified");
  const json::array uncertain = log.uncertainActions();
  const bool backed = status != "completed" || (verified && uncertain.empty());
  const char* unbacked =
      verified ? "completed, but an action's effect is not known" : "completed, but not verified";
  const std::vector<core::Check> checks{
      {"records_intact", log.damage.empty(),
       log.damage.empty() ? fmt::format("{} records in sequence", log.records) : log.damage},
      {"run_end_found", log.end.has_value(),
       log.end ? "the run ended as " + status : "there is no run_end: the run was cut off"},
      {"completion_backed_by_verification", backed,
       backed ? "no completion is claimed without verification" : unbacked},
      {"no_secret_shaped_strings", log.keys == 0,
       fmt::format("{} strings look like API keys", log.keys)}};

  json::array problems;
  for (const auto& check : checks) {
    if (!check.passed) problems.emplace_back(check.detail);
  }
  return json::object{{"status", problems.empty() ? "pass" : "fail"},
                      {"checks", core::toJson(checks)},
                      {"path", path.string()},
                      {"runEndFound", log.end.has_value()},
                      {"runStatus", log.end ? json::value(status) : json::value()},
                      {"verified", verified},
                      {"completionBackedByVerification", backed},
                      {"uncertainActions", uncertain},
                      {"secretShapedStrings", log.keys},
                      {"problems", problems}};
}

}  // namespace jevbridge::run
