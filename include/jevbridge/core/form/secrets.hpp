#pragma once

// Recognising secrets by what they are called, and the one rule for where they may go.

#include <algorithm>
#include <string>
#include <string_view>

#include <jevbridge/core/page/observation.hpp>
#include <jevbridge/core/text/lexicon/secrets.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::core {

inline constexpr std::string_view redactedMark = "[redacted]";

/// Whether a value, field or URL parameter of this name holds a secret.
inline bool looksSecret(std::string_view name) {
  const std::string spaced = wordsOfKey(name);
  const Words words(spaced);
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::size_t end = Vocabulary::of(words::secrets).endAt(words, at, words.size());
    if (anyEntry(words::secretEndings, [&](auto tail) { return words[at].text.ends_with(tail); }))
      end = at + 1;
    if (end > at && Vocabulary::of(words::aboutSecrets).endAt(words, end, words.size()) == end)
      return true;
  }
  return spaced == "pass";
}

/// Whether what is typed into this control is a secret: a password, card number or one-time code.
inline bool holdsSecret(const Control& control) {
  if (control.inputType == "password") return true;
  if (!control.editable || control.inputType == "email" || control.inputType == "search") {
    return false;
  }
  for (const std::string_view purpose : {"-password", "one-time-code", "cc-number", "cc-csc"}) {
    // Forms put "new-password" on ordinary fields to turn autofill off, so it proves nothing.
    if (control.autocomplete.ends_with(purpose) && control.autocomplete != "new-password") {
      return true;
    }
  }
  // A sentence that mentions a password does not ask for one.
  constexpr std::size_t longestLabel = 40;
  const auto asksForOne = [](const std::string& label) {
    return label.size() <= longestLabel && looksSecret(label);
  };
  if (!control.name.empty()) return asksForOne(control.name);
  return std::any_of(control.aliases.begin(), control.aliases.end(), asksForOne);
}

/// Whether the secret of this name may go into a field that its owner did not name. Even on its
/// own site, a page could have it published or sent as a search.
inline bool mayTakeSecret(const Control& field, std::string_view secretName) {
  if (holdsSecret(field)) return true;
  return field.editable && !looksSecret(secretName) && field.role != "searchbox" &&
         !hasWords("textarea richtext search", field.inputType);
}

}  // namespace jevbridge::core
