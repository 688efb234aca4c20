#include "deciders/plain/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <jevbridge/core/check/readings.hpp>
#include <jevbridge/core/form/plan.hpp>
#include <jevbridge/core/resolve/resolve.hpp>
#include <jevbridge/core/steps/placeholders.hpp>

#include "deciders/plain/records.hpp"

namespace jevbridge::deciders::plain {
namespace {

/// "2 minutes" is not the 2 of "Timeout (s)".
bool hasOtherUnit(const Control& field, const std::string& value) {
  const auto isInValue = [&](std::string_view unit) { return hasOne(value, unit); };
  const auto isInLabel = [&](std::string_view unit) { return hasOne(field.name, unit); };
  const auto* unit = std::ranges::find_if(prose::units, isInValue);
  return unit != prose::units.end() && !isInLabel(*unit) &&
         (std::ranges::any_of(prose::units, isInLabel) || !hasOne(field.context, *unit));
}

Part cut(Part part, std::size_t first, std::size_t last) {
  part.terms.erase(part.terms.begin() + first, part.terms.begin() + last);
  return part;
}

class Binder {
 public:
  Binder(const Scene& scene, const Errand& errand, const Controls& fields, std::string copied)
      : scene_(scene),
        errand_(errand),
        fields_(fields),
        known_(errand.stems()),
        copied_(std::move(copied)) {
    // "Direct only" is how a search asks for the direct ones.
    if (errand.aim == Aim::open || errand.aim == Aim::search) known_.emplace_back("only");
    // "my visibility" is the "User visibility".
    const auto isOwn = [](const Setting& each) { return each.field.article == "my"; };
    if (std::ranges::any_of(errand.settings, isOwn))
      std::ranges::move(stemsOf("user account profile"), std::back_inserter(known_));
  }

  Filling run() {
    for (const Setting& setting : errand_.settings) {
      if (!place(setting))
        filling_.unplaced.push_back(setting.field.terms.empty() ? setting.value : setting.field);
    }
    Parts parts = errand_.parts;
    if (errand_.aim == Aim::act) placeSwitch(parts);
    for (std::size_t at = 0; at < parts.size(); ++at) {
      Part& part = parts[at];
      // "with priority set to high", "whose price is 5"
      if (at + 1 < parts.size() && isOne(parts[at + 1].cue, "set to|is|of") &&
          (part.joined || isOne(part.cue, "with|whose")) && mayBeValue(part, at) &&
          place({part, parts[at + 1]})) {
        ++at;
      } else if (!mayBeValue(part, at) || !placeLoose(part, at == 0)) {
        const bool needsField = part.isSaying() || (part.isName() && errand_.aim == Aim::make);
        (needsField ? filling_.unplaced : filling_.left).push_back(part);
      }
    }
    if (errand_.aim == Aim::search) placeByElimination();
    placeInputs();
    return std::move(filling_);
  }

 private:
  bool mayBeValue(const Part& part, std::size_t at) const {
    if (scene_.way.reached.contains(part.id) || part.terms.empty()) return false;
    if (errand_.aim == Aim::enter || errand_.aim == Aim::press) return false;
    if (errand_.aim == Aim::change) return part.cue == "with" || part.isSaying();
    if (errand_.aim != Aim::act) return true;
    if (at == 0 && part.cue.empty())
      return isOne(errand_.verb, prose::verbsOfSupplying) ||
             isOne(errand_.verb, prose::verbsOfWriting);
    return part.isSaying() || part.joined || isOne(part.cue, prose::towardsValue) ||
           (errand_.takesForm() && isOne(part.cue, "by|for|on|at") && errand_.verb != "forward");
  }

  Controls free() const {
    return those(fields_, [&](const Control& control) {
      return !isTaken(control) || control.multiple || (control.hasPopup && !control.editable);
    });
  }

  Labels labels() const { return {scene_, errand_, known_, free()}; }

  bool isTaken(const Control& control) const {
    return std::ranges::count(filling_.entries, &control, &Entry::control) > 0;
  }

