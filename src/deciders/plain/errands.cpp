#include "deciders/plain/errands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <utility>

#include <jevbridge/core/steps/parser.hpp>

#include "deciders/plain/idioms.hpp"

namespace jevbridge::deciders::plain {
namespace {

bool refersBack(const Part& part) {
  return isOne(part.article, "that|it|its|them");
}

bool isValueOf(const Errand& errand, const Part& part) {
  if (part.isSaying()) return true;
  if (errand.aim == Aim::make)
    return part.isName() || part.cue.empty() || isOne(part.cue, "with|without");
  if (errand.aim != Aim::act) return false;
  if (part.cue.empty()) return isOne(errand.verb, prose::verbsOfSupplying);
  if (part.cue == "by") return isOne(errand.verb, "sort|filter");
  return isOne(part.cue, "as|due|due on") || (part.cue == "with" && errand.takesForm()) ||
         (part.cue == "to" && isOne(errand.verb, prose::verbsOfSending));
}

Part wordsAs(std::string_view text) {
  Part part;
  for (const auto word : core::piecesOf(text)) part.terms.push_back({std::string(word)});
  return part;
}

class Builder {
 public:
  Errands run(std::vector<Clause> clauses) {
    for (std::size_t at = 0; at < clauses.size() && result_.obstacle.empty(); ++at) {
      next_ = at + 1 < clauses.size() ? &clauses[at + 1] : nullptr;
      read(std::move(clauses[at]));
    }
    if (result_.errands.empty()) refuse("it asks for nothing");
    return std::move(result_);
  }

 private:
  void refuse(std::string why) {
    if (result_.obstacle.empty()) result_.obstacle = std::move(why);
  }

  void read(Clause clause) {
    source_ = clause.source;
    const auto says = [&](std::string_view list) { return isOne(clause.verb, list); };
    if (next_ != nullptr && next_->link == "by") return;
    if (clause.negated) return readNegation(clause);
    if (readPath(clause) || readStep(clause)) return;
    // "Click the bin to delete it" only says why.
    const bool afterPress = !result_.errands.empty() && result_.errands.back().aim == Aim::press;
    if (clause.link == "to" && afterPress && !says(prose::finding) && !says(prose::pressing) &&
        !clause.parts.empty() && isPronoun(clause.parts[0]) &&
        std::ranges::none_of(clause.parts, [](auto& part) { return part.cue == "to"; })) {
      return;
    }

    reword(clause);
    const Part* object = clause.parts.empty() ? nullptr : clause.parts.data();
    const bool something = object != nullptr && object->cue.empty() &&
                           (object->isIndefinite() || object->text().starts_with("new "));
    const bool hasTo = std::ranges::count(clause.parts, "to", &Part::cue) > 0;
    if (says(prose::pressing) || says(prose::focusing)) return readPress(clause, Aim::press);
    if (says(prose::unfolding) && next_ != nullptr && next_->link == "to") return;
    if (says(prose::unfolding)) return readPress(clause, Aim::unfold);
    if (says("scroll")) return readPress(clause, Aim::scroll);
    if (says("copy") && next_ != nullptr && next_->verb == "paste") return readCopy(clause);
    if (says("use") && next_ != nullptr && next_->link == "to" && object != nullptr) {
      clause.parts[0].cue = "into";
      next_->parts.push_back(clause.parts[0]);
      return;
    }
    if (says(prose::typing) || says(prose::filling) || says(prose::choosing) ||
        says(prose::unchoosing)) {
      return readEntry(clause);
    }
    if (says(prose::signingIn)) return add({.aim = Aim::signIn}, clause);
    if (says(prose::searching)) return add({.aim = Aim::search}, clause);
    const bool shops = object != nullptr && hasOne(clause.parts.back().text(), prose::baskets);
    if (says(prose::making) && something && !shops) return add({.aim = Aim::make}, clause);
    if (says(prose::opening) || says(prose::finding)) return readPlace(clause);
    if (says("rename") || (says(prose::changing) && (hasTo || says("set"))))
      return readChange(clause);
    if (says(prose::sendingForm) && sendsLastForm(clause)) return;
    const bool adds = says("create|add|new") && object != nullptr && object->cue.empty() &&
                      (object->article.empty() || says("create")) && !object->picks();
    if (adds && !shops) return add({.aim = Aim::make}, clause);
    readCommand(clause);
  }

