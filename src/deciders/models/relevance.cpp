#include "deciders/models/relevance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <jevbridge/core/text/words.hpp>

namespace jevbridge::deciders {
namespace {

constexpr std::string_view fillerWords = "a an and as at by for in is it of on or the then with";

std::string singular(std::string_view word) {
  if (word.size() > 3 && word.ends_with('s')) word.remove_suffix(1);
  return std::string(word);
}

}  // namespace

Relevance::Relevance(std::string_view wanted) {
  const std::string words = core::wordsOf(wanted);
  for (const auto word : core::piecesOf(words)) {
    if (!core::hasWords(fillerWords, word)) {
      wordNumbers_.try_emplace(singular(word), wordNumbers_.size());
    }
  }
  textsWithWord_.resize(wordNumbers_.size());
}

std::size_t Relevance::add(std::string_view text) {
  auto& shared = sharedWords_.emplace_back();
  const std::string words = core::wordsOf(text);
  for (const auto word : core::piecesOf(words)) {
    const auto found = wordNumbers_.find(singular(word));
    if (found == wordNumbers_.end() || std::ranges::count(shared, found->second) > 0) continue;
    shared.push_back(found->second);
    ++textsWithWord_[found->second];
  }
  return sharedWords_.size() - 1;
}

double Relevance::scoreOf(std::size_t text) const {
  double score = 0;
  for (const auto word : sharedWords_[text]) {
    score += std::log(static_cast<double>(sharedWords_.size() + 1) /
                      static_cast<double>(textsWithWord_[word]));
  }
  return score;
}

std::vector<std::size_t> highest(const std::vector<double>& scores, std::size_t limit,
                                 std::size_t skip) {
  std::vector<std::size_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t index) { return scores[index]; });
  order.erase(order.begin(), order.begin() + std::min(skip, order.size()));
  order.resize(std::min(limit, order.size()));
  std::ranges::sort(order);
  return order;
}

std::vector<std::size_t> mostRelevant(const std::vector<std::string>& texts,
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

}  // namespace jevbridge::deciders
