#include "deciders/steps/repetition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>
#include <utility>

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Operation;

std::string likenessOf(const Control& control) {
  return fmt::format("{}\n{}\n{}\n{}", control.name, control.context, control.group, control.href);
}

bool isAlike(const Control& one, const Control& other) {
  return one.name == other.name && one.context == other.context && one.group == other.group &&
         one.href == other.href;
}

std::ptrdiff_t countAlike(const std::vector<Control>& rows, const Control& row) {
  return std::ranges::count_if(rows, [&](const Control& each) { return isAlike(each, row); });
}

/// Nothing in their looks shows how far such rows have moved.
bool allHaveTwins(const std::vector<Control>& rows) {
  return !rows.empty() &&
         std::ranges::all_of(rows, [&](const Control& row) { return countAlike(rows, row) > 1; });
}

/// The numbers of rows with which `before` could end and `now` begin.
std::vector<std::size_t> overlapsOf(const std::vector<Control>& before,
                                    const std::vector<Control>& now) {
  std::vector<std::size_t> overlaps;
  for (std::size_t size = 1; size <= std::min(before.size(), now.size()); ++size) {
    if (std::ranges::equal(std::span(before).last(size), std::span(now).first(size), isAlike))
      overlaps.push_back(size);
  }
  return overlaps;
}

StepFailure cannotTellApart(std::size_t done) {
  return {core::Status::ambiguous,
          fmt::format("the list draws rows that look alike as it scrolls, and they could not be "
                      "told apart after {} were done",
                      done),
          false};
}

/// How far each target that has no twin has moved up, in their order.
std::vector<double> risesBetween(const std::vector<Control>& before,
                                 const std::vector<Control>& now) {
  std::map<std::string, std::array<std::vector<double>, 2>> places;
  for (const Control& each : before) places[likenessOf(each)][0].push_back(each.box.y);
  for (const Control& each : now) places[likenessOf(each)][1].push_back(each.box.y);
  std::vector<double> rises;
  for (const Control& each : before) {
    const auto& [was, is] = places[likenessOf(each)];
    if (was.size() == 1 && is.size() == 1) rises.push_back(was[0] - is[0]);
  }
  return rises;
}

/// How far a list has moved up, going by the last of its targets that is still there.
std::optional<double> riseBetween(const std::vector<Control>& before,
                                  const std::vector<Control>& now) {
  if (const auto rises = risesBetween(before, now); !rises.empty()) return rises.back();
  for (auto each = before.rbegin(); each != before.rend(); ++each) {
    const auto same = std::find_if(now.rbegin(), now.rend(), [&](const Control& other) {
      return likenessOf(other) == likenessOf(*each);
    });
    if (same != now.rend()) return each->box.y - same->box.y;
  }
  return std::nullopt;
}

/// After a scroll downwards, what seems to have sunk, or stayed as another element, may be a twin.
bool defiesScroll(const std::vector<Control>& before, const std::vector<Control>& now) {
  const auto rises = risesBetween(before, now);
  const auto rise = rises.empty() ? riseBetween(before, now) : std::ranges::max(rises);
  const auto isKept = [&](const Control& each) {
    return std::ranges::find(before, each.ref, &Control::ref) != before.end();
  };
  return rise && (*rise < -1 || (*rise <= 1 && std::ranges::none_of(now, isKept)));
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
  if (start_->cover.empty() && (start_->moreAbove || start_->moreBelow) &&
      !std::ranges::all_of(targets, &Control::floats)) {
    region_ = "";
  }
  for (const auto& control : start_->controls) {
    if (Sweep::scrolls(control) && holdsTarget(control)) region_ = control.ref;
  }
}

/// The list is gone through once, downwards, since only that tells a twin from a row seen before.
Async<> Repetition::begin() {
  const bool moved = co_await rewind();
  const auto page = co_await hand_.look();
  if (moved) {
    const Found found = co_await findOn(hand_, page, query_);
    listed_ = found.controls;
    const bool same = std::ranges::equal(listed_, turns_, isAlike, {}, &Turn::control);
    turns_.clear();
    known_.clear();
    if (same || found.certain) enqueue(listed_);
  }
  firstListed_ = listed_.size();
  moreBelow_ = hasMoreBelow(*page);
  sweep_.startAtTopOf(*region_);
  if (moreBelow_ && allHaveTwins(listed_)) co_await requireFixedRows();
}

/// False if it was at the top already.
Async<bool> Repetition::rewind() {
  constexpr double anyHeight = 1e8;
  constexpr int mostLoads = 20;
  const Hand aside = hand_.aside();
  for (int moves = 0; moves < mostLoads; ++moves) {
    const auto page = co_await hand_.look();
    if (!hasMoreAbove(*page)) co_return moves > 0;
    const ActResult result = co_await aside.scroll(*region_, -anyHeight);
    if (!result.done() || !result.pageChanged) co_return moves > 0;
  }
  throw StepFailure(core::Status::blocked, "the list keeps loading rows above its first", false);
}

