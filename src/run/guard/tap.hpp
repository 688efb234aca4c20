#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "browser/cdp.hpp"
#include "run/guard/shaping.hpp"

namespace jevbridge::run {

/// Pauses the requests that could be writes or are to be shaped, for all the sessions of one
/// browser. Only the browser's own session sees those of service workers and of a popup's first
/// page, and one for each session would pause every request once for each.
class Tap : public std::enable_shared_from_this<Tap> {
 public:
  /// One session's share of the writes.
  class Claimant {
   public:
    virtual ~Claimant() = default;
    virtual bool ownsFrame(const std::string& frameId) = 0;
    /// For a request from a worker, or from a tab that is not followed yet.
    virtual bool ownsTarget(const json::object& targetInfo) const = 0;
    /// `paused` is CDP's event. Must end in `release` or `refuse`.
    virtual void take(const json::object& paused, bool fromFrame) = 0;

    /// Whether it takes the requests that could be writes, less those that a stub answers.
    bool armed = false;
    Shaping shaping;
  };

  static std::shared_ptr<Tap> of(const IoExecutor& executor, std::shared_ptr<browser::Cdp> cdp);
  Tap(const IoExecutor& executor, std::shared_ptr<browser::Cdp> cdp);
  Tap(const Tap&) = delete;
  Tap& operator=(const Tap&) = delete;
  ~Tap();

  /// Call before the session's first page loads: a page is not tapped later. `parks` is for a
  /// browser that outlives us, whose connection no other session shares.
  Async<> open(Scope& scope, bool parks);
  /// Also after a claimant has been armed or shaped. Only what some claimant needs is paused, from
  /// the next command on.
  void add(const std::shared_ptr<Claimant>& claimant);
  void remove(const Claimant& claimant);
  /// Throws if the browser has refused to pause requests.
  void check() const;

  void release(const std::string& id);
  void refuse(const std::string& id);
  /// Chromium sends what is paused when its client dies. A parked request fails instead, and if it
  /// is released neither page nor server can tell. It costs one more round trip to the browser.
  void park(const json::object& paused);

 private:
  struct Parked {
    std::string url;
    /// The address that it has meanwhile, and its id in the lot once it is there.
    std::string nowhere;
    std::string lotId;
    std::optional<bool> released;
  };

  browser::Cdp::Subscription onPause(const std::string& session,
                                     void (Tap::*handle)(const json::object&));
  void setPatterns();
  void onPaused(const json::object& paused);
  void onParked(const json::object& paused);
  static Async<> findOwner(std::shared_ptr<Tap> self, json::object paused);
  void handTo(Claimant& owner, const json::object& paused, bool fromFrame);
  void answer(const std::string& id, bool released);

  Scope background_;
  std::shared_ptr<browser::Cdp> cdp_;
  /// The browser session that pauses requests, and the one behind it where parked ones wait.
  std::string session_;
  std::string lot_;
  browser::Cdp::Subscription subscription_;
  browser::Cdp::Subscription lotSubscription_;
  browser::Reply enabling_;
  std::vector<std::shared_ptr<Claimant>> claimants_;
  json::array patterns_;
  std::map<std::string, Parked> parked_;
  /// By id, the headers that a paused request is to leave with.
  std::map<std::string, json::array> headers_;
};

}  // namespace jevbridge::run
