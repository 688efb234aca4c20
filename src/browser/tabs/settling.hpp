#pragma once

#include <memory>
#include <optional>

#include "browser/tabs/downloads.hpp"
#include "browser/tabs/tab_set.hpp"

namespace jevbridge::browser {

/// Waits for what an action set off: navigations, requests, timers, popups and downloads.
class Settling {
 public:
  Settling(Commons& commons, TabSet& tabs, Downloads& downloads)
      : commons_(commons), tabs_(tabs), downloads_(downloads) {}

  /// An action on `frame` begins: whatever is pending now is background. Input can overtake
  /// script calls, so it must follow this reply or a later one.
  Reply begin(const TabPtr& tab, const Frame& frame);
  /// The last action goes on, with more input or the answer to its dialog.
  void resume();
  /// The input has an effect that the page only learns of when it is painted, such as a scroll.
  void expectPaint() { framesToPass_ = 2; }

  /// The input is complete. Asks ahead whether the page has put off any work, so that the answer,
  /// mostly no, shares a round trip with the action's last checks.
  /// Gives a number for this moment.
  std::uint64_t probe();
  /// That number, if the answer was no and nothing has happened since; else 0.
  std::uint64_t calmSince() const;

  /// Within an action: waits briefly for the page to react to the input so far. False if it had
  /// put nothing off.
  Async<bool> react(Scope& scope);
  Async<Settlement> settle(Scope& scope, Patience patience, TimePoint until);
  /// Waits for the answers to the writes that actions have caused.
  Async<> awaitWrites(Scope& scope);
  /// Has the pages of `tabs` send what they would if a person stayed a while, and with `closing`
  /// then closed them. With `pausing`, true if their timers have run and they are not closed yet.
  Async<bool> leave(Scope& scope, std::vector<TabPtr> tabs, std::int64_t reachMs, bool closing,
                    bool pausing);
  Async<bool> awaitStartUp(Scope& scope, TabPtr tab);
  /// Waits while the page is still starting and nothing handles input at `point`. True if it did.
  Async<bool> awaitHandler(Scope& scope, TabPtr tab, core::Point point, TimePoint until);
  /// Waits for a navigation of the top frame that is under way, whoever started it.
  Async<> awaitDocument(Scope& scope, TabPtr tab);

 private:
  /// What the documents said once their own work was done.
  struct Report {
    bool unfinished = false;
    std::size_t downloads = 0;
  };

  struct Probe {
    Reply reply;
    std::string frameId;
  };

  Async<std::string> calmFrame(Scope& scope, TabPtr tab, TimePoint until);
  Async<bool> untilQuiet(Scope& scope, Patience patience, TimePoint until);
  Async<Report> askDocuments(Scope& scope, TabPtr tab, Patience patience, TimePoint until);
  TimePoint busyUntil(Tab& tab, const Report& report, Patience patience, TimePoint until) const;
  TimePoint loadingUntil(const FrameTree::Node& node, TimePoint until, bool involved) const;
  TabPtr openerToFill(const Tab& tab) const;
  bool concerns(Tab& tab, const Frame& frame) const;
  void abandonSlowNavigation(Tab& tab);

  Commons& commons_;
  TabSet& tabs_;
  Downloads& downloads_;
  /// The tab that got the input.
  std::weak_ptr<Tab> origin_;
  int framesToPass_ = 0;
  std::optional<Probe> probe_;
  /// Whether a probe has found the frame calm since the last input.
  bool calm_ = false;
  /// How many probes there have been, and the count of stirs at the last.
  std::uint64_t probes_ = 0;
  std::uint64_t probedAt_ = 0;
  /// Whether a document, when last asked, had work to wait for that would outlast the time given.
  bool outlasted_ = false;
  /// When the last timer of the top document's start-up is due.
  TimePoint startUpEnds_;
  /// The loader of the document whose start-up was waited out.
  std::string started_;
  /// The count of stirs at which all was quiet, if no input has followed.
  std::optional<std::uint64_t> quietAt_;
};

}  // namespace jevbridge::browser
