#pragma once

#include <memory>
#include <string_view>

#include "run/job.hpp"

namespace jevbridge::run {

/// Owns the I/O thread, on which all its runs, sessions and browsers live.
/// Its members may be called from any thread.
class Engine {
 public:
  explicit Engine(const json::value& options);
  /// Cancels every job, and returns once they and the browsers have ended.
  ~Engine();

  std::shared_ptr<Job> runTask(const json::value& task);
  std::shared_ptr<Job> request(std::string_view method, const json::value& params);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace jevbridge::run
