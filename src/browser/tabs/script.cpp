#include "browser/tabs/script.hpp"

#include <array>

#include "browser/tabs/console.hpp"

namespace jevbridge::browser {

namespace {

Delivery outOfTime(std::int64_t limitMs) {
  return failed(
      fmt::format("The script did not finish in {} ms (JEVBRIDGE_SCRIPT_TIMEOUT_MS).", limitMs));
}

}  // namespace

Async<Delivery> runScript(Attempt& attempt) {
  Tab& tab = *attempt.tab;
  const std::string& text = attempt.action.text;
  // As it stands; as an expression that awaits; as the body of a function. Only one is run.
  const std::array forms{text, "(async () => (" + text + "\n))()",
                         "(async () => {" + text + "\n})()"};
  const std::int64_t limitMs = attempt.commons.options.scriptTimeoutMs;
  const TimePoint until = after(limitMs);
  std::string syntaxError;
  for (const std::string& form : forms) {
    const Reply compiling =
        tab.send(tab.top(), "Runtime.compileScript",
                 {{"expression", form}, {"sourceURL", ""}, {"persistScript", false}});
    const json::object compiled = co_await tab.answer(attempt.scope, compiling);
    if (compiled.contains("exceptionDetails")) {
      if (syntaxError.empty())
        syntaxError = exceptionText(core::objectAt(compiled, "exceptionDetails"));
      continue;
    }
    const Reply running = tab.send(tab.top(), "Runtime.evaluate",
                                   {{"expression", form},
                                    {"returnByValue", true},
                                    {"awaitPromise", true},
                                    {"userGesture", true},
                                    {"timeout", limitMs}});
    json::object outcome;
    try {
      outcome = co_await tab.answer(attempt.scope, running, until);
    } catch (const Interrupted& cause) {
      if (Clock::now() >= until) co_return outOfTime(limitMs);
      co_return Delivery{Delivery::Result::delivered, cause.what()};
    } catch (const ProtocolError& refusal) {
      if (Clock::now() >= until) co_return outOfTime(limitMs);
      co_return Delivery{Delivery::Result::delivered, std::string("No result: ") + refusal.what()};
    }
    if (outcome.contains("exceptionDetails")) {
      co_return failed("The script threw " +
                       exceptionText(core::objectAt(outcome, "exceptionDetails")));
    }
    co_return Delivery{Delivery::Result::delivered, remoteText(core::objectAt(outcome, "result"))};
  }
  co_return withheld("The script is not valid JavaScript: " + syntaxError);
}

}  // namespace jevbridge::browser
