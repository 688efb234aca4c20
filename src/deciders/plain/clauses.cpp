#include "deciders/plain/clauses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <jevbridge/core/steps/tokens.hpp>
#include <jevbridge/core/text/lexicon/numbers.hpp>
#include <jevbridge/core/text/questions.hpp>

namespace jevbridge::deciders::plain {
namespace {

using core::Token;
using core::Tokens;

constexpr std::size_t longestGoal = 2000;

const std::string& allVerbs() {
  static const std::string verbs = [] {
    std::string list(prose::otherVerbs);
    for (const auto more : {prose::pressing, prose::focusing, prose::typing, prose::filling,
                            prose::choosing, prose::unchoosing, prose::unfolding, prose::otherSteps,
                            prose::opening, prose::finding, prose::narrowing, prose::searching,
                            prose::signingIn, prose::changing, prose::making, prose::sendingForm}) {
      (list += '|') += more;
    }
    for (const auto more : prose::commands) (list += '|') += more;
    return list + "|turn|name|call";
  }();
  return verbs;
}

/// How many of the first tokens spell an entry of `list`.
std::size_t lengthOf(Tokens tokens, std::string_view list) {
  constexpr std::size_t longestEntry = 5;
  std::size_t length = 0;
  for (std::size_t size = 1; size <= std::min(tokens.size(), longestEntry); ++size) {
    const Token& last = tokens[size - 1];
    if (last.kind != Token::Kind::word && last.text != "and") break;
    const std::string_view text = core::sourceOf(tokens.first(size));
    if (core::isAsciiLetter(text[0]) && isOne(text, list)) length = size;
  }
  return length;
}

std::string lowerText(Tokens tokens) {
  std::string text = core::asciiLower(core::sourceOf(tokens));
  if (text.ends_with(':')) text.pop_back();
  return text;
}

bool isCapital(const Token& token) {
  return token.source[0] >= 'A' && token.source[0] <= 'Z';
}

int ordinalOf(const Token& token) {
  if (token.kind != Token::Kind::word || isCapital(token)) return 0;
  if (token.text == "last") return -1;
  const auto names = core::piecesOf(prose::ordinals, '|');
  if (const auto name = std::ranges::find(names, token.text); name != names.end())
    return static_cast<int>(name - names.begin()) + 1;
  const std::string digits = core::digitsOf(token.text);
  const bool suffixed = token.text.starts_with(digits) &&
                        core::hasWords("st nd rd th", token.text.substr(digits.size()));
  return suffixed ? core::numberOf<int>(digits).value_or(0) : 0;
}

class Reader {
 public:
  explicit Reader(Tokens tokens) : first_(tokens.data()), rest_(tokens) {}

  Clauses run() {
    while (skipSeparators() && result_.obstacle.empty()) readClause();
    if (result_.clauses.empty()) refuse("it asks for nothing");
    for (const Parts* unused : {&leading_, &topic_}) {
      if (!unused->empty())
        refuse(fmt::format("nothing is to be done with \"{}\"", unused->front().text()));
    }
    return std::move(result_);
  }

 private:
  void refuse(std::string why) {
    if (result_.obstacle.empty()) result_.obstacle = std::move(why);
  }

  std::string take(std::string_view list) {
    const std::size_t length = lengthOf(rest_, list);
    const std::string text = lowerText(rest_.first(length));
    rest_ = rest_.subspan(length);
    return text;
  }

  bool skipSeparators() {
    while (!rest_.empty()) {
      if (rest_[0].separates() || rest_[0].isWord("but") ||
          (rest_[0].isWord("so") && !topic_.empty())) {
        if (rest_[0].text == ".") frame_.clear();
        rest_ = rest_.subspan(1);
      } else if (take(prose::courtesies).empty() && !skipAside()) {
        return true;
      }
    }
    return false;
  }

  /// "please", or "as I don't need it any more".
  std::size_t asideLength() const {
    Tokens after = rest_.subspan(lengthOf(rest_, prose::because));
    const std::size_t reason = lengthOf(after, prose::disowning);
    if (reason == 0 || after.size() == reason || !after[reason].isWord("it them"))
      return lengthOf(rest_, prose::asides);
    after = after.subspan(reason + 1);
    return rest_.size() - after.size() + lengthOf(after, prose::anyMore);
  }