  core::Input inputFor(const Part& value) const {
    if (value.terms.empty()) return {.text = copied_};
    if (const auto name = core::placeholderIn(value.text())) {
      const core::Input* input = core::findInput(scene_.inputs, *name);
      return input != nullptr ? *input : core::Input{.name = *name};
    }
    const auto file = std::ranges::find_if(scene_.inputs, [&](const core::Input& input) {
      return input.kind == core::Input::Kind::file &&
             (input.text == value.text() || input.name == value.text());
    });
    if (file != scene_.inputs.end()) return *file;
    if (value.cue != "of" || errand_.aim != Aim::enter) return {.text = value.text()};
    const auto readings = core::readingsBeside(scene_.page->text, value.text());
    return {.text = readings.size() == 1 ? readings[0].values.back() : ""};
  }

  bool accepts(const Control& control, const Part& value, const core::Input& input) const {
    using Kind = core::Input::Kind;
    if ((input.kind == Kind::file) != (control.role == "file")) return false;
    if (input.kind == Kind::secret) return core::mayTakeSecret(control, input.name);
    if (input.kind == Kind::file || !input.name.empty()) return true;
    if (input.text.empty() && !value.isQuoted()) return false;
    if (control.role == "select")
      return core::matchOptions(control.options, input.text).size() == 1;
    if (core::isToggle(control)) {
      const Controls group =
          those(fields_, [&](const Control& each) { return core::inOneGroup(each, control); });
      return core::truthOf(input.text) ||
             !core::matchName(group, {.name = input.text}, core::Use::point).controls.empty();
    }
    if (control.inputType == "number" || control.role == "slider")
      return (core::quantityOf(input.text) || control.role == "slider") &&
             !hasOtherUnit(control, input.text);
    if (control.inputType == "email") return core::contains(input.text, "@");
    // To type one more tag would wipe out those that are there.
    const bool adds = value.isAdded || isOne(errand_.verb, "tag|label|share");
    if (adds && isFreeText(control) && !control.value.empty() && control.value != input.text)
      return false;
    // "my wife's name" and "a longer one" describe a text, and are none.
    const bool describes = !value.article.empty() && !value.isQuoted() && !value.terms.empty() &&
                           !value.terms[0].isProper();
    return !value.negated && !value.picks() && (!control.editable || !describes);
  }

  /// Puts `value` into the one of `candidates` that takes it.
  bool put(Controls candidates, const Part& value, bool every = false) {
    core::Input input = inputFor(value);
    candidates =
        those(candidates, [&](const Control& each) { return accepts(each, value, input); });
    if (candidates.size() > 1 && !every) {
      const Selection inRow = select(scene_, candidates, errand_.parts);
      if (!inRow.inRow.empty()) candidates = inRow.controls;
      core::prefer(candidates, [&](const Control* each) { return scene_.isFresh(*each); });
      core::prefer(candidates, [](const Control* each) { return each->inMain; });
      core::prefer(candidates, [&](const Control* each) {
        return !filling_.entries.empty() && each->form == filling_.entries[0].control->form;
      });
      core::prefer(candidates, [](const Control* each) { return !core::isToggle(*each); });
      // A library may draw its own list over the page's.
      if (candidates.size() == 2 && core::isFaceOf(*candidates[1], *candidates[0]))
        candidates.pop_back();
    }
    if (candidates.size() > 1 && !every) {
      filling_.doubt = fmt::format("\"{}\" and \"{}\" could both take \"{}\"", candidates[0]->name,
                                   candidates[1]->name, value.text());
      return false;
    }
    for (const Control* control : candidates) {
      if (control->inputType == "number" && input.name.empty())
        input.text = fmt::to_string(*core::quantityOf(input.text));
      filling_.entries.push_back({control, input});
    }
    return !candidates.empty();
  }

