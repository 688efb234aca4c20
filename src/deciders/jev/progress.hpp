#pragma once

// What a run has done so far that bears on what is worth offering next.

#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "deciders/decider.hpp"

namespace jevbridge::deciders::jev {

/// A value that its control would not take.
struct Misfit {
  std::string ref;
  /// What the control held afterwards. Once that changes, the misfit is mended.
  std::string held;
  std::string reason;
};

/// What the model says is to become of the text that a field holds.
enum class Edit : std::uint8_t { unsaid, replace, append, unsure };

class Progress {
 public:
  /// Takes in the actions since the last call, whoever made them, and the page they led to.
  void catchUp(const Driver& driver, const core::Observation& page);
  /// The session's history, less that of earlier runs.
  std::span<const core::HistoryEntry> actions(const Driver& driver) const;

  /// `input` is now in `field`, which counts as unsubmitted.
  void place(const core::Input& input, const core::Control& field);
  /// The field that `input` went into; null while it is pending.
  const core::Control* placeOf(const core::Input& input) const;

  /// The field has had its say from the model, or has been filled.
  void settle(const std::string& ref) { settled_.insert(ref); }
  bool isSettled(const std::string& ref) const { return settled_.contains(ref); }

  void plan(const std::string& ref, Edit edit) { edits_[ref] = edit; }
  Edit editOf(const std::string& ref) const;

  /// Typing into the field brings up suggestions, so it may be typed into again.
  void sawSuggest(const std::string& ref) { suggesting_.insert(ref); }
  bool suggests(const std::string& ref) const { return suggesting_.contains(ref); }
  /// It has its text, and is not offered again until its form is submitted.
  bool isFilled(const std::string& ref) const { return isUnsubmitted(ref) && !suggests(ref); }

  bool isUnsubmitted(const std::string& ref) const { return unsubmitted_.contains(ref); }
  bool hasUnsubmitted() const { return !unsubmitted_.empty(); }
  /// `target` on `page` has been activated. That submits its own form if it is a submit button, and
  /// may submit any form that has none.
  void activated(const core::Control& target, bool submits, const core::Observation& page);

  /// Keeps this operation off offer until an action changes the page.
  void rest(core::Operation operation, const std::string& subject);
  bool isResting(core::Operation operation, const std::string& subject) const;
  /// The page has changed after all.
  void pageMoved();
  /// The actions since the page last changed, in words.
  const std::vector<std::string>& fruitless() const { return fruitless_; }

  void misfit(const core::Input& input, Misfit misfit);
  bool isMisfit(const core::Input& input, const std::string& ref) const;
  const std::vector<Misfit>& misfits() const { return misfits_; }

  /// A value or file is still to be used, or a form to be submitted.
  bool hasPendingWork() const;

 private:
  void takeIn(const core::HistoryEntry& entry);

  std::int64_t startedAt_ = epochMilliseconds();
  std::size_t entriesSeen_ = 0;
  core::Inputs supplied_;
  std::map<std::string, core::Control> places_;
  /// Values that named something that was clicked.
  std::set<std::string> clicked_;
  std::set<std::string> settled_;
  std::map<std::string, Edit> edits_;
  std::set<std::string> suggesting_;
  std::set<std::string> unsubmitted_;
  /// Fields that went out of sight before they were submitted.
  std::set<std::string> abandoned_;
  std::set<std::pair<core::Operation, std::string>> resting_;
  std::vector<std::string> fruitless_;
  std::vector<Misfit> misfits_;
  std::set<std::pair<std::string, std::string>> tried_;
};

}  // namespace jevbridge::deciders::jev
