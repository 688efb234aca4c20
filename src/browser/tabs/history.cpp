#include "browser/tabs/history.hpp"

namespace jevbridge::browser {

Reply askHistory(Tab& tab) {
  return tab.send(tab.top(), "Page.getNavigationHistory", {});
}

Async<History> historyFrom(Scope& scope, Reply reply) {
  History history;
  json::object answer;
  try {
    answer = co_await reply.get(scope);
  } catch (const ProtocolError&) {
    co_return history;
  }
  const json::array& entries = core::arrayAt(answer, "entries");
  const auto current = static_cast<std::size_t>(core::numberAt(answer, "currentIndex"));
  if (current >= entries.size()) co_return history;
  const auto idAt = [&](std::size_t index) {
    return static_cast<std::int64_t>(core::numberAt(entries[index].as_object(), "id"));
  };
  history.url = core::stringAt(entries[current].as_object(), "url");
  history.title = core::stringAt(entries[current].as_object(), "title");
  // The blank page that every tab starts on is not a place to go back to.
  const bool startsBlank = core::stringAt(entries.front().as_object(), "url") == "about:blank";
  if (current > (startsBlank ? 1 : 0)) history.back = idAt(current - 1);
  if (current + 1 < entries.size()) history.forward = idAt(current + 1);
  co_return history;
}

Async<std::string> startNavigation(Scope& scope, TabPtr tab, std::string method,
                                   json::object params) {
  // A navigation that overtakes the set-up of a new tab crashes its renderer.
  co_await tab->taken(scope, tab->prepared());
  const Reply reply = tab->send(tab->top(), method, std::move(params));
  tab->expectNavigation();
  const Tab::Interruption interruption(*tab, [&] { return tab->leaving(); });
  try {
    co_await tab->answer(scope, reply);
  } catch (const ProtocolError& refusal) {
    co_return refusal.what();
  } catch (const Interrupted&) {
    co_return "";
  }
  co_return "";
}

}  // namespace jevbridge::browser
