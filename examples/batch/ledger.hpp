#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include <jevbridge/core/data/json.hpp>

#include "batch/lines.hpp"

namespace jevbridge::app {

/// A short, stable stand-in for `text`.
std::string digestOf(const std::string& text);

double costOf(const json::object& outcome);

/// False only if the task is known to have left the site as it was.
bool mayHaveActed(const json::object& outcome);

/// Equal rows are told apart by their order, and by nothing else, so other rows may be edited.
class RowKeys {
 public:
  std::string next(const std::string& content);

 private:
  std::unordered_map<std::string, int> occurrences_;
};

/// An outcome that the batch gives itself, with the members that every outcome has.
json::object outcomeOf(std::string_view status, const std::string& reason, std::string_view next);

/// What a batch has done. A task is noted on disk before it starts, so whatever ends
/// the program, the next one knows each task that may have acted.
class Ledger {
 public:
  using Keys = std::set<std::string>;

  /// Locks the file against other batches, and reads what an earlier one left in it.
  explicit Ledger(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  /// What `open` was given; empty if nothing is noted.
  const json::object& description() const { return description_; }
  bool hasTasks() const { return !entries_.empty(); }
  double spentUsd() const { return spentUsd_; }

  /// Whether the batch has finished, and none of `rows` was taken out before it had. The rows of a
  /// pipe are not known.
  bool isOverFor(const std::optional<Keys>& rows) const;

  void forget();
  /// Forgets `rows`. Others that acted are remembered, since they may be put back.
  void startAnew(const Keys& rows);
  void open(const json::object& description, const Keys& rows);
  /// Every task that the file holds has had its turn.
  void finish();

  /// The key of the next row, which now has its turn.
  std::string keyOf(const std::string& content);
  /// The outcome of a task that has had its turn.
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
  RowKeys keys_;
  /// The rows that the batch has held, and that it has not come to in a run that finished.
  Keys owed_;
  bool finished_ = false;
  double spentUsd_ = 0;
};

}  // namespace jevbridge::app
