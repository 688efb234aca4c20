#pragma once

// The forms in which a page or a URL may carry a secret.

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/text.hpp>

namespace jevbridge::core::detail {

/// The base64 digits that `text` alone decides when it begins `offset` bytes into a group of three,
/// and with `last` also the digit that ends a message.
inline std::string base64Digits(std::string_view text, int offset, bool last) {
  constexpr std::string_view alphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string digits;
  std::uint32_t buffer = 0;
  int bits = offset * 2;
  for (const unsigned char byte : text) {
    buffer = buffer << 8 | byte;
    for (bits += 8; bits >= 6; bits -= 6) digits += alphabet[buffer >> (bits - 6) & 63];
  }
  if (last && bits > 0) digits += alphabet[buffer << (6 - bits) & 63];
  return digits.substr(offset == 0 ? 0 : 1);
}

/// A card number as fields reformat it: bare, in fours, or 4-6-5.
inline void addCardSpellings(std::set<std::string>& spellings, std::string digits) {
  std::erase_if(digits, [](char c) { return c == ' ' || c == '-'; });
  if (digits.size() < 12 || !std::all_of(digits.begin(), digits.end(), isDigit)) return;
  spellings.insert(digits);
  for (const char* separator : {" ", "-"}) {
    std::string fours = digits.substr(0, 4);
    for (std::size_t i = 4; i < digits.size(); i += 4) fours += separator + digits.substr(i, 4);
    spellings.insert(fours);
    spellings.insert(std::string(digits).insert(10, separator).insert(4, separator));
  }
}

/// `secret` as a person would read it on a page: trimmed, regrouped, or in another letter case.
inline std::set<std::string> readableSpellings(const std::string& secret) {
  std::set<std::string> spellings = {secret, std::string(trimmed(secret))};
  addCardSpellings(spellings, secret);
  // In another case, a plain word is more likely to be the page's own.
  if (secret.size() >= 6 && !std::all_of(secret.begin(), secret.end(), isAsciiLetter)) {
    std::string upper = secret;
    for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    spellings.insert({upper, asciiLower(secret)});
  }
  spellings.erase("");
  return spellings;
}

/// Those, and `secret` in hex and base64. Escapes are undone in the text instead: see `Unescaped`.
inline std::set<std::string> allSpellings(const std::string& secret) {
  auto spellings = readableSpellings(secret);
  if (secret.size() < 4) return spellings;
  const std::vector<unsigned char> bytes(secret.begin(), secret.end());
  spellings.insert(fmt::format("{:02x}", fmt::join(bytes, "")));
  spellings.insert(fmt::format("{:02X}", fmt::join(bytes, "")));
  for (int variant = 0; variant < 6; ++variant) {
    std::string digits = base64Digits(secret, variant / 2, variant % 2 == 1);
    if (digits.size() < 6) continue;
    spellings.insert(digits);
    std::replace(digits.begin(), digits.end(), '+', '-');
    std::replace(digits.begin(), digits.end(), '/', '_');
    spellings.insert(digits);
  }
  return spellings;
}

/// An escape at the start of some text: how long it is, and what it stands for.
struct Escape {
  std::size_t length = 0;
  std::string meaning;
};
using EscapeReader = std::optional<Escape> (*)(std::string_view);

inline std::optional<std::uint32_t> wholeNumber(std::string_view digits, int base) {
  std::uint32_t number = 0;
  const char* end = digits.data() + digits.size();
  const auto parsed = std::from_chars(digits.data(), end, number, base);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(number) : std::nullopt;
}

inline std::optional<Escape> codePointEscape(std::size_t length,
                                             std::optional<std::uint32_t> code) {
  if (!code || *code > 0x10FFFF) return std::nullopt;
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(*code), bytes.data());
  return Escape{length, std::string(bytes.begin(), bytes.begin() + size)};
}

inline std::optional<Escape> percentEscape(std::string_view text) {
  if (text[0] != '%' || text.size() < 3) return std::nullopt;
  const auto byte = wholeNumber(text.substr(1, 2), 16);
  return byte ? std::optional(Escape{3, std::string(1, static_cast<char>(*byte))}) : std::nullopt;
}

inline std::optional<Escape> formEscape(std::string_view text) {
  return text[0] == '+' ? Escape{1, " "} : percentEscape(text);
}

inline std::optional<Escape> htmlEscape(std::string_view text) {
  constexpr std::size_t longest = 10;
  const auto end = text[0] == '&' ? text.substr(0, longest).find(';') : std::string_view::npos;
  if (end == std::string_view::npos) return std::nullopt;
  const auto name = text.substr(1, end - 1);
  if (name.starts_with("#x")) return codePointEscape(end + 1, wholeNumber(name.substr(2), 16));
  if (name.starts_with('#')) return codePointEscape(end + 1, wholeNumber(name.substr(1), 10));
  constexpr auto named = std::to_array<std::pair<std::string_view, const char*>>(
      {{"amp", "&"}, {"lt", "<"}, {"gt", ">"}, {"quot", "\""}, {"apos", "'"}});
  for (const auto& [entity, meaning] : named) {
    if (name == entity) return Escape{end + 1, meaning};
  }
  return std::nullopt;
}

/// JSON's, JavaScript's and Markdown's.
inline std::optional<Escape> backslashEscape(std::string_view text) {
  if (text[0] != '\\' || text.size() < 2) return std::nullopt;
  if (text[1] == 'x' && text.size() >= 4) {
    return codePointEscape(4, wholeNumber(text.substr(2, 2), 16));
  }
  if (text[1] == 'u' && text.size() >= 6) {
    const auto unit = wholeNumber(text.substr(2, 4), 16);
    const bool paired = unit && *unit >> 10 == 0xD800 >> 10 && text.size() >= 12;
    const auto low = paired ? wholeNumber(text.substr(8, 4), 16) : std::nullopt;
    if (!unit || !low) return codePointEscape(6, unit);
    return codePointEscape(12, 0x10000 + ((*unit & 0x3FF) << 10 | (*low & 0x3FF)));
  }
  const auto control = std::string_view("nrt").find(text[1]);
  return Escape{2, std::string(1, control == std::string_view::npos ? text[1] : "\n\r\t"[control])};
}

/// A text with one layer of escapes undone.
struct Unescaped {
  Unescaped(std::string_view source, EscapeReader read) {
    for (std::size_t at = 0; at < source.size();) {
      const auto escape = read(source.substr(at));
      text += escape ? std::string_view(escape->meaning) : source.substr(at, 1);
      origin.resize(text.size(), static_cast<std::uint32_t>(at));
      at += escape ? escape->length : 1;
    }
    origin.push_back(static_cast<std::uint32_t>(source.size()));
  }

  std::string text;
  /// Where each byte of `text`, and its end, lies in the source.
  std::vector<std::uint32_t> origin;
};

}  // namespace jevbridge::core::detail
