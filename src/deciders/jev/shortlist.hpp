#pragma once

// Which controls of a large page get a place in a request.

#include <string>
#include <unordered_set>

#include "deciders/jev/scene.hpp"

namespace jevbridge::deciders::jev {

class Shortlist {
 public:
  /// The `limit` controls that rank highest. Those that have just appeared, and those that
  /// `search` found, are favoured.
  Offer offer(const Scene& scene, std::size_t limit);

  /// Shows the model the controls that were left out, thousands at a time, until it picks some.
  /// False when it has seen them all.
  Async<bool> search(const Scene& scene);

 private:
  std::uint64_t fingerprint_ = 0;
  std::unordered_set<std::string> favoured_;
  /// How many of the left-out controls have been shown.
  std::size_t searched_ = 0;
};

}  // namespace jevbridge::deciders::jev
