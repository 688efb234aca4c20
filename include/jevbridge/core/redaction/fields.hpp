#pragma once

// Credentials in bodies, headers and logged objects, which are known by the names that they bear.

#include <string>
#include <string_view>

#include <jevbridge/core/redaction/links.hpp>

namespace jevbridge::core {

inline bool namesCredential(std::string_view name) {
  const std::string key = detail::squashed(name);
  return looksSecret(name) || key.ends_with("cookie") ||
         detail::anyListed(words::credentialEndings, [&](auto end) { return key.ends_with(end); });
}

inline bool headerIsCredential(std::string_view name) {
  const std::string key = detail::squashed(name);
  return namesCredential(name) || contains(key, "auth") || contains(key, "session") ||
         key.ends_with("key");
}

/// `text` with a mark for each credential in the JSON that it holds, whole or cut short. Words
/// stay, since `"password": "is too short"` is a cause and no password.
inline std::string withoutCredentialMembers(std::string text) {
  constexpr std::size_t longestName = 60;
  for (auto colon = text.find("\":", 1); colon != std::string::npos;
       colon = text.find("\":", colon + 2)) {
    const std::size_t name = text.rfind('"', colon - 1) + 1;
    const std::size_t quote = text.find_first_not_of(' ', colon + 2);
    if (colon - name > longestName || quote == std::string::npos || text[quote] != '"') continue;
    const std::string value = text.substr(quote + 1, text.find('"', quote + 1) - quote - 1);
    const bool words = contains(value, " ") || (value.size() < 20 && digitsOf(value).empty());
    if (!words &&
        (detail::isSignedToken(value) || namesCredential(text.substr(name, colon - name))))
      text.replace(quote + 1, value.size(), redactedMark);
  }
  return text;
}

}  // namespace jevbridge::core
