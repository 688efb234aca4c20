#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "browser/frame.hpp"

namespace jevbridge::browser {

/// Calls `jevbridge[name]`, which page/index.js defines, in a frame's isolated world.
Reply callScript(Frames& frames, const Frame& frame, std::string_view name, json::array arguments);

/// What one document answered; see `report` in page/see/look.js.
struct Report {
  Frame frame;
  json::object body;
};
/// By frame number, so the top frame's is at 0.
using Reports = std::map<int, Report>;

/// Puts questions to a window's documents, and keeps their refs from ever being given twice.
class Documents {
 public:
  using Arguments = std::function<json::array(const Frame&)>;

  explicit Documents(std::function<bool(const std::string& url)> offersFrame)
      : offersFrame_(std::move(offersFrame)) {}

  /// The frames that may be read, the top one first, each made known to its parent's script.
  Async<std::vector<Frame>> offered(Scope& scope, Frames& frames);

  /// Calls a function that may give out refs, and waits for its answer.
  Async<json::object> ask(Scope& scope, Frames& frames, Frame frame, std::string name,
                          json::array arguments, TimePoint until);
  /// Likewise in all offered frames at once. A child that does not answer in time is left out.
  Async<Reports> askAll(Scope& scope, Frames& frames, std::string name, Arguments arguments);

  /// The number of the document's look that is kept, or 0.
  std::int64_t editionOf(const Frame& frame) const;
  /// Keeps the reports of a look, and makes those whole that only tell what has changed.
  const Reports& keepLook(Reports reports);
  /// Asks what an entry into `element` has changed since the look that is kept.
  Reply lookAhead(Frames& frames, const Frame& top, std::int64_t element);
  /// Keeps the reply to that, and gives the aim that came with it, which may be empty. Nothing if
  /// the reply has told nothing.
  Async<std::optional<json::object>> keepAhead(Scope& scope, Frames& frames, Frame top,
                                               Reply reply);
  const Reports& lastLook() const { return lastLook_; }

  /// Hands the scripts the closed shadow roots that the parser made, which costs a copy of the DOM.
  static Async<> revealClosedRoots(Scope& scope, Frames& frames, std::vector<Frame> documents);

 private:
  Reply send(Frames& frames, const Frame& frame, std::string_view name, json::array arguments);
  Async<json::object> receive(Scope& scope, Frames& frames, Frame frame, Reply reply,
                              TimePoint until);
  Async<> introduce(Scope& scope, Frames& frames, std::vector<Frame> all);

  std::function<bool(const std::string& url)> offersFrame_;
  /// By frame number: the first number that no element has had.
  std::map<int, std::int64_t> firstFree_;
  /// By frame number: the parent document that knows which of its elements holds the frame.
  std::map<int, std::string> introducedTo_;
  /// By frame number: a question that a busy frame has left unanswered.
  std::map<int, Reply> overdue_;
  Reports lastLook_;
};

/// The frame with this id, or null.
const Frame* frameWithId(const std::vector<Frame>& frames, const std::string& id);

}  // namespace jevbridge::browser
