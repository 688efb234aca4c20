#include "deciders/steps/locator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include <jevbridge/core/recipe/rows.hpp>

#include "deciders/steps/choosing.hpp"
#include "deciders/steps/pinpoint.hpp"
#include "deciders/steps/tooltips.hpp"

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Controls;

/// `page` with only the controls and lines that were not there `before`.
core::ObservationPtr broughtSince(const core::Observation& before, const core::Observation& page) {
  const auto brought = std::make_shared<core::Observation>(page);
  std::erase_if(brought->controls, [&](auto& each) { return before.find(each.ref) != nullptr; });
  brought->text.clear();
  for (const auto line : core::linesOnlyIn(page.text, before.text)) (brought->text += line) += '\n';
  return brought;
}

/// Of namesakes, the one that a click has brought, as in a popover; but not one more of a column.
void preferBrought(std::vector<Control>& namesakes, const core::Observation& before) {
  const auto isOld = [&](const Control& each) { return before.find(each.ref) != nullptr; };
  const auto old = std::ranges::stable_partition(namesakes, std::not_fn(isOld));
  const auto linesUp = [&](const Control& each) {
    return std::abs(each.box.x - namesakes[0].box.x) < 1 && each.role == namesakes[0].role;
  };
  if (old.size() + 1 == namesakes.size() && std::ranges::none_of(old, linesUp)) namesakes.resize(1);
}

void requireNoDoubt(const core::Observation& page, const Query& query) {
  const Control* doubt = core::doubtAmong(core::matchTarget(page, query.target, query.use));
  if (doubt == nullptr) return;
  throw StepFailure(
      core::Status::ambiguous,
      fmt::format("\"{}\" near \"{}\" may or may not be one of them; give each its own step",
                  doubt->name, core::shortened(doubt->context, 60)));
}

StepFailure changedRows(const core::Observation& page, const Control& like) {
  StepFailure failure = tieOf(like.name, mentionsOf(core::rivalsOf(page, like)));
  failure.reason = "the rows to choose from are not those that the recipe chose from";
  return failure;
}

}  // namespace

std::vector<core::Mention> mentionsOf(const Controls& controls) {
  std::vector<core::Mention> mentions;
  for (const Control* control : controls) mentions.push_back(core::mentionOf(*control));
  return mentions;
}

/// A button in the tab that a record was opened from belongs to that tab's own record.
bool Locator::isAnotherRecords(const Control& control) const {
  if (core::activeTabOf(*page_) == core::activeTabOf(*start_) || query_.harmless ||
      !query_.target.near.empty() || core::onlyLeadsOn(control) ||
      (!control.form.empty() && control.form == query_.lastForm)) {
    return false;
  }
  const auto headingOf = [](const core::Observation& page) {
    return page.title + page.text.substr(0, page.text.find('\n'));
  };
  const auto lettersOf = [](std::string text) {
    std::erase_if(text, core::isDigit);
    return text;
  };
  const std::string one = headingOf(*start_);
  const std::string other = headingOf(*page_);
  return (query_.inNewTab && !core::isToggle(control)) ||
         (one != other && lettersOf(one) == lettersOf(other));
}

StepFailure Locator::tieBetween(Controls rivals) const {
  constexpr std::size_t mostReworded = 3;
  StepFailure failure = tieOf(query_.target.name, mentionsOf(rivals));
  // The likeliest comes first: in the page's own content, and in view.
  std::ranges::stable_sort(
      rivals, {}, [](const Control* each) { return std::pair(!each->inMain, !each->inViewport); });
  for (const Control* rival : std::span(rivals).first(std::min(rivals.size(), mostReworded))) {
    if (const auto wording = core::wordingFor(*page_, *rival, query_.use, query_.target))
      failure.rewordings.push_back({*wording});
  }
  if (failure.rewordings.empty() && query_.target.ordinal == 0) {
    for (const int ordinal : {1, 2})
      failure.rewordings.emplace_back(Rewording{query_.target}).target.ordinal = ordinal;
  }
  return failure;
}

Async<core::ObservationPtr> Locator::nextLook() {
  if (auto page = co_await search_.next()) co_return page;
  const core::Target& target = query_.target;
  const bool mayHide = query_.mayFollow && !query_.optional && !refusal_ && !inOtherTab_ &&
                       !closed_ && !target.near.empty() && !std::exchange(pointedAtRow_, true);
  if (!mayHide) co_return nullptr;
  const bool pointed = co_await pointAtRow(hand_, page_, target.near);
  if (!pointed) co_return nullptr;
  co_return co_await hand_.look();
}

Async<std::vector<Control>> Locator::next() {
  auto found = co_await seek();
  if (!found.empty()) co_return found;
  const bool opened = co_await open();
  if (opened) found = co_await seek();
  if (found.empty() && closed_ && !refusal_) co_await adviseOnOpened();
  co_return found;
}

/// A "Save" or "Delete" that is out of sight, and in no row, may be for something else.
Async<bool> Locator::open() {
  const core::Target& target = query_.target;
  const core::Phrases name(target.name);
  const bool commits = core::speaksOfCommitting(target.name) || name.has(core::words::saving) ||
                       name.has(core::words::confirming);
  if (!query_.mayOpen || closed_ || advice_.opener.empty() || target.ordinal != 0 ||
      (query_.use == core::Use::point && commits && target.near.empty())) {
    co_return false;
  }
  const Hand aside = hand_.aside();
  const ActResult result = co_await aside.act(core::Operation::click, advice_.opener);
  if (!result.done()) co_return false;
  closed_ = page_;
  search_ = Search(hand_, Search::Reach::glance);
  co_return true;
}