  void add(Errand errand, Clause& clause) {
    if (errand.verb.empty()) errand.verb = clause.verb;
    errand.source = source_;
    if (errand.parts.empty()) errand.parts = std::move(clause.parts);
    // "it" is what the clause before was about.
    const bool refers = std::erase_if(errand.parts, isPronoun) > 0 ||
                        (!result_.errands.empty() && result_.errands.back().aim == Aim::make) ||
                        std::ranges::any_of(errand.parts, refersBack) ||
                        std::ranges::any_of(errand.settings, refersBack, &Setting::field);
    if (refers && carried_.empty() && (errand.aim == Aim::act || errand.aim == Aim::change))
      carried_ = subject_;
    std::erase_if(errand.parts, [](const Part& part) {
      return (part.terms.empty() && !part.picks()) || (!part.cue.empty() && isFurniture(part));
    });
    for (Part& part : errand.parts) part.isValue = isValueOf(errand, part);
    std::ranges::move(std::exchange(carried_, {}), std::back_inserter(errand.parts));
    if (errand.aim != Aim::press && errand.aim != Aim::enter) noteSubject(errand);
    const bool afterCommand = std::ranges::count(result_.errands, Aim::act, &Errand::aim) > 0;
    if (afterCommand && std::ranges::any_of(errand.parts, [&](const Part& part) {
          return part.picks() && (refers || !part.every);
        }))
      refuse("a command may change which record is first or least; name the records instead");
    // The goal's own last step says how the form is sent.
    if (next_ != nullptr && isOne(next_->verb, prose::pressing)) errand.sends = false;
    result_.errands.push_back(std::move(errand));
  }

  void noteSubject(const Errand& errand) {
    subject_ = errand.parts;
    std::erase_if(subject_, [&](const Part& part) {
      return errand.aim == Aim::make ? !part.isName() : part.isValue;
    });
    for (Part& part : subject_) part.cue = isOne(part.cue, prose::topics) ? part.cue : "of";
  }

  /// "File > Save" is a way through menus.
  bool readPath(Clause& clause) {
    const bool opens = isOne(clause.verb, prose::opening);
    const std::string path = clause.parts.size() == 1 ? clause.parts[0].text() : "";
    if (!core::contains(path, ">") || clause.parts[0].isQuoted() ||
        !(opens || isOne(clause.verb, prose::choosing) || isOne(clause.verb, prose::pressing))) {
      return false;
    }
    const auto names = core::piecesOf(path, '>');
    for (const auto& name : names) {
      const Part entry{.terms = {{std::string(core::trimmed(name)), true}}};
      const Aim aim = &name == &names.back() && !opens ? Aim::press : Aim::pass;
      result_.errands.push_back({.aim = aim, .verb = "open", .control = entry, .source = source_});
    }
    if (opens && next_ == nullptr) {
      const Part last = result_.errands.back().control;
      result_.errands.back() = {
          .aim = Aim::open, .verb = "open", .parts = {last}, .source = source_};
    }
    return true;
  }

  bool readStep(const Clause& clause) {
    const core::ParsedGoal parsed = core::parseGoal(clause.source);
    const bool isStep = parsed.obstacle.empty();
    const bool known =
        isStep &&
        (parsed.steps[0].verb == core::Verb::press || core::answersDialog(parsed.steps[0].verb) ||
         parsed.steps[0].verb == core::Verb::goTo || core::isExpectation(parsed.steps[0].verb));
    if (!known && !isOne(clause.verb, prose::otherSteps)) return false;
    if (!isStep) refuse(parsed.obstacle);
    result_.errands.push_back({.aim = Aim::step, .steps = parsed.steps, .source = source_});
    return true;
  }

