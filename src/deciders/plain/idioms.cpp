#include "deciders/plain/idioms.hpp"

#include <algorithm>
#include <span>

#include <jevbridge/core/steps/parser.hpp>

namespace jevbridge::deciders::plain {
namespace {

constexpr std::string_view anyField = "textbox searchbox combobox spinbutton select";

/// The roles that a noun for a part of a page stands for; "*" if any; else empty.
std::string rolesNamed(std::string noun) {
  if (noun.ends_with("xes")) noun.resize(noun.size() - 2);
  if (noun.ends_with('s')) noun.pop_back();
  if (isOne(noun, "text input|input textbox|spinner")) return std::string(anyField);
  if (isOne(noun, "textarea|text area")) return "textarea";
  if (noun == "scroll list") noun = "list";
  // These are as often what an application keeps.
  if (isOne(noun, prose::alsoRecords)) return "";
  if (isOne(noun, prose::furniture) || isOne(noun, "item|section|panel|menu|pie menu")) return "*";
  for (const core::Noun& each : core::nouns) {
    if (isOne(noun, each.phrases)) return std::string(each.roles);
  }
  return "";
}

/// Moves the terms from `first` on into a part of their own, which follows it.
void splitAt(Parts& parts, std::size_t at, std::size_t first, const char* cue) {
  auto& terms = parts[at].terms;
  Part rest{.cue = cue, .terms = {terms.begin() + first, terms.end()}, .id = parts[at].id + 1000};
  terms.resize(first);
  parts.insert(parts.begin() + at + 1, std::move(rest));
}

/// Where the run of names and numbers begins that `part` ends in.
std::size_t lastNameIn(const Part& part) {
  std::size_t first = part.terms.size();
  if (first > 0 && part.terms.back().quoted) return first - 1;
  while (first > 0 && part.terms[first - 1].isProper()) --first;
  return first;
}

/// "Turn the lamp on".
void takeParticle(Clause& clause) {
  Part& last = clause.parts.back();
  if (last.cue == "on" && last.terms.empty()) {
    clause.verb = "turn on";
  } else if (!last.terms.empty() && last.terms.back().text == "off") {
    clause.verb = "turn off";
    last.terms.pop_back();
  }
}

/// "Give Ann the title "Chair"", "a weight of 2" or "the Editors role".
void rewordGiving(Clause& clause) {
  Parts& parts = clause.parts;
  if (parts.size() < 2 || !parts[1].cue.empty() || parts[1].joined) return;
  for (std::size_t at = 1; at < parts.size(); ++at) {
    if (!parts[at].cue.empty()) continue;
    const std::size_t size = parts[at].terms.size();
    const std::size_t name = lastNameIn(parts[at]);
    if (name > 0 && name < size) {
      splitAt(parts, at, name, "to");
    } else if (at + 1 < parts.size() && parts[at + 1].cue == "of") {
      parts[at + 1].cue = "to";
    } else if (size > 1 && name == size && parts[at].terms[0].isProper()) {
      splitAt(parts, at, size - 1, "as");
      parts[at].article.clear();
    } else if (size == 2) {
      splitAt(parts, at, 1, "to");
    }
  }
  clause.verb = "set";
  parts[0].cue = "of";
}

/// "Name this device Study PC", "Call it Apollo".
void rewordNaming(Clause& clause) {
  Part& object = clause.parts[0];
  const std::size_t name = object.article == "it" ? 0 : lastNameIn(object);
  // "Call Ann" and "Call the customer Ann Lee" name nothing.
  if (!object.cue.empty() || name == object.terms.size() || object.article.empty() ||
      (clause.verb == "call" && name > 0)) {
    return;
  }
  splitAt(clause.parts, 0, name, "to");
  clause.verb = "rename";
}

void rewordMaking(Clause& clause) {
  Parts& parts = clause.parts;
  const Part& object = parts[0];
  if (object.isIndefinite()) return;
  if (parts.size() > 1 && parts[1].cue.empty() && !parts[1].joined) {
    parts[1].cue = "as";  // "Make Ann an admin"
    return;
  }
  // "Make the Invoices folder send only"
  const auto kind = std::ranges::find_if_not(object.terms, &Term::isProper);
  if (kind != object.terms.begin() && object.terms.end() - kind > 1 && object.article == "the")
    splitAt(parts, 0, kind - object.terms.begin() + 1, "as");
}

/// "Make a copy of Winter called Spring".
void rewordCopying(Clause& clause) {
  Parts& parts = clause.parts;
  clause.verb = "duplicate";
  parts.erase(parts.begin());
  parts[0].cue.clear();
  const auto name = std::ranges::find_if(parts, &Part::isName);
  if (name == parts.end()) return;
  name->cue = "set to";
  parts.insert(name, {.cue = "with", .terms = {{"name"}}, .id = name->id + 1000});
}

/// "Put V on the bill as its link" changes the link.
void rewordAsIts(Clause& clause) {
  Parts& parts = clause.parts;
  const auto field = std::ranges::find_if(parts, [](const Part& part) {
    return part.cue == "as" && isOne(part.article, prose::owners) && !part.terms.empty();
  });
  if (field == parts.end() || !parts[0].cue.empty()) return;
  std::rotate(parts.begin() + 1, field, field + 1);
  for (Part& part : std::span(parts).subspan(2)) {
    if (part.cue == "to") part.cue = "of";
  }
  clause.verb = "set";
}

/// "Add the label bug to the ticket" labels the ticket.
void rewordTagging(Clause& clause) {
  Parts& parts = clause.parts;
  auto& terms = parts[0].terms;
  if (parts.size() < 2 || parts[1].cue != "to" || terms.size() < 2) return;
  const auto noun = std::ranges::find_if(
      terms, [](const Term& term) { return !term.isProper() && isOne(term.text, "tag|label"); });
  if (noun != terms.begin() && noun != terms.end() - 1) return;
  clause.verb = noun->text;
  terms.erase(noun);
  parts[0].cue = "with";
  parts[0].article.clear();
  parts[1].cue.clear();
  std::swap(parts[0], parts[1]);
}

/// "Show only the tickets of type task" filters, and "Show the images sorted by title" sorts.
void rewordShowing(Clause& clause) {
  Parts& parts = clause.parts;
  const auto key = std::ranges::find(parts, "sorted by", &Part::cue);
  if (key != parts.end()) {
    key->cue = "by";
    clause.verb = "sort";
  } else if (isOne(clause.verb, prose::narrowing)) {
    clause.verb = parts.size() > 1 ? "filter" : "show";
    for (Part& part : parts) {
      if (isOne(part.cue, prose::criteria)) part.cue = "by";
    }
  }
}

}  // namespace

void reword(Clause& clause) {
  Parts& parts = clause.parts;
  if (parts.empty()) return;
  const auto says = [&](std::string_view list) { return isOne(clause.verb, list); };
  const auto with = std::ranges::find(parts, "with", &Part::cue);
  for (Part& part : parts) {
    if (part.cue == "back to") part.cue = "to";
    // "Upload it as a new document" says where.
    if (says(synonymsOf("upload")) && part.cue == "as" && part.isIndefinite()) {
      part.cue = "in";
      std::erase_if(part.terms, [](const Term& term) { return term.text == "new"; });
    }
  }
  if (says(synonymsOf("download")) && parts.size() > 1 && parts[1].cue == "of" &&
      isOne(parts[0].text(), "list|table")) {
    // "the list of orders" is the orders.
    parts[0].terms = parts[1].terms;
    if (!parts[1].article.empty()) parts[0].article = parts[1].article;
    if (!parts[1].picks() && !parts[1].negated) parts.erase(parts.begin() + 1);
  } else if (says("turn|switch")) {
    takeParticle(clause);
  } else if (says("give")) {
    rewordGiving(clause);
  } else if (says("name|call")) {
    rewordNaming(clause);
  } else if (says("make|create") && parts.size() > 1 && parts[1].cue == "of" &&
             isOne(parts[0].text(), "copy|duplicate|clone")) {
    rewordCopying(clause);
  } else if (says("make")) {
    rewordMaking(clause);
  } else if (says(prose::opening) || says(prose::narrowing)) {
    rewordShowing(clause);
  } else if (says("take") && parts.back().cue == "out of") {
    clause.verb = "remove";
  } else if (says("replace") && with != parts.end() && parts[0].terms.size() == 1 &&
             !parts[0].isQuoted()) {
    clause.verb = "change";
    with->cue = "to";
  } else if (says("put") && parts.size() > 1 && hasOne(parts.back().text(), prose::baskets)) {
    clause.verb = "add";
  } else if (says("put|add|use")) {
    rewordAsIts(clause);
    if (says("put|add")) rewordTagging(clause);
  }
}

void takeOutKind(Part& part) {
  auto& terms = part.terms;
  for (const bool atEnd : {true, false}) {
    for (std::size_t size = std::min<std::size_t>(2, terms.size()); size > 0; --size) {
      const std::size_t first = atEnd ? terms.size() - size : 0;
      const auto noun = std::span(terms).subspan(first, size);
      if (std::ranges::any_of(noun, &Term::isProper)) continue;
      part.roles = rolesNamed(part.text(first, first + size));
      if (part.roles.empty()) continue;
      terms.erase(terms.begin() + first, terms.begin() + first + size);
      return;
    }
  }
}

bool isFurniture(Part part) {
  takeOutKind(part);
  return part.terms.empty() && !part.roles.empty() && !part.picks();
}

bool isPronoun(const Part& part) {
  return part.terms.empty() && !part.picks() && !part.article.empty();
}

void takeOutCount(Part& part) {
  if (part.terms.size() != 2 || part.terms[1].isProper()) return;
  const auto count = core::numberOf<int>(part.terms[0].text);
  if (!count || *count < 1 || (*count > 1 && !part.terms[1].text.ends_with('s'))) return;
  part.count = *count;
  part.terms.erase(part.terms.begin());
}

}  // namespace jevbridge::deciders::plain