  /// The goal says where the value goes.
  bool place(const Setting& setting) {
    const auto& [field, value] = setting;
    if (value.isSwitch) return placeChoice(value.text(), true);
    if (field.isName()) return put(labels().forName(), value);
    if (field.terms.empty()) return placeByKind(setting);
    // "the ticket priority": the rest says whose it is.
    const std::string ordinalWord =
        field.ordinal == 1 ? "first " : (field.ordinal == -1 ? "last " : "");
    for (std::size_t first = 0; first < field.terms.size(); ++first) {
      Controls found = labels().labelled(ordinalWord + field.text(first));
      if (found.empty() && first == 0) found = labels().implied(field.text());
      if (found.empty() && first == 0 && field.text() == "name") found = labels().forName();
      if (found.empty() && first == 0 && errand_.aim == Aim::enter)
        found = those(free(), [&](const Control& each) { return isOfType(each, field.text()); });
      if (!put(found, withoutKindWord(value), field.every)) continue;
      if (first > 0) filling_.left.push_back(cut(field, first, field.terms.size()));
      return true;
    }
    // "Set the theme to dark", where only "Dark theme" is a control.
    Part both = value;
    both.terms.insert(both.terms.end(), field.terms.begin(), field.terms.end());
    if (const auto truth = core::truthOf(value.text())) return placeChoice(field.text(), *truth);
    return placeChoice(both.text(), true);
  }

  static bool isOfType(const Control& control, const std::string& noun) {
    return control.inputType == noun ||
           (noun == "date" && (hasOne(control.name, "date") || control.hasPopup));
  }

  /// `the number "3"` is 3.
  static Part withoutKindWord(const Part& value) {
    const bool prefixed = value.terms.size() == 2 && value.terms[1].quoted &&
                          isOne(value.terms[0].text, prose::kindsOfValue);
    Part bare = prefixed ? cut(value, 0, 1) : value;
    if (prefixed) bare.article.clear();
    return bare;
  }

  /// "into the second text field"
  bool placeByKind(const Setting& setting) {
    const auto& [field, written] = setting;
    Part value = withoutKindWord(written);
    if (!field.picks() && value.cue != "of" && placeLoose(value, false)) return true;
    if (field.roles.empty() && (errand_.aim != Aim::enter || !isOne(errand_.verb, prose::typing)))
      return false;
    value = withoutKindWord(written);
    if (value.terms.size() == 2 && value.terms[1].isProper() && !value.terms[0].isProper() &&
        field.every)
      value = cut(value, 0, 1);
    Controls found = ofKind(those(fields_, core::takesValue), field);
    if (field.roles.empty() || field.roles == "*") found = those(found, core::isTextField);
    if (field.ordinal != 0) {
      core::sortAsOnScreen(found);
      const auto index = field.ordinal < 0 ? std::ssize(found) - 1 : field.ordinal - 1;
      return index >= 0 && index < std::ssize(found) && put({found[index]}, value);
    }
    // What was copied is not pasted back.
    if (value.terms.empty()) std::erase_if(found, [](auto* each) { return !each->value.empty(); });
    const bool literal = value.terms.size() <= 1 || value.terms[0].isProper() || value.cue == "of";
    return literal && put(found, value, field.every);
  }

  bool placeChoice(const std::string& words, bool on) {
    const std::vector<Entry> found = labels().choices(words, on);
    if (found.size() > 1)
      filling_.doubt = fmt::format("\"{}\" fits {} controls", words, found.size());
    if (found.size() == 1) filling_.entries.push_back(found[0]);
    return found.size() == 1;
  }

  /// "Turn off the newsletter", "Hide my address", "Make the project private".
  void placeSwitch(Parts& parts) {
    if (parts.empty() || parts[0].terms.empty()) return;
    Part& object = parts[0];
    const std::string& verb = errand_.verb;
    const bool off = isOne(verb, synonymsOf("disable")) || verb == "unsubscribe";
    const bool on = isOne(verb, synonymsOf("enable")) || isOne(verb, "subscribe|use|switch to");
    if (verb == "make" && parts.size() > 1 && parts[1].cue == "as") return;
    if (verb == "make") {
      const std::size_t last = object.terms.size() - 1;
      if (placeChoice(object.text(last), !object.negated)) object.terms.pop_back();
    } else if (on || off ? placeChoice(object.text(), on)
                         : placeChoice(verb + ' ' + object.text(), true)) {
      object.terms.clear();
    }
  }

