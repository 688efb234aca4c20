#include "deciders/steps/repetition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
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
std::optional<double> riseBetween(const std::vector<Control>& before,
                                  const std::vector<Control>& now) {
  for (auto each = before.rbegin(); each != before.rend(); ++each) {
    const auto same = std::find_if(now.rbegin(), now.rend(), [&](const Control& other) {
      return likenessOf(other) == likenessOf(*each);
    });
    if (same != now.rend()) return each->box.y - same->box.y;
  }
  return std::nullopt;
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
  if (start_->cover.empty() && (start_->moreAbove || start_->moreBelow)) {
    region_ = "";
    sweep_.startIn("", !start_->moreAbove);
  }
  for (const auto& control : start_->controls) {
    if (!Sweep::scrolls(control) || !holdsTarget(control)) continue;
    region_ = control.ref;
    sweep_.startIn(control.ref, !control.moreAbove);
  }
  moreBelow_ = hasMoreBelow(*start_);
}

bool Repetition::isAway(const core::Observation& page) const {
  return page.url != start_->url || core::activeTabOf(page) != core::activeTabOf(*start_);
}

bool Repetition::hasMoreBelow(const core::Observation& page) const {
  if (region_ == "") return page.moreBelow && !isAway(page);
  const Control* region = region_ ? page.find(*region_) : nullptr;
  return region != nullptr && region->moreBelow;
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
  if (page->dialog || (page->find(*region_) == nullptr && isAway(*page))) co_return;
  const Found found = co_await findOn(hand_, page, query_);
  const std::vector<Control> before = std::exchange(listed_, found.controls);
  const bool hadMore = std::exchange(moreBelow_, hasMoreBelow(*page));
  const auto rise = riseBetween(before, listed_);
  if (hadMore && found.certain && !before.empty() && rise.value_or(1) >= 1) {
    const core::Box& last = before.back().box;
    std::vector<Control> arrivals = listed_;
    std::erase_if(arrivals, [&](const Control& each) {
      return each.box.y + rise.value_or(0) < last.y + last.height / 2 ||
             (!rise && std::ranges::find(before, each.ref, &Control::ref) != before.end());
    });
    enqueue(arrivals);
  }
  // The others have had their turn or await it, however that has changed their looks.
  for (const auto& control : listed_) known_.insert(likenessOf(control));
}

/// After a scroll, whatever looks new is another row, unless it has moved along with the rest.
Async<> Repetition::enqueueScrolledIn() {
  const auto page = co_await hand_.look();
  const Found found = co_await findOn(hand_, page, query_);
  const std::vector<Control> before = std::exchange(listed_, found.controls);
  moreBelow_ = hasMoreBelow(*page);
  const auto rise = riseBetween(before, listed_);
  std::vector<Control> arrivals = listed_;
  std::erase_if(arrivals, [&](const Control& each) {
    const auto was = std::ranges::find(before, each.ref, &Control::ref);
    if (was == before.end()) return false;
    const bool sameRow = likenessOf(*was) == likenessOf(each) ||
                         (rise && std::abs(was->box.y - each.box.y - *rise) < each.box.height);
    recycles_ = recycles_ || !sameRow;
    return sameRow;
  });
  if (found.certain) enqueue(arrivals);
  for (const auto& control : listed_) known_.insert(likenessOf(control));
}

Async<> Repetition::scrollToMore() {
  const auto page = co_await hand_.look();
  if (page->dialog || (region_ == "" && (isAway(*page) || !page->cover.empty()))) co_return;
  while (turns_.empty()) {
    if (!co_await sweep_.advanceIn(*region_)) break;
    co_await enqueueScrolledIn();
  }
  if (turns_.empty() && sweep_.gaveUp()) {
    throw StepFailure(core::Status::blocked,
                      fmt::format("the list had not ended after {} were done", done_), false);
  }
  // Scrolling to it in the course of its turn would mix up the new rows with the changed one.
  const auto now = co_await hand_.look();
  const auto next = std::ranges::find_if(listed_, [&](const Control& each) {
    return !turns_.empty() && likenessOf(each) == likenessOf(turns_.front().control);
  });
  if (next == listed_.end() || next->inViewport || now->find(next->ref) == nullptr) co_return;
  const Hand aside = hand_.aside();
  co_await aside.scroll(next->ref, 0);
  co_await enqueueScrolledIn();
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
  if (region_) {
    co_await enqueueArrivals();
    co_await scrollToMore();
  }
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
    if (changed && !recycles_) co_return changed;
    const bool away = isAway(*page);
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
