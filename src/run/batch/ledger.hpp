#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include <jevbridge/core/data/json.hpp>

namespace jevbridge::batch {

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

  enum class Wish : std::uint8_t {
    /// Goes on with an interrupted batch, and else starts anew.
    none,
    /// Tasks that failed without acting get another turn, also after a finished batch.
    resume,
    restart
  };

  /// Locks the ledger of that `identity` against other batches, and reads what it holds.
  Ledger(const std::filesystem::path& workspace, const std::string& identity, Wish wish);

  double spentUsd() const { return spentUsd_; }

  /// Starts a run over `rows`, which for a pipe are not known. `description` has digests of the
  /// `task` and the `columns`. Gives what the user should be told, if anything.
  std::string open(const json::object& description, const std::optional<Keys>& rows);
  /// Every task that the file holds has had its turn.
  void finish();

  /// The key of the next row, which now has its turn.
  std::string keyOf(const std::string& content);
  /// What to report of a task that has had its turn, and gets no other.
  std::optional<json::object> earlier(const std::string& key) const;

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

  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  std::string prepare(const json::object& description, const std::optional<Keys>& rows);
  /// Whether the batch has finished, and none of `rows` was taken out before it had.
  bool isOverFor(const std::optional<Keys>& rows) const;
  void forget();
  /// Forgets `rows`. Others that acted are remembered, since they may be put back.
  void startAnew(const Keys& rows);
  std::optional<json::object> settled(const std::string& key) const;
  std::filesystem::path heldLogs() const;
  void load();
  void recover(const std::string& key, const Entry& entry);
  std::optional<json::object> recordAt(long& offset) const;
  void append(const json::object& record);
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  Wish wish_;
  File file_{nullptr, std::fclose};
  json::object description_;
  std::unordered_map<std::string, Entry> entries_;
  RowKeys keys_;
  /// The rows that the batch has held, and that it has not come to in a run that finished.
  Keys owed_;
  bool finished_ = false;
  double spentUsd_ = 0;
};

}  // namespace jevbridge::batch
