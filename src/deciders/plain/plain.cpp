#include "deciders/plain/plain.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include <jevbridge/core/resolve/resolve.hpp>
#include <jevbridge/core/steps/placeholders.hpp>

#include "deciders/plain/asking.hpp"
#include "deciders/plain/evidence.hpp"
#include "deciders/plain/forms.hpp"
#include "deciders/plain/touch.hpp"
#include "deciders/plain/walk.hpp"
#include "deciders/steps/folding.hpp"
#include "deciders/steps/follower.hpp"
#include "deciders/steps/keeping.hpp"

namespace jevbridge::deciders::plain {
namespace {

using core::Operation;
using core::Status;

/// The words of an errand that are no value to enter, and so must be some page's.
std::vector<std::string> pageWordsOf(const Errand& errand) {
  std::vector<std::string> words;
  if (errand.aim == Aim::act) words.push_back(errand.verb);
  if (errand.aim != Aim::step && errand.verb != "submit") words.push_back(errand.control.text());
  for (const Setting& setting : errand.settings) words.push_back(setting.field.text());
  for (const Part& part : errand.parts) {
    const bool isValue =
        part.isSaying() || (part.isName() && errand.aim == Aim::make) ||
        (errand.takesForm() && part.article.empty() && isOne(part.cue, "to|with|as"));
    if (!isValue && errand.aim != Aim::search)
      words.push_back(errand.aim == Aim::make && !part.terms.empty() ? part.terms.back().text
                                                                     : nameIn(part));
  }
  return words;
}

/// Of several records, the next is touched only if the last went well.
void requireAccepted(const Driver& driver, std::size_t earlierActions) {
  const auto& history = driver.history();
  for (std::size_t at = earlierActions; at < history.size(); ++at) {
    for (const core::Write& write : history[at].writes) {
      if (write.status >= 400)
        throw StepFailure(Status::unverified,
                          fmt::format("{} {} got HTTP {}", write.method, write.url, write.status),
                          false);
    }
  }
}

class Plain final : public Decider {
 public:
  explicit Plain(bool hasModel) : hasModel_(hasModel) {}

  Async<Verdict> advance(Driver& driver, Assignment assignment) override;
  bool hasPendingWork() const override { return !started_; }

 private:
  Async<> carryOut(Hand hand);
  Async<> makePlan(Hand hand, Footing footing);
  Async<> gesture(Hand hand, Control control);
  Async<> followSteps(Hand hand);

  Async<> givePassword(Hand hand);
  Async<> save(Hand hand);
  Async<> finishDeed(Hand hand);
  Async<bool> keepsValues(Hand hand);
  bool isExpectedLater() const;
  std::string laterWordUnseen(const Footing& footing) const;
  const Errand& errand() const { return errands_[at_]; }

