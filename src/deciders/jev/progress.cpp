#include "deciders/jev/progress.hpp"

#include <algorithm>

#include <jevbridge/core/resolve/rank.hpp>

#include "deciders/models/page_view.hpp"

namespace jevbridge::deciders::jev {
namespace {

using core::Operation;

/// Text quoted in the goal has no name.
std::string keyOf(const core::Input& input) {
  return input.name.empty() ? '"' + input.text : input.name;
}

}  // namespace

std::span<const core::HistoryEntry> Progress::actions(const Driver& driver) const {
  const auto& history = driver.history();
  const auto first = std::ranges::find_if(
      history, [&](const core::HistoryEntry& entry) { return entry.startedAt >= startedAt_; });
  return {first, history.end()};
}

void Progress::catchUp(const Driver& driver, const core::Observation& page) {
  supplied_ = driver.inputs();
  const auto entries = actions(driver);
  for (; entriesSeen_ < entries.size(); ++entriesSeen_) takeIn(entries[entriesSeen_]);
  if (page.dialog) return;
  std::erase_if(unsubmitted_, [&](const std::string& ref) {
    const core::Control* field = page.find(ref);
    if (!field) abandoned_.insert(ref);
    return !field || (field->editable && field->value.empty());
  });
  std::erase_if(misfits_, [&](const Misfit& misfit) {
    const core::Control* field = page.find(misfit.ref);
    return !field || field->value != misfit.held;
  });
}

void Progress::takeIn(const core::HistoryEntry& entry) {
  if (entry.pageChanged.value_or(true)) {
    pageMoved();
  } else if (entry.operation != Operation::wait) {
    fruitless_.push_back(describeAction(entry));
  }
  if (entry.error) return;
  if (entry.operation == Operation::back || entry.operation == Operation::reload) {
    // A form that was left by mistake comes back empty.
    std::erase_if(places_,
                  [&](const auto& place) { return abandoned_.contains(place.second.ref); });
  }
  if (entry.valueName) {
    places_.try_emplace(*entry.valueName,
                        core::Control{.ref = entry.actionId, .name = entry.label});
  }
  for (const auto& input : supplied_) {
    if (core::Phrase(input.text).fitTo(entry.label) >= core::Fit::whole) {
      clicked_.insert(input.name);
    }
  }
}

void Progress::place(const core::Input& input, const core::Control& field) {
  places_[keyOf(input)] = field;
  settled_.insert(field.ref);
  edits_.erase(field.ref);
  // A switch or a dropdown outside any form takes effect by itself.
  if (field.editable || !field.form.empty()) unsubmitted_.insert(field.ref);
}

void Progress::activated(const core::Control& target, bool submits, const core::Observation& page) {
  std::erase_if(unsubmitted_, [&](const std::string& ref) {
    const core::Control* field = page.find(ref);
    if (!field || (submits && field->form == target.form)) return true;
    return std::ranges::none_of(page.controls, [&](const core::Control& control) {
      return control.submits && control.form == field->form;
    });
  });
}

const core::Control* Progress::placeOf(const core::Input& input) const {
  const auto found = places_.find(keyOf(input));
  return found == places_.end() ? nullptr : &found->second;
}

Edit Progress::editOf(const std::string& ref) const {
  const auto found = edits_.find(ref);
  return found == edits_.end() ? Edit::unsaid : found->second;
}

void Progress::rest(Operation operation, const std::string& subject) {
  resting_.emplace(operation, subject);
}

void Progress::pageMoved() {
  resting_.clear();
  fruitless_.clear();
}

bool Progress::isResting(Operation operation, const std::string& subject) const {
  return !resting_.empty() && resting_.contains({operation, subject});
}

void Progress::misfit(const core::Input& input, Misfit misfit) {
  tried_.emplace(keyOf(input), misfit.ref);
  misfits_.push_back(std::move(misfit));
}

bool Progress::isMisfit(const core::Input& input, const std::string& ref) const {
  return !tried_.empty() && tried_.contains({keyOf(input), ref});
}

bool Progress::hasPendingWork() const {
  // The operator's secrets come with every task, whether or not it has a use for them.
  return hasUnsubmitted() || std::ranges::any_of(supplied_, [&](const core::Input& input) {
           return input.kind != core::Input::Kind::secret && !placeOf(input) &&
                  !clicked_.contains(input.name);
         });
}

}  // namespace jevbridge::deciders::jev
