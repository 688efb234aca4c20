#include "deciders/steps/locator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include <jevbridge/core/recipe/rows.hpp>
#include <jevbridge/core/resolve/captions.hpp>
#include <jevbridge/core/resolve/layout.hpp>

#include "deciders/steps/folding.hpp"
#include "deciders/steps/pinpoint.hpp"
#include "deciders/steps/tooltips.hpp"

namespace jevbridge::deciders {
namespace {

using core::Control;
using core::Controls;

Found copyOf(const Controls& controls, bool certain) {
  Found found{.certain = certain};
  for (const Control* control : controls) found.controls.push_back(*control);
  return found;
}

/// How well a passage answers to the target. A sentence that mentions "delete" is nothing to click.
core::Fit fitOfPassage(const Control& text, const core::Phrase& phrase, const Query& query) {
  using core::Fit;
  if (query.plainText == PlainText::shown)
    return core::showsText(text.name, query.target.name) ? Fit::same : Fit::none;
  // A highlight may pick the words out of a longer name.
  if (phrase.standingIn(core::partedContext(text)).fit == Fit::other) return Fit::none;
  const Fit fit = std::min(phrase.fitTo(text.name), Fit::same);
  if (fit >= Fit::whole) return fit;
  const bool mentioned = query.harmless ? core::showsText(text.name, query.target.name)
                                        : query.plainText == PlainText::welcome &&
                                              text.role == "text" && phrase.isIn(text.name) &&
                                              core::Phrases(text.name).wordCount() > 6;
  return mentioned ? Fit::loose : Fit::none;
}

/// A grid may draw all its cells in one box, and then only a cell's line tells its row.
Async<Controls> onLineOf(Hand hand, Controls cells, std::string near) {
  const Controls all = cells;
  std::erase_if(cells, [&](const Control* cell) {
    return cell->role != "text" || std::ranges::none_of(all, [&](const Control* other) {
             return other->context == cell->context && !core::sharesLine(other->box, cell->box);
           });
  });
  if (cells.empty()) co_return cells;
  const auto anchors = co_await hand.driver().findText(near);
  const core::Phrase place(near);
  std::erase_if(cells, [&](const Control* cell) {
    return std::ranges::none_of(anchors, [&](const Control& anchor) {
      return place.fitTo(anchor.name) >= core::Fit::same &&
             place.standingIn(core::partedContext(anchor)).fit != core::Fit::other &&
             anchor.context == cell->context && anchor.coveredBy == cell->coveredBy &&
             core::sharesLine(anchor.box, cell->box);
    });
  });
  co_return cells;
}

Async<Found> findPlainText(Hand hand, core::ObservationPtr page, Query query) {
  const core::Target& target = query.target;
  if (core::lineMentioning(page->text, target.name).empty() &&
      core::lineMentioning(page->struck, target.name).empty()) {
    co_return Found();
  }
  const auto texts = co_await hand.driver().findText(target.name);
  Controls found = core::pointersTo(texts);
  if (target.inDialog) {
    std::erase_if(found, [&](const Control* text) {
      return page->cover.empty() || !text->coveredBy.empty();
    });
  }
  if (!target.near.empty()) {
    Controls placed = core::controlsNear(found, *page, target.near);
    if (placed.size() != 1 && !found.empty() && !target.every && target.ordinal == 0) {
      Controls inLine = co_await onLineOf(hand, found, target.near);
      if (!inLine.empty()) placed = std::move(inLine);
    }
    found = std::move(placed);
  }
  const core::Phrase phrase(target.name);
  const auto fit = [&](const Control* text) { return fitOfPassage(*text, phrase, query); };
  core::keepBest(found, fit);
  core::narrow(found, *page, target, query.use);
  co_return copyOf(found, query.plainText >= PlainText::welcome && !found.empty() &&
                              fit(found[0]) == core::Fit::same);
}

/// The part of the page's Markdown from the heading that holds `title` to the next of its rank.
std::string sectionOf(std::string_view markdown, const core::Phrase& title) {
  std::string section;
  std::size_t openDepth = 0;
  bool underHeading = false;
  for (const auto line : core::piecesOf(markdown, '\n')) {
    const auto depth = std::min(line.find_first_not_of('#'), line.size());
    const bool ruledOff = line == "---" && !underHeading;
    underHeading = depth > 0;
    if (ruledOff || (depth > 0 && depth <= openDepth)) openDepth = 0;
    // The page's own title spans everything, and so tells nothing apart.
    if (depth > 1 && openDepth == 0 && title.isIn(line.substr(depth))) openDepth = depth;
    if (openDepth > 0) (section += line) += '\n';
  }
  return section;
}

/// The first of the radio buttons that a caption stands just before or above.
const Control* radioAfter(const core::Box& caption, const Controls& controls) {
  const auto next = std::ranges::find_if(controls, [&](const Control* each) {
    const double right = each->box.x - (caption.x + caption.width);
    const double below = each->box.y - (caption.y + caption.height);
    return core::sharesLine(caption, each->box)
               ? right > -2 && right < 200
               : below > -2 && below < 30 && std::abs(each->box.x - caption.x) < 30;
  });
  return next != controls.end() && core::isRadio(**next) ? *next : nullptr;
}

/// What only reveals, and has the name as an element of its own: a panel's title beside its state.
Controls leadsWithPart(const core::Matches& matches, const Query& query) {
  const core::Phrase name(query.target.name);
  Controls leads = core::leadsOf(matches);
  std::erase_if(leads, [&](const Control* each) {
    return !each->coveredBy.empty() || (query.folds && !each->expanded) ||
           std::ranges::none_of(core::piecesOf(each->nameParts, '\t'),
                                [&](auto part) { return name.fitTo(part) >= core::Fit::same; });
  });
  return leads;
}

/// The buttons of a pager say "Go to next page" for "Next", and "Go to page 2" for "2".
Controls pagerButtonsOf(const core::Matches& matches, const core::Target& target) {
  const std::string name = core::wordsOf(target.name);
  const std::array forms{"go to " + name, "go to " + name + " page", "go to page " + name,
                         name + " page", "page " + name};
  Controls buttons;
  for (const core::Candidate& each : matches.suggestions) {
    const std::string own = core::wordsOf(each.control->name);
    if (core::hasWords(own, "page") && std::ranges::count(forms, own) > 0 &&
        (core::Phrases(name).has("next|previous|first|last") || !core::digitsOf(name).empty())) {
      buttons.push_back(each.control);
    }
  }
  return buttons;
}

/// A dropdown is called by what it shows, such as "Any status".
Controls listsShowing(const core::Observation& page, const core::Target& target) {
  const core::Phrase name(target.name);
  Controls lists = core::pointersTo(page.controls);
  std::erase_if(lists, [&](const Control* list) {
    return !core::isDropdown(*list) || core::isBehindCover(*list, page) ||
           std::max(name.fitTo(list->value), name.fitTo(list->shown)) < core::Fit::same;
  });
  return target.near.empty() ? lists : core::controlsNear(lists, page, target.near);
}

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
  const auto takesValue = [](const Control* control) { return core::takesValue(*control); };
  Controls found;
  for (const auto& text : texts.controls) {
    // What lies behind a dialog labels nothing in it.
    if (!texts.certain || core::isBehindCover(text, *page)) continue;
    const Control* control = core::labelledBy(text.box, usable);
    if (control == nullptr && query.use != core::Use::toggle)
      control = radioAfter(text.box, usable);
    if (control != nullptr && std::ranges::find(found, control) == found.end())
      found.push_back(control);
  }
  if (found.empty() && query.target.near.empty() &&
      (query.use == core::Use::type || query.use == core::Use::set)) {
    found = core::fieldsHolding(*page, query.target.name);
  }
  if (found.empty() && query.target.near.empty())
    found = core::controlsCaptioned(*page, query.target.name, query.use);
  if (std::ranges::none_of(found, takesValue) && query.use != core::Use::toggle) {
    if (Controls lists = listsShowing(*page, query.target); !lists.empty()) found = lists;
  }
  core::prefer(found, takesValue);
  core::narrow(found, *page, query.target, query.use);
  co_return copyOf(found, false);
}

/// For a `near` that no row or group holds: the same line on the screen, or a wider section.
Async<Found> findByLayout(Hand hand, core::ObservationPtr page, Query query, Controls namesakes) {
  const core::Target& target = query.target;
  const core::Phrase near(target.near);
  // A row that holds the text has been judged already.
  std::erase_if(namesakes, [&](const Control* control) {
    return core::standingBeside(*control, near).fit != core::Fit::none;
  });
  const auto holdsPlace = [&](std::string_view line) { return near.isIn(line); };
  if (target.inDialog) {
    std::erase_if(namesakes, [&](const Control* control) {
      return page->cover.empty() || !control->coveredBy.empty();
    });
  }
  if (namesakes.empty()) co_return Found();
  const bool written = std::ranges::any_of(core::piecesOf(page->text, '\n'), holdsPlace);
  std::vector<Control> anchors;
  if (written) anchors = co_await hand.driver().findText(target.near);
  std::erase_if(anchors, [&](const Control& text) {
    return near.standingIn(text.name).fit < core::Fit::same ||
           near.standingIn(core::partedContext(text)).fit == core::Fit::other;
  });
  for (const Control* field : core::fieldsHolding(*page, target.near)) anchors.push_back(*field);
  Controls found = namesakes;
  std::erase_if(found, [&](const Control* control) {
    return std::ranges::none_of(anchors, [&](const Control& text) {
      return core::sharesLine(text.box, control->box) &&
             core::isBehindCover(text, *page) == core::isBehindCover(*control, *page) &&
             !core::areInNeighbouringCards(text, *control, namesakes);
    });
  });
  if (found.empty() && written && !target.inDialog) {
    const std::string markdown = co_await hand.driver().read();
    const std::string section = core::wordsOf(sectionOf(markdown, near));
    found = std::move(namesakes);
    std::erase_if(found,
                  [&](const Control* control) { return !core::hasWords(section, control->ref); });
  }
  core::narrow(found, *page, target, query.use);
  co_return copyOf(found, false);
}

/// A transparent file field may lie over the words or the button that invite the file.
const Control& fileFieldOver(const Control& label, const core::Observation& page) {
  const core::Box middle{label.box.x + label.box.width / 2, label.box.y + label.box.height / 2, 1,
                         1};
  const Control* over = &label;
  for (const Control& field : page.controls) {
    const bool liesOver =
        field.role == "file" && field.coveredBy.empty() && core::encloses(field.box, middle);
    if (liesOver && label.role != "file") over = &field;
  }
  return *over;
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

Async<Found> findOn(Hand hand, core::ObservationPtr page, Query query) {
  if (query.target.isPinpointed()) co_return co_await findPinpointed(hand, query);
  if (query.folds) {
    Found folders{foldersNamed(*page, query.target), true};
    if (!folders.controls.empty()) co_return folders;
  }
  const auto matches = core::matchTarget(*page, query.target, query.use, query.lastForm);
  Found found = copyOf(matches.controls, matches.certain);
  const bool entersValue = query.use >= core::Use::type && query.use <= core::Use::toggle;
  // A tab may have the name of a field under it.
  const bool onlyTab =
      entersValue && !found.controls.empty() && core::hasRole(found.controls[0], "link tab");
  if (found.certain && !onlyTab) co_return found;
  if (found.controls.empty() && (query.mayFollow || query.folds) && !query.target.strict &&
      !query.optional && query.target.ordinal == 0) {
    const Controls holders = leadsWithPart(matches, query);
    if (holders.size() == 1) co_return copyOf(holders, true);
  }
  core::Matches anywhere;
  if (found.controls.empty() && !query.target.near.empty()) {
    anywhere =
        core::matchName(core::pointersTo(page->controls), query.target, query.use, page->text);
    found = co_await findByLayout(hand, page, query, anywhere.controls);
  }
  if (entersValue && !query.target.strict &&
      (found.controls.empty() || !core::takesValue(found.controls[0]))) {
    Found labelled = co_await findByLabel(hand, page, query);
    // A button's caption is no label for whatever can be pressed next to it.
    const bool caption = onlyTab || (!found.controls.empty() && found.controls[0].role == "button");
    if (!labelled.controls.empty() && (!caption || core::takesValue(labelled.controls[0])))
      co_return labelled;
  }
  const bool triesText = query.plainText >= PlainText::welcome ||
                         (query.plainText == PlainText::lastResort && found.controls.empty());
  if (query.target.strict) co_return found;
  if (triesText && !query.target.name.empty()) {
    Found text = co_await findPlainText(hand, page, query);
    if (text.certain || found.controls.empty()) found = std::move(text);
  }
  if (query.use == core::Use::upload && found.controls.size() == 1)
    found.controls[0] = fileFieldOver(found.controls[0], *page);
  if (!found.controls.empty() || !query.mayFollow) co_return found;
  Controls leads =
      query.optional ? core::bannerButtonsOf(matches, query.target) : core::leadsOf(matches);
  if (leads.empty() && !query.optional) leads = pagerButtonsOf(matches, query.target);
  if (leads.empty() && !query.optional) {
    leads = core::leadsOf(anywhere);
    if (!leads.empty()) co_return co_await findByLayout(hand, page, query, leads);
  }
  core::narrow(leads, *page, query.target, query.use);
  co_return copyOf(leads, false);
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
