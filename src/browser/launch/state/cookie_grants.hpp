#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "browser/context.hpp"

namespace jevbridge::browser {

/// Imported cookies. They are held in memory only, and end with the engine.
class CookieGrants {
 public:
  void add(const std::string& id, json::array cookies) { grants_[id].cookies = std::move(cookies); }
  /// Throws a usage error for a grant that is unknown or revoked.
  const json::array& cookiesOf(const std::string& id) const;
  /// Remembers that `context` has the grant's cookies.
  void lend(const std::string& id, const std::shared_ptr<Context>& context);
  /// Forgets the grant, or all for an empty id, and destroys the contexts that have its cookies.
  /// Returns how many grants that was.
  Async<std::size_t> revoke(Scope& scope, std::string id);

 private:
  struct Grant {
    json::array cookies;
    std::vector<std::weak_ptr<Context>> borrowers;
  };

  std::map<std::string, Grant> grants_;
};

}  // namespace jevbridge::browser
