#include "deciders/agent/agent.hpp"

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/text/questions.hpp>

#include "deciders/agent/grounding.hpp"
#include "deciders/agent/moves.hpp"
#include "deciders/agent/transcript.hpp"
#include "deciders/models/editing.hpp"
#include "deciders/models/page_view.hpp"
#include "deciders/models/prompts.hpp"

namespace jevbridge::deciders {

namespace {

/// For the page, and as much again for past turns. It is halved for a model that cannot take it.
constexpr std::size_t fullViewBytes = 16'000;
constexpr std::size_t leastViewBytes = 2000;
constexpr std::size_t maxCallsPerTurn = 20;
constexpr std::size_t maxReadingsPerTurn = 3;
// Turns without an action cost no step, so they have limits of their own.
constexpr int maxFaultyTurns = 3;
constexpr int maxIdleTurns = 12;

/// What the calls of one reply have come to so far.
struct Turn {
  /// The page that the model was shown.
  core::ObservationPtr page;
  std::optional<Verdict> verdict;
  /// Why a call failed; the calls after it are not made.
  std::string fault;
  std::optional<core::Mention> unsupplied;
  /// Typing has opened a list, which the model has not seen.
  bool openedList = false;
  std::size_t calls = 0;
  std::size_t readings = 0;
};

Verdict verdictOf(Verdict::Kind kind, std::string reason = {}, std::string cause = {}) {
  Verdict verdict;
  verdict.kind = kind;
  verdict.reason = std::move(reason);
  verdict.cause = std::move(cause);
  return verdict;
}

Verdict needing(const core::Mention& field) {
  Verdict verdict =
      verdictOf(Verdict::Kind::stop, fmt::format("No value was supplied for \"{}\".", field.name));
  verdict.status = core::Status::needs_values;
  verdict.field = field;
  return verdict;
}

Verdict outOfIdeas(std::string_view fault) {
  if (fault.ends_with('.')) fault.remove_suffix(1);
  return verdictOf(Verdict::Kind::yield,
                   fmt::format("The agent found no action that could be made. Its last try: {}.",
                               core::shortened(fault, 300)),
                   "decision_error");
}

std::string taskText(const Driver& driver, const Assignment& assignment) {
  std::string text = "Goal: " + assignment.goal + "\n";
  if (assignment.partial)
    text += fmt::format("{}\nTask: {}\n", prompts::partOnly, driver.task().goal);
  if (!driver.inputs().empty()) text += "The user supplied:\n" + listInputs(driver.inputs());
  if (assignment.canHandBack) text += prompts::handBack;
  return text;
}

json::object imageMessage(const std::string& jpeg) {
  const json::object caption = {{"type", "text"}, {"text", "The screenshot."}};
  const json::object image = {{"type", "image_url"},
                              {"image_url", {{"url", "data:image/jpeg;base64," + jpeg}}}};
  return {{"role", "user"}, {"content", json::array{caption, image}}};
}

/// Calls written for one page must not land on another.
bool isSamePlace(const core::Observation& shown, const core::Observation& now) {
  return shown.url == now.url && shown.cover == now.cover && shown.tabs.size() == now.tabs.size() &&
         shown.dialog.has_value() == now.dialog.has_value();
}

/// Lists reuse their elements, so after one row's action a ref may stand for another row.
bool isSameTarget(const core::Control* shown, const core::Control* now, std::string_view key) {
  // An arrow key changes what a slider or a stepper reads, and commits to nothing.
  if (!shown || !now || (now->focused && key.starts_with("Arrow"))) return true;
  return shown->name == now->name && (shown->context == now->context || now->editable);
}

/// The operator's secrets serve every task, so only values and files show that work is left.
bool anyUnused(const Driver& driver) {
  return std::ranges::any_of(driver.inputs(), [&](const core::Input& input) {
    return input.kind != core::Input::Kind::secret &&
           std::ranges::none_of(driver.history(), [&](const core::HistoryEntry& entry) {
             return entry.valueName == input.name;
           });
  });
}

std::string reportOf(const ActResult& result) {
  const std::string detail =
      result.detail.empty() ? "" : "\n" + untrusted(core::shortened(result.detail, 2000));
  switch (result.kind) {
    case ActResult::Kind::done:
      return (result.pageChanged ? "Done." : "Done; no text or control changed.") + detail;
    case ActResult::Kind::uncertain:
      return "It may have taken effect. Do not repeat it." + detail;
    case ActResult::Kind::failed:
      return "It did not take." + detail;
    default:
      return fmt::format("Not done ({}).{}", core::nameOf(result.kind), detail);
  }
}

class Agent final : public Decider {
 public:
  Async<Verdict> advance(Driver& driver, Assignment assignment) override {
    if (!sources_) sources_.emplace(driver.task().goal, driver.inputs());
    // The helper has come straight back with nothing done, and would again.
    if (handedBackAt_ == driver.history().size()) assignment.canHandBack = false;
    situation_.canHandBack = assignment.canHandBack;
    asks_ = !assignment.partial && core::isQuestion(assignment.goal);
    situation_.hasFiles = std::ranges::any_of(
        driver.inputs(), [](const auto& input) { return input.kind == core::Input::Kind::file; });
    if (!assignment.briefing.empty()) {
      transcript_.tell("Why it is your turn: " + core::shortened(assignment.briefing, 2000));
    }

    const std::size_t actionsBefore = driver.history().size();
    int faultyTurns = 0;
    for (int idleTurns = 0; idleTurns < maxIdleTurns; ++idleTurns) {
      const Turn turn = co_await takeTurn(driver, assignment);
      inputsUnused_ = anyUnused(driver);
      if (turn.verdict) {
        screenshot_.clear();
        const bool didNothing = driver.history().size() == actionsBefore;
        if (turn.verdict->kind == Verdict::Kind::handBack && didNothing)
          handedBackAt_ = actionsBefore;
        co_return *turn.verdict;
      }
      if (driver.history().size() > actionsBefore) co_return Verdict();
      if (turn.fault.empty() || ++faultyTurns < maxFaultyTurns) continue;
      if (turn.unsupplied) co_return needing(*turn.unsupplied);
      co_return outOfIdeas(turn.fault);
    }
    Verdict stalled = verdictOf(
        Verdict::Kind::yield,
        fmt::format("The agent took {} turns without an action.", maxIdleTurns), "no_progress");
    stalled.status = core::Status::stalled;
    co_return stalled;
  }

