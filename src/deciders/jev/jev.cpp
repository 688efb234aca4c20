#include "deciders/jev/jev.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include <jevbridge/core/text/questions.hpp>

#include "deciders/jev/decision.hpp"
#include "deciders/jev/filling.hpp"
#include "deciders/jev/quotes.hpp"
#include "deciders/jev/shortlist.hpp"
#include "deciders/jev/texts.hpp"
#include "deciders/models/model_post.hpp"
#include "deciders/models/page_view.hpp"

namespace jevbridge::deciders {
namespace jev {
namespace {

using core::Control;
using core::Status;

/// It may hold a picture, such as a tick, which is worth a second reading of the page.
bool hasBlankCell(std::string_view text) {
  return core::contains(text, "\t\t") || core::contains(text, "\t\n") || text.ends_with('\t');
}

void askAboutRisk(Request& request) {
  request.ask(ask::risk);
  Options kinds;
  for (const auto& risk : option::risks) kinds.add(risk.wording);
  request.ask(ask::riskKind, std::move(kinds));
}

std::string summaryOf(const std::vector<Entry>& entries) {
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const auto& entry : entries) names.push_back(core::shortened(entry.field.name, 40));
  return "fill in " + core::quotedList(names);
}

class JevDecider final : public Decider {
 public:
  Async<Verdict> advance(Driver& driver, Assignment assignment) override;
  bool hasPendingWork() const override { return asks_ || progress_.hasPendingWork(); }

 private:
  Async<Verdict> takeTurn(Driver& driver, Assignment assignment);
  Async<std::optional<Verdict>> withoutModel(const Scene& scene);
  Async<Verdict> decide(Scene& scene, std::vector<Entry> deferred);
  Request requestFor(Scene& scene);
  Async<Answers> answer(Driver& driver, Request request);
  Async<Verdict> claimDone(const Scene& scene, bool isDoubtful);
  Async<Verdict> giveUp(const Scene& scene, Move move);
  Async<bool> changesLate(const Scene& scene, std::int64_t patienceMs = 0);

  core::ObservationPtr page_;
  core::ObservationPtr before_;
  Progress progress_;
  Shortlist shortlist_;
  Aftermath aftermath_;
  std::optional<std::pair<Request, Answers>> last_;
  bool answerWasReused_ = false;
  int idleTurns_ = 0;
  int halvings_ = 0;
  std::size_t mostOptions_ = Options::most;
  bool asks_ = false;
  /// The number of actions made when a late change was last waited for.
  std::optional<std::size_t> waitedAfter_;

