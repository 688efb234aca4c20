#include "browser/launch/shared_browser.hpp"

#include "browser/launch/chromium.hpp"
#include "browser/launch/finally.hpp"

namespace jevbridge::browser {

namespace {

/// Chromium keeps a little memory for every context that it has had, and its log only grows.
constexpr int mostContexts = 1000;

Async<> finish(std::shared_ptr<Finally> finally) {
  finally->now();
  co_return;
}

}  // namespace

SharedBrowser::SharedBrowser(std::shared_ptr<Chromium> chromium, Milliseconds patience)
    : chromium_(std::move(chromium)), cdp_(chromium_->cdp()), patience_(patience) {
  loss_ = cdp_->listen("", [this](std::string_view method, const json::object&) {
    if (method == Cdp::disconnected) chromium_.reset();
  });
}

bool SharedBrowser::fit() {
  return chromium_ && !refused_ && contextsOpened_ < mostContexts && Clock::now() < nextDue();
}

Reply SharedBrowser::demand(std::string_view method, json::object params) {
  duties_.push_back({cdp_->send("", method, std::move(params)), Clock::now() + patience_});
  return duties_.back().reply;
}

TimePoint SharedBrowser::nextDue() {
  std::erase_if(duties_, [](const Duty& duty) { return duty.reply.ready(); });
  return duties_.empty() ? never : duties_.front().due;
}

Async<bool> SharedBrowser::answersInTime(Scope& scope, Reply reply) {
  const auto answered = std::make_shared<Signal>();
  reply.alsoNotify(answered);
  while (!reply.ready() && fit()) co_await scope.wait(*answered, nextDue());
  co_return reply.ready();
}

Async<std::shared_ptr<Context>> SharedBrowser::openContext(Scope& scope, json::object options,
                                                           bool justStarted) {
  const auto chromium = chromium_;
  if (!chromium) co_return nullptr;
  const Reply created = demand("Target.createBrowserContext", std::move(options));
  const auto id = std::make_shared<std::string>();
  const auto disposal =
      std::make_shared<Finally>([executor = scope.executor(), self = shared_from_this(), created,
                                 id] { spawn(executor, dispose(executor, self, created, id)); });
  if (!justStarted) {
    const bool answered = co_await answersInTime(scope, created);
    if (!answered) co_return nullptr;
  }
  try {
    const json::object answer = co_await chromium->firstAnswer(scope, created);
    *id = core::stringAt(answer, "browserContextId");
  } catch (const core::Error&) {
    refused_ = true;
    if (justStarted) throw;
    co_return nullptr;
  }
  ++contextsOpened_;
  const auto context = std::make_shared<Context>();
  context->cdp = cdp_;
  context->id = *id;
  context->release = [disposal](Scope&) { return finish(disposal); };
  context->hatch = chromium->hatch();
  co_return context;
}

Async<bool> SharedBrowser::servesAgain(Scope& scope) {
  const Reply sign = demand("Browser.getVersion", {});
  const bool answered = co_await answersInTime(scope, sign);
  ++contextsOpened_;
  co_return answered && cdp_->connected();
}

/// Waits for a context that nobody wants any more to exist, if it has to.
Async<> SharedBrowser::dispose(IoExecutor executor, std::weak_ptr<SharedBrowser> weak,
                               Reply created, std::shared_ptr<const std::string> knownId) {
  Scope scope(std::move(executor));
  try {
    std::string id = *knownId;
    if (id.empty()) id = core::stringAt(co_await created.get(scope), "browserContextId");
    if (weak.expired()) co_return;
    const Reply disposed =
        weak.lock()->demand("Target.disposeBrowserContext", {{"browserContextId", id}});
    co_await disposed.get(scope);
  } catch (const core::Error&) {
    if (const auto self = weak.lock()) self->refused_ = true;
  }
}

Async<> SharedBrowser::close(Scope& scope) {
  const auto chromium = chromium_;
  if (chromium) co_await chromium->close(scope);
}

}  // namespace jevbridge::browser