  bool hasModel_;
  std::vector<Errand> errands_;
  std::size_t at_ = 0;
  /// The second presses that were steps of their own.
  int assents_ = 0;
  bool started_ = false;
  std::size_t earlierActions_ = 0;
  /// The task's inputs that have not been used.
  core::Inputs unused_;
  std::string copied_;
  /// All that the pages have said, and the goal has entered.
  std::string seen_;
  core::ObservationPtr beforePress_;
  /// Where the errand in hand set out from.
  core::ObservationPtr start_;
  /// The first action of a command that may have taken effect, over a socket or in the page's own
  /// storage, though no write shows it. Another rung might make it again.
  std::optional<std::size_t> unseen_;
  /// What has been entered or pressed, and not yet judged.
  std::optional<Deed> deed_;
  core::Check evidence_;
  /// An errand that nothing showed to be done.
  std::optional<core::Check> unproven_;
};

Async<Verdict> Plain::advance(Driver& driver, Assignment assignment) {
  if (std::exchange(started_, true)) {
    // Another rung might send again what was sent.
    const bool wrote = unseen_ || wroteSince(driver, earlierActions_);
    const std::string reason =
        evidence_.passed || evidence_.detail.empty() || hasModel_ ||
                !driver.task().verifiers.empty()
            ? assignment.briefing
            : fmt::format("The result is not verified: {}.", evidence_.detail);
    co_return Verdict{wrote ? Verdict::Kind::stop : Verdict::Kind::yield, Status::unverified,
                      "unverified", driver.redacted(reason)};
  }
  Errands read = errandsOf(assignment.goal);
  if (!read.obstacle.empty())
    co_return Verdict{Verdict::Kind::yield, Status::blocked, "plain_unsure", read.obstacle};
  errands_ = std::move(read.errands);
  earlierActions_ = driver.history().size();
  unused_ = driver.inputs();
  try {
    for (; at_ < errands_.size(); ++at_) {
      const Intent intent{.source = core::Source::plain,
                          .writtenStep = static_cast<int>(at_) + 1 + assents_};
      co_await carryOut(Hand(driver, intent));
    }
  } catch (const StepFailure& failure) {
    std::string reason = failure.reason.substr(0, failure.reason.find_last_not_of('.') + 1);
    reason = fmt::format("In `{}`, {}.", core::shortened(errand().source, 200), reason);
    if (failure.yields && !hasModel_ && failure.status != Status::needs_values)
      reason +=
          " Use the page's own words, write steps, or set TYPESAFE_API_KEY so that a model reads "
          "the goal.";
    co_return Verdict{
        .kind = failure.yields && !unseen_ ? Verdict::Kind::yield : Verdict::Kind::stop,
        .status = failure.status,
        .cause = "plain_unsure",
        .reason = driver.redacted(reason),
        .field = failure.field,
        .candidates = failure.candidates};
  }
  evidence_.detail = driver.redacted(evidence_.detail);
  if (evidence_.passed && !evidence_.name.empty()) driver.checked({.check = evidence_});
  co_return Verdict{.kind = Verdict::Kind::done, .evidenced = evidence_.passed};
}

/// Whether only steps lie between the errand in hand and an `expect`.
bool Plain::isExpectedLater() const {
  for (std::size_t at = at_ + 1; at < errands_.size() && errands_[at].aim == Aim::step; ++at) {
    if (core::isExpectation(errands_[at].steps.back().verb)) return true;
  }
  return false;
}

Async<> Plain::followSteps(Hand hand) {
  Follower follower(errand().steps, core::Source::plain);
  const Assignment whole;
  while (follower.hasPendingWork()) {
    const Verdict verdict = co_await follower.advance(hand.driver(), whole);
    if (verdict.kind == Verdict::Kind::yield || verdict.kind == Verdict::Kind::stop)
      throw StepFailure(verdict.status, follower.whyStopped(), false);
  }
  using enum core::Verb;
  constexpr std::array idle{hover, waitFor, waitUntilGone, pause, reload, back, goTo, collapse};
  const core::Verb verb = errand().steps.back().verb;
  if (core::isExpectation(verb)) {
    evidence_ = unproven_.value_or(core::Check{.passed = true});
  } else if (deed_) {
    co_await finishDeed(hand);
  } else if (std::ranges::count(idle, verb) == 0 && !isExpectedLater()) {
    evidence_ = {"result_shown", false,
                 fmt::format("nothing shows what `{}` did", errand().source)};
    unproven_ = evidence_;
  }
}

Async<> Plain::carryOut(Hand hand) {
  Driver& driver = hand.driver();
  if (errand().aim == Aim::step) co_return co_await followSteps(hand);
  for (const auto& name : core::placeholdersIn(errand().source)) {
    if (core::isBlank(core::findInput(driver.inputs(), name)) ||
        core::findInput(driver.inputs(), name) == nullptr) {
      StepFailure failure(Status::needs_values, core::noInputNamed(name, driver.inputs()), false);
      failure.field = core::Mention{.name = name};
      throw failure;
    }
  }
  Intent exploring = hand.intent();
  exploring.exploring = true;
  core::Inputs inputs = unused_;
  // An input that the goal names goes where the goal says.
  std::erase_if(inputs, [&](const core::Input& input) {
    return std::any_of(errands_.begin() + at_ + 1, errands_.end(),
                       [&](const Errand& later) {
                         return core::contains(later.source, '{' + input.name + '}');
                       }) &&
           !core::contains(errand().source, '{' + input.name + '}');
  });
  start_ = driver.page();
  Walk walk(Hand(driver, exploring), errand(), inputs, copied_, !hasModel_);
  Footing footing = co_await walk.run(beforePress_);
  // "Create a project and make it private" may be one form.
  while (at_ + 1 < errands_.size() && !footing.plan.entries.empty() &&
         (footing.plan.isWhole() || footing.plan.unfilled != nullptr)) {
    const std::optional<Errand> both = joined(errand(), errands_[at_ + 1]);
    if (!both) break;
    const Plan plan = planFor(footing.scene, *both, copied_);
    if (!plan.isWhole() && plan.unfilled == nullptr) break;
    // A clause that adds no entry would be dropped, and not done.
    if (plan.entries.size() <= footing.plan.entries.size()) break;
    errands_[++at_] = *both;
    footing.plan = plan;
  }
  if (!footing.plan.isWhole()) throw failureOf(errand(), footing.plan);
  seen_ += walk.seen();
  for (const Entry& entry : footing.plan.entries) seen_ += entry.input.text + '\n';

  const bool names = errand().aim < Aim::make || isOne(errand().verb, "sort|filter");
  const std::string unseen = errand().aim >= Aim::open ? "" : laterWordUnseen(footing);
  if (!unseen.empty() && !names)
    throw StepFailure(
        Status::blocked,
        fmt::format(
            "nothing was sent, as nothing that was seen accounts for \"{}\" later in the goal",
            unseen));

  if (!unseen.empty() || errand().aim == Aim::pass) hand = Hand(driver, exploring);
  co_await makePlan(hand, footing);
}

std::string Plain::laterWordUnseen(const Footing& footing) const {
  if (at_ + 1 == errands_.size()) return "";
  const Stems seen = stemsOf(seen_);
  for (std::size_t later = at_ + 1; later < errands_.size(); ++later) {
    const Errand& errand = errands_[later];
    if (errand.aim == Aim::step || planFor(footing.scene, errand).isWhole()) continue;
    for (const std::string& word : pageWordsOf(errand)) {
      const bool isVerb =
          word == errand.verb && (hasOne(seen_, synonymsOf(word)) ||
                                  isOne(word, "make|mark|turn on|turn off|enable|disable"));
      if (!isVerb && !holdsAll(seen, stemsOf(word)) && !isKind(word, prose::anyRecord)) return word;
    }
  }
  return "";
}

Async<> Plain::makePlan(Hand hand, Footing footing) {
  Driver& driver = hand.driver();
  const Plan& plan = footing.plan;
  const Aim aim = errand().aim;
  if (aim == Aim::open) {
    const core::Check shown{"result_shown", true, "the page shows all that the goal names"};
    evidence_ = unproven_.value_or(shown);
    driver.answer = plan.found;
    co_return;
  }
  if (aim == Aim::scroll || aim == Aim::copy || aim == Aim::unfold || aim == Aim::pass)
    co_return co_await gesture(hand, *plan.presses.at(0));
  if (!deed_)
    deed_ = Deed{aim, errand().verb, footing.scene.page, driver.history().size(),
                 driver.downloads().size()};
  for (const Entry& entry : plan.entries) {
    require(co_await enter(hand, *entry.control, entry.input));
    deed_->entries.emplace_back(*entry.control, entry.input);
    std::erase_if(unused_, [&](const core::Input& input) {
      return input.name == entry.input.name && input.kind != core::Input::Kind::secret;
    });
  }
  evidence_ = {"result_shown", false, "nothing was sent"};
  if (aim == Aim::enter || (!errand().sends && !plan.entries.empty())) co_return;
  for (const Part& part : errand().parts) {
    if (part.cue.empty() && !part.picks() && !nameIn(part).empty()) deed_->record = nameIn(part);
  }
  if (aim == Aim::press) deed_->verb = errand().control.text();
  const bool awaitsButton = plan.presses.empty() && !plan.entries.empty() && aim != Aim::search;
  const auto filled = co_await hand.look();
  const Scene scene(filled, footing.scene.way);
  Controls presses = plan.presses;
  // A page that is opened next shows nothing of a command.
  const bool leaves = at_ + 1 < errands_.size() && errands_[at_ + 1].aim == Aim::open &&
                      std::ranges::any_of(presses, [](const Control* each) {
                        return each->submits || isCommand(each->name);
                      });
  const bool goesOn = aim == Aim::press && at_ + 1 < errands_.size() && !leaves;
  const bool commits =
      !goesOn && aim != Aim::search && aim != Aim::signIn && !isOne(errand().verb, "sort|filter");
  // A page may offer to save only once there is something to save.
  if (awaitsButton && !wroteSince(driver, deed_->earlierActions)) {
    const Control* field = filled->find(plan.entries[0].control->ref);
    if (const Control* button = field == nullptr ? nullptr : submitterFor(scene, errand(), *field))
      presses = {button};
  }
  for (const Control* control : presses) {
    beforePress_ = co_await hand.look();
    const std::size_t earlier = driver.history().size();
    if (core::isToggle(*control) && (errand().ticks || aim == Aim::act)) {
      const core::Input state{.text = errand().ticks.value_or(true) ? "true" : "false"};
      require(co_await enter(hand, *control, state));
      deed_->entries.emplace_back(*control, state);
      continue;
    }
    require(co_await press(hand, *control));
    deed_->commands.push_back(*control);
    if (aim != Aim::press) deed_->beforeSaving = earlier;
    if (commits && !unseen_ && !(aim == Aim::press && core::onlyLeadsOn(*control)))
      unseen_ = earlier;
    const Pressed pressed{*control, beforePress_, earlier};
    if (aim != Aim::press) {
      const bool wasStep = co_await confirm(hand, errand(), pressed);
      assents_ += static_cast<int>(wasStep);
    }
    if (plan.presses.size() > 1 && aim != Aim::press) requireAccepted(driver, earlier);
  }
  if (plan.ticksRows) {
    // It is the rows that must have changed.
    deed_->commands.clear();
    for (const auto& [box, tick] : std::exchange(deed_->entries, {}))
      deed_->commands.push_back(box);
  }
  if (plan.sendsByEnter && presses.empty() &&
      (aim == Aim::search || !wroteSince(driver, deed_->earlierActions))) {
    const std::string ref = plan.entries.back().control->ref;
    if (commits && !unseen_) unseen_ = driver.history().size();
    require(co_await hand.act(Operation::press, ref, "Enter"));
  }
  if (aim == Aim::signIn) co_await givePassword(hand);
  if (commits && aim != Aim::press) co_await save(hand);
  if (!goesOn) co_await finishDeed(hand);
}

Async<> Plain::gesture(Hand hand, Control control) {
  if (errand().aim == Aim::copy) {
    if (core::holdsSecret(control) || control.value.empty())
      throw StepFailure(Status::blocked, "there is no text to copy");
    copied_ = control.value;
  } else if (errand().aim == Aim::scroll) {
    const double distance = errand().verb == "top" ? -1e7 : 1e7;
    require(co_await hand.scroll(control.ref, distance));
  } else if (errand().aim == Aim::pass) {
    // To click the entry that holds a submenu may be to choose it.
    beforePress_ = co_await hand.look();
    if (control.role == "menuitem" || control.revealsOnHover)
      require(co_await hand.act(Operation::hover, control.ref));
    const auto page = co_await hand.look(Look::patient);
    if (control.expanded != true && core::newControls(*page, *beforePress_).empty())
      require(co_await press(hand, control));
  } else {
    const Attempt attempt = co_await setExpanded(hand, control, true);
    require(attempt.result);
  }
}

/// Some sites ask for the password on a second page.
Async<> Plain::givePassword(Hand hand) {
  const auto isPassword = [](const auto& entry) { return core::holdsSecret(entry.first); };
  if (std::ranges::any_of(deed_->entries, isPassword)) co_return;
  const auto page = co_await hand.look();
  const Scene scene(page, {.labels = {"sign in"}}, unused_);
  const Errand rest{.aim = Aim::signIn, .verb = errand().verb};
  const Plan plan = planFor(scene, rest);
  if (!plan.isWhole() || plan.presses.empty()) co_return;
  for (const Entry& entry : plan.entries)
    require(co_await enter(hand, *entry.control, entry.input));
  require(co_await press(hand, *plan.presses[0]));
}

/// Presses the button that still waits to save the values, if there is no doubt which.
Async<> Plain::save(Hand hand) {
  if (!std::ranges::all_of(deed_->commands, onlyAdds)) co_return;
  const auto page = co_await hand.look();
  const Controls buttons = those(unpressedOf(*deed_, page),
                                 [&](const Control& each) { return onlySaves(each, errand()); });
  // A button in no form with the field may be another editor's, unless it came with this one.
  const auto isOwn = [&](const auto& entry) {
    return !entry.first.form.empty() ||
           (start_->find(buttons[0]->ref) == nullptr && start_->find(entry.first.ref) == nullptr);
  };
  if (buttons.size() != 1 || std::ranges::none_of(deed_->entries, isOwn)) {
    co_return;
  }
  const Pressed pressed{*buttons[0], page, hand.driver().history().size()};
  if (!unseen_) unseen_ = pressed.earlierActions;
  require(co_await press(hand, pressed.control));
  deed_->commands.push_back(pressed.control);
  deed_->beforeSaving = pressed.earlierActions;
  const bool wasStep = co_await confirm(hand, errand(), pressed);
  assents_ += static_cast<int>(wasStep);
}

/// Goes the errand's way again, to see what its form now comes with.
Async<bool> Plain::keepsValues(Hand hand) {
  const bool sets = errand().aim == Aim::change ||
                    (errand().aim == Aim::act &&
                     (isOne(errand().verb, prose::verbsOfSetting) || errand().verb == "share"));
  if (!sets || std::ranges::any_of(errand().parts, &Part::picks)) co_return false;
  Driver& driver = hand.driver();
  Intent intent = hand.aside().intent();
  intent.exploring = true;
  const Hand aside(driver, intent);
  const std::string origin = start_->url;
  const std::string result = driver.page()->url;
  // To go to a fragment of the same page would load nothing.
  if (result != origin) co_await aside.act(Operation::navigate, "", origin);
  if (result == origin || core::contains(origin, "#")) co_await aside.act(Operation::reload, "");
  Walk walk(aside, errand(), driver.inputs(), copied_, true);
  const Footing again = co_await walk.run(nullptr);
  co_await aside.act(Operation::navigate, "", result);
  co_return again.plan.left.empty() && !again.plan.lacksCommand && again.plan.doubt.empty() &&
      holdsAlready(again.plan.entries);
}

Async<> Plain::finishDeed(Hand hand) {
  const Deed deed = *std::exchange(deed_, std::nullopt);
  Driver& driver = hand.driver();
  const bool isLast = at_ + 1 == errands_.size();
  // A command that still asks has done nothing, and one that wrote is in the ledger.
  if (unseen_ >= deed.earlierActions &&
      (wroteSince(driver, *unseen_) || asksIfSure(*driver.page(), *deed.before))) {
    unseen_.reset();
  }
  // The caller's own checks decide, and the page is left as it is for them.
  const bool checked = !driver.task().verifiers.empty() || isExpectedLater();
  if (checked && isLast) co_return;
  if (checked && deed.aim != Aim::signIn) {
    requireAccepted(driver, deed.earlierActions);
    co_return;
  }
  core::Check evidence = co_await evidenceOf(hand, deed);
  if (evidence.detail == valuesNotShown) {
    const bool kept = co_await keepsValues(hand);
    if (kept) evidence = {"result_shown", true, "the form, opened anew, has the new values"};
  }
  // What sent nothing may well have been done, in a page that keeps its own data.
  const bool refused =
      !evidence.passed && (deed.aim == Aim::signIn || wroteSince(driver, deed.earlierActions));
  if (refused && !isLast) throw StepFailure(Status::unverified, evidence.detail, false);
  if (!evidence.passed) unproven_ = evidence;
  evidence_ = unproven_.value_or(evidence);
}

}  // namespace
}  // namespace jevbridge::deciders::plain

namespace jevbridge::deciders {

std::unique_ptr<Decider> makePlainDecider(bool hasModel) {
  return std::make_unique<plain::Plain>(hasModel);
}

Async<bool> showsReplayed(Driver& driver, std::string goal, core::ObservationPtr before) {
  if (!before) co_return false;
  const Hand hand(driver, {.source = core::Source::plain});
  const plain::Errand last = plain::errandsOf(goal).errands.back();
  const core::Check evidence =
      co_await plain::evidenceOf(hand, plain::lastDeedOf(driver, last, before));
  if (evidence.passed) driver.checked({.check = evidence});
  co_return evidence.passed;
}

std::string whyNotPlain(const std::string& goal) {
  return plain::errandsOf(goal).obstacle;
}

}  // namespace jevbridge::deciders
