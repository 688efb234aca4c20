#include "deciders/steps/sweep.hpp"

#include <algorithm>
#include <utility>

#include <jevbridge/core/page/controls.hpp>
#include <jevbridge/core/text/showing.hpp>

namespace jevbridge::deciders {
namespace {

/// An endless feed is given up after this many step timeouts.
constexpr int timeoutsPerSweep = 8;

}  // namespace

bool Sweep::scrolls(const core::Control& control) {
  return (control.moreAbove || control.moreBelow) && !control.editable && control.options.empty();
}

Sweep::Extent Sweep::extentOf(const core::Observation& page, const std::string& ref) const {
  const double viewport = hand_.driver().task().viewport.height;
  if (ref.empty()) return {page.moreAbove, page.moreBelow, viewport};
  const core::Control* region = page.find(ref);
  if (region == nullptr) return {};
  return {region->moreAbove, region->moreBelow, std::min(region->box.height, viewport)};
}

Async<bool> Sweep::move(std::string ref, double distance, Progress& progress) {
  const auto before = co_await hand_.look();
  const ActResult result = co_await hand_.scroll(std::move(ref), distance);
  const auto page = co_await hand_.look();
  const bool changed = page->text != before->text;
  progress.changed = progress.changed || changed;
  progress.stride = changed ? 1 : 2 * progress.stride;
  co_return result.done() && result.pageChanged;
}

/// To the right end of a grid, and back to the left one, where its rows have their names.
Async<bool> Sweep::advanceAcross(std::string ref) {
  using Way = Crossing::Way;
  const auto before = co_await hand_.look();
  const core::Control* region = before->find(ref);
  if (region == nullptr || region->editable || gaveUp()) co_return false;
  Crossing& crossing = crossings_[ref];
  if (crossing.way == Way::right && !region->moreRight) crossing = {Way::left};
  if (crossing.way == Way::left && !region->moreLeft) crossing = {Way::finished};
  if (crossing.way == Way::finished) co_return false;
  // A pinned column hides a part of the width.
  const double width =
      0.7 * std::min<double>(region->box.width, hand_.driver().task().viewport.width);
  const core::Action scroll{
      .operation = core::Operation::scroll,
      .ref = ref,
      .deltaX = crossing.stride * (crossing.way == Way::right ? width : -width)};
  const ActResult result = co_await hand_.act(scroll);
  const auto page = co_await hand_.look();
  crossing.stride = page->text == before->text ? 2 * crossing.stride : 1;
  if (!result.done() || !result.pageChanged) crossing.way = Way::finished;
  co_return crossing.way != Way::finished;
}

Async<bool> Sweep::advanceIn(std::string ref) {
  if (until_ == never) until_ = after(timeoutsPerSweep * hand_.patienceMs());
  if (gaveUp()) co_return false;
  const auto page = co_await hand_.look();
  const Extent extent = extentOf(*page, ref);
  const auto [entry, isNew] = progress_.try_emplace(ref);
  Progress& progress = entry->second;
  if (isNew) progress.startedAtTop = !extent.moreAbove;

  if (progress.heading == Heading::down) {
    if (extent.moreBelow) {
      progress.travelled += std::exchange(progress.lastMove, progress.stride * extent.height);
      progress.waitedAtEnd = false;
      if (co_await move(ref, progress.lastMove, progress)) co_return true;
    } else if (progress.lastMove > 0 && !std::exchange(progress.waitedAtEnd, true)) {
      // Reaching the end is what makes a feed load more.
      co_await hand_.look(Look::patient);
      co_return true;
    }
    const bool plain = progress.lastMove > 0 && !progress.changed;
    progress.heading = progress.startedAtTop || plain ? Heading::finished : Heading::up;
    progress.stride = 1;
  }
  if (progress.heading == Heading::up && extent.moreAbove) {
    const double distance = std::exchange(progress.travelled, 0) + progress.stride * extent.height;
    if (co_await move(ref, -distance, progress)) co_return true;
  }
  progress.heading = Heading::finished;
  co_return false;
}

Async<bool> Sweep::advance() {
  const auto page = co_await hand_.look();
  const bool showsRow = row_.empty() || core::showsText(page->text, row_);
  for (const auto& control : page->controls) {
    if (core::isBehindCover(control, *page)) continue;
    const bool wide = control.moreLeft || control.moreRight;
    if (wide && (showsRow || crossings_.contains(control.ref))) {
      if (co_await advanceAcross(control.ref)) co_return true;
    }
    if (scrolls(control)) {
      if (co_await advanceIn(control.ref)) co_return true;
    }
    if (wide) {
      if (co_await advanceAcross(control.ref)) co_return true;
    }
  }
  if (!page->cover.empty()) co_return false;
  co_return co_await advanceIn("");
}

}  // namespace jevbridge::deciders
