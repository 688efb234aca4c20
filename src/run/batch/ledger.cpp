#include "run/batch/ledger.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <fstream>
#include <map>

#include <jevbridge/core/data/audit_log.hpp>

#include "os/system.hpp"

namespace jevbridge::batch {
namespace {

namespace fs = std::filesystem;
using core::numberAt;
using core::objectAt;
using core::stringAt;

/// Empty for a line that was cut off.
json::object objectOn(std::string_view line) {
  boost::system::error_code torn;
  json::value parsed = json::parse(line, torn, {}, {.max_depth = core::maxJsonDepth + 2});
  return parsed.is_object() ? std::move(parsed.get_object()) : json::object();
}

/// Whether an action only filled something in, or looked, and was seen to send nothing.
bool leftNoTrace(const json::object& action) {
  constexpr std::array operations = {"type",  "select", "check", "uncheck",
                                     "hover", "scroll", "wait"};
  constexpr std::array roles = {"combobox", "listbox", "option", "textbox", "checkbox", "radio"};
  const std::string operation = stringAt(action, "operation");
  const bool fills =
      std::ranges::count(operations, operation) > 0 ||
      (operation == "click" && std::ranges::count(roles, stringAt(action, "role")) > 0);
  // 0.1 did not note the writes.
  return fills && action.contains("writes") && core::arrayAt(action, "writes").empty() &&
         core::arrayAt(action, "riskKinds").empty();
}

/// A task that was kept from running, and did nothing, has not had its turn.
bool mayRunAgain(const json::object& outcome) {
  const std::string status = stringAt(outcome, "status");
  return (status == "cancelled" || status == "cost_limit" || status == "error") &&
         core::arrayAt(outcome, "history").empty() && !core::flagAt(outcome, "mayHaveActed");
}

/// As much as is kept of a task that the file no longer holds.
json::object gistOf(const json::object& outcome) {
  json::object gist = outcomeOf(stringAt(outcome, "status"), stringAt(outcome, "reason"),
                                stringAt(outcome, "next"));
  if (stringAt(outcome, "status") != "completed") gist["mayHaveActed"] = true;
  gist["verification"] = {
      {"verified", core::flagAt(objectAt(outcome, "verification"), "verified")}};
  gist["auditLogPath"] = stringAt(outcome, "auditLogPath");
  return gist;
}

void insertAll(Ledger::Keys& keys, const json::array& listed) {
  for (const auto& key : listed) {
    if (key.is_string()) keys.emplace(key.get_string());
  }
}

/// The outcome of a task that was cut off, as far as its audit log tells. After a restart of the
/// machine, the log's last records may be lost.
json::object outcomeFromLog(const std::string& path, bool logIsWhole) {
  std::ifstream log(path);
  logIsWhole = logIsWhole && log.is_open();
  json::object outcome =
      outcomeOf("cancelled", "An earlier batch was cut off during this task, which may have acted.",
                "Check on the site whether it took effect; it is not run again.");
  core::LogReplay replay;
  for (std::string line; std::getline(log, line);) replay.take(line);
  if (const auto& end = replay.end) {
    outcome = outcomeOf(stringAt(*end, "status"), stringAt(*end, "reason"),
                        "The batch was cut off as this task ended; see its audit log.");
    outcome["finalUrl"] = stringAt(*end, "finalUrl");
    outcome["verification"] = {{"verified", core::flagAt(*end, "verified")}};
  }
  for (const auto& [step, action] : replay.actions)
    outcome["history"].get_array().push_back(action);
  outcome["uncertainActions"] = replay.uncertainActions();
  // An action's first record cannot tell what it went on to send.
  if (stringAt(outcome, "status") != "completed") {
    outcome["mayHaveActed"] = (!replay.end && !logIsWhole) || !replay.actions.empty();
  }
  outcome["auditLogPath"] = path;
  outcome["budget"] = {{"used", json::object{{"costUsd", replay.costUsd}}}};
  return outcome;
}

}  // namespace

std::string digestOf(const std::string& text) {
  return to_string(boost::uuids::name_generator_sha1(boost::uuids::ns::oid())(text));
}

double costOf(const json::object& outcome) {
  return numberAt(objectAt(objectAt(outcome, "budget"), "used"), "costUsd");
}

bool mayHaveActed(const json::object& outcome) {
  if (core::flagAt(outcome, "mayHaveActed") || stringAt(outcome, "status") == "completed" ||
      !core::arrayAt(outcome, "uncertainActions").empty()) {
    return true;
  }
  json::array history = core::arrayAt(outcome, "history");
  const json::object held = objectAt(objectAt(outcome, "pendingAction"), "request");
  const auto wasHeld = [&](const json::value& write) {
    return numberAt(write.as_object(), "status") == 0 &&
           stringAt(write.as_object(), "url") == stringAt(held, "url");
  };
  // The last action's write waited for an approval that never came.
  if (!held.empty() && !history.empty() &&
      std::ranges::all_of(core::arrayAt(history.back().as_object(), "writes"), wasHeld)) {
    history.pop_back();
  }
  return !std::ranges::all_of(history, [](const json::value& action) {
    return action.is_object() && leftNoTrace(action.get_object());
  });
}

std::string RowKeys::next(const std::string& content) {
  const std::string digest = digestOf(content);
  return fmt::format("{}/{}", digest, ++occurrences_[digest]);
}

json::object outcomeOf(std::string_view status, const std::string& reason, std::string_view next) {
  return {{"status", status},
          {"reason", reason},
          {"next", next},
          {"history", json::array()},
          {"uncertainActions", json::array()},
          {"verification", json::object{{"verified", false}}}};
}

Ledger::Ledger(const fs::path& workspace, const std::string& identity, Wish wish)
    : path_(workspace / "batches" / (digestOf(identity) + ".jsonl")), wish_(wish) {
  fs::path folder;
  for (const auto& part : path_.parent_path()) ::mkdir((folder /= part).c_str(), 0700);
  const int descriptor = ::open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (descriptor < 0) fail();
  file_.reset(::fdopen(descriptor, "r"));
  if (::flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
    throw core::usageError("another program is running this batch");
  }
  const File directory(std::fopen(folder.c_str(), "re"), std::fclose);
  if (directory) os::flushToDisk(::fileno(directory.get()));
  load();
}

void Ledger::load() {
  const std::string boot = os::bootId();
  long start = 0;
  for (long end = 0; const auto record = recordAt(end); start = end) {
    const std::string key = stringAt(*record, "key");
    if (record->contains("batch")) {
      description_ = objectAt(*record, "batch");
      insertAll(owed_, core::arrayAt(*record, "rows"));
      finished_ = false;
    } else if (record->contains("finished")) {
      owed_.clear();
      insertAll(owed_, core::arrayAt(*record, "absent"));
      finished_ = true;
    } else if (record->contains("boot")) {
      owed_.insert(key);
      entries_[key] = {.sinceBoot = !boot.empty() && stringAt(*record, "boot") == boot};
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

bool Ledger::isOverFor(const std::optional<Keys>& rows) const {
  return finished_ && std::ranges::none_of(owed_, [&](const std::string& key) {
           return !rows || rows->contains(key);
         });
}

void Ledger::forget() {
  if (::ftruncate(::fileno(file_.get()), 0) != 0) fail();
  fs::remove_all(heldLogs());
  entries_.clear();
  owed_.clear();
  description_.clear();
  spentUsd_ = 0;
}

void Ledger::startAnew(const Keys& rows) {
  constexpr std::size_t mostKept = 100'000;
  std::map<long, std::string> byAge;
  for (const auto& [key, entry] : entries_) {
    if (!rows.contains(key)) byAge[entry.offset] = key;
  }
  while (byAge.size() > mostKept) byAge.erase(byAge.begin());
  std::vector<json::object> kept;
  for (const auto& [offset, key] : byAge) {
    const json::object outcome = settled(key).value_or(json::object());
    if (mayHaveActed(outcome)) kept.push_back({{"key", key}, {"outcome", gistOf(outcome)}});
  }
  const Keys owed = owed_;
  forget();
  for (const auto& record : kept) append(record);
  append({{"finished", true}, {"absent", json::array(owed.begin(), owed.end())}});
  load();
}

std::string Ledger::prepare(const json::object& description, const std::optional<Keys>& rows) {
  const auto differs = [&](const char* key) {
    return !entries_.empty() && stringAt(description_, key) != stringAt(description, key);
  };
  if (wish_ == Wish::restart || (wish_ == Wish::none && isOverFor(rows))) {
    if (wish_ == Wish::none && rows && !differs("columns")) {
      startAnew(*rows);
    } else {
      forget();
    }
    return "";
  }
  if (differs("columns")) {
    throw core::usageError(
        "this file's columns or encoding have changed since its last batch, so "
        "its finished rows cannot be told; change them back, or give --restart to run every row");
  }
  if (differs("task") && wish_ == Wish::none) {
    throw core::usageError(
        "this batch was interrupted, with another URL, goal or values; give --resume to "
        "go on with the tasks that are left, or --restart to run every task again");
  }
  if (!entries_.empty()) return "Going on with the earlier batch; --restart would start anew.";
  return wish_ == Wish::resume ? "No earlier batch of this file is known, so every task runs." : "";
}

std::string Ledger::open(const json::object& description, const std::optional<Keys>& rows) {
  std::string remark = prepare(description, rows);
  json::array added;
  for (const auto& key : rows.value_or(Keys())) {
    if (owed_.insert(key).second) added.emplace_back(key);
  }
  append({{"batch", description}, {"rows", std::move(added)}});
  description_ = description;
  return remark;
}

void Ledger::finish() {
  append({{"finished", true}, {"absent", json::array(owed_.begin(), owed_.end())}});
  fs::remove_all(heldLogs());
}

fs::path Ledger::heldLogs() const {
  return fs::path(path_).replace_extension("logs");
}

std::string Ledger::keyOf(const std::string& content) {
  std::string key = keys_.next(content);
  owed_.erase(key);
  return key;
}

std::optional<json::object> Ledger::settled(const std::string& key) const {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return std::nullopt;
  long offset = found->second.offset;
  const json::object record = recordAt(offset).value_or(json::object());
  return objectAt(record, "outcome");
}

std::optional<json::object> Ledger::earlier(const std::string& key) const {
  std::optional<json::object> outcome = settled(key);
  if (!outcome || (wish_ == Wish::resume && !mayHaveActed(*outcome))) return std::nullopt;
  if (wish_ == Wish::resume && stringAt(*outcome, "status") != "completed") {
    (*outcome)["mayHaveActed"] = true;
  }
  (*outcome)["resumed"] = true;
  return outcome;
}

void Ledger::begin(const std::string& key) {
  append({{"key", key}, {"boot", os::bootId()}});
  if (!os::flushToDisk(::fileno(file_.get()))) fail();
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

}  // namespace jevbridge::batch
