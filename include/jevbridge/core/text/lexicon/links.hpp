#pragma once

// What the names in a URL say of the values that follow them. Each list is of whole names, in lower
// case and without separators.

#include <string_view>

namespace jevbridge::core::words {

/// A name that is or ends in one of these holds a credential, whatever the value looks like.
inline constexpr std::string_view credentialEndings =
    "signature jwt token hmac sessionid sessid samlresponse samlart assertion authorization "
    "credential verifier authcode authorizationcode verificationcode confirmationcode resetcode "
    "logincode accesscode oobcode devicecode authkey secretkey";

/// These hold a credential or something as plain as a country: the value's look decides.
inline constexpr std::string_view maybeCredentials =
    "code key sig auth sid session ticket hash nonce bearer invite invitation reset magic";

/// A path that has one of these leads to something that a token opens.
inline constexpr std::string_view tokenPaths =
    "token auth login signin sso session reset recover verif confirm activat invit magic "
    "unsubscribe share secret hook key code";

/// A name that is or ends in one of these holds an id or a search, however random it looks.
inline constexpr std::string_view identifierEndings =
    "id sha ref commit blob tree revision version query search slug cursor";

}  // namespace jevbridge::core::words
