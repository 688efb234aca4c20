#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "browser/tabs/frame_tree.hpp"

namespace jevbridge::browser {

/// A tab's requests: which are worth waiting for. It enters the writes in the window's `Sent`.
class Traffic {
 public:
  /// How a document came to be.
  struct Arrival {
    std::string loaderId;
    bool posted = false;
    /// "HTTP 500" or "net::ERR_…"; else empty.
    std::string failure;
  };

  Traffic(Commons& commons, const FrameTree& frames) : commons_(commons), frames_(frames) {}

  void apply(const std::string& sessionId, std::string_view method, const json::object& params);
  void applyOfWorker(const std::string& sessionId, std::string_view method,
                     const json::object& params);

  /// The time up to which the pending requests are worth waiting for. With `eager`, that includes
  /// slow ones that may be the page's own business.
  TimePoint busyUntil(TimePoint until, bool eager) const;
  /// The same for the writes that actions have caused.
  TimePoint writingUntil() const;
  /// Whether a script still waits for the answer to one of those.
  bool scriptIsWriting() const;
  /// When the latest pending request of the top document's start-up began; else the zero time.
  TimePoint startingSince() const;
  /// Whether the top document has all its scripts, and they have fetched from its site several
  /// times.
  bool applicationRuns() const;
  /// Enters what the bodies that have been read say. False while one is still being read.
  bool takeBodies();
  /// Forgets the requests of the documents that have gone, or of `all`.
  void depart(bool all);
  /// A worker has ended, and may have taken the answers to its writes with it.
  void departWorkers();
  /// A write has been let go, and its time begins anew.
  void restart(const std::string& requestId);
  /// Whether a socket was opened since the top frame's document came.
  bool hasSocket() const { return hasSocket_; }
  /// What is pending now has outlasted a wait, so its repeats are polls.
  void giveUp();
  /// The top frame's navigation was stopped for taking too long, so what it shows is not the
  /// page that was asked for.
  void noteAbandoned();
  /// Of the top frame's document.
  Arrival arrival() const;

 private:
  struct Request {
    std::string type;
    std::string frameId;
    std::string loaderId;
    /// Equal among the repeats of a poll.
    std::size_t key = 0;
    /// Equal whatever the query.
    std::size_t address = 0;
    TimePoint started;
    /// When it stops being worth an ordinary wait.
    TimePoint patience = never;
    bool caused = false;
    /// An action caused it, and it may change something.
    bool writes = false;
    bool startUp = false;
    bool sameSite = false;
    /// A beacon to another site, whose page cannot care whether it arrives.
    bool careless = false;
    /// The step behind a GET, which is looked into only if it fails.
    int cause = 0;
  };
  using Requests = std::unordered_map<std::string, Request>;

  void start(const json::object& params);
  void enter(Request& request, const json::object& params, int cause);
  void answer(Requests::iterator request, const json::object& response);
  void fail(Requests::iterator request, const json::object& params);
  void finish(Requests::iterator request);
  void noteFailure(const Request& request, const std::string& failure);
  void remember(Arrival arrival);
  void markRoutine(std::size_t key, bool lingers);
  void attribute(Request& request);
  bool isCurrent(const Request& request) const;

  Commons& commons_;
  const FrameTree& frames_;
  Requests pending_;
  bool hasSocket_ = false;
  /// The answers that the top document's scripts got from its site as they started.
  int startUpAnswers_ = 0;
  /// The writes whose answer's body is to be read, and those for which it has been asked.
  std::set<std::string> telling_;
  std::map<std::string, Reply> bodies_;
  /// The requests that the page repeats by itself, and whether each is a long poll.
  std::unordered_map<std::size_t, bool> routine_;
  /// When a request of the action, and not a routine one, last ended.
  TimePoint lastAnswer_;
  /// How often each request has been completed since `countedFrom_`.
  std::unordered_map<std::size_t, int> repeats_;
  TimePoint countedFrom_;
  /// The top frame's latest documents, oldest first.
  std::deque<Arrival> arrivals_;
};

}  // namespace jevbridge::browser
