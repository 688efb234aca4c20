#include "deciders/steps/follower.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include <jevbridge/core/check/readings.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/steps/placeholders.hpp>
#include <jevbridge/core/steps/secret_texts.hpp>

#include "deciders/steps/dialogs.hpp"
#include "deciders/steps/reading.hpp"
#include "deciders/steps/recorder.hpp"
#include "deciders/steps/repeating.hpp"

namespace jevbridge::deciders {
namespace {

using core::Input;
using core::Operation;
using core::Step;
using core::Verb;

/// `text` as it would read on the page, from which the secrets have been taken out.
std::string asShown(const std::string& text, const Driver& driver) {
  return driver.redacted(core::expanded(text, driver.inputs(), [](const Input& input) {
    return input.kind == Input::Kind::secret ? std::string(core::redactedMark) : input.text;
  }));
}

/// What a step enters. Text with a secret in it is left for the driver to fill in.
Input inputOf(const Step& step, const core::Inputs& inputs) {
  if (const auto name = core::placeholderIn(step.text)) {
    if (const Input* input = core::findInput(inputs, *name)) return *input;
  }
  if (step.verb == Verb::upload) {
    const auto file = std::ranges::find_if(inputs, [&](const Input& input) {
      return input.kind == Input::Kind::file &&
             (input.name == step.text || input.text == step.text);
    });
    if (file != inputs.end()) return *file;
  }
  if (step.verb == Verb::type || step.verb == Verb::append || step.verb == Verb::goTo)
    return {.text = step.text};
  return {.text = core::expanded(step.text, inputs, [](const Input& input) {
            return input.kind == Input::Kind::secret ? '{' + input.name + '}' : input.text;
          })};
}

StepFailure missingInput(const std::string& name, std::string reason) {
  StepFailure failure(core::Status::needs_values, std::move(reason), false);
  failure.field = core::Mention{.name = name};
  return failure;
}

void requireInputs(const Step& step, const core::Inputs& inputs) {
  for (const auto& name : core::placeholdersOf(step)) {
    if (core::findInput(inputs, name) == nullptr)
      throw missingInput(name, core::noInputNamed(name, inputs));
  }
  if (const auto blank = core::blankNameIn(step, inputs))
    throw missingInput(*blank, core::blankInputNamed(*blank));
}

/// Fills in the `{name}`s of the step's targets, and returns the secrets that the step names.
std::vector<std::string> fillTargets(Step& step, const Driver& driver) {
  requireInputs(step, driver.inputs());
  auto secrets = core::placeholdersOf(step);
  std::erase_if(secrets, [&](const std::string& name) {
    return core::findInput(driver.inputs(), name)->kind != Input::Kind::secret;
  });
  for (auto* target : {&step.target, &step.destination, &step.until}) {
    if (!*target) continue;
    (*target)->name = asShown((*target)->name, driver);
    (*target)->near = asShown((*target)->near, driver);
    for (auto& more : (*target)->also) more = asShown(more, driver);
  }
  return secrets;
}

/// The focus may be anywhere, so a secret that is typed there is held to the rule for secrets.
void requireSecretField(const core::Observation& page, const Input& secret) {
  const auto field = std::ranges::find(page.controls, true, &core::Control::focused);
  if (field == page.controls.end() || core::mayTakeSecret(*field, secret.name)) return;
  throw StepFailure(core::Status::blocked,
                    fmt::format("the focus is in \"{}\", which is no field for a secret; name the "
                                "field, as in `type {{{}}} into \"Password\"`",
                                field->name, secret.name),
                    false);
}

/// A key that has to wait while the form is put right still goes to the control that had the focus.
Async<> pressAtFocus(Hand hand, Input key) {
  std::string ref;
  Attempt attempt;
  Search search(hand, Search::Reach::wait);
  while (auto page = co_await search.next()) {
    attempt = Attempt(co_await hand.enter(Operation::press, ref, key));
    if (attempt.result.kind != ActResult::Kind::stale || !search.retries(attempt)) break;
    const auto focused = std::ranges::find(page->controls, true, &core::Control::focused);
    if (ref.empty() && focused != page->controls.end()) ref = focused->ref;
  }
  require(attempt.result);
}

/// The field into which a click on some text has turned that text; else "".
std::string editorOpenedBy(const Step& click, const core::Observation& before,
                           const core::Observation& page) {
  if ((click.verb != Verb::click && click.verb != Verb::doubleClick) || !click.target) return "";
  const auto field = std::ranges::find(page.controls, true, &core::Control::focused);
  const bool opened = field != page.controls.end() && field->editable &&
                      before.find(field->ref) == nullptr &&
                      core::Phrase(click.target->name).fitTo(field->value) == core::Fit::exact;
  return opened ? field->ref : "";
}

/// Whether `first` is the half of `select "A" and "B" in "C"` that has its list from `second`.
bool sharesList(const Step& first, const Step& second) {
  if (first.verb != Verb::select || second.verb != Verb::select || !first.target ||
      first.target != second.target || first.recipeEntry) {
    return false;
  }
  const auto alone = core::parseGoal(first.source).steps;
  return alone.size() == 1 && !alone[0].target;
}

bool holdsChoice(const core::Observation& page, const core::Control& list, std::string_view name) {
  const core::Phrase choice(name);
  const auto isMarked = [&](const core::Control& each) {
    return core::isAnswer(each) && each.checked.value_or(each.selected.value_or(false)) &&
           (!core::isAnswer(list) || core::inOneGroup(each, list)) &&
           choice.fitTo(each.name) >= core::Fit::whole;
  };
  const core::Control* now = core::successorOf(list, page);
  return std::ranges::any_of(page.controls, isMarked) ||
         (now != nullptr && std::ranges::any_of(core::valuesOf(*now), [&](const auto& value) {
            return core::showsText(value, name);
          }));
}

/// A box that holds one choice gives up the first for the second.
void requireBoth(const core::Observation& before, const core::Observation& after,
                 const core::Control& list, const std::string& first, const std::string& second) {
  const core::Control* now = core::successorOf(list, after);
  // A full box may show "+2" in place of its chips.
  if (!holdsChoice(before, list, first) || holdsChoice(after, list, first) ||
      !holdsChoice(after, list, second) || (now != nullptr && core::contains(now->shown, "+"))) {
    return;
  }
  throw StepFailure(
      core::Status::blocked,
      fmt::format(R"(it holds one choice at a time: "{}" took "{}" off)", second, first), false);
}

}  // namespace

void Follower::checkInputs(const core::Inputs& given) {
  core::Inputs inputs = given;
  // `next_` walks along, so that a failure names its step.
  for (; next_ < steps_.size(); ++next_) {
    const Step& step = steps_[next_];
    if (step.verb == Verb::use)
      throw StepFailure(core::Status::blocked, "only a file of steps can `use` another", false);
    requireInputs(step, inputs);
    for (const auto& name : core::placeholdersOf(step)) filler_.excuse(name);
    if (core::isReading(step.verb)) {
      if (core::findInput(given, step.into) != nullptr)
        throw missingInput(step.into,
                           "the task has a value of that name already; read it as another");
      std::erase_if(inputs, [&](const Input& input) { return input.name == step.into; });
      if (step.verb == Verb::read && !step.target->every)
        inputs.push_back({.name = step.into, .text = step.into});
      filler_.excuse(step.into);
    }
    if (step.verb != Verb::upload) continue;
    const Input file = inputOf(step, inputs);
    if (file.kind != Input::Kind::file) {
      const std::string name = core::placeholderIn(step.text).value_or(step.text);
      throw missingInput(name, core::noInputNamed(name, inputs, "file"));
    }
    filler_.excuse(file.name);
  }
  next_ = 0;
}

Async<Verdict> Follower::advance(Driver& driver, Assignment /*assignment*/) {
  try {
    if (!std::exchange(inputsChecked_, true)) checkInputs(driver.inputs());
    if (next_ < steps_.size()) {
      const Hand hand(driver, {.source = source_, .writtenStep = steps_[next_].number});
      noteStep(driver);
      if (core::isCondition(steps_[next_].verb)) {
        co_await branch(hand, steps_[next_]);
      } else if (steps_[next_].until) {
        co_await repeat(hand, steps_[next_]);
        evidenced_ = true;
      } else {
        co_await follow(hand, steps_[next_]);
        evidenced_ = core::isExpectation(steps_[next_].verb);
      }
      if (next_ + 1 == steps_.size()) {
        const auto page = co_await hand.look();
        if (page->dialog) throw unansweredDialog(*page->dialog);
      }
      if (Recorder* recorder = recorderOf(driver)) recorder->followed(steps_[next_]);
      ++next_;
      while (next_ < steps_.size() && steps_[next_].number <= skipped_) ++next_;
    }
  } catch (const StepFailure& failure) {
    noteStep(driver);
    if (Recorder* recorder = recorderOf(driver)) recorder->handedOver(steps_[next_]);
    co_return verdictOn(failure, driver);
  }
  co_return Verdict{.kind = hasPendingWork() ? Verdict::Kind::going : Verdict::Kind::done,
                    .evidenced = evidenced_};
}

void Follower::noteStep(Driver& driver) const {
  if (source_ != core::Source::plain) driver.stepInHand = steps_[next_].number;
}

Async<> Follower::branch(Hand hand, Step step) {
  const auto secrets = fillTargets(step, hand.driver());
  const bool shown = co_await isShown(hand, *step.target, secrets, false);
  if (shown != (step.verb == Verb::onlyIfShown)) skipped_ = step.number + step.governs;
}

Async<> Follower::repeat(Hand hand, Step step) {
  Step condition{.source = hand.driver().redacted(step.source), .until = step.until};
  const auto secrets = fillTargets(condition, hand.driver());
  condition.verb = step.verb;
  condition.untilGone = step.untilGone;
  Repeating repeating(hand, condition, secrets);
  try {
    while (co_await repeating.again()) co_await follow(hand, step);
  } catch (StepFailure& failure) {
    // A model would not know how far it has come.
    failure.yields = false;
    failure.rewordings.clear();
    throw;
  }
  earlier_.unchecked = false;
}

/// A step in the midst of prose is recorded by its actions.
Recorder* Follower::recorderOf(Driver& driver) const {
  return source_ == core::Source::plain ? nullptr : driver.recorder();
}

void Follower::subGoalDone() {
  evidenced_ = false;
  const int number = steps_[next_].number;
  while (next_ < steps_.size() && steps_[next_].number == number) ++next_;
}

Verdict Follower::verdictOn(const StepFailure& failure, const Driver& driver) {
  const std::string step = driver.redacted(steps_[next_].source);
  // Its text may be meant for a password field that was not found.
  const std::string shown = core::outlineOf(steps_[next_].source, {.steps = {steps_[next_]}});
  auto reason = failure.reason.substr(0, failure.reason.find_last_not_of('.') + 1);
  std::vector<std::string> wordings;
  for (const Rewording& each : failure.rewordings) {
    const std::string wording = reworded(steps_[next_], each);
    if (!wording.empty() && !steps_[next_].recipeEntry) wordings.push_back('`' + wording + '`');
  }
  if (!wordings.empty()) reason += fmt::format(". Write: {}", fmt::join(wordings, " or "));
  whyStopped_ = reason;
  // A recorded step says what was done, and only the goal says why.
  const std::string purpose = steps_[next_].recipeEntry ? ", as one step of this goal: " +
                                                              driver.redacted(driver.task().goal)
                                                        : "";
  return {
      .kind = failure.yields ? Verdict::Kind::yield : Verdict::Kind::stop,
      .status = failure.status,
      .cause = "step_unresolved",
      .reason = driver.redacted(fmt::format("Step {}, `{}`: {}.", steps_[next_].number,
                                            core::shortened(driver.redacted(shown), 200), reason)),
      .subGoal = failure.yields ? step + purpose : "",
      .field = failure.field,
      .candidates = failure.candidates};
}

Async<> Follower::follow(Hand hand, Step step) {
  Driver& driver = hand.driver();
  const Input input = inputOf(step, driver.inputs());
  const auto secrets = fillTargets(step, driver);
  if (const auto answer = answerMeantBy(step)) {
    const auto page = co_await hand.look();
    if (page->dialog) step = Step{.verb = *answer};
  }

  if (core::isExpectation(step.verb) || step.verb == Verb::waitFor ||
      step.verb == Verb::waitUntilGone) {
    co_return co_await expect(hand, step, secrets);
  }
  const auto page = co_await hand.look();
  trail_.inNewTab = earlier_.page && page->tabs.size() > earlier_.page->tabs.size();
  std::string editor;
  if (step.verb == Verb::type && !step.target && next_ > 0 && earlier_.page &&
      input.kind != Input::Kind::secret && !input.text.starts_with(' ')) {
    editor = editorOpenedBy(steps_[next_ - 1], *earlier_.page, *page);
  }
  earlier_ = {page, true};
  if (!editor.empty()) co_return require(co_await hand.enter(Operation::type, editor, input));
  if (step.verb == Verb::upload && !step.target)
    step.target = core::Target{.noun = "file field", .roles = "file"};
  if (!step.target) co_return co_await followUntargeted(hand, step, input);

  std::optional<Step> answer;
  if (next_ + 1 < steps_.size() && core::answersDialog(steps_[next_ + 1].verb))
    answer = steps_[next_ + 1];
  Performer performer(hand, step, input, trail_);
  if (step.verb == Verb::deselect) performer.preferCheckbox(*page);
  co_await performer.perform(answer);
  if (useFor(step.verb) == core::Use::point) trail_.beforeClick = page;
  if (next_ > 0 && sharesList(steps_[next_ - 1], steps_[next_])) {
    const Input first = inputOf(steps_[next_ - 1], driver.inputs());
    requireBoth(*page, *driver.page(), trail_.field, first.text, input.text);
  }
}

Async<> Follower::expect(Hand hand, Step step, std::vector<std::string> secrets) {
  Driver& driver = hand.driver();
  step.text = asShown(step.text, driver);
  step.source = driver.redacted(step.source);
  if (core::isReading(step.verb)) {
    co_await readData(hand, step, earlier_);
    co_return;
  }
  Expectation expectation;
  if (step.verb == Verb::expectRequest || step.verb == Verb::expectNoRequest) {
    expectation = co_await expectRequest(hand, step, countedRequests_);
  } else {
    expectation = co_await awaitExpectation(hand, step, secrets, earlier_);
  }
  earlier_.unchecked = false;
  if (core::isExpectation(step.verb)) driver.checked(expectation);
  const core::Check& check = expectation.check;
  if (check.passed || step.ifShown) co_return;
  const auto status =
      core::isExpectation(step.verb) ? core::Status::unverified : core::Status::blocked;
  StepFailure failure(status, check.detail, false);
  if (earlier_.page && !core::contains(check.detail, ". Write: `")) {
    const Advice advice = adviceOnEvidence(driver, step, *earlier_.page);
    if (!advice.instead.empty()) failure.reason += "; " + advice.instead;
    failure.rewordings = advice.rewordings;
  }
  throw StepFailure(std::move(failure));
}

Async<> Follower::followUntargeted(Hand hand, Step step, Input input) {
  if (core::answersDialog(step.verb)) {
    if (!std::exchange(trail_.dialogAnswered, false)) co_await answerDialog(hand, step);
    co_return;
  }
  const auto page = co_await hand.look();
  if (page->dialog) throw unansweredDialog(*page->dialog);
  if (step.verb == Verb::fillForm) {
    const auto later = std::span(steps_).subspan(next_ + 1);
    const bool last = std::ranges::find(later, Verb::fillForm, &Step::verb) == later.end();
    co_await filler_.fill(hand, last, trail_);
  } else if (step.verb == Verb::select) {
    Performer performer(hand, step, input, trail_);
    co_await performer.selectAnywhere();
  } else if (step.verb == Verb::pause) {
    co_await hand.driver().scope().sleepUntil(after(std::stoll(step.text)));
    co_await hand.look(Look::fresh);
  } else if (step.verb == Verb::scroll) {
    const double height = hand.driver().task().viewport.height;
    const double distance = step.text == "up" || step.text == "down" ? 0.8 * height : 1e7;
    const double delta = step.text == "up" || step.text == "top" ? -distance : distance;
    require(co_await hand.scroll("", delta));
  } else if (step.verb == Verb::press) {
    co_await pressAtFocus(hand, input);
  } else {
    if (step.verb == Verb::type && input.kind == Input::Kind::secret)
      requireSecretField(*page, input);
    static const std::map<Verb, Operation> operations{
        {Verb::type, Operation::type},       {Verb::back, Operation::back},
        {Verb::forward, Operation::forward}, {Verb::reload, Operation::reload},
        {Verb::goTo, Operation::navigate},   {Verb::closeTab, Operation::close_tab}};
    require(co_await hand.enter(operations.at(step.verb), "", input));
  }
}

}  // namespace jevbridge::deciders