  /// The page must tell which of the part's words are a label. What it does not use stays in it.
  bool placeLoose(Part& part, bool isObject) {
    const std::size_t size = part.terms.size();
    if (size == 0) return false;
    if (part.isName()) return errand_.aim == Aim::make && put(labels().forName(), part);
    if (part.isSaying()) {
      const bool named =
          isOne(part.cue, "with the comment|with the message") && errand_.aim != Aim::act;
      return (named && put(labels().labelled(part.cue.substr(part.cue.rfind(' ') + 1)), part)) ||
             put(labels().forText(), part);
    }
    Part bare = part;
    bare.article.clear();
    for (std::size_t split = size - 1; split > 0 && !part.negated; --split) {
      const Part value = cut(bare, 0, split);
      // "a project notes" names a project.
      const bool names = isObject && errand_.aim == Aim::make && value.terms[0].isProper() &&
                         !part.terms[split - 1].isProper();
      if (names && put(isKind(part.text(0, split), prose::textLabels) ? labels().forText()
                                                                      : labels().forName(),
                       value)) {
        part = cut(part, split, size);
        placeChoices(part, split - 1);
        return false;
      }
      if (!(isObject && errand_.aim == Aim::make) &&
          put(labels().labelled(part.text(0, split)), value))
        return true;
    }
    for (std::size_t split = 1; split < size && !part.negated; ++split) {
      Controls found = labels().labelled(part.text(split));
      if (!part.terms[0].isProper() || isObject)
        found = those(found, [](const Control& each) { return !each.editable; });
      if (put(found, cut(bare, split, size))) return true;
    }
    if (!part.negated && placeWhole(part, isObject)) return true;
    placeChoices(part, isObject && errand_.aim != Aim::act ? size - 1 : size);
    return part.terms.empty();
  }

  /// The word before the part, the verb, or the look of the value says where all of it goes.
  bool placeWhole(const Part& part, bool isObject) {
    const core::Input input = inputFor(part);
    if (input.kind == core::Input::Kind::file) {
      // "Choose a new avatar" is no place for any file.
      return put(those(fields_,
                       [&](const Control& each) {
                         return startsWith(each.group, errand_.verb) ||
                                std::ranges::all_of(leftIn(each.name, known_), [](auto& stem) {
                                  return isKind(stem, prose::aroundUploads);
                                });
                       }),
                 part);
    }
    const bool literal = part.article.empty() || part.isQuoted();
    if (errand_.aim == Aim::signIn && input.kind != core::Input::Kind::secret)
      return literal && put(those(free(), isFreeText), part);
    if (errand_.aim == Aim::signIn) return put(those(free(), core::holdsSecret), part);
    const bool isUrl = part.terms.size() == 1 && part.text().starts_with("http") &&
                       core::contains(part.text(), "://");
    if (isUrl && (isObject || isOne(part.cue, "for|at|with")) &&
        put(labels().labelledAny("url|link|address"), part))
      return true;
    if (isObject && part.cue.empty()) {
      if (!literal) return false;
      if (put(labels().implied(errand_.verb), part)) return true;
      if (errand_.aim == Aim::act) return part.isQuoted() && put(labels().forText(), part);
      return errand_.aim == Aim::make && put(labels().forName(), part);
    }
    if (errand_.aim == Aim::act && isOne(part.cue, "to|as|with|by") &&
        (put(labels().implied(errand_.verb), part) || put(labels().labelled(errand_.verb), part))) {
      return true;
    }
    if (!literal) return false;
    if (core::contains(part.cue, " ") && put(labels().labelled(part.cue), part)) return true;
    if (put(labels().implied(part.cue), part)) return true;
    if (part.cue == "with" && part.isQuoted() && errand_.aim == Aim::act)
      return put(labels().forText(), part);
    const auto ofType = [&](std::string_view type) {
      return those(free(), [&](const Control& each) {
        return each.inputType == type || hasOne(each.name, type);
      });
    };
    if (core::contains(part.text(), "@") && put(ofType("email"), part)) return true;
    return isOne(part.cue, "on|for|due|by") && core::detail::datePartsOf(part.text()).year != 0 &&
           put(ofType("date"), part);
  }