  bool skipAside() {
    const std::size_t length = asideLength();
    rest_ = rest_.subspan(length);
    return length > 0;
  }

  /// Whether a clause begins at `tokens`, which follow "and" or a comma.
  static bool beginsClause(Tokens tokens) {
    while (!tokens.empty() && tokens[0].kind == Token::Kind::conjunction)
      tokens = tokens.subspan(1);
    if (tokens.empty() || tokens[0].kind == Token::Kind::stop) return true;
    tokens = tokens.subspan(lengthOf(tokens, "please|also|finally|but"));
    if (lengthOf(tokens, prose::negations) > 0) return true;
    const std::size_t verb = lengthOf(tokens, allVerbs());
    if (verb == 0)
      return tokens.size() > 1 && lengthOf(tokens, prose::cues) == 0 && !isCapital(tokens[0]) &&
             tokens[1].isWord("it them the my this its");
    if (isCapital(tokens[0]) && lengthOf(tokens, prose::pressing) == 0) return false;
    const Tokens after = tokens.subspan(verb);
    return lengthOf(tokens, prose::verbsOrNouns) < verb ||
           (!after.empty() && (after[0].isWord("the a an my this it them its all") ||
                               tokens[0].isWord("type set open")));
  }

  void readClause() {
    const Token* first = rest_.data();
    Clause clause{.link = std::exchange(link_, "")};
    if (lengthOf(rest_, prose::questions) > lengthOf(rest_, allVerbs()))
      return refuse("it is a question");
    if (lengthOf(rest_, prose::conditions) > 0) return refuse("it has a condition");
    // "In the shop, ..." belongs to the clause that follows.
    if (lengthOf(rest_, prose::cues) > lengthOf(rest_, allVerbs())) {
      verb_.clear();
      readParts(leading_);
      frame_ = leading_;
      return;
    }
    if (lengthOf(rest_, allVerbs()) == 0 && readStatement()) return;
    clause.negated = !take(prose::negations).empty();
    clause.verb = clause.link == "by" ? takeGerund() : take(allVerbs());
    if (clause.verb.empty()) {
      const bool hasObject = rest_.size() > 1 && rest_[0].kind == Token::Kind::word &&
                             rest_[1].isWord("the a an my our it them its all every this");
      if (!hasObject || lengthOf(rest_, prose::tastes) > 0) {
        return refuse(fmt::format("\"{}\" is no verb that it knows",
                                  rest_.empty() ? "" : core::shortened(rest_[0].source, 40)));
      }
      clause.verb = rest_[0].text;
      rest_ = rest_.subspan(1);
    }
    verb_ = clause.verb;
    readParts(clause.parts);
    takeUpTopic(clause.parts);
    const bool framed = !frame_.empty() && !isOne(verb_, prose::pressing) &&
                        !isOne(verb_, prose::sendingForm) && !isOne(verb_, prose::opening) &&
                        std::ranges::count(leading_, frame_[0].id, &Part::id) == 0;
    if (framed) leading_.insert(leading_.end(), frame_.begin(), frame_.end());
    std::ranges::move(std::exchange(leading_, {}), std::back_inserter(clause.parts));
    clause.source = core::sourceOf({first, rest_.data()});
    result_.clauses.push_back(std::move(clause));
  }

  /// `tokens` as the parts of a clause. A capital may only begin their sentence.
  Parts partsOf(Tokens tokens) {
    const Tokens after = std::exchange(rest_, tokens);
    const std::string article = take("the|my|our|this|its");
    Parts parts;
    readParts(parts);
    if (!rest_.empty()) parts.clear();
    if (!parts.empty() && !article.empty()) parts[0].article = article;
    rest_ = after;
    return parts;
  }