  bool hasPendingWork() const override { return asks_ || inputsUnused_; }

 private:
  Async<Turn> takeTurn(Driver& driver, const Assignment& assignment) {
    Turn turn;
    turn.page = co_await driver.look(Look::latest);
    ChatReply reply;
    try {
      reply = co_await ask(driver, assignment, *turn.page);
    } catch (const ModelError& error) {
      if (!error.blamesToolCall()) throw;
      turn.fault = "its tool call was malformed";
      transcript_.tell("Your tool call was malformed: " + core::shortened(error.complaint(), 500));
      co_return turn;
    }
    transcript_.begin(reply.message);
    if (reply.calls.empty()) {
      turn.fault = "it answered without a tool call";
      transcript_.tell(prompts::callATool);
      co_return turn;
    }
    std::string names;
    for (const auto& call : reply.calls) names += (names.empty() ? "" : ", ") + call.name;
    driver.decided(core::Source::agent, core::shortened(names, 200), json::object());

    for (const auto& call : reply.calls) {
      std::string result = "Not made, because of an earlier call.";
      try {
        if (turn.fault.empty() && !turn.verdict) result = co_await serve(driver, call, turn);
      } catch (const Unsupplied& refusal) {
        turn.unsupplied = refusal.field();
        result = fmt::format("Refused: {}.", turn.fault = refusal.what());
      } catch (const BadCall& mistake) {
        result = fmt::format("Not made: {}.", turn.fault = mistake.what());
      } catch (const core::Error& error) {
        // Such as a URL or key that the executor cannot read: the model's fault, not the user's.
        if (error.kind() != core::ErrorKind::usage) throw;
        result = "Not made: " + (turn.fault = error.what());
      }
      transcript_.answer(call.id, result);
    }
    co_return turn;
  }

