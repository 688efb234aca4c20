#pragma once

// The rows among which a control was chosen, so that a recipe can tell when they have changed.

#include <fmt/format.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <string>
#include <string_view>

#include <jevbridge/core/page/controls.hpp>

namespace jevbridge::core {

inline std::string digestOf(std::string_view text) {
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:08x}", crc.checksum());
}

/// The controls that were on offer beside `chosen`, with it: its namesakes, or else the links,
/// options or boxes that stand in one column with it.
inline Controls rivalsOf(const Observation& page, const Control& chosen) {
  Controls kind = pointersTo(page.controls);
  std::erase_if(kind, [&](const Control* other) {
    return other->role != chosen.role || isBehindCover(*other, page) != isBehindCover(chosen, page);
  });
  Controls namesakes = kind;
  std::erase_if(namesakes, [&](const Control* other) { return other->name != chosen.name; });
  const bool listed = hasRole(chosen, "link option radio clickable row") ||
                      std::ranges::any_of(chosen.name, isDigit);
  if (namesakes.size() > 1 || !listed) return namesakes;
  std::erase_if(kind, [&](const Control* other) {
    const bool aligned = other->box.x == chosen.box.x ||
                         (other->box.y == chosen.box.y && other->box.width == chosen.box.width);
    return !aligned || other->form != chosen.form;
  });
  return kind;
}

inline std::string digestOf(const Controls& rivals) {
  std::string rows;
  for (const Control* rival : rivals) rows += rival->name + "\n" + rival->context + "\n";
  return digestOf(rows);
}

}  // namespace jevbridge::core
