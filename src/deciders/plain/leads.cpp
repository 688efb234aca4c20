#include "deciders/plain/leads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <jevbridge/core/resolve/resolve.hpp>
#include <jevbridge/core/web/url.hpp>

#include "deciders/plain/commands.hpp"
#include "deciders/plain/forms.hpp"

namespace jevbridge::deciders::plain {
namespace {

bool anyName(const Control& control, std::string_view list) {
  return hasOne(labelOf(control), list) ||
         (core::Words(control.name).size() <= 2 &&
          std::ranges::any_of(control.aliases, [&](auto& alias) { return hasOne(alias, list); }));
}

bool unfolds(const Control& control) {
  if (core::takesValue(control) || control.submits) return false;
  if (control.role == "tab") return control.selected != true && control.expanded != true;
  if (control.expanded == false || (control.hasPopup && control.expanded != true)) return true;
  if (!isPressable(control) || core::leadsSomewhere(control)) return false;
  const std::string label = labelOf(control);
  return isOne(label, prose::menus) || (startsWith(label, "open|show") && label.ends_with(" menu"));
}

bool isPanel(const Control& control) {
  return control.expanded && !control.hasPopup && control.inMain && !control.submits &&
         !core::takesValue(control) && control.role != "tab";
}

class Finder {
 public:
  Finder(const Scene& scene, const Errand& errand, const Plan& plan)
      : scene_(scene), errand_(errand), plan_(plan), known_(errand.stems()) {
    for (const Part& part : errand.parts) {
      if (!part.isValue && errand.aim != Aim::search && errand.aim != Aim::signIn &&
          !isAt(scene, part) && part.article != "this")
        sought_.push_back(part);
    }
    if (isOne(errand.verb, synonymsOf("download"))) verbs_ = stemsOf(synonymsOf("download"));
    atPlace_ = select(scene, {}, sought_).left.empty();
    if (errand.aim == Aim::press && !errand.control.terms.empty())
      nouns_ = stemsOf(errand.control.text());
    for (const Part& part : errand.parts) {
      if (!part.isSaying() && !scene.way.reached.contains(part.id) &&
          !(part.isName() && errand.aim == Aim::make))
        addNouns(part);
    }
    for (const Setting& setting : errand.settings)
      std::ranges::move(stemsOf(setting.field.text()), std::back_inserter(nouns_));
  }

  std::vector<Lead> run() {
    addRecords();
    addPanel();
    addOpeners();
    addSearches();
    for (const Control* control : scene_.usable) {
      // To click the entry that holds a submenu may be to choose it.
      const bool hovers = control->role == "menuitem" && control->revealsOnHover;
      if (const int promise = promiseOf(*control))
        add({.promise = promise, .control = control, .hovers = hovers});
    }
    std::ranges::stable_sort(leads_, std::greater(), &Lead::promise);
    return std::move(leads_);
  }

 private:
  /// A piece of a file's name or an address names no place.
  void addNouns(const Part& part) {
    for (const Term& term : part.terms) {
      if (term.text.find_first_of(".@_{") == std::string::npos)
        std::ranges::move(stemsOf(term.text), std::back_inserter(nouns_));
    }
  }

  void add(Lead lead) {
    if (lead.control != nullptr && lead.key.empty()) {
      const Control& control = *lead.control;
      // A menu's entry with an empty address is a script's.
      const bool isLink = core::leadsSomewhere(control) &&
                          !(control.href == scene_.page->url && scene_.isFresh(control));
      if (control.disabled || (isLink && !staysOnSite(control))) return;
      if (isLink && isAboutThisPage() && !isBelowThisPage(control.href)) return;
      if (makesNamesake(control)) return;
      // A site's own menu is the same on every page.
      const std::string place = control.inMain || scene_.isFresh(control) ? placeOf(control) : "";
      lead.key =
          isLink && !unfolds(control) ? control.href : place + '\t' + control.role + control.name;
      if (lead.passes > 0 || &control == scene_.nextPage())
        lead.key += std::to_string(std::hash<std::string>()(scene_.page->text));
    }
    leads_.push_back(std::move(lead));
  }

