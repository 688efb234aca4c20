#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/client.hpp"

namespace jevbridge::app {

/// The inspector's one run, and its events, which any number of pages may read at their own pace.
class Workbench {
 public:
  /// `common` holds the task keys that the page does not set.
  Workbench(const json::object& engineOptions, json::object common)
      : client_(engineOptions), common_(std::move(common)) {}

  /// What the page's form starts with.
  json::object defaults() const;

  /// Every action waits for `answer`. An earlier run is cancelled.
  void start(const json::object& form);
  void answer(const std::string& approvalId, bool approved);
  void cancel() const;

  /// Readable when there is something to `collect`; negative while nothing runs.
  int descriptor() const { return run_ ? run_->descriptor() : -1; }
  void collect();
  /// `{next, events}` with this run's events from number `first` on; none if there are none yet.
  std::optional<std::string> eventsFrom(std::size_t first) const;

  const std::string& auditLogPath() const { return auditLogPath_; }

 private:
  void keep(json::object event);

  Client client_;
  json::object common_;
  std::optional<raw::Run> run_;
  std::string auditLogPath_;
  std::vector<std::string> events_;
  /// The number of events that earlier runs had.
  std::size_t earlier_ = 0;
  std::size_t keptBytes_ = 0;
};

}  // namespace jevbridge::app
