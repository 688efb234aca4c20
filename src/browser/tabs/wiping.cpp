#include "browser/tabs/wiping.hpp"

#include <utility>

namespace jevbridge::browser {

Async<> wipe(Scope& scope, TabPtr tab, Context& context) {
  const Frame top = tab->top();
  // The page has had its farewell; what it sent as it really goes would be sent twice.
  tab->send(top, "Emulation.setScriptExecutionDisabled", {{"value", true}});
  const Reply forgetting =
      tab->call(top, World::isolated, "() => { sessionStorage.clear(); name = '' }", {});
  co_await tab->answer(scope, forgetting);
  const auto moves = tab->tree().moves();
  const Reply leaving = tab->send(top, "Page.navigate", {{"url", "about:blank"}});
  co_await tab->answer(scope, leaving);
  while (tab->tree().moves() == moves) {
    const Reply turn = tab->send(top, "Runtime.evaluate", {{"expression", "0"}});
    co_await tab->answer(scope, turn);
  }

  const json::object whole{{"browserContextId", context.id}};
  std::vector<Reply> clearing{tab->send(top, "Page.resetNavigationHistory", {}),
                              context.cdp->send("", "Storage.clearCookies", whole),
                              context.cdp->send("", "Browser.resetPermissions", whole)};
  for (const std::string& origin : std::exchange(context.origins, {})) {
    clearing.push_back(tab->send(top, "Storage.clearDataForOrigin",
                                 {{"origin", origin}, {"storageTypes", "all"}}));
  }
  for (const Reply& each : clearing) co_await tab->answer(scope, each);
}

}  // namespace jevbridge::browser
