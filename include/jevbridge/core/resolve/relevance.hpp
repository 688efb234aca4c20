#pragma once

// Which of too many things are worth showing to a model. This only shortlists, and never picks.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <jevbridge/core/text/lexicon/names.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::core {

namespace detail {

inline std::string singular(std::string_view word) {
  if (word.size() > 3 && word.ends_with('s')) word.remove_suffix(1);
  return std::string(word);
}

}  // namespace detail

/// Scores the texts of one collection by the words they share with what is wanted. A word that
/// few of them have counts for more, so "Invoice 1042" stands out among a thousand invoices.
class Relevance {
 public:
  explicit Relevance(std::string_view wanted);

  /// Adds a text to the collection and returns its number, counting from zero.
  std::size_t add(std::string_view text);
  /// Zero when the text shares no word. Final once every text has been added.
  double scoreOf(std::size_t text) const;

 private:
  std::unordered_map<std::string, std::size_t> wordNumbers_;
  std::vector<std::size_t> textsWithWord_;
  std::vector<std::vector<std::size_t>> sharedWords_;
};

inline Relevance::Relevance(std::string_view wanted) {
  const std::string words = wordsOf(wanted);
  for (const auto word : piecesOf(words)) {
    if (!Phrases(word).is(words::fillers) && !Phrases(word).is(words::connectives)) {
      wordNumbers_.try_emplace(detail::singular(word), wordNumbers_.size());
    }
  }
  textsWithWord_.resize(wordNumbers_.size());
}

inline std::size_t Relevance::add(std::string_view text) {
  auto& shared = sharedWords_.emplace_back();
  const std::string words = wordsOf(text);
  for (const auto word : piecesOf(words)) {
    const auto found = wordNumbers_.find(detail::singular(word));
    if (found == wordNumbers_.end() || std::ranges::count(shared, found->second) > 0) continue;
    shared.push_back(found->second);
    ++textsWithWord_[found->second];
  }
  return sharedWords_.size() - 1;
}

inline double Relevance::scoreOf(std::size_t text) const {
  double score = 0;
  for (const auto word : sharedWords_[text]) {
    score += std::log(static_cast<double>(sharedWords_.size() + 1) /
                      static_cast<double>(textsWithWord_[word]));
  }
  return score;
}

/// The indexes of the `limit` highest `scores` after the `skip` highest, in ascending order.
/// Of equal scores the earlier wins.
inline std::vector<std::size_t> highest(const std::vector<double>& scores, std::size_t limit,
                                        std::size_t skip = 0) {
  std::vector<std::size_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t index) { return scores[index]; });
  order.erase(order.begin(), order.begin() + std::min(skip, order.size()));
  order.resize(std::min(limit, order.size()));
  std::ranges::sort(order);
  return order;
}

/// The indexes of the `limit` `texts` that best fit `wanted`, in ascending order.
inline std::vector<std::size_t> mostRelevant(const std::vector<std::string>& texts,
                                             std::string_view wanted, std::size_t limit) {
  std::vector<double> scores(texts.size());
  if (texts.size() > limit) {
    Relevance relevance(wanted);
    for (const auto& text : texts) relevance.add(text);
    for (std::size_t index = 0; index < texts.size(); ++index) {
      scores[index] = relevance.scoreOf(index);
    }
  }
  return highest(scores, limit);
}

}  // namespace jevbridge::core
