#pragma once

#include <string>
#include <vector>

#include "deciders/decider.hpp"
#include "run/run.hpp"

namespace jevbridge::run {

/// What speaks against a run's success, whatever its checks found: the writes that failed, and the
/// errors that the page has raised since a check last saw a change.
class Misgivings {
 public:
  static constexpr const char* blankPage = "the page has drawn nothing, so it shows no absence";

  explicit Misgivings(Run& run) : run_(run) {}

  /// An action was made on `before`.
  void acted(core::ObservationPtr before);
  /// An `expect` has passed.
  void expected(const deciders::Expectation& expectation);
  /// A caller's verifier has found `text`, which may be the message of a failure.
  void found(const std::string& text);

  /// The page before the last action; null before any.
  const core::ObservationPtr& beforeAction() const { return before_; }
  /// A clause for each write that failed, unless the goal expected as much.
  std::vector<std::string> failedWrites() const;
  /// Why what held before the last action is no evidence now; else empty. Where `sought` is a
  /// text, so is any alert that neither shows it nor tells of success.
  std::string againstOldEvidence(const std::string& sought) const;
  /// The same of the `expect` steps so far, and of those before the last action.
  const std::string& againstExpectations() const { return settled_.empty() ? open_ : settled_; }
  const std::string& againstEarlierExpectations() const { return settled_; }
  /// Whether the page has never drawn anything, so that it lacks whatever is asked.
  bool isBlank() const;
  /// Whether the last action's own error is what the goal expected.
  bool errorWasExpected() const;

 private:
  /// A text that was expected, and found, after the action of `step`.
  struct Message {
    int step = 0;
    std::string text;
    bool refusal = false;
  };

  bool wasTyped(std::string_view text) const;

  Run& run_;
  core::ObservationPtr before_;
  /// The page as it was when a check last saw a change, or when it was reached.
  core::ObservationPtr trusted_;
  std::vector<Message> messages_;
  /// Whether an `expect` has seen a change since the last action.
  bool proven_ = false;
  /// What stands against an `expect` of the last action, and of an earlier one.
  std::string open_;
  std::string settled_;
};

}  // namespace jevbridge::run
