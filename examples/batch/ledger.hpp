#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <unordered_map>

#include <jevbridge/core/data/json.hpp>

#include "batch/lines.hpp"

namespace jevbridge::app {

/// A short, stable stand-in for `text`.
std::string digestOf(const std::string& text);

double costOf(const json::object& outcome);

/// An outcome that the batch gives itself, with the members that every outcome has.
json::object outcomeOf(std::string_view status, const std::string& reason, std::string_view next);

/// What an unfinished batch has done. A task is noted on disk before it starts, so whatever ends
/// the program, the next one knows each task that may have acted.
class Ledger {
 public:
  /// Locks the file against other batches, and reads what an earlier one left in it.
  explicit Ledger(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  /// What `describe` was given; empty if nothing is noted.
  const json::object& description() const { return description_; }
  bool hasTasks() const { return !entries_.empty(); }
  double spentUsd() const { return spentUsd_; }

  void forget();
  void describe(const json::object& description);
  /// The batch is over, and the next one starts anew.
  void remove();

  /// Equal rows are told apart by their order, and by nothing else, so other rows may be edited.
  std::string keyOf(const std::string& content);
  /// The outcome of a task that must not run again.
  std::optional<json::object> settled(const std::string& key) const;

  void begin(const std::string& key);
  void locate(const std::string& key, const std::string& auditLogPath);
  /// False if the task is left for the next run.
  bool end(const std::string& key, const json::object& outcome);

 private:
  struct Entry {
    /// Where its outcome is in the file; negative for a task that was cut off.
    long offset = -1;
    std::string auditLogPath;
    bool sinceBoot = false;
  };

  std::filesystem::path heldLogs() const;
  void load();
  void recover(const std::string& key, const Entry& entry);
  std::optional<json::object> recordAt(long& offset) const;
  void append(const json::object& record);
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  File file_{nullptr, std::fclose};
  json::object description_;
  std::unordered_map<std::string, Entry> entries_;
  std::unordered_map<std::string, int> occurrences_;
  double spentUsd_ = 0;
};

}  // namespace jevbridge::app
