#include "browser/window.hpp"

#include <array>

#include <jevbridge/core/text/showing.hpp>

#include "browser/tabs/emulating.hpp"
#include "browser/tabs/history.hpp"
#include "browser/tabs/hook.hpp"
#include "browser/tabs/logbook.hpp"
#include "browser/tabs/operator.hpp"
#include "browser/tabs/pictures.hpp"

namespace jevbridge::browser {

namespace {

/// How long reading is tried again while the page keeps replacing its document.
constexpr Milliseconds retryLimit{10'000};
constexpr Milliseconds retryPause{20};
/// The browser can pause a request before the page's process has told of it.
constexpr Milliseconds announcementWait{1000};
/// How often a watch for a change stops to see whether the page has run out of work.
constexpr Milliseconds longestWatch{128};

bool leavesPage(const core::Action& action) {
  using enum core::Operation;
  return action.operation == navigate || action.operation == reload || action.operation == back ||
         action.operation == forward || action.operation == close_tab;
}

/// A link leads somewhere, and the wheel turns, before any script has run.
bool mayNeedScript(const core::Action& action, const Aim& aim) {
  if (aim.refusal != Aim::Refusal::none || !aim.target || aim.target->ref.starts_with('f')) {
    return false;
  }
  const bool leads = !aim.target->href.empty() && !aim.surroundings.linkActs;
  return !leads && action.operation != core::Operation::scroll;
}

class TabbedWindow final : public Window {
 public:
  TabbedWindow(const std::shared_ptr<Commons>& commons, const IoExecutor& executor,
               const std::string& browserSession)
      : commons_(commons),
        tabs_(commons, executor, browserSession),
        downloads_(commons, browserSession, tabs_),
        sight_(commons->options.offersFrame),
        settling_(*commons, tabs_, downloads_),
        operator_(*commons, tabs_, sight_, settling_) {}

  Async<> start(Scope& scope) {
    if (!shared()) downloads_.divert(true);
    co_await tabs_.start(scope);
  }

  Async<core::Observation> observe(Scope& scope, Depth depth) override {
    const auto look = [&] { return observeOnce(scope, depth); };
    co_return co_await retrying<core::Observation>(scope, look);
  }

  Async<std::string> markdown(Scope& scope) override {
    const auto read = [&] { return markdownOnce(scope); };
    co_return co_await retrying<std::string>(scope, read);
  }

  Async<std::vector<core::Control>> findText(Scope& scope, std::string text, bool hidden) override {
    const auto find = [&] { return findTextOnce(scope, text, hidden); };
    co_return co_await retrying<std::vector<core::Control>>(scope, find);
  }

  Async<json::array> tables(Scope& scope, std::string selector, std::string shape) override {
    const auto read = [&] { return tablesOnce(scope, selector, shape); };
    co_return co_await retrying<json::array>(scope, read);
  }

  Async<std::vector<core::Control>> findBySelector(Scope& scope, std::string selector,
                                                   bool toRead) override {
    const auto find = [&] { return findBySelectorOnce(scope, selector, toRead); };
    co_return co_await retrying<std::vector<core::Control>>(scope, find);
  }

  Async<std::string> screenshot(Scope& scope, ScreenshotOptions options) override {
    const auto capture = [&] { return screenshotOnce(scope, options); };
    co_return co_await retrying<std::string>(scope, capture);
  }

  Async<std::string> pdf(Scope& scope, std::vector<std::string> secrets) override {
    const TabPtr tab = co_await readyTab(scope);
    co_return co_await printToPdf(scope, tab, std::move(secrets));
  }

  Async<> emulate(Scope& scope, core::Emulation emulation) override {
    return emulateIn(scope, *commons_, tabs_, std::move(emulation));
  }

  Async<Aim> aim(Scope& scope, core::Action action, TimePoint until) override {
    const auto take = [&] { return operator_.aim(scope, action, until); };
    Aim aim = co_await retrying<Aim>(scope, take);
    if (!mayNeedScript(action, aim)) co_return aim;
    const core::Box& box = aim.target->box;
    const core::Point middle{box.x + box.width / 2, box.y + box.height / 2};
    if (!co_await settling_.awaitHandler(scope, tabs_.active(), middle, until)) co_return aim;
    co_return co_await retrying<Aim>(scope, take);
  }

  Async<Delivery> dispatch(Scope& scope, core::Action action, Aim aim) override {
    if (shared()) downloads_.divert(true);
    hadInput_ |= aim.target.has_value();
    if (hadInput_ && leavesPage(action)) {
      const bool closing = action.operation == core::Operation::close_tab;
      TabPtr tab = closing && !action.text.empty() ? tabs_.find(action.text) : nullptr;
      std::vector<TabPtr> left;
      if (!tabs_.all().empty()) left.push_back(tab ? std::move(tab) : tabs_.active());
      co_await settling_.leave(scope, std::move(left), leastReachMs, closing, false);
    }
    textBeforeInput_ = latestText_;
    co_return co_await operator_.dispatch(scope, std::move(action), std::move(aim));
  }

  Async<Settlement> settle(Scope& scope, Patience patience, TimePoint until) override {
    Settlement settlement = co_await settling_.settle(scope, patience, until);
    if (shared()) downloads_.divert(false);
    downloads_.requireKept();
    co_return settlement;
  }

  Async<bool> awaitChange(Scope& scope, TimePoint until) override {
    const TabPtr tab = tabs_.active();
    const auto movedOn = [&] {
      return tabs_.movesOnFrom(*tab) || events() != eventsSeen_ || commons_->sent.holdsAny();
    };
    if (movedOn()) co_return true;
    // A dialog that was seen freezes the page; only a person could close it.
    while (commons_->openDialogs > 0 && !movedOn()) {
      if (!co_await scope.wait(*commons_->signal, until)) co_return false;
    }
    const Tab::Interruption interruption(*tab, movedOn);
    try {
      co_return co_await sight_.awaitChange(scope, *tab, until);
    } catch (const Interrupted&) {
      co_return Clock::now() < until;
    }
  }

  Async<bool> awaitWork(Scope& scope, TimePoint until) override {
    const TabPtr tab = tabs_.active();
    if (commons_->openDialogs > 0) co_return false;
    if (tab->leaving()) co_return true;
    const Reply quiet = hook::quiet(*tab, tab->top(), until, true, 0);
    for (Milliseconds span{2}; Clock::now() < until; span = std::min(2 * span, longestWatch)) {
      const bool idle = quiet.ready() && tab->traffic().busyUntil(until, true) <= Clock::now();
      if (idle) break;
      if (co_await awaitChange(scope, std::min(until, Clock::now() + span))) co_return true;
    }
    co_return false;
  }

  Async<bool> drain(Scope& scope, Drain drain, std::int64_t reachMs) override {
    const bool pausing = drain == Drain::lingering;
    if (drain != Drain::answers)
      co_return co_await settling_.leave(scope, tabs_.all(), reachMs, true, pausing);
    co_await settling_.awaitWrites(scope);
    co_return false;
  }

  Async<bool> awaitStartUp(Scope& scope) override {
    return settling_.awaitStartUp(scope, tabs_.active());
  }

  Aftermath aftermath() const override { return commons_->episode.aftermath; }

  core::Sent& sent() override { return commons_->sent; }

  Async<int> causeOf(Scope& scope, std::string requestId) override {
    const std::shared_ptr<Commons> commons = commons_;
    const bool underWay = commons->episode.phase != Episode::Phase::over;
    const int presumed = underWay ? commons->steps.back() : 0;
    const TimePoint until = Clock::now() + announcementWait;
    while (!requestId.empty() && !commons->sent.find(requestId) && Clock::now() < until) {
      co_await scope.wait(*commons->signal, until);
    }
    const auto* entry = commons->sent.find(requestId);
    co_return entry ? entry->cause : presumed;
  }

  void hold(const std::string& requestId, bool held) override {
    commons_->sent.hold(requestId, held);
    for (const TabPtr& tab : tabs_.all()) {
      tab->traffic().restart(requestId);
      tab->restartFetches();
    }
    ++commons_->stirs;
    commons_->signal->notify();
  }

  bool talksOverSocket() override { return tabs_.active()->traffic().hasSocket(); }

  std::string announced() const override { return commons_->episode.announced + alertLines(); }

  std::vector<core::Download> downloads() const override { return downloads_.finished(); }
  std::vector<Notice> takeNotices() override { return std::exchange(commons_->notices, {}); }
  Logbook& logbook() override { return *commons_->logbook; }
  bool owns(const std::string& frameId) const override { return tabs_.owns(frameId); }

  Async<> close(Scope& scope) override {
    downloads_.stop();
    co_await tabs_.stop(scope);
  }

  Async<> vacate(Scope& scope) override {
    downloads_.stop();
    co_await tabs_.vacate(scope);
  }

 private:
  /// In someone else's browser, downloads are ours only while an action is under way.
  bool shared() const { return commons_->context->attached; }

  /// The lines shown since the last input that were not there before it, and are not now.
  std::string fleetingLines() const {
    if (commons_->episode.shown.empty()) return "";
    const std::string lasting = core::folded(latestText_ + '\n' + textBeforeInput_);
    std::string lines;
    for (const std::string& line : commons_->episode.shown) {
      if (!core::hasWords(lasting, core::folded(line))) lines += line + '\n';
    }
    return lines;
  }

  /// Changes with what an observation shows from outside the documents.
  std::array<std::size_t, 4> events() const {
    return {commons_->episode.alerts.size(), static_cast<std::size_t>(commons_->openDialogs),
            downloads_.finished().size(), tabs_.all().size()};
  }

  template <class T, class Read>
  Async<T> retrying(Scope& scope, const Read& read) {
    std::optional<TimePoint> limit;
    while (true) {
      try {
        co_return co_await read();
      } catch (const Interrupted& cause) {
        giveUpOrGoOn(limit, cause);
      } catch (const ProtocolError& cause) {
        giveUpOrGoOn(limit, cause);
      }
      if (tabs_.active()->waitsForApproval()) throw AwaitingApproval();
      if (commons_->openDialogs == 0)
        co_await scope.wait(*commons_->signal, Clock::now() + retryPause);
    }
  }

  static void giveUpOrGoOn(std::optional<TimePoint>& limit, const core::Error& cause) {
    if (!limit) limit = Clock::now() + retryLimit;
    if (Clock::now() < *limit) return;
    throw core::runtimeError(std::string("The page cannot be read. ") + cause.what());
  }

  Async<TabPtr> readyTab(Scope& scope) {
    co_await settling_.awaitDocument(scope, tabs_.follow());
    TabPtr tab = tabs_.follow();
    // A time zone is its process's, and ends with the first tab that set it there.
    if (const std::string& zone = commons_->options.emulation.timezone; !zone.empty())
      tab->send(tab->top(), "Emulation.setTimezoneOverride", {{"timezoneId", zone}});
    co_return tab;
  }

  Async<core::Observation> observeOnce(Scope& scope, Depth depth) {
    const TabPtr tab = co_await readyTab(scope);
    const std::vector<TabPtr> tabs = tabs_.all();
    const std::pair place(tab->id(), tab->tree().moves());
    const bool known = tabs.size() == 1 && !tab->dialog() && place == historyPlace_;
    std::vector<Reply> histories;
    for (const TabPtr& each : tabs) {
      if (!known) histories.push_back(askHistory(*each));
    }
    eventsSeen_ = events();

    core::Observation seen;
    seen.dialog = tab->dialog();
    if (!seen.dialog) seen = co_await sight_.observe(scope, *tab, depth, settling_.calmSince());
    const bool unreachable = tab->tree().top().unreachable;
    if (seen.dialog || unreachable) seen.url = tab->top().url;
    seen.failure = tab->traffic().arrival().failure;
    if (unreachable && seen.failure.empty()) seen.failure = "the page could not be loaded";

    for (std::size_t index = 0; index < tabs.size(); ++index) {
      History history = history_;
      if (!known) history = co_await historyFrom(scope, histories[index]);
      const bool active = tabs[index] == tab;
      if (active && seen.dialog) seen.title = history.title;
      seen.tabs.push_back({tabs[index]->id(), active ? seen.url : tabs[index]->top().url,
                           active ? seen.title : history.title, active});
      if (!active) continue;
      history_ = history;
      historyPlace_ = place;
      seen.canGoBack = history.back || tabs_.previous();
      seen.canGoForward = history.forward.has_value();
    }

    std::string outside =
        fmt::format("{} {} {}", tab->id(), tabs.size(), downloads_.finished().size());
    if (seen.dialog) {
      outside += fmt::format("{} {}", commons_->dialogsOpened, seen.dialog->message);
    } else {
      outside += alertLines();
      latestText_ = seen.text;
      seen.fleeting = fleetingLines();
      seen.text += alertLines();
    }
    seen.fingerprint ^= std::hash<std::string>()(outside);
    co_return seen;
  }

  /// An accepted alert's message counts as the page's text until the next action.
  std::string alertLines() const {
    std::string lines;
    for (const std::string& message : commons_->episode.alerts) lines += '\n' + message;
    return lines;
  }

  Async<std::string> markdownOnce(Scope& scope) {
    const TabPtr tab = co_await readyTab(scope);
    if (const auto& dialog = tab->dialog()) {
      co_return fmt::format("A {} dialog is open: {}", dialog->type, dialog->message);
    }
    const std::string page = co_await sight_.markdown(scope, *tab);
    co_return page + alertLines();
  }

  Async<std::vector<core::Control>> findTextOnce(Scope& scope, std::string text, bool hidden) {
    const TabPtr tab = co_await readyTab(scope);
    if (tab->dialog()) co_return std::vector<core::Control>();
    co_return co_await sight_.findText(scope, *tab, std::move(text), hidden);
  }

  Async<json::array> tablesOnce(Scope& scope, std::string selector, std::string shape) {
    const TabPtr tab = co_await readyTab(scope);
    if (tab->dialog()) co_return json::array();
    co_return co_await sight_.tables(scope, *tab, std::move(selector), std::move(shape));
  }

  Async<std::vector<core::Control>> findBySelectorOnce(Scope& scope, std::string selector,
                                                       bool toRead) {
    const TabPtr tab = co_await readyTab(scope);
    if (tab->dialog()) co_return std::vector<core::Control>();
    co_return co_await sight_.findBySelector(scope, *tab, std::move(selector), toRead);
  }

  Async<std::string> screenshotOnce(Scope& scope, const ScreenshotOptions& options) {
    const TabPtr tab = co_await readyTab(scope);
    co_return co_await photograph(scope, tab, commons_->options.emulation, options);
  }

  std::shared_ptr<Commons> commons_;
  TabSet tabs_;
  Downloads downloads_;
  Sight sight_;
  Settling settling_;
  Operator operator_;
  std::array<std::size_t, 4> eventsSeen_{};
  bool hadInput_ = false;
  std::string latestText_;
  std::string textBeforeInput_;
  /// The active tab's history, and the tab and count of moves at which it was read.
  History history_;
  std::pair<std::string, std::uint64_t> historyPlace_;
};

}  // namespace

Async<std::shared_ptr<Window>> Window::open(Scope& scope, std::shared_ptr<Context> context,
                                            WindowOptions options) {
  // In someone else's browser we work through a session of our own, whose end undoes its settings.
  std::string browserSession;
  if (context->attached) {
    const Reply attaching = context->cdp->send("", "Target.attachToBrowserTarget");
    const json::object attached = co_await attaching.get(scope);
    browserSession = core::stringAt(attached, "sessionId");
  }
  const auto commons = std::make_shared<Commons>();
  commons->context = std::move(context);
  commons->options = std::move(options);
  commons->logbook =
      std::make_shared<Logbook>(commons->context->cdp, commons->signal, commons->options.keepsAll);
  const auto window = std::make_shared<TabbedWindow>(commons, scope.executor(), browserSession);
  co_await window->start(scope);
  co_return window;
}

}  // namespace jevbridge::browser