  /// "Tom has left, so ...", "I no longer need the lamp; ...", "...; the code is 1234".
  bool readStatement() {
    const auto end = std::ranges::find_if(
        rest_, [](const Token& each) { return each.separates() || each.isWord("so"); });
    const Tokens all(rest_.begin(), end);
    if (const std::size_t length = lengthOf(all, prose::disowning)) {
      Tokens object = all.subspan(length);
      core::skipEnding(object, prose::anyMore);
      topic_ = partsOf(object);
    } else {
      std::size_t at = 1;
      while (at < all.size() && lengthOf(all.subspan(at), prose::being) == 0) ++at;
      if (at >= all.size()) return false;
      const Tokens said = all.subspan(at + lengthOf(all.subspan(at), prose::being));
      const Parts subject = partsOf(all.first(at));
      if (subject.empty()) return false;
      const bool names = std::ranges::any_of(said, [](const Token& each) {
        return each.kind == Token::Kind::quoted || Term{std::string(each.source)}.isProper();
      });
      if (names) return all[at].isWord("is") && giveValue(subject, said);
      // In "The folder is missing a file, so add it", "it" is another thing.
      const auto isOther = [](const Token& each) {
        return each.isWord("a an the my in on of with for by to not");
      };
      const bool left = all.size() > at + 1 && all[at + 1].isWord("left");
      if (!left && said.size() > 1 && std::ranges::any_of(said.subspan(1), isOther)) return false;
      topic_ = subject;
    }
    if (!topic_.empty()) rest_ = rest_.subspan(all.size());
    return !topic_.empty();
  }

  /// One more value for the form of the clause before.
  bool giveValue(Parts field, Tokens said) {
    const Parts value = partsOf(said);
    const bool fills = isOne(verb_, prose::making) || isOne(verb_, prose::changing) ||
                       isOne(verb_, prose::signingIn) || verb_ == "rename";
    if (!fills || field.size() != 1 || value.size() != 1 || !value[0].cue.empty()) return false;
    Parts& parts = result_.clauses.back().parts;
    parts.emplace_back(field[0]).cue = "with";
    parts.emplace_back(value[0]).cue = "set to";
    rest_ = {said.end(), rest_.end()};
    return true;
  }

  /// "it" and "its" stand for the subject of the remark before.
  void takeUpTopic(Parts& parts) {
    if (topic_.empty() || parts.empty()) return;
    if (parts[0].terms.empty() && isOne(parts[0].article, "it|them|him|her")) {
      parts.insert(parts.erase(parts.begin()), topic_.begin(), topic_.end());
    } else if (isOne(parts[0].article, "its|his|her|their")) {
      parts[0].article = "the";
      topic_[0].cue = "of";
      parts.insert(parts.end(), topic_.begin(), topic_.end());
    } else {
      return;
    }
    topic_.clear();
  }

  std::string takeGerund() {
    rest_ = rest_.subspan(1);
    take("on");
    return "click";
  }

  /// Whether the clause ends here, with "to" or "by" before the verb of another.
  bool takeLink() {
    if (rest_.size() < 2) return false;
    const Tokens after = rest_.subspan(1);
    const bool gestures = isOne(verb_, prose::pressing) || isOne(verb_, prose::unfolding) ||
                          isOne(verb_, prose::opening) || verb_ == "use";
    if (rest_[0].isWord("by") && after[0].isWord("clicking pressing hitting tapping")) {
      link_ = "by";
    } else if (rest_[0].isWord("to") && gestures && after.size() > 1 && beginsClause(after)) {
      link_ = "to";
    } else {
      return false;
    }
    rest_ = after;
    return true;
  }

  void readParts(Parts& parts) {
    bool joined = false;
    while (!rest_.empty() && rest_[0].kind != Token::Kind::stop && result_.obstacle.empty()) {
      if (rest_[0].kind == Token::Kind::conjunction) {
        // What stands before the verb ends at its comma.
        const bool endsFrame = &parts == &leading_ && rest_[0].text == "," &&
                               lengthOf(rest_.subspan(1), allVerbs()) > 0;
        if (endsFrame || beginsClause(rest_)) return;
        joined = true;
        rest_ = rest_.subspan(1);
        continue;
      }
      if (rest_[0].isWord("but") && lengthOf(rest_, "but not") == 0) return;
      if (takeLink()) return;
      if (skipAside()) continue;
      const std::size_t before = rest_.size();
      readPart(parts, std::exchange(joined, false));
      if (rest_.size() == before) refuse(fmt::format("`{}` cannot be read", rest_[0].source));
    }
  }

