#include "batch/ledger.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <fstream>
#include <map>

namespace jevbridge::app {
namespace {

namespace fs = std::filesystem;
using core::numberAt;
using core::objectAt;
using core::stringAt;

/// Empty where the system does not say.
const std::string& bootId() {
  static const std::string id = [] {
    std::string text;
    std::ifstream("/proc/sys/kernel/random/boot_id") >> text;
    return text;
  }();
  return id;
}

/// Empty for a line that was cut off.
json::object objectOn(std::string_view line) {
  json::error_code torn;
  json::value parsed = json::parse(line, torn, {}, {.max_depth = core::maxJsonDepth + 2});
  return parsed.is_object() ? std::move(parsed.get_object()) : json::object();
}

/// A task that was kept from running, and did nothing, has not had its turn.
bool mayRunAgain(const json::object& outcome) {
  const std::string status = stringAt(outcome, "status");
  return (status == "cancelled" || status == "cost_limit" || status == "error") &&
         core::arrayAt(outcome, "history").empty() && !core::flagAt(outcome, "mayHaveActed");
}

/// The outcome of a task that was cut off, as far as its audit log tells. After a restart of the
/// machine, the log's last records may be lost.
json::object outcomeFromLog(const std::string& path, bool logIsWhole) {
  std::ifstream log(path);
  logIsWhole = logIsWhole && log.is_open();
  json::object outcome =
      outcomeOf("cancelled", "An earlier batch was cut off during this task, which may have acted.",
                "Check on the site whether it took effect; it is not run again.");
  std::map<double, json::object> actions;
  double cost = 0;
  bool ended = false;
  for (std::string line; std::getline(log, line);) {
    const json::object record = objectOn(line);
    const std::string type = stringAt(record, "type");
    const double step = numberAt(record, "step");
    cost += numberAt(record, "costUsd");
    if (type == "execution") {
      (actions[step] = record)["effectUncertain"] = true;
    } else if (stringAt(record, "phase") == "preflight_failed") {
      actions.erase(step);
    } else if (type == "execution_phase") {
      actions[step]["executionPhase"] = stringAt(record, "phase");
      actions[step]["effectUncertain"] = stringAt(record, "phase") != "observed";
    } else if (type == "run_end") {
      ended = true;
      outcome = outcomeOf(stringAt(record, "status"), stringAt(record, "reason"),
                          "The batch was cut off as this task ended; see its audit log.");
      outcome["finalUrl"] = stringAt(record, "finalUrl");
      outcome["verification"] = {{"verified", core::flagAt(record, "verified")}};
    }
  }
  for (const auto& [step, action] : actions) {
    outcome["history"].get_array().push_back(action);
    if (core::flagAt(action, "effectUncertain")) {
      outcome["uncertainActions"].get_array().push_back(action);
    }
  }
  if (!ended) outcome["mayHaveActed"] = !logIsWhole || !actions.empty();
  outcome["auditLogPath"] = path;
  outcome["budget"] = {{"used", json::object{{"costUsd", cost}}}};
  return outcome;
}

}  // namespace

std::string digestOf(const std::string& text) {
  return to_string(boost::uuids::name_generator_sha1(boost::uuids::ns::oid())(text));
}

double costOf(const json::object& outcome) {
  return numberAt(objectAt(objectAt(outcome, "budget"), "used"), "costUsd");
}

json::object outcomeOf(std::string_view status, const std::string& reason, std::string_view next) {
  return {{"status", status},
          {"reason", reason},
          {"next", next},
          {"history", json::array()},
          {"uncertainActions", json::array()},
          {"verification", json::object{{"verified", false}}}};
}

Ledger::Ledger(fs::path path) : path_(std::move(path)) {
  fs::path folder;
  for (const auto& part : path_.parent_path()) ::mkdir((folder /= part).c_str(), 0700);
  const int descriptor = ::open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (descriptor < 0) fail();
  file_.reset(::fdopen(descriptor, "r"));
  struct stat status {};
  // A file without a name was removed by a batch that ended just now.
  if (::flock(descriptor, LOCK_EX | LOCK_NB) != 0 || ::fstat(descriptor, &status) != 0 ||
      status.st_nlink == 0) {
    throw core::usageError("another `jevbridge batch` is running this file");
  }
  const File directory(std::fopen(folder.c_str(), "re"), std::fclose);
  if (directory) ::fsync(::fileno(directory.get()));
  load();
}

void Ledger::load() {
  long start = 0;
  for (long end = 0; const auto record = recordAt(end); start = end) {
    const std::string key = stringAt(*record, "key");
    if (record->contains("batch")) {
      description_ = objectAt(*record, "batch");
    } else if (record->contains("boot")) {
      entries_[key] = {.sinceBoot = !bootId().empty() && stringAt(*record, "boot") == bootId()};
    } else if (record->contains("log")) {
      entries_[key].auditLogPath = stringAt(*record, "log");
    } else if (record->contains("outcome")) {
      spentUsd_ += costOf(objectAt(*record, "outcome"));
      entries_[key] = {start};
      if (mayRunAgain(objectAt(*record, "outcome"))) entries_.erase(key);
    }
  }
  // Drops a last line that was cut off, which the next record would otherwise continue.
  if (::ftruncate(::fileno(file_.get()), start) != 0) fail();
  for (const auto& [key, entry] : std::unordered_map(entries_)) {
    if (entry.offset < 0) recover(key, entry);
  }
}

void Ledger::recover(const std::string& key, const Entry& entry) {
  const json::object outcome = outcomeFromLog(entry.auditLogPath, entry.sinceBoot);
  spentUsd_ += costOf(outcome);
  entries_[key] = {static_cast<long>(fs::file_size(path_))};
  if (!end(key, outcome)) entries_.erase(key);
}

/// Moves `offset` past the record. None at the end of the file.
std::optional<json::object> Ledger::recordAt(long& offset) const {
  std::fseek(file_.get(), offset, SEEK_SET);
  char* bytes = nullptr;
  std::size_t capacity = 0;
  const auto size = ::getline(&bytes, &capacity, file_.get());
  const std::unique_ptr<char, void (*)(void*)> owner(bytes, std::free);
  if (std::ferror(file_.get()) != 0) fail();
  // Nothing stays buffered, since the file changes beneath the stream.
  std::fflush(file_.get());
  if (size <= 0 || bytes[size - 1] != '\n') return std::nullopt;
  offset += size;
  return objectOn({bytes, static_cast<std::size_t>(size)});
}

void Ledger::forget() {
  if (::ftruncate(::fileno(file_.get()), 0) != 0) fail();
  fs::remove_all(heldLogs());
  entries_.clear();
  description_.clear();
  spentUsd_ = 0;
}

void Ledger::describe(const json::object& description) {
  append({{"batch", description}});
  description_ = description;
}

void Ledger::remove() {
  fs::remove_all(heldLogs());
  fs::remove(path_);
}

fs::path Ledger::heldLogs() const {
  return fs::path(path_).replace_extension("logs");
}

std::string Ledger::keyOf(const std::string& content) {
  const std::string digest = digestOf(content);
  return fmt::format("{}/{}", digest, ++occurrences_[digest]);
}

std::optional<json::object> Ledger::settled(const std::string& key) const {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return std::nullopt;
  long offset = found->second.offset;
  const json::object record = recordAt(offset).value_or(json::object());
  return objectAt(record, "outcome");
}

void Ledger::begin(const std::string& key) {
  append({{"key", key}, {"boot", bootId()}});
  if (::fsync(::fileno(file_.get())) != 0) fail();
}

void Ledger::locate(const std::string& key, const std::string& auditLogPath) {
  append({{"key", key}, {"log", auditLogPath}});
  // A log with a second name does not expire. Should this fail, a lost log counts as having acted.
  std::error_code unsupported;
  ::mkdir(heldLogs().c_str(), 0700);
  fs::create_hard_link(auditLogPath, heldLogs() / fs::path(auditLogPath).filename(), unsupported);
}

bool Ledger::end(const std::string& key, const json::object& outcome) {
  append({{"key", key}, {"outcome", outcome}});
  return !mayRunAgain(outcome);
}

void Ledger::append(const json::object& record) {
  const std::string line = core::jsonText(record) + '\n';
  for (std::string_view rest = line; !rest.empty();) {
    const auto written = ::write(::fileno(file_.get()), rest.data(), rest.size());
    if (written < 0) fail();
    rest.remove_prefix(written);
  }
}

void Ledger::fail() const {
  throw core::environmentError(fmt::format("cannot keep the batch's progress in {}: {}",
                                           path_.string(), std::generic_category().message(errno)));
}

}  // namespace jevbridge::app
