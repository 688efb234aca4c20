#pragma once

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <string>
#include <string_view>

namespace jevbridge::core {

inline std::string toBase64(std::string_view bytes) {
  namespace iterators = boost::archive::iterators;
  using Digits = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  std::string text(Digits(bytes.data()), Digits(bytes.data() + bytes.size()));
  return text.append((3 - bytes.size() % 3) % 3, '=');
}

/// Throws a `std::exception` for a character that is no base64 digit.
inline std::string fromBase64(std::string_view text) {
  namespace iterators = boost::archive::iterators;
  using Bytes = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  // The iterator's own end is reliable only after whole groups of four, so bytes are counted.
  std::string bytes((text.find_last_not_of('=') + 1) * 3 / 4, '\0');
  Bytes next(text.data());
  for (char& byte : bytes) {
    byte = static_cast<char>(*next);
    ++next;
  }
  return bytes;
}

}  // namespace jevbridge::core
