#pragma once

#include <vector>

#include "deciders/steps/expecting.hpp"
#include "deciders/steps/form_filling.hpp"
#include "deciders/steps/performer.hpp"

namespace jevbridge::deciders {

/// Follows written or recorded steps, one for each `advance`.
class Follower final : public Decider {
 public:
  Follower(std::vector<core::Step> steps, core::Source source)
      : steps_(std::move(steps)), source_(source) {}

  Async<Verdict> advance(Driver& driver, Assignment assignment) override;
  void subGoalDone() override;
  bool hasPendingWork() const override { return next_ < steps_.size(); }
  /// The reason of the last `yield` or `stop`, without the step that it names.
  const std::string& whyStopped() const { return whyStopped_; }

 private:
  void checkInputs(const core::Inputs& given);
  Recorder* recorderOf(Driver& driver) const;
  void noteStep(Driver& driver) const;
  Async<> branch(Hand hand, core::Step step);
  Async<> repeat(Hand hand, core::Step step);
  Async<> follow(Hand hand, core::Step step);
  Async<> expect(Hand hand, core::Step step, std::vector<std::string> secrets);
  Async<> followUntargeted(Hand hand, core::Step step, core::Input input);
  Verdict verdictOn(const StepFailure& failure, const Driver& driver);

  std::vector<core::Step> steps_;
  core::Source source_;
  std::size_t next_ = 0;
  bool inputsChecked_ = false;
  /// The number of the last step that an `if` has ruled out.
  int skipped_ = 0;
  /// The last step that was followed is a check.
  bool evidenced_ = false;
  std::set<std::string> countedRequests_;
  std::string whyStopped_;
  Earlier earlier_;
  Trail trail_;
  FormFiller filler_;
};

}  // namespace jevbridge::deciders
