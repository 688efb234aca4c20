#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mcp/basics.hpp"

namespace jevbridge::mcp {

/// The latest snapshot, as lines of ARIA YAML whose refs carry its revision: "r3e12".
class Outline {
 public:
  /// Replaces it with one of `page`. A `depth` of 1 leaves out the options of dropdowns.
  void take(const json::object& page, double depth);
  /// Ends its refs and pages.
  void drop() { held_ = false; }

  /// The engine's ref for one of this snapshot's; a usage error for any other.
  std::string engineRef(std::string_view ref) const;
  /// The lines of an action's changes, with refs as this snapshot writes them.
  json::array withRevision(json::array changes) const;
  /// Throws a usage error unless `id` is this snapshot's.
  void require(std::string_view id) const;
  /// Adds the lines from `offset`, counted from 1, to `facts`. Without a `limit`, as many as fit.
  void addTo(json::object& facts, std::size_t offset = 1, std::optional<double> limit = {}) const;

 private:
  std::string id() const { return "r" + std::to_string(revision_); }
  void addControl(const json::object& control, double depth);

  int revision_ = 0;
  bool held_ = false;
  json::object heading_;
  std::vector<std::string> lines_;
};

}  // namespace jevbridge::mcp