  /// A press may change the text around a lone control, and the fragment. It is still that control.
  std::string placeOf(const Control& control) const {
    const core::Observation& page = *scene_.page;
    if (scene_.isRepeated(control)) return page.url + control.context;
    return page.url.substr(0, page.url.find('#')) + page.title + page.cover +
           std::to_string(scene_.way.reached.size());
  }

  /// "New ticket" is not the way to add something to the printer ticket.
  bool makesNamesake(const Control& control) const {
    const std::string label = labelOf(control);
    const Stems made = leftIn(afterOne(label, prose::openersOfNew), {});
    if (errand_.aim != Aim::make || !startsWith(label, prose::openersOfNew) || made.empty() ||
        hasOne(label, prose::towardsPlace)) {
      return false;
    }
    const auto first = std::ranges::find_if(errand_.parts, [&](const Part& part) {
      return !part.isName() && !part.isSaying() && holdsAll(stemsOf(part.text()), made);
    });
    return first != errand_.parts.end() && isOne(first->cue, prose::towardsPlace) &&
           (nameIn(*first) != first->text() || first->article == "this");
  }

  /// Whether its label says that it makes or edits something. A menu may be called "Edit".
  bool alters(const Control& control) const {
    if (core::leadsSomewhere(control) || control.role == "tab") return false;
    const std::string label = labelOf(control);
    // What a field's own list offers are values for it.
    const bool offersValues =
        startsWith(label, prose::choosing) || isKind(label, "list|dropdown|picker");
    if (offersValues && !control.form.empty() && control.role == "button") return true;
    if (startsWith(label, prose::altering))
      return !unfolds(control) || !leftIn(afterOne(label, prose::altering), known_).empty();
    // An article after its first word makes that a verb.
    const core::Words words(label);
    return words.size() > 2 && isOne(words[1].text, prose::articles) &&
           !startsWith(label, prose::opening) && !startsWith(label, "expand|unfold|toggle");
  }

  bool isAboutThisPage() const {
    return std::ranges::count(errand_.parts, "this", &Part::article) > 0;
  }

  bool isBelowThisPage(const std::string& url) const {
    return url.starts_with(scene_.page->url.substr(0, scene_.page->url.find_first_of("?#")));
  }

  bool staysOnSite(const Control& link) const {
    return link.href != scene_.page->url &&
           core::hostOf(link.href) == core::hostOf(scene_.page->url);
  }

  /// Whether a click can be expected to do no more than show something.
  static bool isSafe(const Control& control) {
    return isPressable(control) && !control.submits && control.role != "option" &&
           !hasOne(control.name, "previous|next|prev") && !core::speaksOfCommitting(control.name) &&
           (!isCommand(control.name) ||
            (core::leadsSomewhere(control) && core::Words(control.name).size() > 2 &&
             control.inMain &&
             !hasOne(control.href, synonymsOf(core::Words(control.name)[0].text))));
  }

