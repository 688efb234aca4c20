#include "deciders/steps/search.hpp"

#include <algorithm>
#include <utility>

namespace jevbridge::deciders {
namespace {

/// A patient look outwaits every slow timer, so a plain change gets this long to come first.
constexpr std::int64_t graceMs = 150;
/// A stale target is tried again this often even when a slow machine has used up the time.
constexpr int mostLateLooks = 3;

}  // namespace

Search::Search(const Hand& hand, Reach reach)
    : hand_(hand),
      sweep_(hand),
      reach_(reach),
      graceEnd_(after(reach == Reach::glance    ? 0
                      : reach == Reach::explore ? std::min(graceMs, hand.patienceMs())
                                                : hand.patienceMs() / 3)),
      deadline_(after(hand.patienceMs())) {}

void Search::stay() {
  reach_ = Reach::wait;
}

bool Search::hopes() {
  if (stage_ > Stage::patient) return false;
  stage_ = Stage::patient;
  return hoping_ = true;
}

bool Search::insist() {
  insisted_ = true;
  return hopes();
}

bool Search::retries(const Attempt& attempt) {
  stay();
  stale_ = attempt.result.kind == ActResult::Kind::stale;
  return stale_ || (attempt.result.kind == ActResult::Kind::obstructed && attempt.rivals.empty());
}

Async<bool> Search::visitNextTab() {
  if (!tabs_) {
    const auto page = co_await hand_.look();
    tabs_.emplace();
    for (const auto& tab : page->tabs)
      tabs_->insert(tab.active ? tabs_->begin() : tabs_->end(), tab.id);
    // What a page that failed to load lacks is not to be had from another.
    if (tabs_->size() < 2 || !page->failure.empty()) tabs_->clear();
  }
  while (!tabs_->empty()) {
    const std::string id = tabs_->back();
    tabs_->pop_back();
    const Hand aside = hand_.aside();
    const ActResult result = co_await aside.act(core::Operation::switch_tab, "", id);
    if (result.done()) co_return true;
  }
  co_return false;
}

Async<core::ObservationPtr> Search::next() {
  Driver& driver = hand_.driver();
  if (std::exchange(moved_, false)) co_return co_await hand_.look();
  if (std::exchange(stale_, false) && (Clock::now() < deadline_ || ++lateLooks_ <= mostLateLooks)) {
    co_return co_await hand_.look(Look::fresh);
  }
  while (stage_ != Stage::over) {
    const bool explores = reach_ >= Reach::waitThenExplore;
    const Stage stage = stage_;
    bool again = false;
    if (stage == Stage::grace && Clock::now() < graceEnd_)
      again = co_await driver.awaitChange(graceEnd_);
    if (stage == Stage::patient && !insisted_ && Clock::now() < deadline_)
      again = co_await driver.awaitWork(deadline_);
    if (stage == Stage::scroll && explores) again = co_await sweep_.advance();
    if (stage == Stage::tabs && explores) again = co_await visitNextTab();
    if (stage == Stage::wait && Clock::now() < deadline_)
      again = co_await driver.awaitChange(deadline_);
    if (again) co_return co_await hand_.look();

    stage_ = static_cast<Stage>(static_cast<int>(stage) + 1);
    if (stage == Stage::latest) co_return co_await hand_.look();
    if (stage == Stage::last) co_return co_await hand_.look(Look::fresh);
    if (stage == Stage::patient) {
      if (reach_ == Reach::glance) stage_ = Stage::over;
      // A hope has just seen the work end, and has a candidate that no deeper look is needed for.
      const Look look = hoping_ && !insisted_ ? Look::fresh : Look::patient;
      co_return co_await hand_.look(look);
    }
  }
  co_return nullptr;
}

}  // namespace jevbridge::deciders
