#include "deciders/steps/repetition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Operation;

std::string likenessOf(const Control& control) {
  return fmt::format("{}\n{}\n{}\n{}", control.name, control.context, control.group, control.href);
}

std::string activeTabOf(const core::Observation& page) {
  const auto tab = std::ranges::find(page.tabs, true, &core::TabInfo::active);
  return tab == page.tabs.end() ? "" : tab->id;
}

}  // namespace

Repetition::Repetition(const Hand& hand, Query query, core::ObservationPtr page,
                       const std::vector<Control>& targets)
    : hand_(hand),
      query_(std::move(query)),
      start_(std::move(page)),
      search_(hand, Search::Reach::wait),
      sweep_(hand) {
  enqueue(targets);
  const auto holdsTarget = [&](const Control& region) {
    return std::ranges::any_of(
        targets, [&](const Control& target) { return core::encloses(region.box, target.box); });
  };
  for (const auto& control : start_->controls) {
    if (Sweep::scrolls(control) && holdsTarget(control)) region_ = control.ref;
  }
}

void Repetition::enqueue(const std::vector<Control>& targets) {
  std::map<std::string, std::size_t> twins;
  for (const auto& target : targets) ++twins[likenessOf(target)];
  std::map<std::string, std::size_t> before;
  for (const auto& target : targets) {
    const std::string likeness = likenessOf(target);
    if (!known_.contains(likeness)) turns_.push_back({target, before[likeness]++, twins[likeness]});
  }
  for (const auto& entry : twins) known_.insert(entry.first);
}

Async<> Repetition::scrollToMore() {
  while (turns_.empty() && !region_.empty()) {
    // Whatever is here now has had its turn, however that has changed its looks.
    auto page = co_await hand_.look();
    Found found = co_await findOn(hand_, page, query_);
    for (const auto& control : found.controls) known_.insert(likenessOf(control));
    if (!co_await sweep_.advanceIn(region_)) break;
    page = co_await hand_.look();
    found = co_await findOn(hand_, page, query_);
    if (found.certain) enqueue(found.controls);
  }
}

Async<> Repetition::comeBack(core::ObservationPtr page) {
  const Hand aside = hand_.aside();
  if (activeTabOf(*page) != activeTabOf(*start_)) {
    require(co_await aside.act(Operation::switch_tab, "", activeTabOf(*start_)));
  } else {
    require(co_await aside.act(Operation::back, ""));
  }
}

Async<std::optional<Control>> Repetition::current() {
  co_await scrollToMore();
  if (turns_.empty()) co_return std::nullopt;
  const Turn turn = turns_.front();
  bool cameBack = false;
  while (auto page = co_await search_.next()) {
    if (page->dialog) throw unansweredDialog(*page->dialog);
    const Control* same = page->find(turn.control.ref);
    if (same != nullptr && likenessOf(*same) == likenessOf(turn.control)) co_return *same;
    Found found = co_await findOn(hand_, page, query_);
    const auto kept = std::ranges::find(found.controls, turn.control.ref, &Control::ref);
    const std::optional<Control> changed =
        kept == found.controls.end() ? std::nullopt : std::optional(*kept);
    std::erase_if(found.controls, [&](const Control& other) {
      return likenessOf(other) != likenessOf(turn.control);
    });
    // Of twins, either all are still there or those that have had their turn are gone.
    if (found.controls.size() == turn.twins) co_return found.controls[turn.twinsBefore];
    if (found.controls.size() == turn.twins - turn.twinsBefore) co_return found.controls[0];
    if (changed) co_return changed;
    const bool away = page->url != start_->url || activeTabOf(*page) != activeTabOf(*start_);
    if (away && !std::exchange(cameBack, true)) {
      co_await comeBack(page);
      search_.resume();
    }
  }
  StepFailure failure =
      refusal_ ? failureOf(*refusal_)
               : StepFailure(core::Status::blocked,
                             fmt::format("the one near \"{}\" is gone", turn.control.context));
  failure.reason += fmt::format(", after {} of {} were done", done_, done_ + turns_.size());
  failure.yields = failure.yields && done_ == 0;
  throw StepFailure(failure);
}

void Repetition::record(const Attempt& attempt) {
  if (attempt.done()) {
    turns_.pop_front();
    ++done_;
    refusal_.reset();
    search_ = Search(hand_, Search::Reach::wait);
  } else if (search_.retries(attempt)) {
    refusal_ = attempt;
  } else {
    StepFailure failure = failureOf(attempt);
    failure.yields = failure.yields && done_ == 0;
    throw StepFailure(failure);
  }
}

}  // namespace jevbridge::deciders