  /// Takes those of `controls` that are in the one row which the sought parts pick.
  bool addInRow(const Controls& controls, int promise) {
    if (controls.empty()) return false;
    Selection rows = select(scene_, controls, sought_);
    if (rows.controls.empty() || rows.inRow.empty() || rows.several || !rows.doubt.empty())
      return false;
    // A namesake in another place, or of another owner, is not the way.
    if (!rows.left.empty() && sought_[0].cue.empty() && rows.inRow.contains(sought_[0].id))
      return false;
    Controls& found = rows.controls;
    // Of a row's links, the one that bears the record's name leads to it.
    core::prefer(found, [&](const Control* each) {
      return std::ranges::any_of(sought_, [&](const Part& part) {
        return rows.inRow.contains(part.id) && !part.terms.empty() &&
               holdsAll(stemsOf(each->name), stemsOf(nameIn(part)));
      });
    });
    core::prefer(found, [](const Control* each) { return each->inMain; });
    const bool one = std::ranges::all_of(found, [&](const Control* each) {
      // The line under a title is part of the title's row.
      const bool sameRow = !each->context.empty() && each->nameParts.empty() &&
                           (each->context == found[0]->context ||
                            found[0]->context == found[0]->name + ' ' + each->context);
      return each == found[0] || (sameRow && each->name != found[0]->name) ||
             (core::leadsSomewhere(*each) && each->href == found[0]->href);
    });
    // Only a link is known to do no more than lead on; anything else must bear the name itself.
    const bool bears = promise != Lead::record || core::leadsSomewhere(*found[0]) ||
                       std::ranges::any_of(sought_, &Part::picks) || found[0]->role == "button" ||
                       std::ranges::any_of(sought_, [&](const Part& part) {
                         return holdsAll(stemsOf(found[0]->name), stemsOf(nameIn(part)));
                       });
    if (!one || !bears) return false;
    Lead lead{.promise = promise - (rows.left.empty() ? 0 : 12), .control = found[0]};
    for (const Part& part : sought_) {
      if (std::ranges::count(rows.left, part.id, &Part::id) == 0) lead.reaches.insert(part.id);
    }
    // A row may show its commands only under the pointer.
    if (found[0]->revealsOnHover && !core::leadsSomewhere(*found[0]) && errand_.aim != Aim::open) {
      add({.promise = lead.promise + 1,
           .control = found[0],
           .hovers = true,
           .key = "hover\t" + found[0]->ref});
    }
    add(std::move(lead));
    return true;
  }

  std::string openers() const {
    if (errand_.aim == Aim::make)
      return fmt::format("{}|insert|{}", prose::openersOfNew, errand_.verb);
    if (errand_.aim == Aim::signIn) return std::string(prose::signingIn);
    if (errand_.aim == Aim::search) return "search|open search";
    if (errand_.aim == Aim::change) return std::string(prose::openersOfEdit);
    if (!errand_.takesForm()) return "";
    // "Upload it as a document" may be "Add a document".
    if (isOne(errand_.verb, synonymsOf("upload")) &&
        !std::ranges::all_of(errand_.parts, &Part::isValue))
      return synonymsOf("upload") + "|add|new";
    const bool sets = isOne(errand_.verb, prose::verbsOfSetting) && errand_.verb != "add";
    return synonymsOf(errand_.verb) + (sets ? '|' + std::string(prose::openersOfEdit) : "");
  }

  void addRecords() {
    if (sought_.empty()) return;
    addInRow(those(commandsFor(scene_, openers(), known_), isPressable), Lead::record + 10);
    // A command that the row lacks may be in its editor.
    if (errand_.aim == Aim::act)
      addInRow(those(commandsFor(scene_, "edit", known_), isPressable), Lead::record - 2);
    const Controls menus = those(scene_.usable, [&](const Control& each) {
      return unfolds(each) && scene_.isRepeated(each);
    });
    if (errand_.aim != Aim::open) addInRow(menus, Lead::record + 5);
    const Controls links = those(scene_.usable, [&](const Control& each) {
      return isSafe(each) && each.role != "button" && !scene_.isRepeated(each) &&
             !core::Words(each.name).empty();
    });
    const bool picks = std::ranges::any_of(sought_, &Part::picks);
    if (addInRow(picks ? recordLinks(scene_) : links, Lead::record) ||
        addInRow(commandsFor(scene_, "view|open|details|show|read more|more info", known_),
                 Lead::record) ||
        addInRow(those(scene_.usable,
                       [&](const Control& each) {
                         return each.role == "button" && isSafe(each) && !scene_.isRepeated(each) &&
                                !select(scene_, {&each}, sought_).inRow.empty() &&
                                each.context.empty();
                       }),
                 Lead::record - 15)) {
      return;
    }

    const Control* next = scene_.nextPage();
    if (next != nullptr)
      add({.promise = Lead::nextPage,
           .control = next,
           .passes = static_cast<int>(recordLinks(scene_).size())});
  }

