#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "browser/frame.hpp"
#include "browser/window.hpp"

namespace jevbridge::browser {

class Documents;

/// An element, and the point where input would reach it.
struct Spot {
  Frame frame;
  /// The element's number in its document.
  std::int64_t element = 0;
  /// From the top left of the tab's viewport.
  core::Point inTab;
  /// From the top left of the topmost frame of `frame.sessionId`, for input sent to that session.
  core::Point inSession;
};

struct Sighting {
  /// All but its `route`.
  Aim aim;
  /// Set unless the aim was refused or the action has no target. A key with nothing focused has
  /// the focused document's body.
  std::optional<Spot> spot;
  /// From the spot to the pointer, where the target's popup has opened under it.
  std::optional<core::Point> resting;
  /// Where a drag ends.
  std::optional<Spot> destination;
};

/// Reads a window's pages. Its calls throw as `Frames::value` does; after `Interrupted` they may
/// be made again.
class Sight {
 public:
  explicit Sight(std::function<bool(const std::string& url)> offersFrame);
  Sight(const Sight&) = delete;
  Sight& operator=(const Sight&) = delete;
  ~Sight();

  /// Fills in what the documents know: all but `dialog`, `tabs`, `failure` and the history.
  /// A look ahead serves if nothing has happened since its `moment`.
  Async<core::Observation> observe(Scope& scope, Frames& frames, Depth depth,
                                   std::uint64_t moment = 0);
  /// The next look may tell only what has changed. Looking again then reads the whole page.
  void expectInput() { followsInput_ = true; }
  /// Asks for that look now, in a tab without frames, to share a message with other questions. With
  /// it comes an aim at the field after the one that was `entered`, which is the likely next
  /// target.
  void lookAhead(Frames& frames, const Spot& entered, std::uint64_t moment);
  Async<std::string> markdown(Scope& scope, Frames& frames);
  Async<json::array> tables(Scope& scope, Frames& frames, std::string selector, std::string shape);
  /// The places where `text` is rendered, as controls of role "text" that can be aimed at.
  Async<std::vector<core::Control>> findText(Scope& scope, Frames& frames, std::string text,
                                             bool hidden);
  Async<std::vector<core::Control>> findBySelector(Scope& scope, Frames& frames,
                                                   std::string selector, bool toRead);

  /// Finds the action's target by ref, position or (`type`, `press`) focus, scrolls it into view,
  /// waits up to `until` for it to rest, and checks that input would reach it.
  /// An aim ahead serves as a look ahead does.
  Async<Sighting> aim(Scope& scope, Frames& frames, core::Action action, TimePoint until,
                      std::uint64_t moment = 0);

  /// True once a document may differ from its last look, false at `until`.
  Async<bool> awaitChange(Scope& scope, Frames& frames, TimePoint until);

 private:
  struct Ahead {
    Frame top;
    Reply reply;
    std::uint64_t moment = 0;
    TimePoint expiry;
  };

  struct Aimed {
    Sighting sighting;
    std::uint64_t moment = 0;
    TimePoint expiry;
  };

  std::unique_ptr<Documents> documents_;
  std::optional<Ahead> ahead_;
  Aimed aimed_;
  bool followsInput_ = false;
};

}  // namespace jevbridge::browser
