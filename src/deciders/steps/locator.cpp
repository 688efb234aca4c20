#include "deciders/steps/locator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <jevbridge/core/recipe/rows.hpp>
#include <jevbridge/core/resolve/layout.hpp>

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Controls;

Found copyOf(const Controls& controls, bool certain) {
  Found found{.certain = certain};
  for (const Control* control : controls) found.controls.push_back(*control);
  return found;
}

Async<Found> findPlainText(Hand hand, core::ObservationPtr page, Query query) {
  const core::Target& target = query.target;
  if (!core::showsText(page->text, target.name)) co_return Found();
  const auto texts = co_await hand.driver().findText(target.name);
  Controls found = core::pointersTo(texts);
  if (!target.near.empty()) found = core::controlsNear(found, *page, target);
  const core::Phrase phrase(target.name);
  // A sentence that mentions "delete" is nothing to click on.
  const auto least =
      query.plainText == PlainText::welcome ? core::Closeness::inside : core::Closeness::head;
  core::keepBest(found, [&](const Control* text) {
    const auto closeness = std::min(phrase.closenessTo(text->name), core::Closeness::sameWords);
    const bool widens = query.use == core::Use::point && core::commitsToAll(text->name, phrase);
    return closeness < least || widens ? core::Closeness::none : closeness;
  });
  core::narrow(found, *page, target, query.use);
  co_return copyOf(found, query.plainText == PlainText::welcome && !found.empty() &&
                              phrase.closenessTo(found[0]->name) >= core::Closeness::sameWords);
}

/// The part of the page's Markdown from the heading that holds `title` to the next of its rank.
std::string sectionOf(std::string_view markdown, const core::Phrase& title) {
  std::string section;
  std::size_t openDepth = 0;
  for (const auto line : core::piecesOf(markdown, '\n')) {
    const auto depth = std::min(line.find_first_not_of('#'), line.size());
    if (depth > 0 && depth <= openDepth) openDepth = 0;
    // The page's own title spans everything, and so tells nothing apart.
    if (depth > 1 && openDepth == 0 && title.standingIn(line.substr(depth)) > 0) openDepth = depth;
    if (openDepth > 0) (section += line) += '\n';
  }
  return section;
}

/// For a control that only its place ties to the text that a person reads as its label.
Async<Found> findByLabel(Hand hand, core::ObservationPtr page, Query query) {
  Query label = query;
  label.use = core::Use::read;
  label.plainText = PlainText::welcome;
  label.target.every = true;
  const Found texts = co_await findPlainText(hand, page, label);
  Controls usable = core::pointersTo(page->controls);
  std::erase_if(usable, [&](const Control* control) {
    return !core::suits(*control, query.use) || core::isBehindCover(*control, *page);
  });
  Controls found;
  for (const auto& text : texts.controls) {
    const Control* control = texts.certain ? core::labelledBy(text.box, usable) : nullptr;
    if (control != nullptr && std::ranges::find(found, control) == found.end())
      found.push_back(control);
  }
  core::narrow(found, *page, query.target, query.use);
  co_return copyOf(found, false);
}

/// For a `near` that no row or group holds: the same line on the screen, or a wider section.
Async<Found> findByLayout(Hand hand, core::ObservationPtr page, Query query) {
  const core::Target& target = query.target;
  const core::Phrase near(target.near);
  Controls namesakes =
      core::matchName(core::pointersTo(page->controls), target, query.use).controls;
  // A row that holds the text has been judged already.
  std::erase_if(namesakes,
                [&](const Control* control) { return near.standingIn(control->context) > 0; });
  if (namesakes.empty() || target.inDialog || near.standingIn(page->text) == 0) co_return Found();
  auto anchors = co_await hand.driver().findText(target.near);
  std::erase_if(anchors, [&](const Control& text) { return near.standingIn(text.name) == 0; });
  Controls found = namesakes;
  std::erase_if(found, [&](const Control* control) {
    return std::ranges::none_of(anchors, [&](const Control& text) {
      return core::sharesLine(text.box, control->box) &&
             !core::areInNeighbouringCards(text, *control, namesakes);
    });
  });
  if (found.empty()) {
    const std::string markdown = co_await hand.driver().read();
    const std::string section = core::wordsOf(sectionOf(markdown, near));
    found = std::move(namesakes);
    std::erase_if(found,
                  [&](const Control* control) { return !core::hasWords(section, control->ref); });
  }
  core::narrow(found, *page, target, query.use);
  co_return copyOf(found, false);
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

Async<Found> findOn(Hand hand, core::ObservationPtr page, Query query) {
  const auto matches = core::matchTarget(*page, query.target, query.use, query.lastForm);
  Found found = copyOf(matches.controls, matches.certain);
  if (found.certain) co_return found;
  if (found.controls.empty() && !query.target.near.empty()) {
    found = co_await findByLayout(hand, page, query);
  }
  const bool entersValue = query.use >= core::Use::type && query.use <= core::Use::toggle;
  if (entersValue && !query.target.strict &&
      (found.controls.empty() || !core::takesValue(found.controls[0]))) {
    Found labelled = co_await findByLabel(hand, page, query);
    if (!labelled.controls.empty()) co_return labelled;
  }
  const bool triesText = query.plainText == PlainText::welcome ||
                         (query.plainText == PlainText::lastResort && found.controls.empty());
  if (!triesText || query.target.inDialog || query.target.strict) co_return found;
  Found text = co_await findPlainText(hand, page, query);
  co_return text.certain || found.controls.empty() ? text : found;
}

Async<std::vector<Control>> Locator::next() {
  while (auto page = co_await search_.next()) {
    page_ = page;
    if (page->dialog) throw unansweredDialog(*page->dialog);
    Found found = co_await findOn(hand_, page, query_);
    if (query_.optional && query_.use == core::Use::point && !found.certain) {
      std::erase_if(found.controls, [&](const Control& control) {
        return !core::isOptionalTarget(control, *page, query_.target);
      });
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
    if ((tie || doubtful || otherRows) && search_.insist()) continue;
    if (otherRows) throw changedRows(*page, found.controls[0]);
    if (tie) throw tieOf(query_.target.name, mentionsOf(core::pointersTo(found.controls)));
    search_.stay();
    co_return found.controls;
  }
  co_return std::vector<Control>();
}

bool Locator::concludes(const Attempt& attempt) {
  if (attempt.done()) return true;
  if (!search_.retries(attempt)) throw failureOf(attempt);
  refusal_ = attempt;
  return false;
}

StepFailure Locator::failure() const {
  if (refusal_) return failureOf(*refusal_);
  const core::Target& target = query_.target;
  std::string reason = fmt::format("no {} is on the page", describe(target));
  if (!page_->failure.empty()) reason += fmt::format(", which failed to load ({})", page_->failure);
  const auto namesakes = core::matchName(core::pointersTo(page_->controls), target, query_.use);
  std::vector<std::string_view> places;
  for (const Control* control : namesakes.controls) {
    places.emplace_back(control->context.empty() ? control->group : control->context);
  }
  if (const auto nearest = core::nearestNames(target.near, places); !nearest.empty()) {
    reason += "; there is one near " + core::quotedList(nearest);
  } else if (const auto names = core::nearestControls(*page_, target.name, query_.use);
             !names.empty()) {
    reason += "; the nearest names are " + core::quotedList(names);
  }
  return {target.rows.empty() ? core::Status::blocked : core::Status::ambiguous, reason};
}

}  // namespace jevbridge::deciders
