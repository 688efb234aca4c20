#include "mcp/sessions/errand.hpp"

#include <fmt/ranges.h>

#include "common/terminal.hpp"
#include "common/wording.hpp"
#include "mcp/sessions/files.hpp"
#include "mcp/sessions/session.hpp"

namespace jevbridge::mcp {
namespace {

/// The engine asks leave for an address that the operator has not allowed. An action that merely
/// carries text to another site always shows that text.
bool widensBoundary(const json::object& approval) {
  return stringAt(approval, "operation") == "navigate" && !approval.contains("textSummary");
}

/// Each part of the page's gets one line, so that it cannot pose as another.
std::string wordedForPerson(const json::object& approval) {
  const std::string target = stringAt(approval, "targetDescription");
  if (widensBoundary(approval)) return fmt::format("May the agent {}?", printable(target));
  std::string message = "May the agent do this in the browser?\n";
  // Nobody should approve a script of which they have seen only the start.
  const std::size_t longest = stringAt(approval, "operation") == "script" ? 16'000 : 1000;
  const auto add = [&](std::string_view label, const std::string& text) {
    if (text.empty()) return;
    message += fmt::format("\n{}: {}", label, printable(shortened(text, longest)));
  };
  const auto joined = [&](std::string_view key) {
    return fmt::to_string(fmt::join(textsAt(approval, key), "; "));
  };
  add("Action", spaced(stringAt(approval, "operation")) + " " + target);
  add("Text", stringAt(approval, "textSummary"));
  add("Page", stringAt(approval, "url"));
  add("Request", fmt::to_string(fmt::join(requestLines(approval), "; ")));
  add("Form", joined("formValues"));
  add("Amounts", joined("amounts"));
  add("Why ask", joined("riskReasons"));
  return message;
}

}  // namespace

Async<json::object> settled(Loop& loop, const raw::Run& run) {
  while (!run.waitFor(Timeout(0))) {
    co_await loop.readable(run.descriptor());
    run.nextEvent(Timeout(0));
  }
  co_return objectFrom(run.wait());
}

const Client& Errand::engine() const {
  return policy.engine(session.display);
}

json::object Errand::asModel(json::object params) const {
  params["untrustedCaller"] = true;
  params["askApproval"] = elicits || policy.audienceFor(false, elicits) != Audience::nobody;
  params["allowRisky"] = allowRisky;
  if (policy.readOnly) params["readOnly"] = true;
  if (!session.pageId.empty()) params["sessionId"] = session.pageId;
  return params;
}

Async<json::object> Errand::ask(std::string method, json::object params) {
  return follow(engine().request(method, params));
}

Async<json::object> Errand::onPage(std::string method, json::object params) {
  return ask(std::move(method), asModel(std::move(params)));
}

Async<json::object> Errand::open(std::string url, json::object setup) {
  setup["url"] = webAddress(url);
  if (!session.pageId.empty()) {
    std::exception_ptr failure;
    try {
      json::object again = setup;
      for (const char* fixed : {"profile", "cookieGrant"}) again.erase(fixed);
      co_return co_await onPage("session.open", again);
    } catch (const Error&) {
      failure = std::current_exception();
    }
    // A person may have closed the window. Only a page that no longer answers is replaced.
    try {
      if (!cancelled_) co_await onPage("session.observe", json::object());
    } catch (const Error&) {
      failure = nullptr;
    }
    if (failure) std::rethrow_exception(failure);
    co_await closePage();
  }
  const json::object opened = co_await onPage("session.open", setup);
  session.pageId = stringAt(opened, "sessionId");
  co_return opened;
}

Async<json::object> Errand::runTask(json::object task) {
  if (task.contains("url")) webAddress(stringAt(task, "url"));
  task = asModel(std::move(task));
  progress.outcome = co_await follow(engine().start(task));
  progress.goal = stringAt(progress.outcome, "goal");
  session.pageId = stringAt(progress.outcome, "sessionId");
  // Data is never cut, so what a reply has no room for goes to a file.
  const std::string data = jsonText(picked(progress.outcome, {"data"}));
  if (data.size() > dataBytes) {
    const std::string whole = jsonText(progress.outcome.at("data"));
    progress.outcome["dataPath"] = saveFile(policy.workspace() / "saved", "json", whole);
    progress.outcome["dataStart"] = shortened(whole, dataBytes / 4);
    progress.outcome.erase("data");
  }
  if (stringAt(progress.outcome, "status") == "stopped_by_approval") {
    progress.outcome["next"] = adviceOnRefusal();
  }
  co_return progress.outcome;
}

Async<> Errand::closePage() {
  if (session.pageId.empty()) co_return;
  const json::object params{{"sessionId", std::exchange(session.pageId, {})}};
  const raw::Run closing = engine().request("session.close", params);
  co_await settled(loop, closing);
}

Async<json::object> Errand::follow(raw::Run run) {
  if (cancelled_) run.cancel();
  running_ = &run;
  for (bool finished = false; !finished;) {
    co_await loop.readable(run.descriptor());
    while (const auto text = run.nextEvent(Timeout(0))) {
      const json::object event = objectFrom(*text);
      finished = stringAt(event, "type") == "finished";
      question.reset();
      hear(event);
    }
  }
  running_ = nullptr;
  co_return objectFrom(run.wait());
}

void Errand::hear(const json::object& event) {
  const std::string type = stringAt(event, "type");
  if (type == "started") {
    progress.auditPath = stringAt(event, "auditLogPath");
    progress.goal = stringAt(event, "goal");
    progress.startUrl = stringAt(event, "startUrl");
  } else if (type == "observed") {
    progress.url = stringAt(event, "url");
    tell("observed: " + progress.url);
  } else if (type == "model") {
    progress.costUsd += numberAt(event, "costUsd");
  } else if (type == "decided") {
    tell("decided: by " + stringAt(event, "source"));
  } else if (type == "step") {
    const json::object& entry = objectAt(event, "entry");
    progress.history.push_back(entry);
    tell((entry.contains("error") ? "action-failed: " : "executed: ") + actionText(entry));
  } else if (type == "note") {
    progress.notes.push_back(event.at("text"));
  } else if (type == "approval") {
    hearApproval(objectAt(event, "approval"));
  }
}

void Errand::hearApproval(const json::object& approval) {
  const bool personOnly = widensBoundary(approval) || flagAt(approval, "repeat");
  question = std::make_shared<Question>(
      Question{wordedForPerson(approval), approval, policy.audienceFor(personOnly, elicits)});
  if (question->audience != Audience::nobody) return;
  lackedPerson_ = personOnly;
  answer(false);
}

void Errand::tell(const std::string& news) const {
  for (Call* call : attendants) call->progress(printable(shortened(news, 200)));
}

Async<bool> Errand::consent(std::string message, std::int64_t patienceMs) {
  if (!elicits) co_return false;
  const auto asked = std::make_shared<Question>();
  asked->message = std::move(message);
  question = asked;
  const Condition over = [&] { return asked->answer || cancelled_; };
  co_await loop.until(over, after(patienceMs));
  question.reset();
  co_return asked->answer.value_or(false) && !cancelled_;
}

bool Errand::answer(bool yes) {
  const auto asked = std::exchange(question, nullptr);
  if (!asked) return false;
  try {
    if (running_) running_->approve(stringAt(asked->approval, "approvalId"), yes);
  } catch (const Error&) {
    return false;
  }
  asked->answer = yes;
  return true;
}

void Errand::cancel() {
  if (result) return;
  cancelled_ = true;
  question.reset();
  if (running_) running_->cancel();
}

std::string Errand::adviceOnRefusal() const {
  if (policy.readOnly) return "This server is read-only. Tell the user; do not seek a way round.";
  if (lackedPerson_) {
    return "This was already done once, and only a person can approve a repeat. Check what the "
           "first time did.";
  }
  if (policy.audienceFor(false, elicits) != Audience::nobody) {
    return "The action was not approved and was not made. Tell the user; do not seek a way round.";
  }
  return "Nobody can approve through this client. Ask the user to do it, or to change the server's "
         "--approvals or --tools.";
}

}  // namespace jevbridge::mcp