  std::size_t cueLength() const {
    // "Made In Italy" goes on, and "from: Zurich" begins anew.
    if (isCapital(rest_[0]) && rest_.data() != first_ &&
        rest_.data()[-1].kind == Token::Kind::word && !rest_[0].source.ends_with(':')) {
      return 0;
    }
    return std::max({lengthOf(rest_, prose::cues), lengthOf(rest_, prose::naming),
                     lengthOf(rest_, prose::saying)});
  }

  void readPart(Parts& parts, bool joined) {
    Part part{.joined = joined, .id = ++lastId_};
    const std::size_t cue = verb_.empty() ? lengthOf(rest_, prose::cues) : cueLength();
    part.cue = lowerText(rest_.first(cue));
    const bool afterColon = cue == 0 && !verb_.empty() && rest_.data()[-1].source.ends_with(':');
    rest_ = rest_.subspan(cue);
    if (afterColon && parts.empty()) part.cue = "saying";
    const bool relative = cue == 0 && !joined && !parts.empty() && !rest_.empty() &&
                          rest_[0].isWord("that which who where so");
    if (relative) refuse(fmt::format("the clause after \"{}\" takes judgement", rest_[0].source));
    part.negated = isOne(part.cue, prose::exceptions);
    if (part.isSaying() && !rest_.empty() && rest_[0].kind == Token::Kind::word) {
      readSaying(part);
    } else {
      if (!part.isName()) readDeterminers(part);
      readTerms(part, parts);
    }
    parts.push_back(std::move(part));
  }

  /// Unquoted, it runs to the end of its sentence, or to another verb.
  void readSaying(Part& part) {
    std::size_t end = 0;
    while (end < rest_.size() && rest_[end].kind != Token::Kind::stop &&
           !(rest_[end].text == "and" && beginsClause(rest_.subspan(end)))) {
      ++end;
    }
    while (rest_[end - 1].separates()) --end;
    if (rest_[0].isWord("that how why something"))
      refuse("it says what to write about, and not the words; put those in quotes");
    part.terms.push_back({std::string(core::sourceOf(rest_.first(end))), true});
    rest_ = rest_.subspan(end);
  }

  void readDeterminers(Part& part) {
    while (!rest_.empty() && rest_[0].kind == Token::Kind::word && !isCapital(rest_[0])) {
      const bool alone =
          rest_.size() == 1 || rest_[1].separates() || lengthOf(rest_.subspan(1), prose::cues) > 0;
      const auto* superlative = std::ranges::max_element(
          prose::superlatives, {}, [&](const auto& each) { return lengthOf(rest_, each.words); });
      if (lengthOf(rest_, prose::quantifiers) > 0) {
        part.every = !take(prose::quantifiers).empty();
      } else if (lengthOf(rest_, prose::articles) + lengthOf(rest_, prose::owners) > 0 ||
                 (rest_[0].isWord("it them him me us") || (alone && rest_[0].isWord("one")))) {
        part.article = rest_[0].text;
        rest_ = rest_.subspan(1);
      } else if (!alone && lengthOf(rest_, "no|not") > 0) {
        part.negated = !take("no|not").empty();
      } else if (!(alone && part.article.empty()) && !take(superlative->words).empty()) {
        part.superlative = superlative;
      } else if (ordinalOf(rest_[0]) != 0 && !namesField()) {
        part.ordinal = ordinalOf(rest_[0]);
        rest_ = rest_.subspan(1);
      } else {
        return;
      }
    }
  }

  /// "first name", "second class" and "3rd March" count nothing.
  bool namesField() const {
    return rest_.size() > 1 && (rest_[1].isWord("name class day") ||
                                std::ranges::any_of(core::words::months, [&](auto list) {
                                  return rest_[1].text.size() > 2 && isOne(rest_[1].text, list);
                                }));
  }

