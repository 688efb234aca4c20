#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace jevbridge::deciders {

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

/// The indexes of the `limit` highest `scores` after the `skip` highest, in ascending order.
/// Of equal scores the earlier wins.
std::vector<std::size_t> highest(const std::vector<double>& scores, std::size_t limit,
                                 std::size_t skip = 0);

/// The indexes of the `limit` `texts` that best fit `wanted`, in ascending order.
std::vector<std::size_t> mostRelevant(const std::vector<std::string>& texts,
                                      std::string_view wanted, std::size_t limit);

}  // namespace jevbridge::deciders
