#include "inspector/workbench.hpp"

#include <array>
#include <chrono>
#include <span>

#include "common/installation.hpp"

namespace jevbridge::app {
namespace {

using core::stringAt;

constexpr std::array formKeys = {"url", "goal", "values", "mode"};
/// A person who steps through a run needs more time than a run usually gets.
constexpr int patienceMs = 3'600'000;
constexpr std::size_t maxKeptBytes = std::size_t{256} << 20;

constexpr const char* demoGoal = R"(type {from} into "From"
type {to} into "To"
select "First" in "Class"
click "Search"
expect "5 trains")";

}  // namespace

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
  if (const std::string text = stringAt(form, "expectText"); !core::trimmed(text).empty()) {
    json::array verifiers = core::arrayAt(task, "verifiers");
    verifiers.push_back({{"type", "text_contains"}, {"text", text}});
    task["verifiers"] = std::move(verifiers);
  }
  for (const char* key : {"review", "askApproval", "trace", "record"}) task[key] = true;
  for (const char* key : {"timeoutMs", "approvalTimeoutMs"}) task.emplace(key, patienceMs);
  run_ = client_.start(task);
  earlier_ += events_.size();
  events_.clear();
  keptBytes_ = 0;
  auditLogPath_.clear();
  keep({{"type", "begun"}});
}

void Workbench::answer(const std::string& approvalId, bool approved) {
  if (!run_) throw core::usageError("Nothing is running.");
  run_->approve(approvalId, approved);
  keep({{"type", "answered"}, {"approvalId", approvalId}, {"approved", approved}});
}

void Workbench::cancel() const {
  if (run_) run_->cancel();
}

void Workbench::collect() {
  while (const auto text = run_ ? run_->nextEvent(Timeout(0)) : std::nullopt) {
    json::object event = objectFrom(*text);
    if (stringAt(event, "type") == "started") auditLogPath_ = stringAt(event, "auditLogPath");
    if (stringAt(event, "type") == "finished") run_.reset();
    keep(std::move(event));
  }
}

void Workbench::keep(json::object event) {
  event["timestamp"] = std::chrono::system_clock::now().time_since_epoch() / Timeout(1);
  if (keptBytes_ > maxKeptBytes) {
    for (const char* bulky : {"screenshot", "observation", "request"}) event.erase(bulky);
  }
  keptBytes_ += events_.emplace_back(core::jsonText(event)).size();
}

std::optional<std::string> Workbench::eventsFrom(std::size_t first) const {
  const std::size_t skipped = std::max(first, earlier_) - earlier_;
  if (skipped >= events_.size()) return std::nullopt;
  return fmt::format(R"({{"next":{},"events":[{}]}})", earlier_ + events_.size(),
                     fmt::join(std::span(events_).subspan(skipped), ","));
}

}  // namespace jevbridge::app
