#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/page/action.hpp>
#include <jevbridge/core/task/outcome.hpp>
#include <jevbridge/core/task/task.hpp>

#include "async/scope.hpp"

namespace jevbridge::core {
class Sent;
}

namespace jevbridge::browser {

struct Context;
class Logbook;

struct WindowOptions {
  core::Emulation emulation;
  /// Made on the first download.
  std::string downloadDir;
  std::int64_t scriptTimeoutMs = 0;
  /// Whether the controls of a child frame at this URL may be offered.
  std::function<bool(const std::string& url)> offersFrame;
  /// Called when a person closes the last tab of a visible window.
  std::function<void()> onClosedByUser;
  /// Someone may ask for any body or line of the console, not only for what went wrong.
  bool keepsAll = false;
};

/// A revised look reads only what has changed, where that is known. A thorough one also pays for
/// what a quick one can miss, such as declarative closed roots.
enum class Depth : std::uint8_t { revised, quick, thorough };

/// Where an action would land, checked a moment ago. Aiming may scroll, and does nothing else.
struct Aim {
  enum class Refusal : std::uint8_t { none, gone, covered, unusable };
  Refusal refusal = Refusal::none;
  /// With a refusal: what is in the way, in words.
  std::string obstacle;
  /// The control that the input would reach, as it is now. For a position it is the control
  /// there, and for a key the focused one.
  std::optional<core::Control> target;
  /// Where a drag would end.
  std::optional<core::Control> destination;
  core::Surroundings surroundings;
  /// The window's own notes for `dispatch`.
  json::object route;
};

struct Delivery {
  enum class Result : std::uint8_t {
    delivered,
    /// The last check before the input failed, and the page saw nothing that acts.
    withheld,
    /// The input arrived but did not take: a key was lost, a box stayed unchecked.
    failed,
  };
  Result result = Result::delivered;
  /// Why it was withheld or failed; for a script, what it returned.
  std::string detail;
};

/// `patient` also waits for slow timers and requests that might be the page's own business.
enum class Patience : std::uint8_t { normal, patient };

struct Settlement {
  /// Whether the action has sent a request of any kind.
  bool sentRequest = false;
};

/// A timer that runs for longer, and longer than a step, is taken for a clock and not for a save.
inline constexpr std::int64_t leastReachMs = 10'000;

/// How far `drain` goes.
enum class Drain : std::uint8_t {
  /// Only waits for the answers to the writes that actions have caused.
  answers,
  /// The tabs are about to close: first runs the timers that actions have set, and tells the
  /// pages that they are being left.
  leaving,
  /// The same, but stops between the two if a timer has run, so that the pages can be looked at.
  lingering,
};

/// What the last action has left, beyond what a look shows.
struct Aftermath {
  bool failedRequest = false;
  /// When the last wait ended, a placeholder still stood where content is to come.
  bool hollow = false;
};

/// Something the page did by itself that a reader may want to know.
struct Notice {
  /// "dialog", "tab_opened", "tab_closed" or "download".
  std::string kind;
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Notice, (), (kind, text))

struct ScreenshotOptions {
  bool jpeg = false;
  /// Texts to paint over, wherever they show in the page's text and fields.
  std::vector<std::string> masked;
  bool fullPage = false;
};

/// Chromium lets no call reach a page while the request for its next one is held.
struct AwaitingApproval : core::Error {
  AwaitingApproval()
      : Error(core::ErrorKind::runtime,
              "The page cannot be read until the approval of its request is answered.") {}
};

/// A session's tabs, seen and operated as one. Only the executor calls it, one call at a time.
/// Calls throw `core::Stop` with their scope, and `core::Error` when the tab or browser is lost.
class Window {
 public:
  /// Begins with one blank tab in `context`.
  static Async<std::shared_ptr<Window>> open(Scope& scope, std::shared_ptr<Context> context,
                                             WindowOptions options);
  virtual ~Window() = default;

