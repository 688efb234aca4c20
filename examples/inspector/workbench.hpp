#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/client.hpp"
#include "common/loop.hpp"
#include "common/plumbing.hpp"

namespace jevbridge::app {

/// The inspector's one run, and its events, which any number of pages may read at their own pace.
/// The engine asks before every action; playing answers all that are not risky.
class Workbench {
 public:
  /// `common` holds the task keys that the page does not set.
  Workbench(Loop& loop, const json::object& engineOptions, json::object common);

  /// What the page's form starts with.
  json::object defaults() const;

  /// `form` also says whether it starts `playing`. An earlier run is cancelled.
  void start(const json::object& form);
  void setPace(bool playing, bool slow);
  void answer(const std::string& approvalId, bool approved);
  void cancel() const;

  /// `{next, events}` with this run's events from number `first` on. Waits a while for one.
  Async<std::string> eventsFrom(std::size_t first);

  const std::string& auditLogPath() const { return auditLogPath_; }

 private:
  Async<> follow(std::shared_ptr<raw::Run> run);
  Async<> play();
  void hear(json::object event);

  Loop& loop_;
  Client client_;
  json::object common_;
  std::shared_ptr<raw::Run> run_;
  bool playing_ = false;
  bool slow_ = false;
  /// The id of the approval that waits, if it is not risky.
  std::string harmless_;
  std::string auditLogPath_;
  std::vector<std::string> events_;
  /// The number of events that earlier runs had.
  std::size_t earlier_ = 0;
  std::size_t keptBytes_ = 0;
};

}  // namespace jevbridge::app
