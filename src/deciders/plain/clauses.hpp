#pragma once

// A goal in prose, cut into clauses, and each of those into its verb and noun phrases.

#include <string>
#include <string_view>
#include <vector>

#include "deciders/plain/stems.hpp"

namespace jevbridge::deciders::plain {

struct Term {
  std::string text;
  bool quoted = false;

  /// A name, number or address, and so no mere description.
  bool isProper() const;
};

/// A noun phrase, with the word that leads up to it.
struct Part {
  /// "to", "called", "about"; empty for a verb's object.
  std::string cue;
  /// "the", "a", "my", or a pronoun that is all of it.
  std::string article;
  std::vector<Term> terms;
  /// 1 for the first, -1 for the last.
  int ordinal = 0;
  int count = 0;
  bool every = false;
  bool negated = false;
  /// It follows "and" or a comma.
  bool joined = false;
  /// It is to be entered or chosen, and is never the record to act on.
  bool isValue = false;
  /// It names a box to tick or an option, and is never a text.
  bool isSwitch = false;
  /// It is to join what its field holds.
  bool isAdded = false;
  const prose::Superlative* superlative = nullptr;
  /// The kinds of control that its noun stood for, if that was taken out of `terms`.
  std::string roles;
  /// Tells the parts of one goal apart.
  int id = 0;

  std::string text(std::size_t first = 0, std::size_t last = std::string::npos) const;
  bool isQuoted() const { return terms.size() == 1 && terms[0].quoted; }
  bool isName() const { return isOne(cue, prose::naming); }
  bool isSaying() const { return isOne(cue, prose::saying); }
  bool isIndefinite() const { return isOne(article, "a|an|another|some"); }
  /// Whether it picks among several things by more than their words.
  bool picks() const { return ordinal != 0 || count > 0 || every || superlative != nullptr; }
};

using Parts = std::vector<Part>;

struct Clause {
  /// In lower case, with its particle: "turn off".
  std::string verb;
  Parts parts;
  bool negated = false;
  /// "to", "by" or nothing: it gives the purpose or the means of the clause before it.
  std::string link;
  std::string source;
};

struct Clauses {
  std::vector<Clause> clauses;
  /// Why no rule can carry the goal out, whatever the page; else empty.
  std::string obstacle;
};

Clauses clausesOf(std::string_view goal);

}  // namespace jevbridge::deciders::plain