  void readNegation(Clause& clause) {
    if (result_.errands.empty()) return refuse("it says only what not to do");
    const Errand& last = result_.errands.back();
    const bool fillsForm = last.aim == Aim::act ? std::ranges::any_of(last.parts, &Part::isSaying)
                                                : last.aim != Aim::press;
    if (isOne(clause.verb, prose::sendingForm) && fillsForm &&
        std::ranges::all_of(clause.parts, isPronoun)) {
      result_.errands.back().sends = false;
    } else if (isOne(clause.verb, prose::verbsOfTicking) && clause.parts.size() == 1) {
      clause.parts[0].negated = true;
      result_.errands.back().settings.push_back({.value = clause.parts[0]});
    } else {
      refuse(fmt::format("it cannot tell what `{}` rules out", source_));
    }
  }

  void readPress(Clause& clause, Aim aim, std::optional<bool> ticks = std::nullopt) {
    Errand errand{.aim = aim, .ticks = ticks};
    if (aim == Aim::scroll && clause.parts.size() == 2) {
      // "the box to the top", or "to the top of the box"
      if (clause.parts[0].cue == "to") std::swap(clause.parts[0], clause.parts[1]);
      errand.verb = clause.parts[1].text();
      clause.parts.pop_back();
    }
    if (aim == Aim::scroll && !isOne(errand.verb, "top|bottom|end"))
      return refuse(fmt::format("`{}` names no end to scroll to", source_));
    if (clause.parts.empty()) return refuse(fmt::format("`{}` names no control", source_));
    Part& control = errand.control = clause.parts[0];
    clause.parts.erase(clause.parts.begin());
    takeOutKind(control);
    // "the item labeled X", "the item with the X icon"
    const auto name = std::ranges::find_if(clause.parts, [&](const Part& part) {
      return control.terms.empty() && !part.terms.empty() &&
             (part.isName() || part.isSaying() || (part.cue == "with" && part.terms[0].quoted));
    });
    if (name != clause.parts.end()) {
      if (!name->isName()) takeOutKind(*name);
      control.terms = name->terms;
      clause.parts.erase(name);
    }
    for (Part& part : clause.parts) takeOutCount(part);
    const bool listsControls = std::ranges::any_of(
        clause.parts, [](const Part& part) { return part.joined && part.cue.empty(); });
    if (listsControls) return refuse(fmt::format("`{}` needs a verb for each control", source_));
    add(std::move(errand), clause);
  }

  void readCopy(Clause& clause) {
    if (clause.parts.size() == 2 && clause.parts[0].text() == "text")
      clause.parts.erase(clause.parts.begin());
    readPress(clause, Aim::copy);
  }

  /// "V into A", "A with V", "the A V", and lists of these.
  void readEntry(Clause& clause) {
    Errand errand{.aim = Aim::enter};
    const bool fills = isOne(clause.verb, prose::filling);
    const bool unchooses = isOne(clause.verb, prose::unchoosing);
    const bool chooses = unchooses || isOne(clause.verb, prose::choosing);
    Parts rest;
    for (Part& part : clause.parts) {
      auto& settings = errand.settings;
      const bool awaitsField = !settings.empty() && settings.back().field.id == 0;
      if (part.cue.empty() || (settings.empty() && part.isSaying())) {
        part.negated = unchooses;
        if (part.text() != "nothing" && !(fills && isFurniture(part) && part.text() == "form"))
          settings.push_back({.value = part});
      } else if (awaitsField && part.cue == "in" &&
                 hasOne(part.text(), "case|lowercase|uppercase|capital*")) {
        for (Term& term : settings.back().value.terms) {
          const bool lower = hasOne(part.text(), "lower|lowercase");
          std::ranges::transform(term.text, term.text.begin(), lower ? ::tolower : ::toupper);
        }
      } else if (awaitsField && part.cue == "of" && settings.back().value.text() == "value") {
        settings.back().value = part;
      } else if (awaitsField && fills && part.cue == "with") {
        settings.back() = {settings.back().value, part};
      } else if (awaitsField && isOne(part.cue, prose::towardsField)) {
        for (auto each = settings.rbegin(); each != settings.rend() && each->field.id == 0; ++each)
          each->field = part;
      } else {
        rest.push_back(part);
      }
    }
    for (Setting& setting : errand.settings) {
      if (std::ranges::count(setting.value.terms, true, &Term::quoted) > 1)
        return refuse("two quoted texts have no word between them that it knows");
      takeOutKind(setting.field);
    }
    if (chooses && errand.settings.size() == 1) {
      // One thing to choose may as well be a control, or a record's.
      Part control = errand.settings[0].value;
      takeOutKind(control);
      const Part& field = errand.settings[0].field;
      if (field.id == 0 || (!control.roles.empty() && field.roles.empty()))
        return readPress(clause, Aim::press, !unchooses);
    }
    clause.parts = std::move(rest);
    add(std::move(errand), clause);
  }