  /// A record may be a panel that its name unfolds. Its commands then stand in its row.
  void addPanel() {
    for (const Part& part : sought_) {
      if (part.terms.empty() || part.picks() || part.negated) continue;
      const core::Phrase name(nameIn(part));
      const core::Phrase whole(part.text());
      const Controls panels = those(scene_.usable, [&](const Control& each) {
        const std::string& label = core::partedName(each);
        return isPanel(each) && std::max(name.standingIn(label).fit, whole.standingIn(label).fit) ==
                                    core::Fit::exact;
      });
      if (panels.size() == 1 && panels[0]->expanded == false)
        add({.promise = Lead::record, .control = panels[0]});
    }
  }

  void addOpeners() {
    // What is to be made or changed in some place is looked for there.
    const bool elsewhere = !atPlace_;
    const Stems kind = errand_.parts.empty() ? Stems() : stemsOf(errand_.parts[0].text());
    Stems known = known_;
    if (errand_.aim == Aim::change)
      std::ranges::move(stemsOf(scene_.names + " file record"), std::back_inserter(known));
    if (errand_.aim == Aim::act)
      std::ranges::move(stemsOf(core::words::recordKinds), std::back_inserter(known));
    for (const Control* control : commandsFor(scene_, openers(), known)) {
      const bool searches =
          errand_.aim == Aim::search && control->inMain && !core::onlyLeadsOn(*control);
      const bool sendsForm = (control->submits || searches) &&
                             std::ranges::any_of(scene_.usable, [&](const Control* each) {
                               return each->form == control->form && core::takesValue(*each);
                             });
      const std::string rest = afterOne(labelOf(*control), openers());
      // A button may make its thing at once, so all its words must be the goal's.
      const bool makesOther = startsWith(labelOf(*control), prose::openersOfNew) &&
                              !core::leadsSomewhere(*control) && !leftIn(rest, known).empty();
      // A site's menu may have a "Create new" under the name of each kind.
      const std::string& row = core::partedContext(*control);
      const Stems heading = stemsOf(row.substr(0, row.find('\t')));
      const bool underKind = errand_.aim == Aim::make && !kind.empty() && !control->inMain &&
                             core::leadsSomewhere(*control) && heading == Stems{kind.back()};
      if (sendsForm || makesOther || !isPressable(*control) ||
          (scene_.isRepeated(*control) && !underKind)) {
        continue;
      }
      const Stems said = underKind ? heading : stemsOf(rest);
      const bool namesKind =
          std::ranges::any_of(said, [&](auto& stem) { return holds(nouns_, stem); });
      const bool fitsPage =
          errand_.aim != Aim::make || kind.empty() || scene_.speaksOf({kind.back()});
      const bool isVerb = errand_.aim == Aim::act && startsWith(labelOf(*control), errand_.verb);
      int promise = namesKind || isVerb
                        ? Lead::namedPlace + 10
                        : (fitsPage ? Lead::opener + 2 * control->inMain : Lead::someWords);
      // "Edit file" is likelier than "Settings".
      if (errand_.aim == Aim::change && !said.empty()) ++promise;
      if (errand_.aim == Aim::change && isMine() && !namesKind &&
          !hasOne(scene_.names, prose::ownPlaces))
        promise = Lead::someWords + 3;
      if (elsewhere)
        promise = errand_.aim != Aim::make ? 0 : (namesKind ? Lead::search + 2 : Lead::someWords);
      if (promise > 0) add({.promise = promise, .control = control});
    }
    // A command that the page itself lacks may be in its editor.
    if (errand_.aim != Aim::act || elsewhere) return;
    for (const Control* control : commandsFor(scene_, prose::openersOfEdit, known)) {
      if (!control->submits && isPressable(*control) && !scene_.isRepeated(*control))
        add({.promise = Lead::someWords + 2 * control->inMain, .control = control});
    }
  }

