#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "browser/tabs/gathering.hpp"
#include "browser/tabs/session_setup.hpp"
#include "browser/tabs/traffic.hpp"

namespace jevbridge::browser {

/// One tab: its CDP sessions, what their events have told, and calls into its documents.
class Tab final : public Frames, public std::enable_shared_from_this<Tab> {
 public:
  /// While one lives, the tab's waits for an answer also end once `condition` holds.
  class Interruption {
   public:
    Interruption(Tab& tab, std::function<bool()> condition)
        : tab_(tab), outer_(std::exchange(tab.interruption_, std::move(condition))) {}
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption() { tab_.interruption_ = std::move(outer_); }

   private:
    Tab& tab_;
    std::function<bool()> outer_;
  };

  /// What the page has last asked of the browser around it.
  struct Requests {
    /// The parameters of `Page.fileChooserOpened`, and the session that sent them.
    std::optional<json::object> fileChooser;
    std::string fileChooserSession;
    /// The data of a native drag that has begun.
    std::optional<json::object> drag;
    /// The document that opened the last dialog.
    std::string dialogUrl;
    /// The address of the last window that the page opened, and whether no input led to it.
    std::string windowUrl;
    bool windowUnprompted = false;
  };

  /// Prepares the paused target and lets it run.
  Tab(std::shared_ptr<Commons> commons, IoExecutor executor, const std::string& targetId,
      const std::string& sessionId, std::string id);

  /// What callers know it by: "t1".
  const std::string& id() const { return id_; }
  TimePoint opened() const { return opened_; }
  const Frame& top() const { return tree_.top().frame; }
  const FrameTree& tree() const { return tree_; }
  Traffic& traffic() { return traffic_; }
  Requests& requests() { return requests_; }
  const std::optional<core::Dialog>& dialog() const { return dialog_; }
  /// Answered once the tab is set up.
  const Reply& prepared() const { return prepared_; }
  bool closed() const { return closed_; }
  /// Whether the top document is about to be replaced. Chromium holds calls back meanwhile.
  bool leaving() const { return tree_.top().stage == FrameTree::Stage::fetching; }
  bool waitsForApproval() const { return leaving() && commons_->sent.holdsAny(); }
  void restartFetches() { tree_.restartFetches(); }

  void markClosed();
  /// Sends the window's shape to all its sessions again.
  void emulate();
  /// Notes a navigation that no event has announced yet.
  void expectNavigation() { tree_.expectNavigation(); }
  /// Without `text`, a prompt is accepted with the answer that it proposes.
  Reply answerDialog(bool accept, const std::string& text);
  /// Throws if the tab has crashed or the browser is lost.
  void checkAlive() const;

  /// False once the tab has crashed, or is caught in a loop or in dialogs.
  Async<bool> responds(Scope& scope);

  std::vector<Frame> list() const override;
  Reply send(const Frame& frame, std::string_view method, json::object params) override;
  Reply call(const Frame& frame, World world, std::string_view function,
             json::array arguments) override;
  Reply callAlong(const Frame& frame, std::string_view name, json::array arguments) override;
  Async<json::object> answer(Scope& scope, Reply reply, TimePoint until = never) override;
  Async<json::value> value(Scope& scope, Reply reply, TimePoint until = never) override;
  /// As `value`, for a call that follows input: nothing if the page has moved on meanwhile.
  Async<std::optional<json::value>> valueIfStill(Scope& scope, Reply reply);
  /// Waits until the page has taken input, or has opened a dialog, left or closed in response.
  Async<> taken(Scope& scope, Reply input);

 private:
  Reply adopt(const std::string& sessionId, Host host);
  void onEvent(const std::string& sessionId, std::string_view method, const json::object& params);
  void onAttached(const json::object& params);
  void onCommit(const json::object& params);
  void onParsed(const std::string& sessionId, const json::object& params);
  void relistContexts(const std::string& sessionId);
  void onDialog(const json::object& params);
  void setDialog(std::optional<core::Dialog> dialog);
  static Async<> commitAfterWrites(std::shared_ptr<Tab> tab, std::string sessionId,
                                   json::object response);
  static Async<> relistFrames(std::shared_ptr<Tab> tab);

  std::shared_ptr<Commons> commons_;
  IoExecutor executor_;
  std::string id_;
  TimePoint opened_ = Clock::now();
  FrameTree tree_;
  Traffic traffic_;
  Requests requests_;
  Reply prepared_;
  Gathering gathering_;
  struct Attachment {
    Host host = Host::tab;
    Cdp::Subscription events;
  };
  std::map<std::string, Attachment> sessions_;
  std::optional<core::Dialog> dialog_;
  std::string proposedAnswer_;
  std::function<bool()> interruption_;
  std::optional<Reply> lastAwaited_;
  bool lostSession_ = false;
  bool crashed_ = false;
  bool closed_ = false;
};

using TabPtr = std::shared_ptr<Tab>;

}  // namespace jevbridge::browser