  /// Where something is to be found is said of what is done there.
  void readPlace(Clause& clause) {
    if (next_ == nullptr || isOne(next_->verb, prose::otherSteps) ||
        isOne(next_->verb, prose::signingIn)) {
      if (clause.parts.empty()) return refuse(fmt::format("`{}` names nothing", source_));
      return add({.aim = Aim::open}, clause);
    }
    for (Part& part : clause.parts) {
      if (isFurniture(part) || isPronoun(part)) continue;
      if (part.cue.empty()) part.cue = "of";
      carried_.push_back(std::move(part));
    }
  }

  void readChange(Clause& clause) {
    Errand errand{.aim = Aim::change};
    std::optional<Part> field;
    if (clause.verb == "rename") field = Part{.cue = "called"};
    Parts rest;
    for (Part& part : clause.parts) {
      if (field && isOne(part.cue, "to|set to|as")) {
        const bool reversed = part.cue == "as" && clause.verb != "rename";
        Setting setting = reversed ? Setting{part, *field} : Setting{*field, part};
        takeOutKind(setting.field);
        errand.settings.push_back(std::move(setting));
        field.reset();
      } else if (!field && part.cue.empty()) {
        field = part;
      } else {
        rest.push_back(part);
      }
    }
    if (field) return refuse(fmt::format("`{}` gives no new value", source_));
    // "Create a project and call it Apollo"
    const bool namesNew = clause.verb == "rename" && rest.size() == 1 && isPronoun(rest[0]) &&
                          !result_.errands.empty() && result_.errands.back().aim == Aim::make;
    if (namesNew && std::ranges::none_of(result_.errands.back().parts, &Part::isName)) {
      Errand& made = result_.errands.back();
      Part& name = made.parts.emplace_back(errand.settings[0].value);
      name.cue = "called";
      name.isValue = true;
      made.source += " and " + source_;
      return noteSubject(made);
    }
    clause.parts = std::move(rest);
    add(std::move(errand), clause);
  }

  /// "... and save it"
  bool sendsLastForm(const Clause& clause) {
    const Parts& parts = clause.parts;
    const bool isDraft = parts.size() == 1 && parts[0].text() == "draft" && clause.verb == "save";
    if (!result_.errands.empty() &&
        (isDraft || (parts.size() == 2 && isPronoun(parts[0]) && parts[1].cue == "as"))) {
      // "... and save it as a draft" names the button.
      result_.errands.back().sends = false;
      result_.errands.push_back({.aim = Aim::press,
                                 .verb = "submit",
                                 .control = wordsAs(clause.verb + ' ' + parts.back().text()),
                                 .source = source_});
      return true;
    }
    const auto isIdle = [](const Part& part) {
      return isPronoun(part) || isOne(part.text(), "form|changes|change|settings");
    };
    if (result_.errands.empty() || !carried_.empty() || !std::ranges::all_of(clause.parts, isIdle))
      return false;
    Errand& last = result_.errands.back();
    if (last.aim == Aim::enter || last.aim == Aim::press || last.aim == Aim::scroll) {
      result_.errands.push_back({.aim = Aim::press,
                                 .verb = "submit",
                                 .control = wordsAs(clause.verb),
                                 .source = source_});
    }
    return true;
  }