  /// A form for the journey, the dates or the filters that the goal gives; else any search box.
  void addSearches() {
    if (sought_.empty()) return;
    if (errand_.aim == Aim::open || errand_.aim == Aim::act || errand_.aim == Aim::press) {
      Errand search{.aim = Aim::open, .verb = "search", .parts = errand_.parts};
      const Controls fields = those(scene_.usable, [](const Control& each) {
        return core::takesValue(each) && each.inMain && !each.disabled && each.context.size() < 400;
      });
      const Filling filling = fillingOf(
          scene_, search, those(fields, [&](auto& each) { return !scene_.isRepeated(each); }), "");
      const Control* button = filling.entries.empty()
                                  ? nullptr
                                  : submitterFor(scene_, search, *filling.entries[0].control);
      if (button != nullptr && anyName(*button, "search|find|filter|show|go|look up")) {
        Lead lead{.promise = Lead::record - 5,
                  .entries = filling.entries,
                  .control = button,
                  .key = "search\t" + button->name};
        for (const Part& part : errand_.parts) {
          const auto left = std::ranges::find(filling.left, part.id, &Part::id);
          if (left == filling.left.end()) lead.reaches.insert(part.id);
          // What is left of its object says what kind of thing the search finds.
          if (left != filling.left.end() && left->id == errand_.parts[0].id &&
              (left->terms.size() == 1 ? !left->terms[0].isProper()
                                       : scene_.speaksOf(stemsOf(left->text()))))
            lead.reaches.insert(-part.id);
        }
        // A search that leaves some of the goal out is a guess.
        const auto isInSearch = [&](const Part& part) {
          return part.picks() || lead.reaches.contains(part.id) || lead.reaches.contains(-part.id);
        };
        if (!std::ranges::all_of(errand_.parts, isInSearch)) lead.promise = Lead::search + 5;
        add(std::move(lead));
      }
    }
    Controls boxes = those(scene_.usable, isSearchBox);
    core::prefer(boxes, [](const Control* each) { return each->inMain; });
    for (const Part& part : select(scene_, recordLinks(scene_), sought_).left) {
      const bool names =
          part.isName() || isOne(part.cue, prose::topics) || nameIn(part) != part.text() ||
          std::ranges::any_of(part.terms, &Term::isProper) || isOne(errand_.verb, prose::finding);
      const bool here = isAt(scene_, {.terms = {{nameIn(part), true}}});
      const bool isDetail = errand_.aim == Aim::make && !isOne(part.cue, prose::towardsPlace);
      if (boxes.empty() || here || !names || isDetail || part.negated || part.picks() ||
          core::contains(part.text(), "{"))
        continue;
      add({.promise = Lead::search,
           .entries = {{boxes[0], {.text = nameIn(part)}}},
           .key = "search\t" + boxes[0]->name + nameIn(part)});
    }
  }

  bool isMine() const {
    const auto mine = [](const Part& part) { return isOne(part.article, "my|our"); };
    return std::ranges::any_of(errand_.parts, mine) ||
           std::ranges::any_of(errand_.settings, mine, &Setting::field);
  }

  /// In a dialog, a link to a part of the same page is one too.
  bool isTab(const Control& control) const {
    const std::size_t hash = control.href.find('#');
    const bool isInner = !scene_.page->cover.empty() && hash != std::string::npos &&
                         core::leadsSomewhere(control) &&
                         scene_.page->url.starts_with(control.href.substr(0, hash));
    return control.inMain && (control.role == "tab" || isInner) && control.expanded != true;
  }

  /// One of a stack of panels. To open it on a guess would offer the commands of any record.
  bool mayBeRecord(const Control& control) const {
    const auto isSibling = [&](const Control* each) {
      return each != &control && isPanel(*each) && each->box.x == control.box.x;
    };
    return isPanel(control) && errand_.aim != Aim::press && control.form.empty() &&
           scene_.page->cover.empty() && !anyName(control, prose::menus) &&
           std::ranges::any_of(scene_.usable, isSibling);
  }

