#include "batch/tally.hpp"

#include "batch/ledger.hpp"
#include "cli/commands.hpp"
#include "common/terminal.hpp"

namespace jevbridge::app {
namespace {

using core::flagAt;
using core::numberAt;
using core::stringAt;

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
  out.row({}, indent, {{stringAt(outcome, "reason")}});
  const std::string log = stringAt(outcome, "auditLogPath");
  if (!log.empty()) out.row({}, indent, {{log, Style::dim}});
}

}  // namespace

void Tally::add(const json::object& outcome) {
  const std::string status = stringAt(outcome, "status");
  ++count_;
  ++(status == "completed" ? completed_ : otherStatuses_[status]);
  if (flagAt(outcome, "resumed")) {
    ++resumed_;
  } else if (outcome.contains("runId")) {
    ++ran_;
  }
  if (flagAt(outcome, "mayHaveActed")) inDoubt_.insert(numberAt(outcome, "line"));
  if (!mayHaveActed(outcome)) ++retriable_;
  exitCodes_.insert(exitCodeOf(outcome));
  if (junit_) junit_->add(outcome);
  if (asJson_) {
    Terminal::out().json(outcome);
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

int Tally::close(double spentUsd, bool finished) {
  Terminal& out = asJson_ ? Terminal::err() : Terminal::out();
  const bool passed = finished && completed_ == count_;
  std::string rest;
  for (const auto& [status, count] : otherStatuses_) rest += fmt::format(" · {} {}", count, status);
  if (resumed_ > 0) rest += fmt::format(" · {} from the earlier run", resumed_);
  out.line();
  out.row({}, 0,
          {{fmt::format("{} of {} completed", completed_, std::max(total_.value_or(0), count_)),
            passed ? Style::good : Style::bad},
           {fmt::format("{} · {} · {}", rest, duration(elapsedMs()), dollars(spentUsd))}});
  if (!inDoubt_.empty()) {
    out.row(
        {}, 0,
        {{fmt::format("They may have acted without completing, so check them on the site: line {}.",
                      fmt::join(inDoubt_, ", ")),
          Style::warning}});
  }
  if (!finished) {
    out.row({}, 0, {{"The batch is not finished. Run it again to go on; no task is repeated."}});
  }
  if (finished && retriable_ > 0) {
    out.row({}, 0,
            {{fmt::format("--resume runs only what failed without acting: {}.",
                          counted(retriable_, "task"))}});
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
