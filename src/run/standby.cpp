#include "run/standby.hpp"

#include "browser/window.hpp"

namespace jevbridge::run {

namespace {

using browser::Window;

/// Tasks that follow one another at once gain nothing, nor does a program that is about to end.
constexpr std::int64_t idleMs = 30;
constexpr std::int64_t patienceMs = 2000;

constexpr const char* sample = R"(document.body.innerHTML = `<nav><a href=#a>Link</a></nav><main>
<h1>Title</h1><form><label>Field <input></label><select><option>Option</select>
<input type=checkbox><button type=button>Button</button></form>
<table><tr><th>Heading<tr><td>Cell <button>Edit</button></table><ul><li>Item</ul></main>`)";

Async<> perform(Scope& scope, Window& window, core::Action action) {
  browser::Aim aim = co_await window.aim(scope, action, Clock::now());
  co_await window.dispatch(scope, std::move(action), std::move(aim));
  co_await window.settle(scope, browser::Patience::normal, after(patienceMs));
}

/// The tab's process compiles each function of the page scripts when it is first called.
Async<> rehearse(Scope& scope, Window& window) {
  core::Action action{.operation = core::Operation::script, .text = sample};
  co_await perform(scope, window, action);
  const core::Observation page = co_await window.observe(scope, browser::Depth::quick);
  const auto field = std::ranges::find(page.controls, true, &core::Control::editable);
  if (field != page.controls.end()) {
    const core::Action typing{.operation = core::Operation::type, .ref = field->ref, .text = "ab"};
    co_await perform(scope, window, typing);
  }
  action.text = "document.body.innerHTML = ''";
  co_await perform(scope, window, action);
}

}  // namespace

void Standby::begin() {
  idle_ = true;
  if (!std::exchange(preparing_, true)) spawn(scope_.executor(), prepare());
}

Async<> Standby::end(Scope& scope) {
  idle_ = false;
  changed_.notify();
  while (preparing_) co_await scope.wait(changed_);
}

Async<> Standby::abandon(Scope& scope) {
  scope_.cancel();
  return end(scope);
}

Async<> Standby::prepare() {
  try {
    scope_.setDeadline(after(patienceMs));
    if (idle_) co_await scope_.wait(changed_, after(idleMs));
    std::shared_ptr<browser::Context> context;
    if (idle_) context = co_await browsers_.openSpare(scope_);
    if (context) {
      const browser::WindowOptions options{.scriptTimeoutMs = patienceMs};
      const auto window = co_await Window::open(scope_, context, options);
      if (idle_) co_await rehearse(scope_, *window);
      co_await window->vacate(scope_);
      context->keep(context);
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a session will open its own.
  }
  preparing_ = false;
  changed_.notify();
}

}  // namespace jevbridge::run
