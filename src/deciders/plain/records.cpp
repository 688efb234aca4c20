#include "deciders/plain/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <jevbridge/core/resolve/resolve.hpp>

#include "deciders/plain/measures.hpp"

namespace jevbridge::deciders::plain {
namespace {

/// A part, read as the name of a record and the word for its kind.
struct Naming {
  std::string name;
  std::string kind;
  /// The name is some words of a title, and not all of it.
  bool describes = false;
};

bool isKindWord(const std::string& text) {
  return isKind(text, prose::titledRecords) || isKind(text, core::words::recordKinds) ||
         isKind(text, prose::namedThings);
}

/// "wide-net" is some thing's name, and no word for a kind.
bool isNoKind(const Term& term) {
  return term.isProper() || (core::contains(term.text, "-") && !isKindWord(term.text));
}

/// Whether the page's content links to one thing that is called just so.
bool linksTo(const Scene& scene, const std::string& name) {
  return !isKindWord(name) && std::ranges::any_of(scene.usable, [&](const Control* each) {
    return each->inMain && core::leadsSomewhere(*each) && each->href != scene.page->url &&
           core::folded(each->name) == core::folded(name);
  });
}

/// The longest name first.
std::vector<Naming> namingsOf(const Part& part) {
  const auto& terms = part.terms;
  const std::size_t size = terms.size();
  const bool topic = isOne(part.cue, prose::topics);
  const bool common = std::ranges::none_of(terms, &Term::isProper);
  const bool state =
      common && (part.negated || isOne(part.cue, "that is|that are|which is|which are"));
  std::vector<Naming> namings;
  if (size > 0) namings.push_back({part.text(), "", topic || state});
  if (part.isName() || part.isQuoted()) return namings;
  // "the project apollo" is no apollo that is called "project".
  const bool kindFirst =
      size == 2 && !terms[0].isProper() && isKindWord(terms[0].text) && !isKindWord(terms[1].text);
  for (std::size_t kind = 1; kind <= 2 && kind < size && !kindFirst; ++kind) {
    if (isNoKind(terms[size - kind])) break;
    const std::string noun = part.text(size - kind);
    namings.push_back({part.text(0, size - kind), noun,
                       isKind(noun, prose::titledRecords) || (common && part.picks())});
  }
  for (std::size_t kind = 1; kind <= 2 && kind < size && !terms[kind - 1].isProper(); ++kind) {
    // "version 1.0" and "project web", but not "the web project".
    if (isNoKind(terms[kind]) || kindFirst || (part.article.empty() && !isKindWord(part.text())))
      namings.push_back({part.text(kind), part.text(0, kind)});
  }
  return namings;
}

/// Whether `text` says each word of `description`, and denies none.
bool says(std::string_view text, std::string_view description) {
  const core::Words words(text);
  Stems stems;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const core::Span span = words.widened({at, at + 1}, core::Gap::join);
    const bool whole = span.size() == 1 ||
                       core::contains(core::folded(description), core::folded(words.textOf(span)));
    if (whole && !core::isDenied(words, span))
      std::ranges::move(stemsOf(words[at].text), std::back_inserter(stems));
  }
  const Stems wanted = stemsOf(description);
  return !wanted.empty() && holdsAll(stems, wanted);
}

/// Whether a list of such things may be what the page shows.
bool showsKind(const Scene& scene, const std::string& kind, const Stems& said) {
  const Stems stems = stemsOf(kind);
  if (stems.empty() || scene.speaksOf(stems) || holdsAll(said, stems)) return true;
  if (isKind(kind, prose::anyRecord)) return stems.size() == 1 || scene.speaksOf({stems[0]});
  // Where a link leads to them, they are there and not here.
  const bool elsewhere = std::ranges::any_of(scene.usable, [&](const Control* control) {
    return core::onlyLeadsOn(*control) && control->href != scene.page->url &&
           stemsOf(labelOf(*control)) == stems;
  });
  return !elsewhere && (holdsAll(stemsOf(scene.page->text), stems) ||
                        (stems.size() == 1 && (isKind(kind, prose::titledRecords) ||
                                               isKind(kind, core::words::recordKinds))));
}

/// Where the rest of the goal only says whose it is, the page must say that it lists such things:
/// "Ann's invoice" is not Ann.
bool isBareKind(const Scene& scene, const Part& part, const Stems& said, bool owned) {
  const Stems kind = stemsOf(part.text());
  if (owned && !scene.speaksOf(kind) && !holdsAll(said, kind) &&
      !isKind(part.text(), prose::anyRecord) && !part.picks())
    return false;
  return !part.isName() && !isOne(part.cue, prose::topics) && !part.negated &&
         std::ranges::none_of(part.terms, &Term::isProper) &&
         (!part.article.empty() || part.picks()) && showsKind(scene, part.text(), said) &&
         (isKind(part.text(), prose::titledRecords) || isKind(part.text(), prose::anyRecord) ||
          isKind(part.text(), core::words::recordKinds) || part.picks() ||
          scene.speaksOf(stemsOf(part.text())) || holdsAll(said, stemsOf(part.text()))) &&
         (part.terms.size() <= 1 || scene.speaksOf(stemsOf(part.text())) ||
          holdsAll(said, stemsOf(part.text())));
}

/// Whether a caption has `kind` as a noun: "3 shelves" or "New shelf", but not a filter's "Failed".
bool captionsKind(const Scene& scene, const std::string& kind) {
  constexpr std::size_t longestCaption = 3;
  const Stems stems = stemsOf(kind);
  const auto fits = [&](std::string_view cell) {
    if (core::Words(cell).size() > longestCaption || !holdsAll(stemsOf(cell), stems)) return false;
    return isKindWord(kind) || hasOne(cell, prose::openersOfNew) || hasOne(cell, "name") ||
           (cell.ends_with('s') && stemsOf(cell).back() == stems.back());
  };
  return std::ranges::any_of(core::piecesOf(scene.page->text, '\n'), [&](std::string_view line) {
    return std::ranges::any_of(core::piecesOf(line, '\t'), fits);
  });
}

/// Whether all these rows are of that kind. Else the word tells one from another, as "staging"
/// does.
bool areOfKind(const Scene& scene, const std::string& kind, const Stems& said) {
  const Stems stems = stemsOf(kind);
  if (stems.empty() || scene.speaksOf(stems) || holdsAll(said, stems)) return true;
  const bool isCommon = isKind(kind, prose::anyRecord) ||
                        (stems.size() == 1 && (isKind(kind, prose::titledRecords) ||
                                               isKind(kind, core::words::recordKinds)));
  return showsKind(scene, kind, said) && (isCommon || captionsKind(scene, kind));
}

Controls inRowsOf(const Scene& scene, const Controls& controls, const Part& part, const Stems& said,
                  bool all) {
  for (const Naming& naming : namingsOf(part)) {
    Controls found = controls;
    if (!areOfKind(scene, naming.kind, said)) {
      const Stems kind = stemsOf(naming.kind);
      std::erase_if(found, [&](auto* each) { return !holdsAll(stemsOf(rowOf(*each)), kind); });
    }
    if (naming.describes) {
      found = those(found, [&](const Control& each) { return says(rowOf(each), naming.name); });
    } else {
      const core::Phrase name(naming.name);
      // A row that is a control has the text of its list around it.
      const Controls rows = those(found, [&](const Control& each) {
        // The sentence beside a lone field is its help, which mentions much.
        const bool isField =
            core::takesValue(each) && !core::isToggle(each) && !scene.isRepeated(each);
        return name.standingIn(rowOf(each)).fit >= (isField ? core::Fit::same : core::Fit::whole) ||
               name.standingIn(each.group).fit >= core::Fit::same;
      });
      found = rows.size() > 1 && !all ? core::controlsNear(rows, *scene.page, naming.name) : rows;
    }
    if (!found.empty()) return found;
  }
  return {};
}

/// Whether a control stands in some record's row, as far as can be told from one row.
bool isInSomeRow(const Scene& scene, const Control& control, const Parts& parts) {
  constexpr std::size_t longestRow = 160;
  if (scene.isRepeated(control)) return true;
  if (scene.isFresh(control) || control.context.size() > longestRow || core::takesValue(control))
    return false;
  Stems around;
  for (const Control* other : scene.usable) {
    const bool tool = other->context == control.context && !core::leadsSomewhere(*other);
    if (tool || other == &control)
      std::ranges::move(stemsOf(other->name + ' ' + other->value), std::back_inserter(around));
  }
  const Stems own = stemsOf(control.name + ' ' + control.context);
  const bool namesKind = std::ranges::any_of(parts, [&](const Part& part) {
    return !part.terms.empty() && holdsAll(own, stemsOf(part.terms.back().text));
  });
  return !namesKind && !control.contextParts.empty() && !leftIn(control.context, around).empty() &&
         !control.submits;
}

void takeExtreme(Selection& selection, const Part& part) {
  prose::Measure measure = part.superlative->measure;
  if (measure == prose::Measure::number && hasOne(part.text(), "price|cost|fare"))
    measure = prose::Measure::price;
  std::multimap<double, const Control*> ranked;
  for (const Control* control : selection.controls) {
    const std::string row = rowOf(*control);
    if (const auto value = measureOf(row, measure)) {
      ranked.emplace(part.superlative->least ? *value : -*value, control);
    } else if (measure != prose::Measure::price || !core::amountsIn(row).empty()) {
      selection.doubt = fmt::format("\"{}\" cannot be compared", core::shortened(row, 60));
    }
  }
  selection.controls.clear();
  for (const auto& [value, control] : ranked) {
    if (value == ranked.begin()->first) selection.controls.push_back(control);
  }
  if (ranked.empty()) selection.doubt.clear();
}

void pick(const Scene& scene, Selection& selection, const Part& part) {
  Controls& controls = selection.controls;
  core::sortAsOnScreen(controls);
  if (part.ordinal <= 0 && part.count == 0 && scene.nextPage() != nullptr && !controls.empty())
    selection.doubt = "the list goes on over another page";
  const int ways =
      (part.ordinal != 0) + (part.count > 0 || part.every) + (part.superlative != nullptr);
  if (part.negated || ways > 1) {
    selection.doubt = "it can pick one by its place or size, or all; name the records instead";
  } else if (part.superlative != nullptr) {
    takeExtreme(selection, part);
  } else if (part.ordinal != 0) {
    const auto index =
        part.ordinal < 0 ? std::ssize(controls) - 1 : part.ordinal - 1 - scene.way.passed;
    controls = index >= 0 && index < std::ssize(controls) ? Controls{controls[index]} : Controls{};
  } else {
    selection.several = true;
    if (part.count > 0) controls.resize(std::ssize(controls) < part.count ? 0 : part.count);
  }
  if (controls.empty()) {
    selection.left.push_back(part);
  } else {
    selection.inRow.insert(part.id);
  }
}

}  // namespace