/// Scrolls to and fro, to see that rows which look alike keep their elements and move with them.
Async<> Repetition::requireFixedRows() {
  const auto top = co_await hand_.look();
  const Control* region = top->find(*region_);
  const core::Box view =
      region ? region->box : core::Box{0, 0, 0, 1.0 * hand_.driver().task().viewport.height};
  Control last = listed_.back();
  const double pitch = last.box.y - listed_[listed_.size() - 2].box.y;
  // A list that ends within the view has no more to draw.
  if (last.box.y + 2 * std::max(pitch, last.box.height) < view.y + view.height) co_return;
  const Hand aside = hand_.aside();
  const std::array<double, 2> distances{view.height, -1.5 * std::max(pitch, last.box.height)};
  for (const double distance : distances) {
    co_await aside.scroll(*region_, distance);
    const auto page = co_await hand_.look();
    const Control* now = page->find(last.ref);
    if (now == nullptr || page->find(listed_.front().ref) == nullptr) throw cannotTellApart(0);
    const double rise = last.box.y - now->box.y;
    const bool cutShort = distance > 0 ? !hasMoreBelow(*page) : !hasMoreAbove(*page);
    if (!cutShort && rise != 0 && std::abs(rise - distance) > pitch / 2 + last.box.height / 4)
      throw cannotTellApart(0);
    last = *now;
  }
  co_await rewind();
}

/// A list that has drawn new rows in place of old ones can do so unseen once all look alike.
void Repetition::requireBearings() const {
  const std::size_t total = done_ + turns_.size();
  if (total > firstListed_ && total > listed_.size() && allHaveTwins(listed_))
    throw cannotTellApart(done_);
}

/// Where elements do not stay with their rows, a twin is known by its place among the others.
void Repetition::followRedrawn(const std::vector<Control>& before) {
  const auto rises = risesBetween(before, listed_);
  const auto isRedrawn = [&](const Control& was) {
    return countAlike(before, was) == 1 && std::ranges::any_of(listed_, [&](const Control& each) {
             return isAlike(each, was) && each.ref != was.ref;
           });
  };
  if (rises.empty() || std::abs(rises.front() - rises.back()) > 1 ||
      std::ranges::none_of(before, isRedrawn))
    return;
  for (Turn& turn : turns_) {
    const auto was = std::ranges::find(before, turn.control.ref, &Control::ref);
    if (was == before.end() || !isAlike(*was, turn.control)) continue;
    const auto now = std::ranges::find_if(listed_, [&](const Control& each) {
      return isAlike(each, *was) &&
             std::abs(was->box.y - rises.back() - each.box.y) < each.box.height / 2;
    });
    if (now != listed_.end()) turn.control = *now;
  }
}

/// With no turn left, a row like one that was removed has come in its place unnoticed.
void Repetition::requireNoneLeft() const {
  const auto isSpent = [&](const Control& each) { return spent_.contains(likenessOf(each)); };
  if (removes_ && turns_.empty() && std::ranges::any_of(listed_, isSpent))
    throw cannotTellApart(done_);
}

bool Repetition::isAway(const core::Observation& page) const {
  return page.url != start_->url || core::activeTabOf(page) != core::activeTabOf(*start_);
}

bool Repetition::hasMoreAbove(const core::Observation& page) const {
  const Control* region = page.find(*region_);
  return region_->empty() ? page.moreAbove : region != nullptr && region->moreAbove;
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
  const auto rises = risesBetween(before, listed_);
  const auto acted = std::ranges::find(before, lastDone_, &Control::ref);
  anyWent_ |= !std::exchange(lastDone_, "").empty() && acted == before.end();
  if (acted != before.end()) {
    const auto isInItsPlace = [&](const Control& each) {
      return std::abs(acted->box.y - rise.value_or(0) - each.box.y) < acted->box.height / 2;
    };
    const bool went =
        std::ranges::none_of(listed_, isInItsPlace) ||
        (!rises.empty() && std::abs(rises.front() - rises.back()) > acted->box.height);
    const bool fewer = countAlike(listed_, *acted) < countAlike(before, *acted);
    anyWent_ |= went;
    removes_ |= went && fewer;
    if (went || countAlike(before, *acted) > 1) spent_.insert(likenessOf(*acted));
  }
  followRedrawn(before);
  if (hadMore) requireBearings();
  if (hadMore && found.certain && !before.empty() && rise.value_or(1) >= 1) {
    const core::Box& last = before.back().box;
    std::vector<Control> arrivals = listed_;
    std::erase_if(arrivals, [&](const Control& each) {
      return each.box.y + rise.value_or(0) < last.y + last.height / 2 ||
             (!rise && std::ranges::find(before, each.ref, &Control::ref) != before.end());
    });
    enqueue(arrivals);
    for (const Control& row : arrivals) {
      const auto isTwin = [&](const Control& was) { return isAlike(was, row); };
      const bool mayHaveMoved = anyWent_ && std::ranges::any_of(before, isTwin);
      if (!rises.empty() && !mayHaveMoved) enqueueTwin(row);
    }
  }
  // The others have had their turn or await it, however that has changed their looks.
  for (const auto& control : listed_) known_.insert(likenessOf(control));
}

