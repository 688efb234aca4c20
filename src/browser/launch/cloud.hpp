#pragma once

#include <memory>
#include <string>

#include <jevbridge/core/task/settings.hpp>

#include "async/scope.hpp"
#include "net/http.hpp"

namespace jevbridge::browser {

/// A browser rented from Browser Use Cloud. It costs money until it is stopped, so renting and
/// stopping run apart from any run's deadline: a run that gives up early still has it stopped.
class CloudBrowser {
 public:
  /// `minutes` is how long the service keeps it if this process dies.
  static std::shared_ptr<CloudBrowser> rent(const IoExecutor& executor,
                                            const core::Settings& settings, std::int64_t minutes);
  CloudBrowser(const IoExecutor& executor, const core::Settings& settings);

  Async<std::string> cdpUrl(Scope& scope);
  /// Has it stopped as soon as it exists.
  void giveUp();
  /// Also waits for that. Throws if the service would not stop it.
  Async<> stop(Scope& scope);
  bool finished() const { return finished_; }

 private:
  static Async<> live(std::shared_ptr<CloudBrowser> self, std::int64_t minutes);
  Async<> create(std::int64_t minutes);
  Async<> destroy();
  Async<net::HttpResponse> call(std::string method, std::string path, json::object body);

  Scope scope_;
  core::BrowserSettings settings_;
  std::shared_ptr<net::HttpClient> client_;
  std::string id_;
  std::string cdpUrl_;
  std::exception_ptr failure_;
  bool wanted_ = true;
  bool finished_ = false;
  Signal changed_;
};

}  // namespace jevbridge::browser