std::string rowOf(const Control& control) {
  constexpr std::size_t fewestWords = 3;
  const bool isRow = control.context.empty() || (!control.nameParts.empty() &&
                                                 core::Words(control.name).size() >= fewestWords);
  return isRow ? core::partedName(control) : core::partedContext(control) + '\t' + control.name;
}

std::string nameIn(const Part& part) {
  const std::vector<Naming> namings = namingsOf(part);
  const auto kinded = std::ranges::find_if(namings, [&](const Naming& naming) {
    return !naming.kind.empty() && (!part.article.empty() || part.terms.back().isProper());
  });
  return kinded != namings.end() && !isOne(part.cue, prose::topics) ? kinded->name : part.text();
}

bool isAt(const Scene& scene, const Part& part) {
  if (scene.way.reached.contains(part.id)) return true;
  if (part.negated || part.picks()) return false;
  return std::ranges::any_of(namingsOf(part), [&](const Naming& naming) {
    const core::Phrase name(naming.name);
    const Stems stems = stemsOf(naming.name);
    const auto fits = [&](std::string_view cell) {
      return naming.describes
                 ? says(cell, naming.name)
                 : name.standingIn(cell).fit >= core::Fit::same || stemsOf(cell) == stems;
    };
    // The list of projects is not "the project apollo" that it links to.
    return std::ranges::any_of(core::piecesOf(scene.names, '\t'), fits) &&
           (naming.kind.empty() || !linksTo(scene, naming.kind)) &&
           (naming.kind.empty() || std::ranges::any_of(part.terms, &Term::isProper) ||
            showsKind(scene, naming.kind, {}) ||
            holdsAll(stemsOf(scene.page->text), stemsOf(naming.kind)) || !part.cue.empty());
  });
}

