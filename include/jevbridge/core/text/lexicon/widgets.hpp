#pragma once

// What the small buttons inside widgets are called.

#include <string_view>

namespace jevbridge::core::words {

/// The button that opens or closes a branch.
inline constexpr std::string_view twisties =
    "expand|collapse|toggle|arrow|chevron|caret|triangle|twisty|unfold|fold|plus|minus|aufklappen|"
    "zuklappen|développer|réduire|expandir|contraer";

}  // namespace jevbridge::core::words
