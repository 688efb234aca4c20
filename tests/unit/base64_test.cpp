#include <doctest/doctest.h>

#include <jevbridge/core/data/base64.hpp>

using namespace jevbridge::core;

TEST_CASE("base64 keeps every byte at every length") {
  CHECK(toBase64("tea") == "dGVh");
  CHECK(toBase64("teas") == "dGVhcw==");
  std::string bytes;
  for (int size = 0; size < 300; ++size) {
    CHECK(fromBase64(toBase64(bytes)) == bytes);
    bytes += static_cast<char>(size * 7);
  }
}
