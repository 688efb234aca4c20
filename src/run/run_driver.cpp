#include "run/run_driver.hpp"

#include <jevbridge/core/codec.hpp>

namespace jevbridge::run {

Async<deciders::ActResult> RunDriver::act(core::Action action, deciders::Intent intent) {
  const std::size_t before = history().size();
  const bool auxiliary = intent.auxiliary;
  lastResult = co_await executor.act(std::move(action), std::move(intent));
  lastResult.detail = redacted(lastResult.detail);
  const bool dispatched = history().size() > before;
  refusedInARow = dispatched ? 0 : refusedInARow + 1;
  if (dispatched && !auxiliary) recentActions.push_back(history().back());
  co_return lastResult;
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
