#pragma once

#include <algorithm>
#include <string_view>

#include <jevbridge/core/task/emulation.hpp>

namespace jevbridge::core {

/// Names and sizes are Playwright's.
struct Device {
  std::string_view name;
  Viewport viewport;
  double pixelRatio = 1;
  /// What its user agent has in brackets.
  std::string_view platform;

  bool mobile() const { return !platform.starts_with("Windows"); }
};

inline constexpr Device devices[] = {
    {"iPhone SE", {320, 568}, 2, "iPhone; CPU iPhone OS 10_3_1 like Mac OS X"},
    {"iPhone 12", {390, 664}, 3, "iPhone; CPU iPhone OS 14_4 like Mac OS X"},
    {"iPhone 13", {390, 664}, 3, "iPhone; CPU iPhone OS 15_0 like Mac OS X"},
    {"iPhone 14", {390, 664}, 3, "iPhone; CPU iPhone OS 16_0 like Mac OS X"},
    {"iPhone 15", {393, 659}, 3, "iPhone; CPU iPhone OS 17_5 like Mac OS X"},
    {"iPhone 15 Pro", {393, 659}, 3, "iPhone; CPU iPhone OS 17_5 like Mac OS X"},
    {"iPhone 15 Pro Max", {430, 739}, 3, "iPhone; CPU iPhone OS 17_5 like Mac OS X"},
    {"iPad Mini", {768, 1024}, 2, "iPad; CPU OS 12_2 like Mac OS X"},
    {"iPad Pro 11", {834, 1194}, 2, "iPad; CPU OS 12_2 like Mac OS X"},
    {"Pixel 5", {393, 727}, 2.75, "Linux; Android 11; Pixel 5"},
    {"Pixel 7", {412, 839}, 2.625, "Linux; Android 14; Pixel 7"},
    {"Galaxy S24", {360, 780}, 3, "Linux; Android 14; SM-S921U"},
    {"Desktop Chrome", {1280, 720}, 1, "Windows NT 10.0; Win64; x64"},
};

/// Null for none.
inline const Device* deviceNamed(std::string_view name) {
  const auto* found = std::ranges::find_if(
      devices, [&](const Device& each) { return asciiLower(each.name) == asciiLower(name); });
  return found == std::end(devices) ? nullptr : found;
}

}  // namespace jevbridge::core
