#include "run/run_driver.hpp"

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/ledger/sent.hpp>

#include <jevbridge/core/web/url.hpp>

#include "deciders/steps/recorder.hpp"
#include "run/problems.hpp"
#include "run/rungs.hpp"

namespace jevbridge::run {

Async<deciders::ActResult> RunDriver::dispatch(core::Action action, deciders::Intent intent) {
  const std::size_t before = history().size();
  const bool auxiliary = intent.auxiliary;
  const bool fromProse = !rungOf(intent.source).written;
  const core::ObservationPtr page = run_.session->page;
  const core::Control* clicked =
      page && action.operation == core::Operation::click ? page->find(action.ref) : nullptr;
  if (clicked && intent.writtenStep != 0 && !auxiliary && !intent.entering) {
    const std::string why = redacted(misgivings.againstClick(clicked->name));
    if (!why.empty()) co_return deciders::ActResult{deciders::ActResult::Kind::forbidden, why};
  }
  lastResult = co_await executor.act(action, std::move(intent));
  if (recording && fromProse && lastResult.done()) {
    core::Observation chosenFrom = *page;
    run_.session->vault.redact(chosenFrom);
    recording->acted(action, chosenFrom);
  }
  lastResult.detail = redacted(lastResult.detail);
  const bool dispatched = history().size() > before;
  refusedInARow = dispatched ? 0 : refusedInARow + 1;
  if (dispatched) trail.acted(page);
  if (dispatched && !auxiliary) {
    misgivings.acted(page);
    core::HistoryEntry& recent = recentActions.emplace_back(history().back());
    // Each visit to a page has a new fingerprint, which would hide a circle of links and backs.
    if (page->url != run_.session->page->url) {
      recent.fingerprintBefore = std::to_string(std::hash<std::string>()(page->url + page->text));
    }
  }
  co_return lastResult;
}

void RunDriver::checked(deciders::Expectation expectation) {
  core::Check& check = expectations.emplace_back(expectation.check);
  lastExpectedPresence = !expectation.ofAbsence;
  if (!check.passed) return;
  if (expectation.ofAbsence && misgivings.isBlank()) {
    check = {check.name, false, Misgivings::blankPage};
    throw core::Stop(core::Status::unverified,
                     fmt::format("`{}` is not verified: {}.", check.name, check.detail));
  }
  misgivings.expected(expectation);
}

std::string RunDriver::firstNotice(const std::string& kind) {
  return firstProblem(run_, kind);
}

bool RunDriver::showsSecret(const std::string& name) const {
  const core::Observation& page = *run_.session->page;
  const std::string secret = run_.session->vault.reveal(name);
  const auto holds = [&](const std::string& text) { return core::contains(text, secret); };
  return holds(page.text) || holds(page.title) || holds(core::detail::percentDecoded(page.url)) ||
         std::ranges::any_of(page.controls, [&](const core::Control& control) {
           return holds(control.name) || holds(control.value);
         });
}

Async<json::array> RunDriver::tables(std::string selector, std::string shape) {
  json::value tables = co_await run_.session->window->tables(run_.scope(), selector, shape);
  run_.session->vault.redact(tables);
  co_return std::move(tables.get_array());
}

void RunDriver::keep(const std::string& name, const json::value& data) {
  if (!run_.outcome.data) run_.outcome.data.emplace(json::object());
  run_.outcome.data->as_object()[name] = data;
  if (!data.is_string()) return;
  const std::string text(data.get_string());
  // A mask is not what the page showed, and a page must not have an input put in for its braces.
  const auto none = [](const core::Input&) { return std::string(); };
  const bool usable =
      !core::contains(text, core::redactedMark) && core::expanded(text, run_.inputs, none) == text;
  run_.setValue(name, usable ? &text : nullptr);
}

std::vector<core::Write> RunDriver::writesSince(int step) const {
  std::vector<core::Write> writes;
  for (; step <= std::ssize(history()); ++step) {
    for (core::Write& write : run_.session->window->sent().writesOf(step)) {
      write.url = run_.shownUrl(write.url);
      writes.push_back(std::move(write));
    }
  }
  return writes;
}

void RunDriver::charge(deciders::ModelCall call) {
  run_.budget.countRequest(call.inputTokens, call.outputTokens, call.costUsd);
  json::object details{{"purpose", call.purpose},         {"model", call.model},
                       {"inputTokens", call.inputTokens}, {"outputTokens", call.outputTokens},
                       {"costUsd", call.costUsd},         {"latencyMs", call.latencyMs}};
  run_.record("model", details);
  if (run_.task.trace) details["request"] = std::move(call.request);
  run_.emit("model", std::move(details));
}

void RunDriver::decided(core::Source source, std::string summary, json::object detail) {
  json::object decision{{"source", core::nameOf(source)}, {"summary", summary}};
  decision["detail"] = std::move(detail);
  run_.record("decision", decision);
  run_.emit("decided", std::move(decision));
}

}  // namespace jevbridge::run
