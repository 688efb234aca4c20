// What a target means on one look at the page: by name, by label, by layout or as plain text.

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <jevbridge/core/resolve/captions.hpp>
#include <jevbridge/core/resolve/layout.hpp>
#include <jevbridge/core/web/domains.hpp>

#include "deciders/steps/advice.hpp"
#include "deciders/steps/folding.hpp"
#include "deciders/steps/locator.hpp"
#include "deciders/steps/pinpoint.hpp"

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

/// The only field, if it has no words of its own and stands under `title` or under a toolbar there.
bool isHeadedBy(const Control& title, const Controls& fields) {
  constexpr double tallestGap = 120;
  const Control& field = *fields[0];
  const double gap = field.box.y - (title.box.y + title.box.height);
  return fields.size() == 1 && field.editable && field.name.empty() && field.aliases.empty() &&
         field.context.empty() && title.coveredBy == field.coveredBy && gap > -2 &&
         gap < tallestGap && std::abs(title.box.x - field.box.x) < tallestGap / 2;
}

/// Whether words that are no control's stand between them, as another heading would.
Async<bool> areParted(Hand hand, core::ObservationPtr page, Control title, Control field) {
  constexpr std::ptrdiff_t mostLines = 6;
  const auto lines = core::piecesOf(page->text, '\n');
  auto line = std::ranges::find_if(lines, [&](auto each) { return each.starts_with(title.name); });
  if (line == lines.end()) co_return true;
  const auto isBetween = [&](const Control& text) {
    return text.box.y >= title.box.y + title.box.height - 2 && text.box.y < field.box.y &&
           text.box.x < field.box.x + field.box.width &&
           std::ranges::none_of(page->controls, [&](const Control& each) {
             return core::sharesLine(each.box, text.box) && each.box.height < 3 * text.box.height;
           });
  };
  const auto last = line + std::min(mostLines, lines.end() - line - 1);
  while (line++ != last) {
    const std::vector<Control> texts = co_await hand.driver().findText(std::string(*line));
    if (std::ranges::any_of(texts, isBetween)) co_return true;
  }
  co_return false;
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
  if (found.empty() && anchors.size() == 1 && isHeadedBy(anchors[0], namesakes)) {
    const bool parted = co_await areParted(hand, page, anchors[0], *namesakes[0]);
    if (!parted) found = namesakes;
  }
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

/// Part of a name is too little to leave the site for.
Controls leadsWithin(const core::Observation& page, const core::Matches& matches) {
  Controls leads = core::leadsOf(matches);
  std::erase_if(leads, [&](const Control* each) {
    return each->href.starts_with("http") && core::siteOf(each->href) != core::siteOf(page.url);
  });
  return leads;
}

/// "More" is what a person calls three dots, whatever name the page gives them.
Controls dotsFor(const core::Observation& page, const core::Matches& matches, const Query& query) {
  const auto isLink = [](const core::Candidate& each) {
    return core::leadsSomewhere(*each.control);
  };
  if (!core::Phrases(query.target.name).is("more") ||
      !std::ranges::all_of(matches.suggestions, isLink))
    return {};
  const Control* menu = menuInPlace(page, query.target);
  if (menu == nullptr || !menu->inMain || !core::detail::isIcon(*menu) || menu->submits ||
      core::speaksOfCommitting(menu->name) ||
      core::Phrases(menu->name).has(core::words::siteMenus)) {
    return {};
  }
  return {menu};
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

}  // namespace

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
      query.optional ? core::bannerButtonsOf(matches, query.target) : leadsWithin(*page, matches);
  if (leads.empty() && !query.optional) leads = pagerButtonsOf(matches, query.target);
  if (leads.empty() && !query.optional) {
    leads = leadsWithin(*page, anywhere);
    if (!leads.empty()) co_return co_await findByLayout(hand, page, query, leads);
    leads = dotsFor(*page, matches, query);
  }
  core::narrow(leads, *page, query.target, query.use);
  co_return copyOf(leads, false);
}

}  // namespace jevbridge::deciders
