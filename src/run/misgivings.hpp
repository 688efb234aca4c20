#pragma once

#include <string>
#include <vector>

#include "deciders/decider.hpp"
#include "run/run.hpp"

namespace jevbridge::run {

/// What speaks against a run's success, whatever its checks found: the writes that failed, the
/// errors that the page has raised since a check last saw a change, and what it has taken back.
class Misgivings {
 public:
  static constexpr const char* blankPage =
      "the page has not drawn its content, so it shows no absence";

  explicit Misgivings(Run& run) : run_(run) {}

  /// An action was made on `before`.
  void acted(core::ObservationPtr before);
  /// An `expect` has passed.
  void expected(const deciders::Expectation& expectation);
  /// A caller's verifier has passed.
  void verified(const core::Verifier& verifier);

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
  /// Why a click on `label` would act on the old record, as the new one failed to load; else empty.
  std::string againstClick(std::string_view label) const;
  /// Whether the page has yet to draw its content, so that it lacks whatever is asked.
  bool isBlank() const;
  /// Whether a page like this one may yet send its visitor away, once it has started up.
  bool mayBounce() const;
  /// What the page, left to itself until `later`, has taken back of the closing evidence.
  std::string takenBack(const core::Observation& later) const;
  /// Whether the last action's own error is what the goal expected.
  bool errorWasExpected() const;

 private:
  /// A text that was expected, and found, after the action of `step`.
  struct Message {
    int step = 0;
    std::string text;
    bool refusal = false;
  };

  /// A check has found `text`, which may be the message of a failure.
  void found(const std::string& text);
  bool wasTyped(std::string_view text) const;
  bool isNews(std::string_view line) const;
  std::string againstOldMessage(const std::string& sought) const;

  Run& run_;
  core::ObservationPtr first_;
  core::ObservationPtr before_;
  /// The page as it was when a check last saw a change, or when it was reached.
  core::ObservationPtr trusted_;
  std::vector<Message> messages_;
  /// What the checks since the last action have looked for and found.
  std::vector<std::string> closing_;
  bool checked_ = false;
  /// Whether an `expect` has seen a change since the last action.
  bool proven_ = false;
  /// What stands against an `expect` of the last action, and of an earlier one.
  std::string open_;
  std::string settled_;
};

}  // namespace jevbridge::run
