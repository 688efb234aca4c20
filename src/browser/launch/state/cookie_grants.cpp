#include "browser/launch/state/cookie_grants.hpp"

namespace jevbridge::browser {

const json::array& CookieGrants::cookiesOf(const std::string& id) const {
  const auto found = grants_.find(id);
  if (found != grants_.end()) return found->second.cookies;
  throw core::usageError(fmt::format("There is no cookie grant \"{}\"; it may have been revoked.",
                                     core::shortened(id, 60)));
}

void CookieGrants::lend(const std::string& id, const std::shared_ptr<Context>& context) {
  cookiesOf(id);  // It may have been revoked while the context was made.
  auto& borrowers = grants_[id].borrowers;
  std::erase_if(borrowers, [](const auto& each) { return each.expired(); });
  borrowers.push_back(context);
  context->borrowed = true;
}

Async<std::size_t> CookieGrants::revoke(Scope& scope, std::string id) {
  std::vector<Reply> disposals;
  const auto revoked = std::erase_if(grants_, [&](const auto& grant) {
    if (!id.empty() && grant.first != id) return false;
    for (const auto& borrower : grant.second.borrowers) {
      const auto context = borrower.lock();
      if (!context) continue;
      disposals.push_back(context->cdp->send("", "Target.disposeBrowserContext",
                                             {{"browserContextId", context->id}}));
    }
    return true;
  });
  for (const auto& disposal : disposals) {
    try {
      co_await disposal.get(scope);
    } catch (const core::Error&) {  // NOLINT(bugprone-empty-catch): it was gone already.
    }
  }
  co_return revoked;
}

}  // namespace jevbridge::browser
