#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "browser/tabs/tab.hpp"

namespace jevbridge::browser {

/// A window's tabs in opening order, and which of them is active.
class TabSet {
 public:
  TabSet(std::shared_ptr<Commons> commons, IoExecutor executor, std::string browserSession);

  /// Starts taking in the context's new tabs, and opens the first.
  Async<> start(Scope& scope);
  /// Opens a blank tab and makes it the active one.
  Async<TabPtr> open(Scope& scope);
  Async<> close(Scope& scope, TabPtr tab);
  /// A download has begun in this frame. The whole browser would close its blank tab by itself.
  void closeIfOpenedForDownload(const std::string& frameId);
  /// Makes sure of an active tab that can load a page, replacing one that does not respond.
  Async<> revive(Scope& scope);
  /// Stops following the tabs, and closes those of a browser that is not ours.
  Async<> stop(Scope& scope);
  /// Stops likewise, and leaves the context one blank tab without a history.
  Async<> vacate(Scope& scope);

  const std::vector<TabPtr>& all() const { return tabs_; }
  TabPtr find(std::string_view id) const;
  bool owns(const std::string& frameId) const;

  /// Throws when no tab is left.
  TabPtr active() const;
  /// The tab that was active before, if it is still open.
  TabPtr previous() const { return trail_.empty() ? nullptr : trail_.back(); }
  void activate(const TabPtr& tab);
  /// Moves to the tab that shows a dialog, or else to one that has just opened.
  TabPtr follow();
  /// Whether `follow` would leave `tab`.
  bool movesOnFrom(const Tab& tab) const { return active_.get() != &tab || newcomer_; }

 private:
  Async<> takeOver(Scope& scope, std::string targetId);
  void onAttached(const json::object& params);
  void onDetached(const std::string& sessionId);
  TabPtr withTarget(std::string_view targetId) const;
  TabPtr adopt(const std::string& targetId, const std::string& sessionId);
  void release(const std::string& sessionId);
  Reply send(std::string_view method, json::object params);

  std::shared_ptr<Commons> commons_;
  IoExecutor executor_;
  std::string browserSession_;
  Cdp::Subscription subscription_;
  std::vector<TabPtr> tabs_;
  TabPtr active_;
  TabPtr newcomer_;
  /// The tabs that were active before, latest last: the way back.
  std::vector<TabPtr> trail_;
  /// While we open a tab in a shared context: the new targets, one of which is ours.
  std::optional<std::map<std::string, std::string>> unclaimed_;
  int lastNumber_ = 0;
};

}  // namespace jevbridge::browser