  /// Takes the runs of words that name an option out of the first `limit` of `part`.
  void placeChoices(Part& part, std::size_t limit) {
    for (std::size_t length = part.terms.size(); length > 0; --length) {
      for (std::size_t first = 0; first + length <= part.terms.size(); ++first) {
        // "Ann Lee" is one name, and an object's last word alone is its kind.
        const bool inName =
            (first > 0 && part.terms[first - 1].isProper() && part.terms[first].isProper()) ||
            (first + length < part.terms.size() && part.terms[first + length].isProper());
        if (inName || first >= limit ||
            !placeChoice(part.text(first, first + length), !part.negated))
          continue;
        part = cut(part, first, first + length);
        return placeChoices(part, limit - std::min(limit, length));
      }
    }
  }

  /// A search changes nothing, so its one word left may go into its one field left.
  void placeByElimination() {
    auto& left = filling_.left;
    for (std::size_t at = 0; at + 1 < left.size(); ++at) {
      // "directed by Curry"
      if (left[at].terms.size() < 2 ||
          !put(labels().labelled(left[at].terms.back().text), left[at + 1]))
        continue;
      left[at].terms.pop_back();
      left.erase(left.begin() + at + 1);
    }
    const Controls empty = those(free(), isFreeText);
    if (filling_.entries.empty() || left.size() != 1 || left[0].terms.size() < 2 ||
        empty.size() != 1)
      return;
    const std::size_t last = left[0].terms.size() - 1;
    if (put(empty, cut(left[0], last, last + 1))) left.clear();
  }

  /// The values that the task supplies go where their names say.
  void placeInputs() {
    if (scene_.inputs.empty() || errand_.aim == Aim::search || errand_.aim == Aim::open) return;
    const bool fillsAll =
        errand_.aim == Aim::signIn || errand_.aim == Aim::make ||
        (errand_.settings.empty() && (errand_.aim == Aim::enter || errand_.takesForm()));
    if (!fillsAll) return;
    const auto isUsed = [&](const core::Input& input) {
      return std::ranges::any_of(filling_.entries,
                                 [&](auto& each) { return each.input.name == input.name; });
    };
    const core::FormPlan plan = core::planForm(*scene_.page, scene_.inputs);
    for (const auto& [input, control] : plan.bound) {
      if (std::ranges::count(free(), control) > 0 && !isUsed(*input))
        filling_.entries.push_back({control, *input});
    }
    for (const core::Unbound& each : plan.unbound) {
      const core::Input& input = *each.input;
      if (errand_.aim == Aim::signIn || errand_.aim == Aim::act || isUsed(input) ||
          input.kind == core::Input::Kind::secret)
        continue;
      const bool named = core::contains(errand_.source, '{' + input.name + '}');
      if (!named) filling_.unplaced.push_back({.terms = {{'{' + input.name + '}'}}});
    }
    if (errand_.aim != Aim::signIn) return;
    // Sites disagree on what to call the one who signs in.
    for (const core::Input& input : scene_.inputs) {
      if (isUsed(input) || !hasOne(core::wordsOfKey(input.name), "user|username|email|login"))
        continue;
      put(those(free(), isFreeText), Part{.terms = {{'{' + input.name + '}'}}});
    }
  }

  const Scene& scene_;
  const Errand& errand_;
  Controls fields_;
  Stems known_;
  std::string copied_;
  Filling filling_;
};

}  // namespace

Filling fillingOf(const Scene& scene, const Errand& errand, const Controls& fields,
                  const std::string& copied) {
  return Binder(scene, errand, fields, copied).run();
}

}  // namespace jevbridge::deciders::plain
