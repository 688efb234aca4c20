#include "run/observer.hpp"

#include <jevbridge/core/data/base64.hpp>
#include <jevbridge/core/page/observation_json.hpp>

#include "run/held_writes.hpp"

namespace jevbridge::run {

using browser::Depth;
using deciders::Look;

std::string fingerprintOf(const core::Observation& page) {
  return fmt::format("{:016x}", page.fingerprint);
}

Async<bool> Observer::letWritesOut() {
  bool any = false;
  while (co_await answerHeldWrites(run_)) {
    any = true;
    co_await run_.session->window->settle(run_.scope(), browser::Patience::normal,
                                          after(run_.task.stepTimeoutMs));
  }
  co_return any;
}

Async<> Observer::refresh(Depth depth) {
  Session& session = *run_.session;
  std::shared_ptr<core::Observation> page;
  while (!page) {
    co_await letWritesOut();
    try {
      page = std::make_shared<core::Observation>(
          co_await session.window->observe(run_.scope(), depth));
    } catch (const browser::AwaitingApproval&) {
      // To a call that only reads, the page is as it was last seen.
      if (!run_.acts) co_return;
    }
  }
  page->failure = session.perimeter->explained(std::move(page->failure), page->url);
  const bool changed = !session.page || session.page->fingerprint != page->fingerprint;
  session.page = page;
  session.seenAt = Clock::now();
  if (changed) co_await announce(json::object(), true);
}

Async<> Observer::show(json::object more) {
  if (!run_.task.trace || !run_.task.record) co_return;
  co_await refresh();
  co_await announce(std::move(more), false);
}

Async<> Observer::announce(json::object more, bool changed) {
  const core::ObservationPtr page = run_.session->page;
  json::object seen{{"url", page->url},
                    {"title", page->title},
                    {"controlCount", page->controls.size()},
                    {"fingerprint", fingerprintOf(*page)}};
  if (changed) run_.record("observation", seen);
  seen.insert(more.begin(), more.end());
  if (run_.task.trace) seen["observation"] = core::observationJson(*withoutSecrets());
  seen = run_.redacted(std::move(seen));
  if (run_.task.trace && run_.task.record && !page->dialog) {
    const std::string image = co_await screenshot(true);
    seen["screenshot"] = image;
  }
  run_.job.emit("observed", seen);
}

Async<> Observer::catchUp() {
  // About one frame: a second look so soon would read the same page, and on a large one is dear.
  constexpr Milliseconds justNow{20};
  if (Clock::now() > run_.session->seenAt + justNow) co_await refresh();
}

core::ObservationPtr Observer::withoutSecrets() {
  const Session& session = *run_.session;
  if (shownFrom_ != session.page) {
    auto copy = std::make_shared<core::Observation>(*session.page);
    session.vault.redact(*copy);
    shown_ = std::move(copy);
    shownFrom_ = session.page;
  }
  return shown_;
}

Async<core::ObservationPtr> Observer::look(Look look) {
  Session& session = *run_.session;
  if (look == Look::patient) {
    co_await session.window->settle(run_.scope(), browser::Patience::patient,
                                    after(run_.task.stepTimeoutMs));
    co_await refresh(Depth::thorough);
  } else if (look == Look::fresh || !session.page) {
    co_await refresh();
  }
  session.offered = session.page;
  session.offeredAt = session.seenAt;
  co_return withoutSecrets();
}

/// An error page that a run starts on will not mend itself. A caller who allows more than the
/// usual time knows better.
bool Observer::isFutile(TimePoint until) const {
  const Session& session = *run_.session;
  return !run_.task.goal.empty() && std::ssize(session.history) < run_.firstStep() &&
         session.page && session.page->failure.starts_with("HTTP") &&
         until <= after(core::Task{}.stepTimeoutMs);
}

Async<bool> Observer::awaitWork(TimePoint until) {
  const bool changed = co_await run_.session->window->awaitWork(run_.scope(), until);
  if (changed) co_await refresh();
  co_return changed;
}

Async<bool> Observer::awaitChange(TimePoint until) {
  if (isFutile(until)) co_return false;
  const bool changed = co_await run_.session->window->awaitChange(run_.scope(), until);
  if (changed) co_await refresh();
  co_return changed;
}

std::vector<core::Control> Observer::handOut(std::vector<core::Control> controls) {
  constexpr std::size_t maxRemembered = 500;
  auto& known = run_.session->foundTexts;
  known.insert(known.begin(), controls.begin(), controls.end());
  if (known.size() > maxRemembered) known.resize(maxRemembered);
  for (auto& control : controls) run_.session->vault.redact(control);
  return controls;
}

Async<std::vector<core::Control>> Observer::findText(std::string text, bool hidden) {
  co_return handOut(co_await run_.session->window->findText(run_.scope(), std::move(text), hidden));
}

Async<std::vector<core::Control>> Observer::locate(core::Target target, bool toRead) {
  browser::Window& window = *run_.session->window;
  const core::Action pointing{.operation = core::Operation::hover, .at = core::positionOf(target)};
  if (!pointing.at)
    co_return handOut(co_await window.findBySelector(run_.scope(), target.name, toRead));
  const browser::Aim aim = co_await window.aim(run_.scope(), pointing, Clock::now());
  if (aim.refusal == browser::Aim::Refusal::unusable) throw core::usageError(aim.obstacle);
  std::vector<core::Control> found;
  if (aim.target) found.push_back(*aim.target);
  co_return handOut(std::move(found));
}

Async<std::string> Observer::markdown() {
  const std::string page = co_await run_.session->window->markdown(run_.scope());
  co_return run_.session->vault.redacted(page);
}

Async<std::string> Observer::screenshot(bool jpeg, bool fullPage) {
  return run_.session->window->screenshot(run_.scope(),
                                          {jpeg, run_.session->vault.masks(), fullPage});
}

Async<std::string> Observer::keepScreenshot(int step) {
  const std::string encoded = co_await screenshot(true);
  PrivateFile file(std::filesystem::path(run_.settings.workspace) / "screenshots" /
                   run_.journal->runId() / fmt::format("step-{:03}.jpg", step));
  file.append(core::fromBase64(encoded));
  co_return file.path().string();
}

std::optional<std::string> Observer::collectNotices() {
  constexpr std::size_t maxNotices = 100;
  auto& notices = run_.session->notices;
  std::optional<std::string> refusedDocument;
  std::ranges::move(run_.session->window->takeNotices(), std::back_inserter(notices));
  for (const auto& refusal : run_.session->perimeter->takeRefusals()) {
    if (refusal.document) refusedDocument = refusal.text;
    notices.push_back({"request_refused", refusal.text});
    run_.note(refusal.text);
  }
  if (notices.size() > maxNotices) notices.erase(notices.begin(), notices.end() - maxNotices);
  return refusedDocument;
}

}  // namespace jevbridge::run
