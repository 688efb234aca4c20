#pragma once

#include <jevbridge/core/data/json.hpp>
#include <jevbridge/core/task/settings.hpp>

#include "run/private_file.hpp"

namespace jevbridge::run {

/// A run's audit log: one JSON record a line. It throws when a record cannot be written.
class Journal {
 public:
  static constexpr int formatVersion = 1;

  Journal(const core::Settings& settings, std::string runId);

  const std::string& runId() const { return runId_; }
  const std::filesystem::path& path() const { return file_.path(); }
  /// `payload` must already be free of secrets.
  void write(std::string_view type, const json::object& payload);
  void flushToDisk() { file_.flushToDisk(); }
  /// For the log of work that ended well and downloaded nothing: it is removed in time, unless it
  /// holds a record that someone may come looking for.
  void letExpire() const;

 private:
  std::string runId_;
  PrivateFile file_;
  int keepDays_;
  int sequence_ = 0;
  bool routine_ = true;
};

/// `text` without the words that `checkJournal` would take for keys.
std::string withoutKeys(std::string_view text);

/// Checks that the log at `path` is whole, holds no key, and backs the status that it reports.
json::value checkJournal(const std::filesystem::path& path);

}  // namespace jevbridge::run