  /// "Close A and B" closes each.
  void readCommand(Clause& clause) {
    // "Send Ann the report"
    if (isOne(clause.verb, "send|forward|assign") && clause.parts.size() > 1 &&
        clause.parts[0].cue.empty() && clause.parts[0].article.empty() &&
        clause.parts[1].cue.empty() && !clause.parts[1].joined) {
      clause.parts[0].cue = "to";
      std::swap(clause.parts[0], clause.parts[1]);
    }
    const auto second = std::ranges::find_if(clause.parts, [](const Part& part) {
      return part.joined && (part.cue.empty() || isOne(part.cue, prose::topics));
    });
    const auto first = second - (second == clause.parts.begin() ? 0 : 1);
    const bool listsValues = first != second && second != clause.parts.end() &&
                             (first->negated || first->isSaying() || first->cue == "with");
    if (second == clause.parts.end() || first == second || listsValues) {
      for (auto each = second; listsValues && each != clause.parts.end() && each->joined; ++each) {
        each->cue = first->negated ? first->cue : "with";
        each->negated = first->negated;
      }
      return add({.aim = Aim::act}, clause);
    }
    const auto end =
        std::find_if(second, clause.parts.end(), [](auto& part) { return !part.joined; });
    const Parts carried = carried_;
    for (auto each = first; each != end; ++each) {
      Errand errand{.aim = Aim::act, .parts = {clause.parts.begin(), first}};
      errand.parts.push_back(*each);
      errand.parts.back().cue = first->cue;
      errand.parts.insert(errand.parts.end(), end, clause.parts.end());
      carried_ = carried;
      add(std::move(errand), clause);
    }
  }

  Errands result_;
  Clause* next_ = nullptr;
  std::string source_;
  /// What a clause that only finds or opens says for the next.
  Parts carried_;
  Parts subject_;
};

}  // namespace

bool Errand::takesForm() const {
  return aim == Aim::make || aim == Aim::change || aim == Aim::signIn ||
         (aim == Aim::act && isOne(verb, prose::verbsWithForms));
}

Stems Errand::stems() const {
  std::string words = verb + ' ' + control.text();
  for (const Part& part : parts) (words += ' ') += part.text();
  for (const auto& [field, value] : settings) words += ' ' + field.text() + ' ' + value.text();
  if (isOne(verb, synonymsOf("upload"))) words += " file";
  return stemsOf(words);
}

std::optional<Errand> joined(Errand first, const Errand& next) {
  Parts own = next.parts;
  std::erase_if(own, [&](const Part& part) {
    return std::ranges::count(first.parts, part.id, &Part::id) > 0;
  });
  const bool off = isOne(next.verb, synonymsOf("disable"));
  const bool setsOne = next.aim == Aim::act && own.size() == 1 && first.aim != Aim::signIn;
  if (next.aim == Aim::change &&
      std::ranges::all_of(own, [](auto& part) { return isOne(part.cue, "with|set to"); })) {
    std::ranges::copy(next.settings, std::back_inserter(first.settings));
    std::ranges::copy(own, std::back_inserter(first.parts));
  } else if (setsOne && (off || next.verb == "make" || isOne(next.verb, synonymsOf("enable")))) {
    own[0].negated |= off;
    first.settings.push_back({.value = own[0]});
  } else if (setsOne && isOne(next.verb, "assign|tag|label|mark")) {
    own[0].article.clear();
    own[0].isAdded = isOne(next.verb, "tag|label");
    first.settings.push_back({wordsAs(next.verb), own[0]});
  } else if (next.aim == Aim::act && first.aim != Aim::signIn && next.settings.empty() &&
             std::ranges::none_of(own, [](auto& part) { return part.picks() || part.negated; })) {
    // "... and make it show in menus", "... and notify the team"
    std::string words = next.verb == "make" ? "" : next.verb;
    for (const Part& part : own) words += ' ' + part.cue + ' ' + part.text();
    first.settings.push_back({.value = wordsAs(words)});
    first.settings.back().value.isSwitch = true;
  } else {
    return std::nullopt;
  }
  first.sends = next.sends;
  if (next.source != first.source) first.source += " and " + next.source;
  return first;
}

Errands errandsOf(std::string_view goal) {
  Clauses read = clausesOf(goal);
  if (!read.obstacle.empty()) return {.obstacle = std::move(read.obstacle)};
  return Builder().run(std::move(read.clauses));
}

}  // namespace jevbridge::deciders::plain
