#include <doctest/doctest.h>

#include <random>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/page/reading.hpp>
#include <jevbridge/core/task/task.hpp>

using namespace jevbridge;

namespace {

std::string randomBytes(std::mt19937& random) {
  std::string bytes(random() % 24, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random());
  return bytes;
}

}  // namespace

TEST_CASE("any bytes are written as JSON that reads back as their well-formed text") {
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    const std::string bytes = randomBytes(random);
    const json::value read = core::parseJson(core::jsonText(json::value(bytes)), "text");
    REQUIRE(std::string(read.as_string()) == core::wellFormed(bytes));
  }
}

TEST_CASE("a number that no double holds is refused") {
  for (const char* text : {"0e989", R"({"a": [1e999]})"}) {
    CHECK_THROWS_WITH(core::requireFinite(core::parseJson(text, "it"), "it"),
                      "it has a number that is out of range");
  }
}

TEST_CASE("numbers are written as people write them, and never as NaN") {
  CHECK(core::jsonText(json::array{0.5, 1.0, -3, std::nan("")}) == "[0.5,1,-3,null]");
}

TEST_CASE("a wrong key or type is named by its path, and a value is never quoted") {
  const auto read = [](const char* text) {
    core::fromJson<core::Task>(core::parseJson(text, "task"), "task");
  };
  CHECK_THROWS_WITH(read(R"({"max_steps": 1})"),
                    R"(task has an unknown key "max_steps" (did you mean "maxSteps"?))");
  CHECK_THROWS_WITH(read(R"({"secrets": {"pin": {"value": 4711}}})"),
                    "task.secrets.pin.value must be a string, but is of type number");
  CHECK_THROWS_WITH(read(R"({"maxSteps": 1.5})"),
                    "task.maxSteps must be a whole number within range");
}

TEST_CASE("the pages of a text, at any size, are whole code points and add up to it") {
  std::mt19937 random(2);
  for (int round = 0; round < 500; ++round) {
    std::string text;
    for (int line = 0; line < 6; ++line) text += core::wellFormed(randomBytes(random)) + "é語\n";
    const std::size_t limit = random() % 40;
    std::string joined;
    while (joined.size() < text.size()) {
      const std::string_view page = core::pageOf(text, joined.size(), limit);
      REQUIRE(!page.empty());
      REQUIRE(core::wellFormed(page) == page);
      joined += page;
    }
    REQUIRE(joined == text);
  }
}
