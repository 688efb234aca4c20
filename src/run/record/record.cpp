#include "run/record/record.hpp"

#include "run/record/transcript.hpp"

namespace jevbridge::run {

Async<json::value> recordPerson(Run& run) {
  if (run.task.untrustedCaller || !run.task.sessionId.empty())
    throw core::usageError("record opens a window of its own, for a person at this machine.");
  core::Settings settings = run.settings;
  core::BrowserSettings& wanted = settings.browser;
  if (wanted.display == core::Display::headless) wanted.display = core::Display::visible;
  wanted.cloud = false;
  wanted.cdpUrl.clear();

  Scope& scope = run.scope();
  scope.setDeadline(never);
  const auto perimeter = Perimeter::create(scope.executor());
  co_await perimeter->set(scope, run.task, settings, run.task.url);
  const auto context =
      co_await run.services.browsers.acquire(scope, run.task, settings, perimeter->gatekeeper());
  Transcript transcript;
  browser::Onlooker onlooker(context, [&](const browser::Gesture& each) { transcript.add(each); });
  std::exception_ptr failure;
  try {
    co_await onlooker.open(scope, run.task.url, run.task.viewport);
    run.job.emit("note", {{"text", "The window is open. Close it when you are done."}});
    co_await onlooker.awaitLastTab(scope);
  } catch (const core::Stop&) {  // NOLINT(bugprone-empty-catch): cancelling is how to say "done".
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  Scope cleanup(scope.executor(), after(1000));
  co_await onlooker.catchUp(cleanup);
  cleanup.setDeadline(after(settings.cleanupMs));
  try {
    co_await context->release(cleanup);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the steps are not to be lost.
  }
  perimeter->close();
  if (failure) std::rethrow_exception(failure);
  co_return stepsFileOf(run.task.url, transcript.finish(onlooker.urlOf(transcript.tab())));
}

}  // namespace jevbridge::run
