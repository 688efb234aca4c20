#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "cli/junit.hpp"
#include "common/client.hpp"
#include "common/flags.hpp"

namespace jevbridge::app {

/// Passes each outcome of a batch on as it comes, and shows how far the batch is.
class Tally {
 public:
  /// `tests` are the files of steps that the batch's tasks stand for, if it is one of tests.
  Tally(const Arguments& arguments, const std::string& suite, Words tests);

  /// Stays with the batch to its end, and gives the exit code. Ctrl-C stops it.
  int follow(const raw::Run& batch);

 private:
  using Clock = std::chrono::steady_clock;

  void add(json::object outcome);
  void showProgress();
  int close(const json::object& result);
  double elapsedMs() const;

  bool asJson_;
  Words tests_;
  std::optional<JUnit> junit_;
  /// Unknown for a pipe.
  std::optional<int> total_;
  Clock::time_point start_ = Clock::now();
  double progressShownMs_ = 0;
  int count_ = 0;
  int completed_ = 0;
  int resumed_ = 0;
  int ran_ = 0;
  std::map<std::string, int> otherStatuses_;
  std::set<int> exitCodes_;
  /// The lines of tasks that may have acted, and are not run again.
  std::set<double> inDoubt_;
};

}  // namespace jevbridge::app