  /// Retries by itself across navigations.
  virtual Async<core::Observation> observe(Scope& scope, Depth depth) = 0;
  /// The innermost rendered elements that show `text`, as controls of role "text". If it is
  /// `hidden`, the controls that would reveal it.
  virtual Async<std::vector<core::Control>> findText(Scope& scope, std::string text,
                                                     bool hidden = false) = 0;
  /// The shown elements that a CSS selector picks, in every frame. Unless `toRead`, a part of a
  /// control is described as that control. A usage error if it is no selector.
  virtual Async<std::vector<core::Control>> findBySelector(Scope& scope, std::string selector,
                                                           bool toRead) = 0;
  /// The tables and lists of every frame, as page/read/collections.js describes them.
  virtual Async<json::array> tables(Scope& scope, std::string selector, std::string shape) = 0;
  /// The whole page as compact Markdown, with each control's ref.
  virtual Async<std::string> markdown(Scope& scope) = 0;
  /// The viewport, as base64 PNG or JPEG at one pixel per CSS pixel.
  virtual Async<std::string> screenshot(Scope& scope, ScreenshotOptions options) = 0;
  /// The page as it prints, in base64. Throws if it shows one of `secrets`.
  virtual Async<std::string> pdf(Scope& scope, std::vector<std::string> secrets) = 0;
  /// Gives all tabs, and those to come, this shape. A usage error if the browser refuses a part.
  virtual Async<> emulate(Scope& scope, core::Emulation emulation) = 0;

  /// Waits up to `until` for a moving target to rest.
  virtual Async<Aim> aim(Scope& scope, core::Action action, TimePoint until) = 0;
  /// Sends the input once. `action.text` is final: the text itself, or the path of a file.
  /// If this throws, the input may have arrived.
  virtual Async<Delivery> dispatch(Scope& scope, core::Action action, Aim aim) = 0;
  /// Waits for what the last dispatch set off, up to `until`; a navigation, a download or a
  /// write that it started gets longer. Follows a new tab, and returns when a dialog opens.
  virtual Async<Settlement> settle(Scope& scope, Patience patience, TimePoint until) = 0;
  /// True once the page may differ from the last observation, false at `until`.
  virtual Async<bool> awaitChange(Scope& scope, TimePoint until) = 0;
  /// The same, but also false once the page has no work left, however slow.
  virtual Async<bool> awaitWork(Scope& scope, TimePoint until) = 0;
  /// Lets what is still to be saved leave, and waits for the answers. Timers of up to `reachMs`
  /// are run early. True if `lingering` has stopped short.
  virtual Async<bool> drain(Scope& scope, Drain drain, std::int64_t reachMs) = 0;
  /// Waits briefly for the timers and requests with which a new page began. False if it had none.
  virtual Async<bool> awaitStartUp(Scope& scope) = 0;
  virtual Aftermath aftermath() const = 0;

  virtual core::Sent& sent() = 0;
  /// The step that caused the request with this `networkId`, or 0. May be called at any time.
  virtual Async<int> causeOf(Scope& scope, std::string requestId) = 0;
  /// While a write is held, `settle` and `drain` return instead of waiting for it.
  virtual void hold(const std::string& requestId, bool held) = 0;
  /// Whether the active tab's page has opened a WebSocket, whose messages cannot be held.
  virtual bool talksOverSocket() = 0;
  /// What the page has put in an alert since the last input, a line each.
  virtual std::string announced() const = 0;

  /// The finished downloads, oldest first.
  virtual std::vector<core::Download> downloads() const = 0;
  virtual std::vector<Notice> takeNotices() = 0;
  virtual Logbook& logbook() = 0;
  /// Whether the target or frame with this CDP id is one of this window's.
  virtual bool owns(const std::string& frameId) const = 0;
  /// Stops following the tabs, and closes them where releasing the context would not.
  virtual Async<> close(Scope& scope) = 0;
  /// In place of that, leaves the context one blank tab, and wipes all that pages have stored.
  virtual Async<> vacate(Scope& scope) = 0;
};

}  // namespace jevbridge::browser