Selection select(const Scene& scene, Controls controls, const Parts& parts, const Stems& said) {
  Selection selection{.controls = std::move(controls)};
  const bool all = std::ranges::any_of(parts, &Part::picks);
  const bool owned = std::ranges::any_of(
      parts, [](const Part& part) { return isOne(part.cue, "of|from|by|for"); });
  Stems around = said;
  const auto inOneSection = [&](const Control* each) {
    return each->group == selection.controls[0]->group;
  };
  if (!selection.controls.empty() && std::ranges::all_of(selection.controls, inOneSection))
    std::ranges::move(stemsOf(selection.controls[0]->group), std::back_inserter(around));
  Parts picking;
  for (Part part : parts) {
    const bool reached = scene.way.reached.contains(part.id);
    if (part.isValue && !part.terms.empty()) {
      selection.left.push_back(part);
      continue;
    }
    if (part.picks() && !reached) picking.push_back(part);
    if (part.superlative != nullptr)
      std::erase_if(part.terms, [](const Term& term) { return isOne(term.text, prose::measures); });
    if (part.terms.empty() || isBareKind(scene, part, around, owned)) continue;
    if (scene.way.searched.contains(part.id) || scene.way.searched.contains(-part.id)) continue;
    const Controls found = inRowsOf(scene, selection.controls, part, around, all);
    if (part.negated && !found.empty()) {
      std::erase_if(selection.controls,
                    [&](auto* each) { return std::ranges::count(found, each) > 0; });
    } else if (!found.empty()) {
      selection.controls = found;
      // A heading names what is under it, but no single row there.
      if (std::ranges::none_of(found,
                               [&](const Control* each) {
                                 return says(rowOf(*each), nameIn(part)) ||
                                        core::Phrase(nameIn(part)).isIn(rowOf(*each)) ||
                                        core::Phrase(part.text()).isIn(rowOf(*each));
                               }) &&
          isAt(scene, part)) {
        continue;
      }
      if (!part.picks()) selection.inRow.insert(part.id);
    } else if (!isAt(scene, part)) {
      selection.left.push_back(part);
    }
  }
  for (const Part& part : picking) {
    if (selection.left.empty()) pick(scene, selection, part);
  }
  if (selection.inRow.empty() && !parts.empty()) {
    // The page's record is meant, and none of those that it lists.
    std::erase_if(selection.controls,
                  [&](const Control* each) { return isInSomeRow(scene, *each, parts); });
  }
  return selection;
}

}  // namespace jevbridge::deciders::plain
