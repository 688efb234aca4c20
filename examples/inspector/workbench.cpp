#include "inspector/workbench.hpp"

#include <fmt/ranges.h>

#include <array>
#include <span>

#include "common/installation.hpp"

namespace jevbridge::app {
namespace {

constexpr std::array formKeys = {"url", "goal", "values", "mode"};
/// A person who steps through a run needs more time than a run usually gets.
constexpr int patienceMs = 3'600'000;
constexpr int slowMotionMs = 700;
constexpr int longestPollMs = 20'000;
constexpr std::size_t maxKeptBytes = std::size_t{256} << 20;

constexpr const char* demoGoal = R"(type {from} into "From"
type {to} into "To"
select "First" in "Class"
click "Search"
expect "5 trains")";

}  // namespace

Workbench::Workbench(Loop& loop, const json::object& engineOptions, json::object common)
    : loop_(loop), client_(engineOptions), common_(std::move(common)) {
  loop.spawn(play());
}

json::object Workbench::defaults() const {
  json::object form;
  if (!common_.contains("url") && !common_.contains("goal")) {
    form = {{"url", bundledFile("demo/index.html").string()},
            {"goal", demoGoal},
            {"values", {{"from", "Zurich"}, {"to", "Milan"}}}};
  }
  for (const char* key : formKeys) {
    if (const auto* given = common_.if_contains(key)) form[key] = *given;
  }
  return form;
}

void Workbench::start(const json::object& form) {
  json::object task = common_;
  for (const char* key : formKeys) {
    if (const auto* given = form.if_contains(key)) task[key] = *given;
  }
  if (const std::string text = stringAt(form, "expectText"); !trimmed(text).empty()) {
    json::array verifiers = arrayAt(task, "verifiers");
    verifiers.push_back({{"type", "text_contains"}, {"text", text}});
    task["verifiers"] = std::move(verifiers);
  }
  for (const char* key : {"review", "askApproval", "trace", "record"}) task[key] = true;
  for (const char* key : {"timeoutMs", "approvalTimeoutMs"}) task.emplace(key, patienceMs);
  const auto earlier = std::exchange(run_, std::make_shared<raw::Run>(client_.start(task)));
  if (earlier) earlier->cancel();
  earlier_ += events_.size();
  events_.clear();
  keptBytes_ = 0;
  harmless_.clear();
  auditLogPath_.clear();
  hear({{"type", "begun"}, {"form", form}});
  setPace(flagAt(form, "playing"), slow_);
  loop_.spawn(follow(run_));
}

void Workbench::setPace(bool playing, bool slow) {
  playing_ = playing;
  slow_ = slow;
  hear({{"type", "paced"}, {"playing", playing}, {"slow", slow}});
}

void Workbench::answer(const std::string& approvalId, bool approved) {
  if (!run_) throw usageError("Nothing is running.");
  if (approvalId == harmless_) harmless_.clear();
  run_->approve(approvalId, approved);
  hear({{"type", "answered"}, {"approvalId", approvalId}, {"approved", approved}});
}

void Workbench::cancel() const {
  if (run_) run_->cancel();
}

Async<> Workbench::follow(std::shared_ptr<raw::Run> run) {
  while (run == run_) {
    const auto text = run->nextEvent(Timeout(0));
    if (text) hear(objectFrom(*text));
    if (!text) co_await loop_.readable(run->descriptor());
  }
}

Async<> Workbench::play() {
  const Condition due = [this] { return run_ && playing_ && !harmless_.empty(); };
  while (true) {
    co_await loop_.until(due);
    const std::string approvalId = harmless_;
    const Condition moot = [&] { return !due() || harmless_ != approvalId; };
    if (slow_) co_await loop_.until(moot, after(slowMotionMs));
    try {
      if (!moot()) answer(approvalId, true);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the run has been stopped meanwhile.
    }
  }
}

void Workbench::hear(json::object event) {
  const std::string type = stringAt(event, "type");
  const json::object& approval = objectAt(event, "approval");
  if (stringAt(approval, "risk") == "low" && !flagAt(approval, "repeat")) {
    harmless_ = stringAt(approval, "approvalId");
  }
  if (type == "started") auditLogPath_ = stringAt(event, "auditLogPath");
  if (type == "finished") run_.reset();
  event["timestamp"] = epochMilliseconds();
  if (keptBytes_ > maxKeptBytes) {
    for (const char* bulky : {"screenshot", "observation", "request"}) event.erase(bulky);
  }
  keptBytes_ += events_.emplace_back(jsonText(event)).size();
}

Async<std::string> Workbench::eventsFrom(std::size_t first) {
  const auto skipped = [&] {
    return std::min(std::max(first, earlier_) - earlier_, events_.size());
  };
  const Condition news = [&] { return skipped() < events_.size(); };
  co_await loop_.until(news, after(longestPollMs));
  co_return fmt::format(R"({{"next":{},"events":[{}]}})", earlier_ + events_.size(),
                        fmt::join(std::span(events_).subspan(skipped()), ","));
}

}  // namespace jevbridge::app
