#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <jevbridge/core/page/observation.hpp>
#include <jevbridge/core/task/task.hpp>

#include "browser/context.hpp"

namespace jevbridge::browser {

/// Something that a person did in a tab, or that followed from it.
struct Gesture {
  /// As page/record/index.js tells it; or "opened", "closed", "go to", "traverse", "reload",
  /// "chooser", "accept" or "dismiss".
  std::string kind;
  std::string tab;
  /// What the tab showed before.
  std::string url;
  /// What was typed, chosen or pressed, or an address.
  std::string text;
  /// Equal for gestures on one element.
  std::string key;
  core::Control target;
  /// The target's document just before the gesture, without its frames.
  core::Observation page;
  /// For a target that is plain text, all the passages that show it.
  std::vector<core::Control> texts;
  std::string selector;
  /// It is a button of one row among several.
  bool servesRow = false;
  core::Point at;
};

/// Watches a window that a person drives. Unlike a `Window`, it leaves dialogs, file choosers and
/// the viewport to them.
class Onlooker {
 public:
  Onlooker(std::shared_ptr<Context> context, std::function<void(Gesture)> onGesture);

  Async<> open(Scope& scope, std::string url, core::Viewport viewport);
  Async<> awaitLastTab(Scope& scope);
  /// Takes in what the pages have told, and has not arrived yet.
  Async<> catchUp(Scope& scope);
  std::string urlOf(const std::string& tab) const;

 private:
  struct Watched {
    std::string url;
    /// The next navigation is the page's own doing, or ours.
    bool requested = false;
    core::Dialog dialog;
    bool closed = false;
  };

  void onAttached(const std::string& parentTab, const json::object& params);
  void onEvent(const std::string& tab, std::string_view method, const json::object& params);
  void onTopFrame(const std::string& tab, std::string_view method, const json::object& params);
  void tell(const std::string& tab, Gesture gesture);

  std::shared_ptr<Context> context_;
  std::function<void(Gesture)> onGesture_;
  /// By target id, which is also the id of its top frame.
  std::map<std::string, Watched> tabs_;
  std::map<std::string, Cdp::Subscription> sessions_;
  std::string firstTab_;
  std::string firstSession_;
  Signal changed_;
};

}  // namespace jevbridge::browser
