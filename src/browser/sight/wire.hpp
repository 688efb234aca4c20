#pragma once

// Reads the compact form in which page/see/look.js describes a document.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <jevbridge/core/data/json.hpp>
#include <jevbridge/core/page/observation.hpp>

namespace jevbridge::browser::wire {

struct Ref {
  int frame = 0;
  std::int64_t element = 0;
};

/// "e" for a top frame, else such as "f2e".
std::string refPrefix(int frame);
std::optional<Ref> parseRef(std::string_view text);

/// Where a frame's viewport lies in another's, and how much it is magnified.
struct Placement {
  core::Point origin;
  double scale = 1;

  core::Point operator()(core::Point inner) const {
    return {origin.x + inner.x * scale, origin.y + inner.y * scale};
  }
  core::Box operator()(const core::Box& inner) const {
    const auto corner = (*this)(core::Point{inner.x, inner.y});
    return {corner.x, corner.y, inner.width * scale, inner.height * scale};
  }
  Placement operator()(const Placement& inner) const {
    return {(*this)(inner.origin), inner.scale * scale};
  }
};

core::Point readPoint(const json::object& point);
Placement readPlacement(const json::object& placement);
/// From `left`, `top`, `right` and `bottom`.
core::Box readEdges(const json::object& edges);

/// Its box is still in its own frame's coordinates. `previous` came before it in a list.
core::Control readControl(const json::array& fields, const std::string& prefix,
                          const core::Control& previous = {});
core::Surroundings readSurroundings(const json::object& source, const std::string& prefix);
void readScrollFlags(const json::object& report, core::Observation& page);

}  // namespace jevbridge::browser::wire
