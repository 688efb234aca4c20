#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "browser/cdp.hpp"

namespace jevbridge::browser {

/// The page's own scripts run in `main`; ours, out of their reach, in `isolated`.
enum class World : std::uint8_t { isolated, main };

struct ScriptContext {
  /// For `DOM.resolveNode`. Another process may reuse it.
  std::int64_t id = 0;
  /// Never reused, so the isolated one also identifies the document.
  std::string uniqueId;
};

/// One frame of a tab, as it was when listed.
struct Frame {
  std::string id;
  /// Empty for the top frame.
  std::string parentId;
  /// Differs from its parent's where the frame has its own process. Input and coordinates are
  /// then local to the session's topmost frame.
  std::string sessionId;
  std::string url;
  /// 0 for a top frame; else never reused within the window.
  int number = 0;
  ScriptContext isolated;
  ScriptContext main;
};

/// No answer will come: a dialog has opened, the document is gone, or the time allowed is over.
class Interrupted : public core::Error {
 public:
  explicit Interrupted(const std::string& cause) : Error(core::ErrorKind::runtime, cause) {}
};

/// A tab's documents, and the way to ask them something. Commands pipeline: send several, then
/// await their replies.
class Frames {
 public:
  virtual ~Frames() = default;

  /// The frames that hold a document: the top one first, and parents before their children.
  virtual std::vector<Frame> list() const = 0;
  virtual Reply send(const Frame& frame, std::string_view method, json::object params) = 0;
  /// Calls `function`, the source of a JavaScript function, and awaits the promise if it gives one.
  virtual Reply call(const Frame& frame, World world, std::string_view function,
                     json::array arguments) = 0;
  /// Calls `jevbridge[name]` of page/index.js, which must answer promptly. Such calls share one
  /// message until something else is sent or awaited.
  virtual Reply callAlong(const Frame& frame, std::string_view name, json::array arguments) = 0;

  /// The result of `send`. Throws `Interrupted`, `ProtocolError` if Chromium refuses, and another
  /// `core::Error` if the tab has crashed or the browser is lost.
  virtual Async<json::object> answer(Scope& scope, Reply reply, TimePoint until = never) = 0;
  /// What the function of `call` returned. Throws `Interrupted` also when its document is gone,
  /// and `core::Error` with the message if the function threw.
  virtual Async<json::value> value(Scope& scope, Reply reply, TimePoint until = never) = 0;
};

}  // namespace jevbridge::browser