  /// Makes do with less when the model cannot take a picture, or so much text.
  Async<ChatReply> ask(Driver& driver, const Assignment& assignment,
                       const core::Observation& page) {
    std::string wanted = assignment.goal;
    for (const auto& input : driver.inputs()) wanted += " " + input.name + " " + input.text;
    std::string screenshot = std::exchange(screenshot_, {});
    while (true) {
      const std::string view = viewOf(page, wanted, viewBytes_);
      sources_->add(view);
      ChatRequest request;
      request.messages =
          transcript_.messages(taskText(driver, assignment), recap(driver) + view, viewBytes_);
      if (!screenshot.empty()) request.messages.push_back(imageMessage(screenshot));
      request.tools = toolDefinitions(situation_);
      request.maxTokens = 8192;
      try {
        co_return co_await chat_.ask(driver, std::move(request));
      } catch (const ModelError& error) {
        if (error.tooLong() && viewBytes_ > leastViewBytes) {
          viewBytes_ /= 2;
        } else if (!screenshot.empty() && error.refusesImages()) {
          screenshot.clear();
          situation_.canSee = false;
          transcript_.tell("You cannot be shown pictures. Go by the page's text.");
        } else {
          throw;
        }
      }
    }
  }

  Async<std::string> serve(Driver& driver, const ToolCall& call, Turn& turn) {
    if (++turn.calls > maxCallsPerTurn) throw BadCall("too many calls in one turn");
    const json::object arguments = checkedArguments(call, situation_);
    if (core::hasWords("done hand_back give_up", call.name)) {
      if (call.name == "done" && asks_)
        co_await takeAnswer(driver, core::stringAt(arguments, "answer"));
      turn.verdict = conclude(call.name, arguments, turn);
      co_return "Noted.";
    }
    if (call.name == "remember") {
      transcript_.remember(core::stringAt(arguments, "note"));
      co_return "Noted.";
    }
    const core::ObservationPtr page = co_await driver.look(Look::latest);
    if (core::hasWords("read search screenshot", call.name)) {
      if (page->dialog) throw BadCall("the dialog must be answered first");
      if (++turn.readings > maxReadingsPerTurn) throw BadCall("too much reading in one turn");
      co_return co_await inspect(driver, call.name, arguments, *page);
    }
    const std::string ref = core::stringAt(arguments, "ref");
    if ((call.name != "wait" && !isSamePlace(*turn.page, *page)) ||
        !isSameTarget(turn.page->find(ref), page->find(ref), core::stringAt(arguments, "key"))) {
      throw BadCall("the page has moved on, so look at it first");
    }
    if (turn.openedList && call.name != "wait" &&
        !core::stringAt(arguments, "key").starts_with("Arrow") && call.name != "select") {
      throw BadCall("typing has opened a list of suggestions, so look at it first");
    }
    const core::Control* field = call.name == "type" ? page->find(ref) : nullptr;
    if (field) guardText(driver, *field, core::stringAt(arguments, "text"));
    ActResult result = co_await makeMove(driver, call.name, arguments, page, *sources_);
    // A widget's routine takes several actions, and does not say what they changed.
    result.pageChanged = result.pageChanged || driver.page()->fingerprint != page->fingerprint;
    turn.openedList = field && opensSuggestions(*field, *page, *driver.page());
    if (!result.done()) turn.fault = result.detail.empty() ? "it did not take" : result.detail;
    if (call.name == "script") sources_->add(result.detail);
    co_return reportOf(result);
  }

