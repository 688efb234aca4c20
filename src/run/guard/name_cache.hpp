#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "net/connect.hpp"

namespace jevbridge::run {

/// Looks each name up once, however many connections ask, and remembers it for a minute.
class NameCache {
 public:
  explicit NameCache(IoExecutor executor);

  /// Empty if the name does not exist, or is not found by `until`.
  Async<std::vector<net::IpAddress>> addressesOf(Scope& scope, std::string host, TimePoint until);
  /// Abandons the look-ups under way.
  void close() { background_->cancel(); }

 private:
  struct Entry {
    std::vector<net::IpAddress> addresses;
    /// `never` while the look-up is under way.
    TimePoint expires = never;
    Signal found;
  };

  static Async<> lookUp(std::shared_ptr<Scope> scope, std::string host,
                        std::shared_ptr<Entry> entry);

  std::shared_ptr<Scope> background_;
  std::map<std::string, std::shared_ptr<Entry>> entries_;
};

}  // namespace jevbridge::run
