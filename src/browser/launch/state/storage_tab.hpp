#pragma once

#include <string>

#include <jevbridge/core/task/task.hpp>

#include "browser/context.hpp"

namespace jevbridge::browser {

/// Reaches an origin's local storage through an empty page that we serve ourselves, so that no
/// request leaves and none of the site's scripts runs.
class StorageTab {
 public:
  explicit StorageTab(const Context& context) : context_(context) {}
  StorageTab(const StorageTab&) = delete;
  StorageTab& operator=(const StorageTab&) = delete;
  ~StorageTab();

  /// A hidden tab escapes the notice of the session's window, but cannot be a browser's first.
  Async<> open(Scope& scope, bool hidden);
  Async<> write(Scope& scope, std::string origin, core::Strings items);
  /// Objects with "name" and "value".
  Async<json::array> read(Scope& scope, std::string origin);
  Async<> close(Scope& scope);

 private:
  Async<json::object> visit(Scope& scope, std::string origin);

  const Context& context_;
  std::string target_;
  std::string session_;
  Cdp::Subscription subscription_;
  bool loaded_ = false;
  Signal changed_;
};

}  // namespace jevbridge::browser
