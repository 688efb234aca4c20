#include "browser/sight/suspects.hpp"

#include "browser/sight/element.hpp"

namespace jevbridge::browser {
namespace {

/// Past this many, one copy of the page is the cheaper way to know.
constexpr std::size_t maxSuspects = 30;
constexpr std::int64_t suspectPatienceMs = 2000;

Async<bool> hostsAny(Scope& scope, Frames& frames, const Frame& frame, const json::array& numbers) {
  const TimePoint until = after(suspectPatienceMs);
  std::vector<Reply> replies;
  for (const auto& number : numbers) {
    replies.push_back(element::handle(frames, Spot{frame, number.to_number<std::int64_t>()}));
  }
  for (Reply& reply : replies) {
    const json::object handle = co_await frames.answer(scope, reply, until);
    const auto objectId = core::stringAt(core::objectAt(handle, "result"), "objectId");
    reply = frames.send(frame, "DOM.describeNode", {{"objectId", objectId}, {"depth", 0}});
    frames.send(frame, "Runtime.releaseObject", {{"objectId", objectId}});
  }
  for (const Reply& reply : replies) {
    const json::object described = co_await frames.answer(scope, reply, until);
    if (core::objectAt(described, "node").contains("shadowRoots")) co_return true;
  }
  co_return false;
}

}  // namespace

Async<bool> mayHideClosedRoots(Scope& scope, Frames& frames, const Reports& reports) {
  for (const auto& entry : reports) {
    const Report& report = entry.second;
    const json::array& suspects = core::arrayAt(report.body, "suspects");
    if (suspects.empty()) continue;
    bool doubtful = true;
    try {
      if (suspects.size() <= maxSuspects) {
        doubtful = co_await hostsAny(scope, frames, report.frame, suspects);
      }
    } catch (const Interrupted&) {    // NOLINT(bugprone-empty-catch): the doubt stands.
    } catch (const ProtocolError&) {  // NOLINT(bugprone-empty-catch)
    }
    if (doubtful) co_return true;
  }
  co_return false;
}

}  // namespace jevbridge::browser
