#pragma once

#include <deque>
#include <memory>

#include "browser/context.hpp"

namespace jevbridge::browser {

class Chromium;

/// A browser whose sessions have a context each. It lives until the last of them has ended, so one
/// that is no longer fit can be replaced without failing them.
class SharedBrowser : public std::enable_shared_from_this<SharedBrowser> {
 public:
  SharedBrowser(std::shared_ptr<Chromium> chromium, Milliseconds patience);

  /// False once it is lost or worn, or has refused to make or drop a context, or has left either
  /// undone for longer than its patience.
  bool fit();
  /// Null if the browser turns out not to be fit. The caller that has `justStarted` it waits for
  /// as long as it may instead, and is told what went wrong.
  Async<std::shared_ptr<Context>> openContext(Scope& scope, json::object options, bool justStarted);
  /// Counts a context that is used once more. False if the browser turns out not to be fit.
  Async<bool> servesAgain(Scope& scope);
  Async<> close(Scope& scope);

 private:
  struct Duty {
    Reply reply;
    TimePoint due;
  };

  Reply demand(std::string_view method, json::object params);
  TimePoint nextDue();
  Async<bool> answersInTime(Scope& scope, Reply reply);
  static Async<> dispose(IoExecutor executor, std::weak_ptr<SharedBrowser> weak, Reply created,
                         std::shared_ptr<const std::string> knownId);

  /// Null once the connection is lost, so that its process and folder do not wait for a next run.
  std::shared_ptr<Chromium> chromium_;
  std::shared_ptr<Cdp> cdp_;
  Milliseconds patience_;
  std::deque<Duty> duties_;
  int contextsOpened_ = 0;
  bool refused_ = false;
  Cdp::Subscription loss_;
};

}  // namespace jevbridge::browser
