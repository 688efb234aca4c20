#pragma once

// What secrets are called.

#include <string_view>

namespace jevbridge::core::words {

inline constexpr std::string_view secrets =
    "pwd|pw|passcode|passphrase|pass phrase|secret|token|api key|apikey|private key|access key|"
    "credential|credentials|cvv|cvc|card number|cardnumber|cc number|security code|one time code|"
    "otp|totp|pin|mot de passe|contraseña|senha|пароль|密码|密碼|パスワード|비밀번호";

/// These also end longer words.
inline constexpr std::string_view secretEndings = "password|passwd|passwort|kennwort|wachtwoord";

/// "Token name" and "password hint" are about a secret, and are none.
inline constexpr std::string_view aboutSecrets =
    "name|label|title|description|hint|question|type|length|count|limit|expiry|expiration|scope|"
    "symbol|policy|url";

}  // namespace jevbridge::core::words