  struct DoneClaim {
    std::string goal;
    std::uint64_t fingerprint = 0;
    /// The model may think again when told that the claim was not believed.
    bool isDoubtful = false;
  };
  std::optional<DoneClaim> claim_;
  bool claimedAhead_ = false;
};

Async<Verdict> JevDecider::advance(Driver& driver, Assignment assignment) {
  // Decisions without an action cost no step, so they have a limit of their own.
  constexpr int mostIdleTurns = 12;
  const std::size_t actionsBefore = driver.history().size();
  try {
    Verdict verdict = co_await takeTurn(driver, std::move(assignment));
    const bool isIdle =
        verdict.kind == Verdict::Kind::going && driver.history().size() == actionsBefore;
    idleTurns_ = isIdle ? idleTurns_ + 1 : 0;
    if (idleTurns_ < mostIdleTurns) co_return verdict;
    idleTurns_ = 0;
    co_return yield(Status::stalled, "no_progress",
                    "The System One model keeps choosing what leads to no action.");
  } catch (const ModelError& error) {
    if (error.kind() == core::ErrorKind::environment) throw;
    if (const auto most = error.mostOptions(); most >= bound::buttons && most < mostOptions_) {
      mostOptions_ = most;
      co_return Verdict();
    }
    if (error.tooLong() && ++halvings_ <= bound::halvings) co_return Verdict();
    co_return yield(Status::error, "decision_error", error.what());
  }
}

Async<Verdict> JevDecider::takeTurn(Driver& driver, Assignment assignment) {
  const core::ObservationPtr page = co_await driver.look(Look::latest);
  progress_.catchUp(driver, *page);
  if (page_ && page_->fingerprint != page->fingerprint) before_ = page_;
  page_ = page;
  Scene scene{.driver = driver,
              .progress = progress_,
              .page = page,
              .goal = spelledOut(assignment.goal, driver.inputs()),
              .partial = assignment.partial,
              .inputs = driver.inputs(),
              .before = before_,
              .mostOptions = std::min(mostOptions_, Options::most >> halvings_),
              .textBytes = bound::pageBytes >> halvings_};
  asks_ = scene.asks = !assignment.partial && core::isQuestion(assignment.goal);
  if (!driver.task().suppliedTextOnly) addQuotes(scene.inputs, assignment.goal);
  if (claim_ && (claim_->fingerprint != page->fingerprint || claim_->goal != scene.goal)) {
    claim_.reset();
  }
  if (!assignment.briefing.empty()) {
    aftermath_.notes.push_back(core::shortened(assignment.briefing, bound::noteBytes));
  }
  if (const auto verdict = co_await withoutModel(scene)) co_return *verdict;

  NamedEntries named = bindByName(scene);
  if (named.immediate.empty() || aftermath_.listIsOpen) {
    co_return co_await decide(scene, std::move(named.deferred));
  }
  driver.decided(core::Source::jev, summaryOf(named.immediate) + " by name", json::object());
  const Filling filling = co_await enter(scene, std::move(named.immediate));
  aftermath_.listIsOpen = filling.openedList;
  co_return filling.verdict.value_or(Verdict());
}

/// The cases in which there is nothing to choose, or nothing new to ask about.
Async<std::optional<Verdict>> JevDecider::withoutModel(const Scene& scene) {
  const core::Observation& page = *scene.page;
  const std::int64_t stepTimeoutMs = scene.driver.task().stepTimeoutMs;
  if (page.dialog && page.dialog->type == "alert") {
    aftermath_.notes.push_back(
        fmt::format(say::alert, core::shortened(page.dialog->message, bound::noteBytes)));
    const core::Action accept{.operation = core::Operation::accept_dialog};
    const Intent intent{.source = core::Source::jev};
    co_return finalVerdict(co_await scene.driver.act(accept, intent)).value_or(Verdict());
  }
  if (page.dialog) co_return std::nullopt;

  const auto actions = progress_.actions(scene.driver);
  const bool isBlank = page.controls.empty() && core::trimmed(page.text).empty();
  if (isBlank || !progress_.fruitless().empty()) {
    // A slow result is not none, least of all that of a purchase.
    const bool isWorthWaiting = isBlank || !actions.back().riskKinds.empty();
    const std::int64_t patienceMs = isWorthWaiting ? stepTimeoutMs : 0;
    if (co_await changesLate(scene, patienceMs)) co_return Verdict();
  }
  if (claim_ && !claim_->isDoubtful) {
    co_return yield(Status::unverified, "unverified",
                    "The System One model holds the goal to be done, but it was not verified.");
  }
  if (isBlank && !page.canGoBack && page.tabs.size() < 2) {
    co_return yield(Status::blocked, "unsupported_page", "The page shows no text and no controls.");
  }
  co_return std::nullopt;
}

Request JevDecider::requestFor(Scene& scene) {
  for (int halvings = halvings_;; ++halvings) {
    const std::size_t limit = std::min(bound::controls >> halvings, mostOptions_ - 2);
    scene.offer = shortlist_.offer(scene, limit);
    Request request(scene.state(bound::pageBytes >> halvings, aftermath_.notes));
    if (request.tokens() <= bound::stateTokens || limit <= bound::buttons) return request;
  }
}

Async<Answers> JevDecider::answer(Driver& driver, Request request) {
  answerWasReused_ = last_ && last_->first == request;
  if (!answerWasReused_) {
    Answers answers = co_await answersTo(driver, request);
    last_.emplace(std::move(request), std::move(answers));
  }
  co_return last_->second;
}

Async<Verdict> JevDecider::decide(Scene& scene, std::vector<Entry> deferred) {
  Driver& driver = scene.driver;
  if (hasBlankCell(scene.page->text)) scene.pictures = co_await picturedLines(driver);
  Request request = requestFor(scene);
  scene.texts = co_await quotedTargets(scene);
  if (!scene.page->dialog) request.ask(scene.asks ? ask::answered : ask::done);
  if (scene.partial || (driver.task().verifiers.empty() && !claimedAhead_ && !scene.asks)) {
    request.ask(ask::lastAction);
  }
  askAboutRisk(request);
  const Menu menu(scene, request);
  const FormQuestions form(scene, std::move(deferred), request);
  const Answers answers = co_await answer(driver, std::move(request));

  Move move = menu.read(answers);
  const bool picksFromList =
      move.sure && move.kind == Move::Kind::act && (aftermath_.listIsOpen || opensList(scene));
  // A part of the task leaves the form to whoever has the rest, unless it is about a field.
  const bool sparesForm = picksFromList || (scene.partial && move.kind != Move::Kind::fill);
  std::vector<Entry> entries = sparesForm ? std::vector<Entry>() : form.read(answers, move);
  aftermath_ = {};

  const std::string target = move.target ? ' ' + nameControl(*move.target) : "";
  driver.decided(core::Source::jev, entries.empty() ? move.label + target : summaryOf(entries),
                 menu.ranking(answers));
  const bool saysDone = move.sure && move.kind == Move::Kind::done;
  const bool looksDone = answers.belief(ask::done) >= threshold::done;
  if (entries.empty() && (saysDone || (looksDone && !progress_.hasPendingWork() && !claim_))) {
    const bool isDoubtful = !saysDone || !looksDone || progress_.hasUnsubmitted();
    co_return co_await claimDone(scene, isDoubtful);
  }

  Decision decision(scene, answers, aftermath_);
  std::optional<Verdict> verdict = co_await decision.fillForm(std::move(entries), move);
  if (!verdict && move.sure && move.kind == Move::Kind::act) {
    // Scrolling brought nothing new, so the page is merely long.
    constexpr double stride = 5;
    if (answerWasReused_) move.action.deltaY *= stride;
    verdict = co_await decision.make(move);
  }
  if (!verdict) co_return co_await giveUp(scene, move);
  if (!aftermath_.expectsDone) co_return *verdict;
  // Verification decides in any case, so asking "done?" first would only cost a request.
  claimedAhead_ = claimedAhead_ || !scene.partial;
  Verdict done{.kind = Verdict::Kind::done, .cause = "expected"};
  co_return done;
}

Async<Verdict> JevDecider::claimDone(const Scene& scene, bool isDoubtful) {
  if (!progress_.misfits().empty())
    co_return misfitVerdict(*scene.page, progress_.misfits().front());
  if (claim_) {
    claim_->isDoubtful = false;
    co_return Verdict();
  }
  if (scene.asks) {
    scene.driver.answer = co_await answerOn(scene);
    if (scene.driver.answer.empty() && needsAnswer(scene.driver.task())) {
      co_return yield(Status::unverified, "low_confidence",
                      "The System One model finds no passage of the page that answers the goal.");
    }
  }
  if (!scene.partial) claim_ = {scene.goal, scene.page->fingerprint, isDoubtful};
  co_return Verdict{Verdict::Kind::done};
}

Async<Verdict> JevDecider::giveUp(const Scene& scene, Move move) {
  const bool asksForMore = move.sure && move.kind == Move::Kind::more;
  if (!asksForMore) {
    if (co_await changesLate(scene)) co_return Verdict();
  }
  if (co_await shortlist_.search(scene)) co_return Verdict();
  if (!progress_.misfits().empty()) {
    co_return misfitVerdict(*scene.page, progress_.misfits().front());
  }
  if (claim_) {
    claim_->isDoubtful = false;
    co_return Verdict();
  }
  for (const Control* control : scene.offer.controls) {
    const bool wasTried =
        progress_.isUnsubmitted(control->ref) ||
        (control->submits && progress_.isResting(core::Operation::click, control->ref));
    const Control* missing = wasTried ? missingField(*scene.page, *control) : nullptr;
    if (missing) co_return needsValue(scene, *missing);
  }
  if (!progress_.fruitless().empty()) {
    co_return yield(
        Status::stalled, "no_progress",
        fmt::format("Nothing changed after: {}.", fmt::join(progress_.fruitless(), "; ")));
  }
  if (!move.sure && !move.foundNothing) {
    Verdict verdict =
        yield(Status::ambiguous, "low_confidence",
              "The System One model is not sure of the next step: " + move.doubt + ".");
    verdict.candidates = std::move(move.candidates);
    co_return verdict;
  }
  co_return yield(Status::blocked, "jev_blocked", obstacleOn(*scene.page));
}

/// Whether the page turns out different once everything slow has been waited for. Asked once after
/// each action, since a page with a clock on it always does.
Async<bool> JevDecider::changesLate(const Scene& scene, std::int64_t patienceMs) {
  Driver& driver = scene.driver;
  if (std::exchange(waitedAfter_, driver.history().size()) == driver.history().size()) {
    co_return false;
  }
  const TimePoint until = after(patienceMs);
  core::ObservationPtr page = co_await driver.look(Look::patient);
  while (page->fingerprint == scene.page->fingerprint) {
    if (Clock::now() >= until) co_return false;
    if (!co_await driver.awaitChange(until)) co_return false;
    page = co_await driver.look(Look::latest);
  }
  progress_.pageMoved();
  co_return true;
}

}  // namespace
}  // namespace jev

std::unique_ptr<Decider> makeJevDecider() {
  return std::make_unique<jev::JevDecider>();
}

}  // namespace jevbridge::deciders
