#include "browser/tabs/settling.hpp"

#include <algorithm>

#include "browser/tabs/hook.hpp"

namespace jevbridge::browser {

namespace {

using Stage = FrameTree::Stage;

/// For a requested navigation to start; the browser may drop it without a word.
constexpr Milliseconds startWait{1000};
/// A lazy frame is requested at once but only starts when it is scrolled to.
constexpr Milliseconds frameStartWait{50};
/// For a document to be parsed; some never end.
constexpr Milliseconds parseWait{10'000};
/// For `load`, where some pages start their work, but which slow images hold up.
constexpr Milliseconds loadEventWait{300};
/// For a frame that came with the page: it may be an advertisement.
constexpr Milliseconds incidentalFrameWait{1000};
/// For a new page to find that its visitor may not stay.
constexpr Milliseconds startUpWait{2500};
/// For the page to react: within an action, and to the end of a long wait.
constexpr Milliseconds reactionWait{2000};
/// For a document to answer after its time is up; past that it is busy or hung.
constexpr Milliseconds answerWait{250};
/// A leaving page is asked again after each request that it sends, this often.
constexpr int maxLeavingRounds = 8;

}  // namespace

Reply Settling::begin(const TabPtr& tab, const Frame& frame) {
  commons_.episode = {};
  commons_.episode.began = Clock::now();
  commons_.episode.frameId = frame.id;
  const std::size_t action = commons_.steps.size();
  commons_.steps.push_back(0);
  origin_ = tab;
  resume();
  for (const auto& node : tab->tree().nodes()) {
    if (node.frame.id != frame.id && concerns(*tab, node.frame))
      hook::begin(*tab, node.frame, action);
  }
  return hook::begin(*tab, frame, action);
}

void Settling::resume() {
  commons_.steps.back() = commons_.sent.step();
  commons_.episode.phase = Episode::Phase::dispatching;
  quietAt_.reset();
  probe_.reset();
  calm_ = false;
}

std::uint64_t Settling::probe() {
  const TabPtr tab = origin_.lock();
  const auto* node = tab ? tab->tree().find(commons_.episode.frameId) : nullptr;
  if (!probe_) {
    ++probes_;
    probedAt_ = commons_.stirs;
    if (node) probe_ = {hook::isCalm(*tab, node->frame), node->frame.id};
  }
  return probes_;
}

std::uint64_t Settling::calmSince() const {
  return calm_ && probedAt_ == commons_.stirs ? probes_ : 0;
}

/// The frame that need not be asked, as its probe found it calm and nothing has stirred since.
Async<std::string> Settling::calmFrame(Scope& scope, TabPtr tab, TimePoint until) {
  const auto probe = std::exchange(probe_, std::nullopt);
  calm_ = false;
  if (!probe || probedAt_ != commons_.stirs || framesToPass_ > 0) co_return "";
  try {
    const json::value said = co_await tab->value(scope, probe->reply, until);
    calm_ = said == json::value(true);
  } catch (const core::Error&) {
    tab->checkAlive();
  }
  co_return calm_ ? probe->frameId : "";
}

/// The top frame, the one that got the input, and those between them.
bool Settling::concerns(Tab& tab, const Frame& frame) const {
  const auto* node = tab.tree().find(commons_.episode.frameId);
  while (node && node->frame.id != frame.id) node = tab.tree().find(node->frame.parentId);
  return node || frame.parentId.empty();
}

Async<bool> Settling::react(Scope& scope) {
  probe();
  const bool quiet = co_await untilQuiet(scope, Patience::normal, Clock::now() + reactionWait);
  if (quiet && !outlasted_) quietAt_ = commons_.stirs;
  co_return !calm_;
}

Async<Settlement> Settling::settle(Scope& scope, Patience patience, TimePoint until) {
  const bool reacted = std::exchange(quietAt_, std::nullopt) == commons_.stirs;
  if (!reacted || patience == Patience::patient) co_await untilQuiet(scope, patience, until);

  const Settlement settlement{commons_.episode.fetched};
  if (commons_.sent.holdsAny()) co_return settlement;
  if (commons_.openDialogs == 0) {
    for (const TabPtr& tab : tabs_.all()) {
      tab->traffic().giveUp();
      abandonSlowNavigation(*tab);
    }
  }
  commons_.episode.phase = Episode::Phase::over;
  co_return settlement;
}

Async<> Settling::awaitWrites(Scope& scope) {
  // Each write has its own time, which a page that never stops writing must not add up.
  const TimePoint began = Clock::now();
  const TimePoint limit = began + longWait;
  while (commons_.openDialogs == 0 && !commons_.sent.holdsAny()) {
    TimePoint busy;
    for (const TabPtr& tab : tabs_.all()) {
      if (tab->traffic().writingUntil() > began) tab->checkAlive();
      busy = std::max(busy, std::min(tab->traffic().writingUntil(), limit));
      if (!tab->traffic().takeBodies()) busy = std::max(busy, began + reactionWait);
    }
    if (Clock::now() >= busy) break;
    co_await scope.wait(*commons_.signal, busy);
  }
}

Async<bool> Settling::leave(Scope& scope, std::vector<TabPtr> tabs, std::int64_t reachMs,
                            bool closing, bool pausing) {
  bool done = false;
  bool paused = false;
  for (int round = 0; !done && round < maxLeavingRounds; ++round) {
    co_await awaitWrites(scope);
    if (commons_.openDialogs > 0 || commons_.sent.holdsAny()) co_return false;
    const bool retrying = !commons_.sent.failures(1).empty();
    std::vector<std::pair<TabPtr, Reply>> questions;
    for (const TabPtr& tab : tabs) {
      for (const auto& node : tab->tree().nodes()) {
        if (node.frame.main.uniqueId.empty() || tab->leaving() || tab->closed()) continue;
        questions.emplace_back(tab,
                               hook::leave(*tab, node.frame, reachMs, retrying, closing, pausing));
      }
    }
    bool sent = false;
    done = true;
    const TimePoint until = Clock::now() + reactionWait;
    for (const auto& question : questions) {
      Tab& tab = *question.first;
      const Tab::Interruption interruption(tab, [&] { return tab.leaving(); });
      try {
        const json::value said = co_await tab.value(scope, question.second, until);
        if (!said.is_object()) continue;
        sent |= core::flagAt(said.get_object(), "sent");
        done &= core::flagAt(said.get_object(), "done");
        paused |= core::flagAt(said.get_object(), "paused");
      } catch (const core::Error&) {
        paused = true;  // That document has gone, and the next has not been told.
      }
    }
    if (sent && !done) {
      co_await untilQuiet(scope, Patience::normal, Clock::now() + reactionWait);
      commons_.episode.phase = Episode::Phase::over;
    }
  }
  co_await awaitWrites(scope);
  co_return pausing && (paused || !done);
}

Async<bool> Settling::awaitStartUp(Scope& scope, TabPtr tab) {
  const TimePoint committed = tab->tree().top().committed;
  const TimePoint limit = committed + startUpWait;
  bool waited = false;
  while (!tab->closed() && commons_.openDialogs == 0 && !commons_.sent.holdsAny()) {
    const TimePoint since = tab->traffic().startingSince();
    const TimePoint end = since == TimePoint() ? std::min(startUpEnds_, limit) : limit;
    if (Clock::now() >= end || tab->tree().top().committed != committed || tab->leaving()) break;
    waited = true;
    const bool stirred = co_await scope.wait(*commons_.signal, end);
    // An answer or a timer may have set further timers.
    if (!stirred || tab->traffic().startingSince() != since)
      co_await askDocuments(scope, tab, Patience::normal, Clock::now() + startUpWait);
  }
  co_return waited || tab->leaving() || tab->tree().top().committed != committed;
}

Async<bool> Settling::awaitHandler(Scope& scope, TabPtr tab, core::Point point, TimePoint until) {
  const auto patience = until - Clock::now();
  bool waited = false;
  while (started_ != tab->tree().top().loaderId && !tab->leaving()) {
    const TimePoint since = tab->traffic().startingSince();
    const bool loading = since != TimePoint() && Clock::now() < since + patience;
    if (!loading && Clock::now() >= startUpEnds_) break;
    const Reply asking = hook::handlerAt(*tab, tab->top(), point);
    const auto handler = co_await tab->valueIfStill(scope, asking);
    // A timer is a weaker sign than a request: many pages that are ready have one.
    // What a running application still waits for is more likely a long poll than its handlers.
    const bool starting = loading && !tab->traffic().applicationRuns();
    if (handler != json::value("nothing") && !(starting && handler == json::value("browser")))
      break;

    const TimePoint end = std::min(until, loading ? since + patience : startUpEnds_);
    while (tab->traffic().startingSince() == since && Clock::now() < end && !tab->closed()) {
      co_await scope.wait(*commons_.signal, end);
    }
    waited = true;
    co_await askDocuments(scope, tab, Patience::normal, std::max(until, Clock::now() + startWait));
    if (Clock::now() >= until) started_ = tab->tree().top().loaderId;
  }
  co_return waited;
}

/// Alternates between what the browser reports and what the documents do, since each can set the
/// other off. False if the time ran out or a dialog opened first.
Async<bool> Settling::untilQuiet(Scope& scope, Patience patience, TimePoint until) {
  commons_.episode.phase = Episode::Phase::settling;
  const TimePoint limit = std::max(until, Clock::now() + longWait);
  Report report;
  std::optional<std::uint64_t> askedAt;
  while (!tabs_.all().empty()) {
    const TabPtr tab = tabs_.follow();
    tab->checkAlive();
    if (commons_.openDialogs > 0 || commons_.sent.holdsAny()) co_return false;

    const TimePoint busy =
        std::max(std::min(busyUntil(*tab, report, patience, until), limit), downloads_.busyUntil());
    if (Clock::now() < busy) {
      co_await scope.wait(*commons_.signal, busy);
      // What ends a long wait, such as a new document, needs time of its own.
      if (busy > until) until = std::max(until, std::min(Clock::now() + reactionWait, limit));
    } else if (askedAt == commons_.stirs || Clock::now() >= until || tab->leaving()) {
      co_return Clock::now() < until;
    } else {
      askedAt = commons_.stirs;
      if (const TabPtr opener = openerToFill(*tab)) {
        co_await askDocuments(scope, opener, patience, until);
      }
      report = co_await askDocuments(scope, tab, patience, until);
      if (tabs_.movesOnFrom(*tab)) askedAt.reset();
    }
  }
  co_return true;
}

/// The tab whose action opened `tab` blank, and may be about to write to it or send it somewhere.
TabPtr Settling::openerToFill(const Tab& tab) const {
  TabPtr origin = origin_.lock();
  const bool blank = tab.top().url == "about:blank" && tab.tree().top().stage == Stage::idle;
  return origin && origin.get() != &tab && blank ? origin : nullptr;
}

TimePoint Settling::busyUntil(Tab& tab, const Report& report, Patience patience,
                              TimePoint until) const {
  const bool eager = patience == Patience::patient || report.unfinished;
  TimePoint latest = tab.traffic().busyUntil(until, eager);
  for (const auto& node : tab.tree().nodes()) {
    const bool involved = node.frame.parentId.empty() || node.frame.id == commons_.episode.frameId;
    if (!involved && node.since < commons_.episode.began) continue;
    const bool cameWithPage = tab.tree().top().committed > commons_.episode.began;
    const TimePoint loading = loadingUntil(node, until, involved);
    const bool incidental = !involved && cameWithPage && !eager;
    latest = std::max(latest,
                      incidental ? std::min(loading, node.since + incidentalFrameWait) : loading);
  }
  if (const TabPtr origin = origin_.lock(); origin && origin.get() != &tab && !origin->closed()) {
    latest = std::max(latest,
                      origin->traffic().busyUntil(openerToFill(tab) ? until : TimePoint(), false));
  }
  if (downloads_.begunInEpisode() < report.downloads) latest = std::max(latest, until);
  return latest;
}

TimePoint Settling::loadingUntil(const FrameTree::Node& node, TimePoint until,
                                 bool involved) const {
  switch (node.stage) {
    case Stage::requested:
      return node.since + (involved ? startWait : frameStartWait);
    case Stage::fetching:
      return involved ? node.since + longWait : until;
    case Stage::parsing:
      return involved ? node.since + parseWait : until;
    case Stage::loading:
      return std::min(node.since + loadEventWait, until);
    case Stage::idle:
      break;
  }
  return {};
}

Async<Settling::Report> Settling::askDocuments(Scope& scope, TabPtr tab, Patience patience,
                                               TimePoint until) {
  if (tab->closed() || tabs_.all().empty()) co_return Report();
  const TabPtr active = tabs_.active();
  const Tab::Interruption interruption(*tab, [&] {
    return tab->leaving() || active->leaving() || tabs_.movesOnFrom(*active) ||
           commons_.sent.holdsAny();
  });
  const std::string calm = co_await calmFrame(scope, tab, until);
  const int frames = std::exchange(framesToPass_, 0);
  std::vector<std::pair<Reply, TimePoint>> questions;
  for (const auto& node : tab->tree().nodes()) {
    const bool concerned = concerns(*tab, node.frame);
    const TimePoint end = concerned ? until : std::min(until, node.committed + incidentalFrameWait);
    const bool isNew = node.committed > commons_.episode.began && Clock::now() < end;
    const bool scripted = !node.frame.main.uniqueId.empty();
    if (!scripted || node.frame.id == calm || !(concerned || isNew)) continue;
    questions.emplace_back(
        hook::quiet(*tab, node.frame, end, patience == Patience::patient, frames), end);
  }

  Report report;
  outlasted_ = commons_.episode.aftermath.hollow = false;
  for (const auto& question : questions) {
    try {
      const json::value said =
          co_await tab->value(scope, question.first, question.second + answerWait);
      if (!said.is_object()) continue;
      if (&question == &questions.front()) {
        report.unfinished = core::flagAt(said.get_object(), "unfinished");
        const double startUpMs = core::numberAt(said.get_object(), "startUpMs");
        startUpEnds_ = after(static_cast<std::int64_t>(std::clamp(startUpMs, 0.0, 60'000.0)));
      }
      commons_.episode.aftermath.hollow |= core::flagAt(said.get_object(), "hollow");
      outlasted_ |= core::flagAt(said.get_object(), "outlasted");
      report.downloads += core::numberAt(said.get_object(), "downloads") > 0 ? 1 : 0;
    } catch (const core::Error&) {
      tab->checkAlive();  // Else the document has gone or has broken the hook: nothing to wait for.
    }
  }
  co_return report;
}

Async<> Settling::awaitDocument(Scope& scope, TabPtr tab) {
  while (!tab->closed() && commons_.openDialogs == 0) {
    tab->checkAlive();
    if (tab->waitsForApproval()) throw AwaitingApproval();
    const auto& top = tab->tree().top();
    TimePoint ready;
    if (top.stage == Stage::fetching || top.stage == Stage::parsing) {
      ready = loadingUntil(top, never, true);
    } else if (top.frame.isolated.uniqueId.empty()) {
      ready = Clock::now() + startWait;
    }
    if (Clock::now() >= ready || !co_await scope.wait(*commons_.signal, ready)) break;
  }
  abandonSlowNavigation(*tab);
}

/// Until a navigation ends, Chromium lets no call reach the page.
void Settling::abandonSlowNavigation(Tab& tab) {
  if (!tab.leaving() || Clock::now() < tab.tree().top().since + longWait - answerWait) return;
  tab.send(tab.top(), "Page.stopLoading", {});
  tab.traffic().noteAbandoned();
}

}  // namespace jevbridge::browser