  int promiseOf(const Control& control) const {
    if ((!unfolds(control) && !isSafe(control)) || alters(control)) return 0;
    if (scene_.isRepeated(control) || core::speaksOfCommitting(control.name)) return 0;
    const int nearness = (scene_.isFresh(control) ? 3 : 0) + (control.inMain ? 1 : 0);
    const std::string label = labelOf(control);
    const Stems said = leftIn(label, {});
    const auto shared = std::ranges::count_if(said, [&](const std::string& stem) {
      return holds(nouns_, stem) ||
             (errand_.aim == Aim::act && (holds(verbs_, stem) || speaksOfVerb(stem, errand_.verb)));
    });
    if (shared == 0 && startsWith(label, prose::idleMenus)) return 0;
    if (errand_.aim != Aim::make && !unfolds(control) &&
        startsWith(label, "new|add|create|start") && shared > 0 && errand_.aim != Aim::open) {
      return 0;
    }
    // A button is pressed for its words only if they are no more than a place's name.
    const bool leads = unfolds(control) || core::leadsSomewhere(control) ||
                       control.role != "button" || !control.inMain;
    const bool isNews = !scene_.speaksOf(said) || scene_.isFresh(control);
    if (shared > 0 && shared == std::ssize(said) && isNews && leads && errand_.aim != Aim::press)
      return Lead::namedPlace + nearness + static_cast<int>(shared);
    if (errand_.aim == Aim::press && errand_.parts.empty() && !unfolds(control)) {
      return control.revealsOnHover && control.role == "menuitem" ? Lead::anyMenu + nearness : 0;
    }
    if (shared > 0 && said.size() <= 2 && (unfolds(control) || core::leadsSomewhere(control)) &&
        isNews)
      return (isTab(control) && atPlace_ ? Lead::search : Lead::someWords - 3) + nearness;
    // The rest of a form that is the right one may be under its other tabs.
    if (isTab(control) && errand_.aim != Aim::open && !scene_.way.labels.empty() && atPlace_)
      return Lead::ownPlace + 5;
    const bool sets = errand_.aim == Aim::change || errand_.aim == Aim::act;
    const bool settled = sets && (isMine() || !plan_.lacksCommand || errand_.parts.size() <= 1);
    if (sets && said.size() <= 4 && anyName(control, prose::ownPlaces) &&
        (leads || said.size() == 1))
      return (settled ? Lead::ownPlace : Lead::anyMenu + 3) + nearness +
             (hasOne(control.name, "settings|preferences") ? 2 : 0);
    if (mayBeRecord(control)) return 0;
    if (unfolds(control)) {
      const bool opens = errand_.aim == Aim::make && anyName(control, prose::openersOfNew);
      return (opens ? Lead::ownPlace : Lead::anyMenu) + nearness +
             (anyName(control, prose::menus) ? 2 : 0);
    }
    // The other pages of the settings are beside this one.
    const bool sibling = sets && hasOne(scene_.names, prose::ownPlaces) &&
                         core::leadsSomewhere(control) &&
                         hasOne(control.href, "settings|preferences|prefs|account");
    if (sibling) return Lead::anyMenu + 6;
    if (leads && said.size() <= 2 && hasOne(control.name, prose::hubs)) return Lead::anyMenu - 1;
    const bool isSection =
        !control.inMain && core::leadsSomewhere(control) && said.size() == 1 && isNews;
    return isSection && errand_.aim != Aim::press ? Lead::anyMenu - 2 : 0;
  }

  const Scene& scene_;
  const Errand& errand_;
  const Plan& plan_;
  Stems known_;
  /// The parts that may be a record or a place, and are not this page.
  Parts sought_;
  /// The page accounts for all of those.
  bool atPlace_ = false;
  Stems nouns_;
  /// Other words for the verb that a menu may bear.
  Stems verbs_;
  std::vector<Lead> leads_;
};

}  // namespace

std::vector<Lead> leadsFrom(const Scene& scene, const Errand& errand, const Plan& plan) {
  Errand widened = errand;
  // "the 7th result" may be on a later page.
  if (errand.aim == Aim::press && errand.control.picks()) widened.parts.push_back(errand.control);
  return Finder(scene, widened, plan).run();
}

}  // namespace jevbridge::deciders::plain
