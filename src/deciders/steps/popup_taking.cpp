// Clicking an entry of a list, reading back that it was taken, and leaving the list.

#include <fmt/format.h>

#include <algorithm>

#include <jevbridge/core/text/lexicon/widgets.hpp>

#include "deciders/steps/popup.hpp"

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Controls;
using core::Operation;
using Kind = ActResult::Kind;
using Reading = Offers::Reading;

/// The longest that a list is given to go.
constexpr std::int64_t fadingMs = 600;

}  // namespace

Async<Attempt> Popup::take(Control option) {
  const auto open = co_await hand_.look();
  const Control* opened = offers_.controlOn(*open);
  saidOpen_ = opened != nullptr && opened->expanded == true;
  for (const Control* entry : offers_.on(*open)) {
    const bool inColumn = entry->role == option.role && entry->box.x == option.box.x;
    if (inColumn && !before()->find(entry->ref)) beside_.push_back(entry->ref);
  }
  ActResult result;
  if (!offers_.holds(option)) {
    result = co_await hand_.act(Operation::click, option.ref);
    if (result.kind == Kind::obstructed) result.kind = Kind::failed;
    if (!result.done()) co_return Attempt(result);
    const bool taken = co_await readBack(option, open);
    if (!taken) co_return co_await refusal(option);
  }
  const auto page = co_await hand_.look();
  const bool closed = co_await close(option);
  if (!closed || !offers_.displays(*page, option)) co_return Attempt(result);
  const auto after = co_await hand_.look();
  if (offers_.controlOn(*after) && !offers_.displays(*after, option) &&
      offers_.read(*after, option, "") != Reading::taken) {
    co_return co_await refusal(option);
  }
  co_return Attempt(result);
}

Async<Attempt> Popup::refusal(Control option) {
  const auto page = co_await hand_.look();
  const std::string rival = offers_.rivalOf(*page, option);
  co_return Attempt(Kind::failed,
                    fmt::format("\"{}\" did not take \"{}\" when it was clicked{}", control().name,
                                option.name, rival.empty() ? "" : "; it shows \"" + rival + '"'));
}

Async<bool> Popup::readBack(Control option, core::ObservationPtr open) {
  auto page = co_await hand_.look();
  if (page->dialog || offers_.read(*page, option, typed_) == Reading::taken) co_return true;
  page = co_await hand_.look(Look::patient);
  Reading reading = offers_.read(*page, option, typed_);
  if (reading != Reading::unknown) co_return reading == Reading::taken;
  const Controls entries = offers_.on(*page);
  const auto marked = [](const Control* entry) { return isChosen(*entry); };
  if (offers_.standsOpen()) {
    // A list that marks nothing can show a choice only by its effect.
    const bool marks = std::ranges::any_of(entries, marked);
    co_return !marks && (page->fingerprint != open->fingerprint || !option.selected);
  }
  // Some show a choice only once they have been left.
  if (co_await close(option)) {
    page = co_await hand_.look();
    if (offers_.read(*page, option, typed_) == Reading::unknown)
      page = co_await hand_.look(Look::patient);
    reading = offers_.read(*page, option, "");
    if (reading != Reading::unknown) co_return (reading == Reading::taken && typed_.empty());
  }
  const bool isOpen = page->find(option.ref) != nullptr;
  if (option.checked && !isOpen && !opener_.empty()) co_return co_await isMarkedInside();
  const bool echoed = page->text != (isOpen ? open : before())->text;
  co_return (echoed && offers_.rivalOf(*page, option).empty() && !control().editable);
}

Async<bool> Popup::isMarkedInside() {
  const auto page = co_await hand_.look();
  const Control* now = offers_.controlOn(*page);
  const ActResult opened = co_await aside_.act(Operation::click, now->ref);
  if (!opened.done()) co_return false;
  Found found = co_await findAlongPath();
  if (found.controls.empty()) {
    co_await hand_.look(Look::patient);
    found = co_await findAlongPath();
  }
  if (found.controls.size() != 1) co_return false;
  co_await close(found.controls[0]);
  co_return isChosen(found.controls[0]);
}

Async<bool> Popup::close(Control option) {
  auto page = co_await hand_.look();
  const auto isOpen = [&] {
    const auto remains = [&](const std::string& ref) { return page->find(ref) != nullptr; };
    return !page->dialog && (remains(option.ref) || std::ranges::any_of(beside_, remains));
  };
  if (offers_.wasOpen() || before()->find(option.ref) || !isOpen()) co_return false;
  const bool modal = page->cover != before()->cover;
  const auto confirms = [](const Control* other) {
    return other->role == "button" && core::Phrases(other->name).is(core::words::applying);
  };
  if (std::ranges::any_of(core::newControls(*page, *before()), confirms)) co_return false;
  std::vector<core::Action> ways;
  // Escape might close the dialog around the field instead, or empty a search field.
  if (modal || (before()->cover.empty() && control().inputType != "search")) {
    ways.assign(std::max<std::size_t>(path_.size(), 1),
                {.operation = Operation::press, .text = "Escape"});
  }
  if (!modal && !control().editable)
    ways.push_back({.operation = Operation::click, .ref = control().ref});
  for (const auto& way : ways) {
    // A list that fades out is closed already, and would open again.
    if (!saysClosed(*page)) co_await aside_.act(way);
    page = co_await hand_.look();
    const bool inner = &way + 1 < ways.data() + std::max<std::size_t>(path_.size(), 1);
    for (const auto until = after(fadingMs); isOpen() && !inner;) {
      if (!co_await hand_.driver().awaitChange(until)) break;
      page = co_await hand_.look();
    }
    if (saysClosed(*page) || (!isOpen() && offers_.on(*page).empty())) break;
  }
  co_return !ways.empty();
}

bool Popup::saysClosed(const core::Observation& page) const {
  const Control* now = offers_.controlOn(page);
  return saidOpen_ && now != nullptr && now->expanded == false;
}

}  // namespace jevbridge::deciders
