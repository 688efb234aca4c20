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

/// How far a list has moved up, going by the last of its targets that is still there.
double riseBetween(const std::vector<Control>& before, const std::vector<Control>& now) {
  for (auto each = before.rbegin(); each != before.rend(); ++each) {
    const auto same = std::find_if(now.rbegin(), now.rend(), [&](const Control& other) {
      return likenessOf(other) == likenessOf(*each);
    });
    if (same != now.rend()) return each->box.y - same->box.y;
  }
  return 0;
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
  listed_ = targets;
  const auto holdsTarget = [&](const Control& region) {
    return std::ranges::any_of(
        targets, [&](const Control& target) { return core::encloses(region.box, target.box); });
  };
  for (const auto& control : start_->controls) {
    if (!Sweep::scrolls(control) || !holdsTarget(control)) continue;
    region_ = control.ref;
    moreBelow_ = control.moreBelow;
    sweep_.startIn(control);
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

/// A turn may itself bring rows into a virtual list, by scrolling to its target or by making room.
/// They are told from rows that only look different by lying below all that was listed.
Async<> Repetition::enqueueArrivals() {
  const auto page = co_await hand_.look();
  const Control* region = page->find(region_);
  if (page->dialog || (region == nullptr && page->url != start_->url)) co_return;
  const Found found = co_await findOn(hand_, page, query_);
  const std::vector<Control> before = std::exchange(listed_, found.controls);
  const bool hadMore = std::exchange(moreBelow_, region != nullptr && region->moreBelow);
  const double rise = riseBetween(before, listed_);
  if (hadMore && found.certain && rise >= 1) {
    const core::Box& last = before.back().box;
    std::vector<Control> arrivals = listed_;
    std::erase_if(arrivals, [&](const Control& each) {
      return each.box.y + rise < last.y + last.height / 2;
    });
    enqueue(arrivals);
  }
  // The others have had their turn or await it, however that has changed their looks.
  for (const auto& control : listed_) known_.insert(likenessOf(control));
}

Async<> Repetition::scrollToMore() {
  while (turns_.empty() && !region_.empty()) {
    if (!co_await sweep_.advanceIn(region_)) break;
    const auto page = co_await hand_.look();
    const Found found = co_await findOn(hand_, page, query_);
    if (found.certain) enqueue(found.controls);
    listed_ = found.controls;
    const Control* region = page->find(region_);
    moreBelow_ = region != nullptr && region->moreBelow;
  }
}

Async<> Repetition::comeBack(core::ObservationPtr page) {
  const Hand aside = hand_.aside();
  if (core::activeTabOf(*page) != core::activeTabOf(*start_)) {
    require(co_await aside.act(Operation::switch_tab, "", core::activeTabOf(*start_)));
  } else {
    require(co_await aside.act(Operation::back, ""));
  }
}

Async<std::optional<Control>> Repetition::current() {
  if (!region_.empty()) co_await enqueueArrivals();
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
    const bool away =
        page->url != start_->url || core::activeTabOf(*page) != core::activeTabOf(*start_);
    if (away && !page->failure.empty()) {
      refusal_ =
          Attempt(ActResult::Kind::failed, "one led to an error page (" + page->failure + ")");
      break;
    }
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
