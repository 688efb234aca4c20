#pragma once

#include <string_view>

#include <jevbridge/core/page/observation.hpp>

#include "browser/frame.hpp"

namespace jevbridge::browser {

/// The mouse, as one session sees it. A click sent to the top of the tab can be lost on its way
/// into a frame of another process, so input goes to the session of its target.
class Mouse {
 public:
  Mouse(Frames& frames, Frame frame, bool right = false)
      : frames_(frames), frame_(std::move(frame)), right_(right) {}

  /// CDP's bits for the keys that are down.
  void setModifiers(int modifiers) { modifiers_ = modifiers; }
  /// Where the next event happens. Unlike a move, this cannot start a drag.
  void place(core::Point at) { at_ = at; }
  Reply move(core::Point to) {
    at_ = to;
    return send("mouseMoved", 0);
  }
  Reply press(int count) {
    held_ = true;
    return send("mousePressed", count);
  }
  Reply release(int count) {
    held_ = false;
    return send("mouseReleased", count);
  }
  Reply wheel(double deltaX, double deltaY) {
    return frames_.send(frame_, "Input.dispatchMouseEvent",
                        {{"type", "mouseWheel"},
                         {"x", at_.x},
                         {"y", at_.y},
                         {"deltaX", deltaX},
                         {"deltaY", deltaY}});
  }
  /// One event of a native drag that carries `data`.
  Reply carry(std::string_view type, core::Point at, const json::object& data) {
    at_ = at;
    return frames_.send(frame_, "Input.dispatchDragEvent",
                        {{"type", type}, {"x", at.x}, {"y", at.y}, {"data", data}});
  }

 private:
  Reply send(std::string_view type, int count) {
    const char* button = right_ ? "right" : "left";
    return frames_.send(frame_, "Input.dispatchMouseEvent",
                        {{"type", type},
                         {"x", at_.x},
                         {"y", at_.y},
                         {"button", held_ || count > 0 ? button : "none"},
                         {"buttons", held_ ? 1 + int{right_} : 0},
                         {"force", held_ ? 0.5 : 0.0},
                         {"modifiers", modifiers_},
                         {"clickCount", count}});
  }

  Frames& frames_;
  Frame frame_;
  bool right_;
  bool held_ = false;
  int modifiers_ = 0;
  core::Point at_;
};

}  // namespace jevbridge::browser
