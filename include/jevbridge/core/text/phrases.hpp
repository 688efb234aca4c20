#pragma once

// Looking words up in the lexicon's lists. A list has "|" between its entries, which are spelt as
// people write them; a final "*" allows any ending.

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/words.hpp>

namespace jevbridge::core {

/// Calls `visit` for each entry of a list, until it returns true.
template <class Visit>
bool anyEntry(std::string_view list, Visit visit) {
  return std::ranges::any_of(piecesOf(list, '|'), visit);
}

/// A list, read once and indexed.
class Vocabulary {
 public:
  static const Vocabulary& of(std::string_view list) {
    thread_local std::map<std::string, Vocabulary, std::less<>> known;
    const auto found = known.find(list);
    return found != known.end() ? found->second
                                : known.emplace(list, Vocabulary(list)).first->second;
  }

  /// Where the longest entry ends that starts at `first` and stays before `limit`; else `first`.
  std::size_t endAt(const Words& words, std::size_t first, std::size_t limit) const {
    std::size_t end = first;
    if (first >= limit || words[first].before == Gap::tight) return end;
    std::string phrase;
    for (std::size_t at = first; at < limit && phrase.size() < longest_; ++at) {
      if (at > first && words[at].before != Gap::tight) phrase += ' ';
      const std::size_t known = phrase.size();
      phrase += words[at].text;
      const auto isStem = [&](const std::string& stem) {
        return stem.size() > known && phrase.starts_with(stem);
      };
      if (std::ranges::any_of(stems_, isStem) ||
          (words.gapBefore(at + 1) != Gap::tight && entries_.contains(phrase))) {
        end = at + 1;
      }
    }
    return end;
  }

  /// Whether an entry lies within `span`.
  bool isIn(const Words& words, Span span) const {
    for (std::size_t at = span.first; at < span.last; ++at) {
      if (endAt(words, at, span.last) > at) return true;
    }
    return false;
  }

  /// Whether `span` is one entry.
  bool is(const Words& words, Span span) const {
    return span.size() > 0 && endAt(words, span.first, span.last) == span.last;
  }

 private:
  explicit Vocabulary(std::string_view list) {
    for (const auto entry : piecesOf(list, '|')) {
      std::string phrase = wordsOf(entry, Gap::tight);
      longest_ = std::max(longest_, phrase.size());
      if (entry.ends_with('*')) {
        stems_.push_back(std::move(phrase));
      } else {
        entries_.insert(std::move(phrase));
      }
    }
  }

  std::set<std::string> entries_;
  std::vector<std::string> stems_;
  std::size_t longest_ = 0;
};

/// A text, to be searched for the phrases of a list.
class Phrases {
 public:
  explicit Phrases(std::string_view text) : words_(text) {}

  std::size_t wordCount() const {
    return std::ranges::count_if(words_, [](const Word& word) {
      return word.before != Gap::tight && word.before != Gap::unspaced;
    });
  }

  bool has(std::string_view list) const {
    return Vocabulary::of(list).isIn(words_, {0, words_.size()});
  }

  /// Whether all of the text is one entry.
  bool is(std::string_view list) const {
    return Vocabulary::of(list).is(words_, {0, words_.size()});
  }

  /// The verb of a command comes first, or in German and Japanese last.
  bool startsOrEndsWith(std::string_view list) const {
    return anyFound(list, [&](Span span) {
      while (words_.gapBefore(span.last) == Gap::unspaced) ++span.last;
      return span.first == 0 || span.last == words_.size();
    });
  }

  /// The text with one meaningless word in the place of each entry.
  Phrases without(std::string_view list) const {
    std::string rest;
    std::size_t done = 0;
    anyFound(list, [&](Span span) {
      if (words_[span.first].begin < done) return false;
      (rest += words_.text().substr(done, words_[span.first].begin - done)) += "xx";
      done = words_[span.last - 1].end;
      return false;
    });
    return done == 0 ? *this : Phrases(rest += words_.text().substr(done));
  }

  /// Whether one of the list's words comes just before a number of three digits or more.
  bool numbers(std::string_view list) const {
    return anyFound(list, [&](Span span) {
      return span.last < words_.size() && digitsOf(words_[span.last].text).size() >= 3;
    });
  }

 private:
  template <class Test>
  bool anyFound(std::string_view list, Test test) const {
    const Vocabulary& vocabulary = Vocabulary::of(list);
    for (std::size_t at = 0; at < words_.size(); ++at) {
      const std::size_t end = vocabulary.endAt(words_, at, words_.size());
      if (end > at && test(Span{at, end})) return true;
    }
    return false;
  }

  Words words_;
};

}  // namespace jevbridge::core
