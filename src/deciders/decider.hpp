#pragma once

// What a rung of the ladder is, and all that it may do to the page.

#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/data/inputs.hpp>
#include <jevbridge/core/ledger/asked.hpp>
#include <jevbridge/core/page/action.hpp>
#include <jevbridge/core/resolve/target.hpp>
#include <jevbridge/core/task/outcome.hpp>
#include <jevbridge/core/task/settings.hpp>

#include "async/scope.hpp"

namespace jevbridge::net {
class HttpClient;
}

namespace jevbridge::deciders {

class Recorder;

enum class Look : std::uint8_t {
  /// The observation taken after the last action or look; costs nothing.
  latest,
  fresh,
  /// Waits out slow timers and requests, then looks thoroughly. For before giving up, or before
  /// concluding that something is absent.
  patient,
};

/// Who wants an action, and how sure they are.
struct Intent {
  core::Source source = core::Source::steps;
  /// Tells the goal's written steps apart; a risky action repeats only under another number.
  int writtenStep = 0;
  /// A model's judgement of the risk. It adds to the gate's own and never lowers it.
  core::RiskKinds judgedRisk;
  /// A model's guess at the kind, which counts only where the gate finds none itself.
  core::RiskKinds suspectedRisk;
  /// It only serves another action, as scrolling to a row does, and is not counted as a step.
  bool auxiliary = false;
  /// The text was written by a model, not supplied by the caller.
  bool authored = false;
  /// It is one of the actions that put a value into a widget, and sends no form.
  bool entering = false;
  /// It only looks for the way. A write that it causes is not sent, and it is then `forbidden`.
  bool exploring = false;
  std::optional<double> confidence;
  std::optional<double> probability;
};

struct ActResult {
  enum class Kind : std::uint8_t {
    done,
    /// Not dispatched: the target changed or went. Look again and decide again.
    stale,
    /// Not dispatched: the target is covered, disabled or cannot take this operation.
    obstructed,
    /// Not allowed: outside the boundary, a secret's wrong site, an unknown value or file.
    forbidden,
    /// Not dispatched: this risky action was already made.
    locked,
    /// Dispatched, but it did not take; `detail` says what was read back.
    failed,
    /// It may or may not have taken effect, and must not be repeated.
    uncertain,
  };
  Kind kind = Kind::done;
  /// Why not, in words; for a script, what it returned.
  std::string detail;
  bool pageChanged = false;

  bool done() const { return kind == Kind::done; }
};
BOOST_DESCRIBE_ENUM(ActResult::Kind, done, stale, obstructed, forbidden, locked, failed, uncertain)

/// One answered model request, for the budget and the journal.
struct ModelCall {
  /// "decide", "verify", "write", "agent" or "extract".
  std::string purpose;
  std::string model;
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
  double costUsd = 0;
  std::int64_t latencyMs = 0;
  /// Kept only when the task asks for a trace.
  json::value request;
};

/// What a written `expect` found.
struct Expectation {
  core::Check check;
  bool ofAbsence = false;
  /// It would have passed before the last action too, so it shows no effect of that action.
  bool heldBefore = false;
  /// The text or value that it looked for.
  std::string sought;
};

/// A decider's hold on the run. Everything it returns has the secrets taken out.
/// Any call may throw `core::Stop`, which a decider lets pass.
class Driver {
 public:
  virtual ~Driver() = default;

  virtual Async<core::ObservationPtr> look(Look look) = 0;
  /// True once the page may have changed, and then `Look::latest` is fresh; false at `until`.
  virtual Async<bool> awaitChange(TimePoint until) = 0;
  /// The same, but false as soon as the page has no work left, however slow.
  virtual Async<bool> awaitWork(TimePoint /*until*/) { co_return false; }
  /// The latest look, without making it the one that later actions are held against.
  virtual core::ObservationPtr page() = 0;
  /// Carries `action` out. If it may send a form, all that was asked of that must still hold.
  /// Refs must come from a look. In a step's or a recipe's text, `{name}` stands for that input.
  Async<ActResult> act(core::Action action, Intent intent);
  /// Rendered text that is no control, as targets of role "text".
  virtual Async<std::vector<core::Control>> findText(std::string text) = 0;
  /// The controls whose closed menu, tab or section has this text.
  virtual Async<std::vector<core::Control>> findOpeners(std::string /*text*/) {
    co_return std::vector<core::Control>();
  }
  /// What a target that is a selector or a position picks. A usage error if it can pick nothing.
  virtual Async<std::vector<core::Control>> locate(core::Target /*target*/, bool /*toRead*/) {
    co_return std::vector<core::Control>();
  }
  /// The run's first notice of this kind, such as "console_error"; else empty.
  virtual std::string firstNotice(const std::string& /*kind*/) { return ""; }
  /// The requests of this run, oldest first.
  virtual std::vector<core::Exchange> requests() { return {}; }
  /// The whole page as Markdown.
  virtual Async<std::string> read() = 0;
  /// Its tables and lists, for `TableReader`: those that a `selector` picks, if one is given. One
  /// of this `shape` may have a single item.
  virtual Async<json::array> tables(std::string /*selector*/, std::string /*shape*/) {
    co_return json::array();
  }
  /// The viewport as base64 JPEG, at one pixel per CSS pixel.
  virtual Async<std::string> screenshot() = 0;

