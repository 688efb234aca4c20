#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace jevbridge::run {

/// The generator of RFC 6238 codes that an `otpauth://totp/` URL describes.
class OneTimeCode {
 public:
  static bool describedBy(std::string_view text);
  /// Throws a usage error about the secret called `name`, without quoting the URL.
  OneTimeCode(std::string_view url, std::string_view name);

  std::string at(std::int64_t epochSeconds) const;
  /// The key as the URL spells it.
  const std::string& seed() const { return seed_; }

 private:
  std::string seed_;
  std::string key_;
  std::string algorithm_ = "sha1";
  int digits_ = 6;
  int period_ = 30;
};

}  // namespace jevbridge::run