/// A row that scrolls in below the others is a new one, though it look like one that had its turn.
void Repetition::enqueueTwins(const std::vector<Control>& before, bool anyArrived) {
  const auto overlaps = overlapsOf(before, listed_);
  const auto isStillThere = [&](const Control& was) {
    return std::ranges::any_of(listed_, [&](const Control& each) { return isAlike(each, was); });
  };
  // Rows that have only changed their places make no overlap.
  if (overlaps.empty() && 2 * std::ranges::count_if(before, isStillThere) > std::ssize(before))
    return;
  if (overlaps.size() < 2 && !anyArrived) return;
  auto old = static_cast<std::ptrdiff_t>(overlaps.empty() ? 0 : overlaps.back());
  if (overlaps.size() > 1) {
    // Only their elements can tell such rows apart, and only if those stay with their rows.
    const auto last = std::ranges::find(listed_, before.back().ref, &Control::ref);
    const bool stays = last != listed_.end() && !recycles_ &&
                       (!moreBelow_ || listed_.size() > before.size() ||
                        before.back().box.y - last->box.y > 3 * last->box.height);
    if (!stays) throw cannotTellApart(done_);
    old = last - listed_.begin() + 1;
  }
  for (auto row = listed_.begin() + old; row != listed_.end(); ++row) enqueueTwin(*row);
}

void Repetition::enqueueTwin(const Control& row) {
  const auto isIt = [&](const Turn& turn) {
    return turn.control.ref == row.ref && isAlike(turn.control, row);
  };
  if (std::ranges::any_of(turns_, isIt)) return;
  // It may as well be the row that went, at its new place.
  if (anyWent_) throw cannotTellApart(done_);
  const auto isTwin = [&](const Control& other) { return isAlike(other, row); };
  const auto own = std::ranges::find(listed_, row.ref, &Control::ref);
  // The turns that this look has added stay in the order of their rows.
  const auto next = std::ranges::find_if(turns_, [&](const Turn& turn) {
    return std::any_of(own, listed_.end(), [&](const Control& later) {
      return later.ref == turn.control.ref && isAlike(later, turn.control);
    });
  });
  turns_.insert(next, {row, static_cast<std::size_t>(std::count_if(listed_.begin(), own, isTwin)),
                       static_cast<std::size_t>(std::ranges::count_if(listed_, isTwin))});
}

/// After a scroll, whatever looks new is another row, unless it has moved along with the rest.
Async<> Repetition::enqueueScrolledIn(bool downwards) {
  const auto page = co_await hand_.look();
  const Found found = co_await findOn(hand_, page, query_);
  const std::vector<Control> before = std::exchange(listed_, found.controls);
  moreBelow_ = hasMoreBelow(*page);
  if (downwards && defiesScroll(before, listed_)) throw cannotTellApart(done_);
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
  followRedrawn(before);
  if (found.certain) enqueue(arrivals);
  if (found.certain && (risesBetween(before, listed_).empty() || *rise >= 0))
    enqueueTwins(before, !arrivals.empty());
  requireBearings();
  for (const auto& control : listed_) known_.insert(likenessOf(control));
}

Async<> Repetition::scrollToMore() {
  const auto page = co_await hand_.look();
  if (page->dialog || (region_ == "" && (isAway(*page) || !page->cover.empty()))) co_return;
  while (turns_.empty()) {
    requireNoneLeft();
    const auto from = co_await hand_.look();
    if (!co_await sweep_.advanceIn(*region_)) break;
    co_await enqueueScrolledIn(hasMoreBelow(*from));
  }
  if (turns_.empty() && sweep_.gaveUp()) {
    throw StepFailure(core::Status::blocked,
                      fmt::format("the list had not ended after {} were done", done_), false);
  }
  // Scrolling to it in the course of its turn would mix up the new rows with the changed one.
  const auto now = co_await hand_.look();
  if (turns_.empty()) co_return;
  const Control& due = turns_.front().control;
  auto next = std::ranges::find(listed_, due.ref, &Control::ref);
  if (next == listed_.end() || !isAlike(*next, due))
    next = std::ranges::find_if(listed_, [&](const Control& each) { return isAlike(each, due); });
  if (next == listed_.end() || next->inViewport || now->find(next->ref) == nullptr) co_return;
  const Hand aside = hand_.aside();
  co_await aside.scroll(next->ref, 0);
  co_await enqueueScrolledIn(false);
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
  auto control = co_await find();
  handedOut_ = control ? control->ref : "";
  co_return control;
}

Async<std::optional<Control>> Repetition::find() {
  if (region_) {
    if (!std::exchange(begun_, true)) co_await begin();
    co_await enqueueArrivals();
    co_await scrollToMore();
  }
  if (turns_.empty() && done_ == 0)
    throw StepFailure(core::Status::blocked, "none was left once the list had been scrolled");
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
    lastDone_ = handedOut_;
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