  void readTerms(Part& part, Parts& parts) {
    for (; !rest_.empty(); rest_ = rest_.subspan(1)) {
      if (const std::size_t length = lengthOf(rest_, prose::furniture); length == 3) {
        part.terms.push_back({"element"});
        rest_ = rest_.subspan(length - 1);
        continue;
      }
      const Token& token = rest_[0];
      if (token.kind == Token::Kind::strayQuote) return refuse("a quotation mark is not closed");
      if (token.kind == Token::Kind::quoted) {
        part.terms.push_back({token.text, true});
        continue;
      }
      // "March 4, 2027"
      const bool inDate = token.text == "," && rest_.size() > 1 && !part.terms.empty() &&
                          rest_[1].text.size() == 4 && core::numberOf<int>(rest_[1].text) &&
                          part.terms.size() > 1 && core::isDigit(part.terms.back().text[0]);
      if (inDate) continue;
      // "from Hobbs, NM"
      const bool inPlace = token.text == "," && rest_.size() > 1 && !part.terms.empty() &&
                           isOne(part.cue, "from|to|in") && rest_[1].source.size() == 2 &&
                           std::ranges::all_of(rest_[1].source, ::isupper);
      if (inPlace) {
        part.terms.back().text += ',';
        continue;
      }
      if (token.separates() || token.isWord("but") || asideLength() > 0) return;
      const bool started = !part.terms.empty() || !part.isName();
      if (started && cueLength() > 0) return;
      if (token.isWord("the my our a an that which who where so") && !part.terms.empty() &&
          !isCapital(token))
        return;
      if (!part.isName() && !isCapital(token)) requireNoJudgement();
      std::string text(token.source);
      while (text.size() > 1 && (text.ends_with(':') || text.ends_with('?'))) text.pop_back();
      const std::size_t owner = text.ends_with("'s") ? 2 : (text.ends_with("’s") ? 4 : 0);
      part.terms.push_back({text.substr(0, text.size() - owner)});
      if (owner > 0 && !part.isName()) {
        // "Ann's order" is the order of Ann.
        owned_.push_back({.cue = "of", .terms = std::exchange(part.terms, {}), .id = ++lastId_});
        part.article = "the";
        rest_ = rest_.subspan(1);
        readDeterminers(part);
        readTerms(part, parts);
        std::ranges::move(std::exchange(owned_, {}), std::back_inserter(leading_));
        return;
      }
      part.terms.back().text = text;
    }
  }

  void requireNoJudgement() {
    if (lengthOf(rest_, prose::conditions) > 0)
      refuse(fmt::format("\"{}\" makes it a condition", rest_[0].source));
    if (const std::size_t length = lengthOf(rest_, prose::tastes))
      refuse(fmt::format("\"{}\" takes judgement", core::sourceOf(rest_.first(length))));
  }

  const Token* first_;
  Tokens rest_;
  Clauses result_;
  /// Parts that the clause in hand, or the next, takes on at its end.
  Parts leading_;
  /// "In the shop, ...", which holds to the end of its sentence.
  Parts frame_;
  Parts topic_;
  Parts owned_;
  std::string verb_;
  std::string link_;
  int lastId_ = 0;
};

}  // namespace

bool Term::isProper() const {
  return quoted || std::ranges::any_of(text, [](char c) {
           return (c >= 'A' && c <= 'Z') || core::isDigit(c) || core::contains("@{_.#", {&c, 1});
         });
}

std::string Part::text(std::size_t first, std::size_t last) const {
  std::string words;
  for (std::size_t at = first; at < std::min(last, terms.size()); ++at)
    (words += at == first ? "" : " ") += terms[at].text;
  return words;
}

Clauses clausesOf(std::string_view goal) {
  if (goal.size() > longestGoal)
    return {.obstacle = fmt::format("it is longer than {} bytes", longestGoal)};
  if (core::isQuestion(goal)) return {.obstacle = "it is a question"};
  const std::vector<Token> tokens = core::tokensOf(goal);
  return Reader(tokens).run();
}

}  // namespace jevbridge::deciders::plain
