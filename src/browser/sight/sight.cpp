#include "browser/sight/sight.hpp"

#include <algorithm>
#include <utility>

#include "browser/sight/aiming.hpp"
#include "browser/sight/assembly.hpp"
#include "browser/sight/documents.hpp"
#include "browser/sight/suspects.hpp"
#include "browser/sight/wire.hpp"

namespace jevbridge::browser {
namespace {

/// The longest that a page's timer is set for at a time.
constexpr std::int64_t maxWatchMs = 60'000;
constexpr std::int64_t aheadLifeMs = 100;
/// About one frame.
constexpr std::int64_t aimLifeMs = 20;

Async<Reports> read(Scope& scope, Frames& frames, Documents& documents, std::string name,
                    Documents::Arguments arguments, Depth depth) {
  if (depth != Depth::thorough) {
    auto reports = co_await documents.askAll(scope, frames, name, arguments);
    const bool doubtful = co_await mayHideClosedRoots(scope, frames, reports);
    if (!doubtful) co_return reports;
  }
  auto offered = co_await documents.offered(scope, frames);
  co_await Documents::revealClosedRoots(scope, frames, std::move(offered));
  co_return co_await documents.askAll(scope, frames, name, arguments);
}

}  // namespace

Sight::Sight(std::function<bool(const std::string& url)> offersFrame)
    : documents_(std::make_unique<Documents>(std::move(offersFrame))) {}

Sight::~Sight() = default;

void Sight::lookAhead(Frames& frames, const Spot& entered, std::uint64_t moment) {
  const Frame& top = entered.frame;
  if (ahead_ || documents_->editionOf(top) == 0) return;
  ahead_ = {top, documents_->lookAhead(frames, top, entered.element), moment, after(aheadLifeMs)};
}

Async<core::Observation> Sight::observe(Scope& scope, Frames& frames, Depth depth,
                                        std::uint64_t moment) {
  const bool followsInput = std::exchange(followsInput_, false);
  const bool revises = depth == Depth::revised || (followsInput && depth == Depth::quick);
  aimed_ = {};
  if (const auto ahead = std::exchange(ahead_, std::nullopt)) {
    const bool wanted = revises && ahead->moment == moment && Clock::now() < ahead->expiry;
    auto aim = co_await documents_->keepAhead(scope, frames, ahead->top, ahead->reply);
    if (aim && wanted) {
      const TimePoint expiry = std::min(ahead->expiry, after(aimLifeMs));
      core::Observation page = joinObservation(documents_->lastLook());
      aimed_ = {readAimAhead(*aim, ahead->top, page), moment, expiry};
      co_return page;
    }
  }
  const Documents::Arguments held = [&](const Frame& frame) {
    return json::array(1, json::value(revises ? documents_->editionOf(frame) : 0));
  };
  auto reports = co_await read(scope, frames, *documents_, "look", held, depth);
  co_return joinObservation(documents_->keepLook(std::move(reports)));
}

Async<std::string> Sight::markdown(Scope& scope, Frames& frames) {
  const Documents::Arguments prefix = [](const Frame& frame) {
    return json::array(1, json::value(wire::refPrefix(frame.number)));
  };
  const auto reports = co_await read(scope, frames, *documents_, "markdown", prefix, Depth::quick);
  co_return joinContent(reports, "\n\n");
}

Async<json::array> Sight::tables(Scope& scope, Frames& frames, std::string selector,
                                 std::string shape) {
  const Documents::Arguments wanted = [&](const Frame& frame) {
    return json::array{wire::refPrefix(frame.number), selector, shape};
  };
  const auto reports = co_await read(scope, frames, *documents_, "tables", wanted, Depth::quick);
  json::array tables;
  // Only a frame that its parent shows counts.
  std::vector<int> shown(1, 0);
  for (std::size_t at = 0; at < shown.size(); ++at) {
    if (!reports.contains(shown[at])) continue;
    const json::object& body = reports.at(shown[at]).body;
    for (const auto& table : core::arrayAt(body, "tables")) tables.push_back(table);
    for (const auto& frame : core::arrayAt(body, "frames"))
      shown.push_back(static_cast<int>(core::numberAt(frame.as_object(), "number")));
  }
  co_return tables;
}

Async<std::vector<core::Control>> Sight::findText(Scope& scope, Frames& frames, std::string text,
                                                  bool hidden) {
  const Documents::Arguments wanted = [&text](const Frame&) {
    return json::array(1, json::value(text));
  };
  const std::string call = hidden ? "findOpeners" : "findText";
  const auto reports = co_await read(scope, frames, *documents_, call, wanted, Depth::quick);
  co_return joinControls(reports);
}

Async<std::vector<core::Control>> Sight::findBySelector(Scope& scope, Frames& frames,
                                                        std::string selector, bool toRead) {
  const Documents::Arguments wanted = [&](const Frame&) { return json::array{selector, toRead}; };
  const auto reports =
      co_await read(scope, frames, *documents_, "findBySelector", wanted, Depth::quick);
  if (!reports.empty() && core::flagAt(reports.begin()->second.body, "invalid")) {
    throw core::usageError(
        fmt::format("\"{}\" is not a CSS selector", core::shortened(selector, 200)));
  }
  co_return joinControls(reports);
}

Async<Sighting> Sight::aim(Scope& scope, Frames& frames, core::Action action, TimePoint until,
                           std::uint64_t moment) {
  Aimed aimed = std::exchange(aimed_, {});
  if (aimed.moment != moment || Clock::now() >= aimed.expiry) aimed.sighting = {};
  return aimAction(scope, frames, *documents_, std::move(action), until, std::move(aimed.sighting));
}

Async<bool> Sight::awaitChange(Scope& scope, Frames& frames, TimePoint until) {
  const auto offered = co_await documents_->offered(scope, frames);
  const auto answered = std::make_shared<Signal>();
  while (Clock::now() < until) {
    const auto end = std::min(until, after(maxWatchMs));
    const auto span = std::chrono::ceil<Milliseconds>(end - Clock::now()).count();
    std::vector<Reply> watches;
    for (const auto& frame : offered) {
      watches.push_back(
          callScript(frames, frame, "awaitChange", json::array(1, json::value(span))));
      watches.back().alsoNotify(answered);
    }
    // A watch ends early only on a change, or when its document goes, which is one too.
    if (std::ranges::any_of(watches, &Reply::ready)) co_return true;
    const bool woken = co_await scope.wait(*answered, end);
    if (woken && Clock::now() < end) co_return true;
  }
  co_return false;
}

}  // namespace jevbridge::browser