  /// Where the goal adds to a text, the model is stopped once from replacing it.
  void guardText(const Driver& driver, const core::Control& field, std::string_view text) {
    if (goalAddsTo(driver.task().goal, field) &&
        !core::contains(text, core::trimmed(field.value)) && warnedOf_.insert(field.ref).second) {
      throw BadCall("`type` would replace the field's text; to keep it, use `append`");
    }
  }

  static Async<> takeAnswer(Driver& driver, std::string given) {
    driver.answer.clear();
    const std::string answer(core::trimmed(given));
    if (answer.empty() && needsAnswer(driver.task()))
      throw BadCall("the goal asks a question, so give the \"answer\"");
    if (answer.empty() || driver.page()->dialog) co_return;
    const std::string page = co_await driver.read();
    if (!isGrounded(answer, driver.task().goal, page + '\n' + driver.page()->title))
      throw BadCall("this page does not show that answer; give only its own words for it");
    driver.answer = answer;
  }

  Async<std::string> inspect(Driver& driver, const std::string& tool, const json::object& arguments,
                             const core::Observation& page) {
    if (tool == "screenshot") {
      screenshot_ = co_await driver.screenshot();
      co_return "The screenshot follows, for this turn only.";
    }
    std::string found;
    std::string remark;
    if (tool == "search") {
      const std::string query = core::stringAt(arguments, "query");
      const std::vector<core::Control> passages = co_await driver.findText(query);
      for (std::size_t at = 0; at < std::min<std::size_t>(passages.size(), 5); ++at) {
        found += controlLine(passages[at]);
      }
      found = core::shortened(found + searchPage(page, query), viewBytes_ / 2);
      if (found.empty()) co_return "Nothing on this page fits.";
    } else {
      const std::string whole = co_await driver.read();
      const auto offset =
          static_cast<std::size_t>(std::max(0.0, core::numberAt(arguments, "offset")));
      const std::size_t start = core::utf8Prefix(whole, offset).size();
      found = core::utf8Prefix(std::string_view(whole).substr(start), viewBytes_ / 2);
      const std::size_t end = start + found.size();
      if (end < whole.size()) remark = fmt::format("\nMore at offset {} of {}.", end, whole.size());
    }
    sources_->add(found);
    co_return untrusted(found) + remark;
  }

  static Verdict conclude(const std::string& tool, const json::object& arguments,
                          const Turn& turn) {
    if (tool == "done") return verdictOf(Verdict::Kind::done);
    if (tool == "hand_back") {
      Verdict verdict = verdictOf(Verdict::Kind::handBack, "The agent is past the obstacle.");
      verdict.subGoal = core::shortened(core::stringAt(arguments, "sub_goal"), 1000);
      if (!verdict.subGoal.empty()) verdict.reason = "The agent delegated: " + verdict.subGoal;
      return verdict;
    }
    if (const auto* field = turn.page->find(core::stringAt(arguments, "field"))) {
      return needing(core::mentionOf(*field));
    }
    return verdictOf(
        Verdict::Kind::stop,
        "The agent gave up: " + core::shortened(core::stringAt(arguments, "reason"), 500));
  }

  Chat chat_{ModelRole::agent, "agent"};
  Transcript transcript_;
  Situation situation_;
  std::optional<Sources> sources_;
  /// Taken in the last turn, to be shown in the next.
  std::string screenshot_;
  std::size_t viewBytes_ = fullViewBytes;
  bool inputsUnused_ = true;
  bool asks_ = false;
  std::set<std::string> warnedOf_;
  /// The number of actions made when it last handed back without making one.
  std::optional<std::size_t> handedBackAt_;
};

}  // namespace

std::unique_ptr<Decider> makeAgentDecider() {
  return std::make_unique<Agent>();
}

}  // namespace jevbridge::deciders