  virtual Scope& scope() = 0;
  /// Its `secrets` and `values` are empty; use `inputs`.
  virtual const core::Task& task() const = 0;
  virtual const core::Inputs& inputs() const = 0;
  virtual const core::Settings& settings() const = 0;
  virtual net::HttpClient& http() = 0;
  /// This run's actions, and before them those of earlier runs in the session.
  virtual const std::vector<core::HistoryEntry>& history() const = 0;
  virtual std::vector<core::Download> downloads() const = 0;
  virtual std::string redacted(std::string_view text) const = 0;
  /// Whether the secret of this name is among those taken out of the latest look.
  virtual bool showsSecret(const std::string& name) const = 0;
  /// Null unless the task has a recipe.
  virtual Recorder* recorder() = 0;

  /// Throws `core::Stop` if the budget allows no further model request.
  virtual void mayCallModel() = 0;
  virtual void charge(ModelCall call) = 0;
  /// Journals why the next actions were chosen; `detail` may rank the choices.
  virtual void decided(core::Source source, std::string summary, json::object detail) = 0;
  /// Adds a written `expect` to the run's evidence.
  virtual void checked(Expectation expectation) = 0;
  /// Puts what a step has read in the outcome. A text becomes an input.
  virtual void keep(const std::string& /*name*/, const json::value& /*data*/) {}
  /// The writes that the actions from this `step` on have caused so far.
  virtual std::vector<core::Write> writesSince(int /*step*/) const { return {}; }

  core::Asked asked;
  /// The number of the written step that is being followed, or was last.
  int stepInHand = 0;
  /// What a rung that claims to be done has found, for a goal that asks. The judge checks it too.
  std::string answer;

 private:
  /// Checks, gates, journals, dispatches, settles and looks again.
  virtual Async<ActResult> dispatch(core::Action action, Intent intent) = 0;
};

/// What a rung is asked to do: the task's goal, or a part of it.
struct Assignment {
  std::string goal;
  /// Only a part of the task, handed over by another rung; "done" then means this part.
  bool partial = false;
  /// What the last rung reported, or why the last "done" was not believed. Given once.
  std::string briefing;
  /// A faster rung is there to hand back or delegate to.
  bool canHandBack = false;
};

/// How one decision ended.
struct Verdict {
  enum class Kind : std::uint8_t {
    /// It acted, or will decide better on another look.
    going,
    /// It claims the assignment is done. Only verification completes a run.
    done,
    /// It is not sure. The next rung takes over; without one the run ends as `status`.
    yield,
    /// The run ends as `status`; no other rung could do better.
    stop,
    /// The agent is past the obstacle, or has a `subGoal` for the faster rung.
    handBack,
  };
  Kind kind = Kind::going;
  core::Status status = core::Status::blocked;
  /// For `fallbackReasons`: "jev_blocked", "low_confidence", "stale_repeated", "no_progress",
  /// "decision_error", "uncertain_effect", "unsupported_page", "step_unresolved" and so on.
  std::string cause;
  /// In a sentence, for the user and for the next rung.
  std::string reason;
  /// With `yield` or `handBack`: only this is handed over, and then this rung goes on.
  std::string subGoal;
  std::optional<core::Mention> field;
  std::vector<core::Mention> candidates;
  /// With `done`: the last thing that it has `checked` shows the result.
  bool evidenced = false;
};

class Decider {
 public:
  virtual ~Decider() = default;
  /// Takes one decision and carries it out.
  virtual Async<Verdict> advance(Driver& driver, Assignment assignment) = 0;
  /// Another rung has finished the `subGoal` that this one yielded.
  virtual void subGoalDone() {}
  /// Work is known to be left, so passing verifiers must not end the run yet.
  virtual bool hasPendingWork() const { return false; }
};

/// A separate model's view of whether a page shows the goal achieved.
struct Judgement {
  core::Finding verdict = core::Finding::NOT_RUN;
  double confidence = 0;
  double satisfiedProbability = 0;
};

}  // namespace jevbridge::deciders
