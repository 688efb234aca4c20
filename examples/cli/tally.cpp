#include "cli/tally.hpp"

#include <poll.h>

#include <array>

#include "cli/commands.hpp"
#include "cli/views.hpp"
#include "common/interrupt.hpp"
#include "common/wording.hpp"

namespace jevbridge::app {
namespace {

constexpr double logProgressEveryMs = 10'000;

void showResult(Terminal& out, const json::object& outcome) {
  const std::string status = stringAt(outcome, "status");
  const std::string name = stringAt(outcome, "name");
  const bool completed = status == "completed";
  Spans body;
  if (!name.empty()) body.push_back({name + "  ", Style::bold});
  body.push_back({status, completed ? Style::plain : Style::bad});
  if (flagAt(outcome, "mayHaveActed")) body.push_back({"  may have acted", Style::warning});
  if (flagAt(outcome, "resumed")) {
    body.push_back({"  from the earlier run, not repeated", Style::dim});
  } else if (outcome.contains("durationMs")) {
    body.push_back({"  " + duration(numberAt(outcome, "durationMs")), Style::dim});
  }
  constexpr std::size_t indent = 14;
  out.row({completed ? Span{"✓ ", Style::good} : Span{"✗ ", Style::bad},
           {fmt::format("line {} ", numberAt(outcome, "line")), Style::dim}},
          indent, body);
  if (completed) return;
  std::string reason = stringAt(outcome, "reason");
  const std::string place = fmt::format("line {}: ", numberAt(outcome, "line"));
  if (reason.starts_with(place)) reason.erase(0, place.size());
  out.row({}, indent, {{reason}});
  for (const auto& line : problemLines(outcome)) out.row({}, indent, {{line, Style::dim}});
  const std::string log = stringAt(outcome, outcome.contains("report") ? "report" : "auditLogPath");
  if (!log.empty()) out.row({}, indent, {{log, Style::dim}});
}

}  // namespace

Tally::Tally(const Arguments& arguments, const std::string& suite, Words tests)
    : asJson_(arguments.has("--json")), tests_(std::move(tests)) {
  if (arguments.has("--junit")) junit_.emplace(arguments.text("--junit"), suite);
}

int Tally::follow(const raw::Run& batch) {
  for (bool begun = false, stopped = false;;) {
    // A negative descriptor is not watched.
    std::array<pollfd, 2> watched = {
        {{batch.descriptor(), POLLIN}, {stopped ? -1 : interruptDescriptor(), POLLIN}}};
    stopped = interrupted() || std::ferror(stdout) != 0;
    if (stopped) batch.cancel();
    ::poll(watched.data(), watched.size(), -1);
    const json::object event = objectFrom(batch.nextEvent(Timeout(0)).value_or("{}"));
    const std::string type = stringAt(event, "type");
    begun = begun || type == "batch";
    if (event.contains("total")) total_ = static_cast<int>(numberAt(event, "total"));
    if (type == "note") Terminal::err().row({}, 0, {{stringAt(event, "text"), Style::accent}});
    if (type == "outcome") add(objectAt(event, "outcome"));
    if (type != "finished") continue;
    json::object result = objectAt(event, "result");
    if (stopped) result["finished"] = false;
    const int code = begun ? close(result) : exitFailure;
    // This throws what the batch failed with.
    if (begun || !stopped) batch.wait();
    return code;
  }
}

void Tally::add(json::object outcome) {
  if (!tests_.empty()) {
    const std::string& test = tests_.at(static_cast<std::size_t>(numberAt(outcome, "index")));
    outcome["test"] = test;
    outcome.emplace("name", test);
    outcome.emplace("file", test);
  }
  const std::string status = stringAt(outcome, "status");
  ++count_;
  ++(status == "completed" ? completed_ : otherStatuses_[status]);
  if (flagAt(outcome, "resumed")) {
    ++resumed_;
  } else if (outcome.contains("runId")) {
    ++ran_;
  }
  if (flagAt(outcome, "mayHaveActed") && tests_.empty()) inDoubt_.insert(numberAt(outcome, "line"));
  exitCodes_.insert(exitCodeOf(outcome));
  if (junit_) junit_->add(outcome);
  if (asJson_) {
    Terminal::out().json(outcome);
  } else if (!tests_.empty()) {
    showTest(Terminal::out(), outcome);
  } else {
    showResult(Terminal::out(), outcome);
  }
  showProgress();
}

void Tally::showProgress() {
  std::string text = total_ ? fmt::format("{} of {}", count_, *total_) : std::to_string(count_);
  if (count_ > completed_) text += fmt::format(" · {} not completed", count_ - completed_);
  if (ran_ > 0) text += fmt::format(" · {:.0f} a minute", ran_ * 60'000.0 / elapsedMs());
  if (ran_ > 0 && total_ > count_) {
    text += fmt::format(" · about {} left", duration(elapsedMs() / ran_ * (*total_ - count_)));
  }
  Terminal& err = Terminal::err();
  err.status({{text, Style::accent}});
  if (err.isLive() || elapsedMs() - progressShownMs_ < logProgressEveryMs) return;
  progressShownMs_ = elapsedMs();
  err.line({{text}});
}

int Tally::close(const json::object& result) {
  const bool finished = flagAt(result, "finished");
  Terminal& out = asJson_ ? Terminal::err() : Terminal::out();
  const bool passed = finished && completed_ == count_;
  std::string rest;
  for (const auto& [status, count] : otherStatuses_) rest += fmt::format(" · {} {}", count, status);
  if (resumed_ > 0) rest += fmt::format(" · {} from the earlier run", resumed_);
  out.line();
  out.row({}, 0,
          {{fmt::format("{} of {} {}", completed_, std::max(total_.value_or(0), count_),
                        tests_.empty() ? "completed" : "passed"),
            passed ? Style::good : Style::bad},
           {fmt::format("{} · {} · {}", rest, duration(elapsedMs()),
                        dollars(numberAt(result, "costUsd")))}});
  if (!inDoubt_.empty()) {
    out.row(
        {}, 0,
        {{fmt::format("They may have acted without completing, so check them on the site: line {}.",
                      fmt::join(inDoubt_, ", ")),
          Style::warning}});
  }
  if (!finished && tests_.empty()) {
    out.row({}, 0, {{"The batch is not finished. Run it again to go on; no task is repeated."}});
  }
  if (finished && tests_.empty() && numberAt(result, "retriable") > 0) {
    out.row({}, 0,
            {{fmt::format("--resume runs only what failed without acting: {}.",
                          counted(numberAt(result, "retriable"), "task"))}});
  }
  if (junit_) junit_->write(elapsedMs() / 1000);
  if (passed) return exitSuccess;
  // Where all tasks failed in one way, the exit code says which.
  const bool alike = exitCodes_.size() == 1 && !exitCodes_.contains(exitSuccess);
  return alike ? *exitCodes_.begin() : exitFailure;
}

double Tally::elapsedMs() const {
  return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
}

}  // namespace jevbridge::app