/// What was opened lacks the target, and may have it by another name.
Async<> Locator::adviseOnOpened() {
  if (advice_.rewordings.empty()) co_return;
  const Rewording way = advice_.rewordings[0];
  const core::ObservationPtr opened = broughtSince(*closed_, *page_);
  Advice inside = co_await adviceOnMiss(hand_, opened, way.target, query_.use);
  advice_.instead += ", but opening that did not bring it";
  if (!inside.instead.empty()) advice_.instead += "; there " + inside.instead;
  std::erase_if(inside.rewordings,
                [](const Rewording& each) { return !each.before.empty() || !each.steps.empty(); });
  advice_.rewordings.erase(advice_.rewordings.begin());
  for (Rewording& each : inside.rewordings) each.before = way.before;
  if (!inside.rewordings.empty()) advice_.rewordings = inside.rewordings;
}

Async<std::vector<Control>> Locator::seek() {
  Query query = query_;
  // A row's menu may be drawn anywhere, so only what it has brought counts.
  if (closed_) query.target.near.clear();
  if (closed_) query.plainText = PlainText::never;
  while (auto page = co_await nextLook()) {
    page_ = page;
    if (!start_) start_ = page;
    if (page->dialog) throw unansweredDialog(*page->dialog);
    core::ObservationPtr sought = page;
    if (closed_) sought = broughtSince(*closed_, *page);
    Found found = co_await findOn(hand_, sought, query);
    if (found.controls.size() > 1 && !query_.option.empty() && !query_.target.every &&
        !query_.target.strict && !query_.target.isPinpointed()) {
      const auto lacks = [&](const Control& each) { return !mayOffer(*page, each, query_.option); };
      if (!std::ranges::all_of(found.controls, lacks)) std::erase_if(found.controls, lacks);
    }
    if (found.controls.size() > 1 && query_.beforeClick && !query_.target.every &&
        !query_.target.strict && !query_.target.isPinpointed()) {
      preferBrought(found.controls, *query_.beforeClick);
    }
    if (!found.controls.empty() && isAnotherRecords(found.controls[0])) {
      inOtherTab_ = true;
      found.controls.clear();
    }
    if (found.controls.empty()) {
      refusal_.reset();
      continue;
    }
    const bool tie = found.controls.size() > 1 && !query_.target.every && !query_.harmless;
    // What is still loading may be the target itself, where this only resembles it.
    const bool doubtful = !found.certain && query_.use == core::Use::point;
    const bool otherRows =
        !query_.target.rows.empty() &&
        core::digestOf(core::rivalsOf(*page, found.controls[0])) != query_.target.rows;
    if ((tie || otherRows) ? search_.insist() : doubtful && search_.hopes()) continue;
    if (otherRows) throw changedRows(*page, found.controls[0]);
    if (tie && query_.target.isPinpointed()) throw pickedSeveral(query_.target, found.controls);
    if (tie) {
      Controls rivals;
      for (const auto& each : found.controls)
        rivals.push_back(page->find(each.ref) != nullptr ? page->find(each.ref) : &each);
      throw tieBetween(rivals);
    }
    if (query_.target.every && !query_.target.isPinpointed()) requireNoDoubt(*page, query_);
    search_.stay();
    co_return found.controls;
  }
  const core::Target& target = query_.target;
  std::vector<Control> icons;
  if (closed_) co_return icons;
  if (query_.mayFollow && !query_.optional && !refusal_ && !inOtherTab_ && !target.strict &&
      !target.isPinpointed() && target.ordinal == 0 && !std::exchange(pointed_, true)) {
    if (const auto icon = co_await findByTooltip(hand_, page_, target)) icons.push_back(*icon);
  }
  if (icons.empty() && !query_.optional && !inOtherTab_ && !refusal_ && !target.isPinpointed())
    advice_ = co_await adviceOnMiss(hand_, page_, target, query_.use);
  co_return icons;
}

bool Locator::concludes(const Attempt& attempt) {
  if (attempt.done()) return true;
  if (!search_.retries(attempt)) throw failureOf(attempt);
  refusal_ = attempt;
  return false;
}

StepFailure Locator::failure() const {
  const core::Target& target = query_.target;
  if (refusal_) {
    StepFailure failure = failureOf(*refusal_);
    // What lies over a dialog's own control does not go with the dialog's "Cancel".
    const bool behindCover = core::contains(failure.reason, '"' + page_->cover + '"');
    if (failure.reason.starts_with("it is covered") && !target.isPinpointed()) {
      failure.rewordings.push_back(
          {.target = target, .before = behindCover ? wayOutOf(*page_) : "press Escape"});
    }
    return failure;
  }
  std::string reason = fmt::format("no {} is on the page", describe(target));
  if (!page_->failure.empty()) reason += fmt::format(", which failed to load ({})", page_->failure);
  if (target.isPinpointed()) return {core::Status::blocked, reason, false};
  if (inOtherTab_) {
    reason +=
        "; another tab has one, but perhaps for another record. To use that, put `close the "
        "tab` before this step";
  } else if (!advice_.instead.empty()) {
    reason += "; " + advice_.instead;
  }
  StepFailure failure(target.rows.empty() ? core::Status::blocked : core::Status::ambiguous,
                      reason);
  failure.rewordings = advice_.rewordings;
  return failure;
}

}  // namespace jevbridge::deciders
