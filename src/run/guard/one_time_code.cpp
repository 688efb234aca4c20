#include "run/guard/one_time_code.hpp"

#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <array>
#include <boost/endian/conversion.hpp>

#include <jevbridge/core/redaction/encodings.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::run {

namespace {

/// Empty if `text` is not base32. Sites show keys in groups and in either case.
std::string fromBase32(std::string_view text) {
  constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz234567";
  std::string bytes;
  std::uint32_t buffer = 0;
  int bits = 0;
  for (const char c : core::asciiLower(text)) {
    if (core::contains(" +-=", {&c, 1})) continue;
    const auto digit = alphabet.find(c);
    if (digit == std::string_view::npos) return {};
    buffer = buffer << 5 | digit;
    bits += 5;
    if (bits >= 8) bytes += static_cast<char>(buffer >> (bits -= 8));
  }
  return bytes;
}

int numberIn(std::string_view text) {
  return static_cast<int>(core::detail::wholeNumber(text, 10).value_or(0));
}

}  // namespace

bool OneTimeCode::describedBy(std::string_view text) {
  return core::asciiLower(core::trimmed(text)).starts_with("otpauth://");
}

OneTimeCode::OneTimeCode(std::string_view url, std::string_view name) {
  const auto require = [&](bool holds, std::string_view need) {
    if (holds) return;
    throw core::usageError(fmt::format("The otpauth URL of secret \"{}\" needs {}.", name, need));
  };
  auto parsed = core::parseUri(core::strictSpelling(url));
  require(parsed && core::asciiLower(parsed->host()) == "totp", "to start with otpauth://totp/");
  for (const auto& parameter : parsed->params()) {
    const std::string key = core::asciiLower(parameter.key);
    if (key == "secret") seed_ = parameter.value;
    if (key == "algorithm") algorithm_ = core::asciiLower(parameter.value);
    if (key == "digits") digits_ = numberIn(parameter.value);
    if (key == "period") period_ = numberIn(parameter.value);
  }
  key_ = fromBase32(seed_);
  require(!key_.empty(), "a base32 \"secret\" parameter");
  require(algorithm_ == "sha1" || algorithm_ == "sha256" || algorithm_ == "sha512",
          "the algorithm SHA1, SHA256 or SHA512");
  require(digits_ >= 6 && digits_ <= 10, "6 to 10 digits");
  require(period_ > 0, "a period in whole seconds");
}

std::string OneTimeCode::at(std::int64_t epochSeconds) const {
  std::array<unsigned char, 8> counter{};
  boost::endian::store_big_s64(counter.data(), epochSeconds / period_);
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  if (!HMAC(EVP_get_digestbyname(algorithm_.c_str()), key_.data(), static_cast<int>(key_.size()),
            counter.data(), counter.size(), digest.data(), &size)) {
    throw core::environmentError(fmt::format("OpenSSL cannot compute HMAC-{}.", algorithm_));
  }
  const auto number = boost::endian::load_big_u32(&digest.at(digest.at(size - 1) & 15));
  return fmt::format("{:010}", number & 0x7FFFFFFF).substr(10 - digits_);
}

}  // namespace jevbridge::run
