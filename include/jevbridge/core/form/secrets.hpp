#pragma once

// Recognising secrets by what they are called.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include <jevbridge/core/page/observation.hpp>
#include <jevbridge/core/text/text.hpp>

namespace jevbridge::core {

inline constexpr std::string_view redactedMark = "[redacted]";

namespace detail {

/// " new password " for "newPassword2" or "New_password:".
inline std::string spacedWords(std::string_view name) {
  const auto lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  std::string words;
  char previous = ' ';
  for (const char c : name) {
    if (lower(previous) && upper(c)) words += ' ';
    words += lower(c) || upper(c) || static_cast<unsigned char>(c) >= 0x80 ? c : ' ';
    previous = c;
  }
  return " " + folded(words) + " ";
}

}  // namespace detail

/// Whether a value, field or URL parameter of this name holds a secret.
inline bool looksSecret(std::string_view name) {
  // A space marks where a word must begin or end.
  static constexpr auto terms = std::to_array<std::string_view>(
      {"password ",       "passwd ",         " pwd ",          " pw ",         " passcode ",
       " passphrase ",    " pass phrase ",   " secret ",       " token ",      " api key ",
       " apikey ",        " private key ",   " access key ",   " credential ", " credentials ",
       " cvv ",           " cvc ",           " card number ",  " cardnumber ", " cc number ",
       " security code ", " one time code ", " otp ",          " totp ",       " pin ",
       "passwort ",       "kennwort ",       " mot de passe ", " contraseña ", " senha ",
       "wachtwoord ",     " пароль ",        "密码",           "密碼",         "パスワード",
       "비밀번호"});
  // "Token name" and "password hint" are about a secret, and are none.
  static constexpr auto attributes = std::to_array<std::string_view>(
      {"name ", "label ", "title ", "description ", "hint ", "question ", "type ", "length ",
       "count ", "limit ", "expiry ", "expiration ", "scope ", "symbol ", "policy ", "url "});
  const std::string words = detail::spacedWords(name);
  if (words == " pass ") return true;
  return std::any_of(terms.begin(), terms.end(), [&](std::string_view term) {
    const auto at = words.find(term);
    if (at == std::string::npos) return false;
    const auto following = std::string_view(words).substr(at + term.size());
    return std::none_of(attributes.begin(), attributes.end(),
                        [&](std::string_view each) { return following.starts_with(each); });
  });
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

}  // namespace jevbridge::core
