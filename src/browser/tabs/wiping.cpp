#include "browser/tabs/wiping.hpp"

#include <utility>

#include "browser/tabs/history.hpp"
#include "browser/tabs/mouse.hpp"

namespace jevbridge::browser {

Async<> wipe(Scope& scope, TabPtr tab, Commons& commons) {
  Context& context = *commons.context;
  const Frame top = tab->top();
  // Only the storage of the origin that is shown, and of no frame in it, can be named.
  const bool oneOrigin = commons.lastFrameNumber == 0 && context.origins.size() == 1 &&
                         top.url.starts_with(*context.origins.begin() + '/');
  if (!oneOrigin || commons.sentPassword) throw core::runtimeError("The tab cannot be wiped.");
  context.confidential.clear();
  // The page has had its farewell; what it sent as it really goes would be sent twice.
  tab->send(top, "Emulation.setScriptExecutionDisabled", {{"value", true}});
  const Reply forgetting =
      tab->call(top, World::isolated, "() => { name = ''; sessionStorage.clear() }", {});
  co_await tab->answer(scope, forgetting);
  const auto moves = tab->tree().moves();
  const Reply leaving = tab->send(top, "Page.navigate", {{"url", "about:blank"}});
  co_await tab->answer(scope, leaving);
  // The browser hears of the move after the page reports it. A reset keeps the current entry.
  History history;
  while (tab->tree().moves() == moves || history.url != "about:blank") {
    const Reply turn = tab->send(top, "Runtime.evaluate", {{"expression", "0"}});
    co_await tab->answer(scope, turn);
    history = co_await historyFrom(scope, askHistory(*tab));
  }

  const json::object whole{{"browserContextId", context.id}};
  Mouse mouse(*tab, top);
  std::vector<Reply> clearing{mouse.move({-1, -1}),
                              tab->send(top, "Page.resetNavigationHistory", {}),
                              context.cdp->send("", "Storage.clearCookies", whole),
                              context.cdp->send("", "Browser.resetPermissions", whole)};
  for (const std::string& origin : std::exchange(context.origins, {})) {
    clearing.push_back(tab->send(top, "Storage.clearDataForOrigin",
                                 {{"origin", origin}, {"storageTypes", "all"}}));
  }
  for (const Reply& each : clearing) co_await tab->answer(scope, each);
}

}  // namespace jevbridge::browser
