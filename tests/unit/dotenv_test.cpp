#include <doctest/doctest.h>

#include <map>
#include <random>

#include <jevbridge/core/data/dotenv.hpp>

using namespace jevbridge::core;

namespace {

using Values = std::map<std::string, std::string>;

Values valuesOf(std::string_view text) {
  Values values;
  for (const auto& line : parseDotenv(text, ".env")) {
    if (line.value) values[line.name] = *line.value;
  }
  return values;
}

}  // namespace

TEST_CASE("a .env file reads the same however it was saved or typed") {
  for (const char* text : {
           "A=1\nB=two words\n",
           "\uFEFFA=1\r\nB=two words",
           "A=1\rB=two words\r",
           "# keys\n\n  A = 1  \n\t\nB\t=\ttwo words # why\n",
           "export A=1\nset B=two words\n",
           "$env:A = \"1\"\n$Env:B=‘two words’\n",
           "A: 1\nB: two words\n",
           "A='1'\nB=\"two words\"  # why\n",
           "A=1 \nB=“two words”\n",
           "My keys\nA=0\nA=1\nB=two words\n",
       }) {
    CAPTURE(text);
    CHECK(valuesOf(text) == Values{{"A", "1"}, {"B", "two words"}});
  }
}

TEST_CASE("a value is taken literally") {
  CHECK(valuesOf("A=$HOME/${B}`id`")["A"] == "$HOME/${B}`id`");
  CHECK(valuesOf("A=k#ey==")["A"] == "k#ey==");
  CHECK(valuesOf("A=#fff")["A"] == "#fff");
  CHECK(valuesOf("A= # nothing")["A"].empty());
  CHECK(valuesOf(R"(A='a\nb # c')")["A"] == R"(a\nb # c)");
  CHECK(valuesOf(R"(A="a\nb\"\\ C:\temp")")["A"] == "a\nb\"\\ C:\\temp");
}

TEST_CASE("lines are numbered across values that span several") {
  const auto lines = parseDotenv("A=\"x\r\ny\"\r\n\r\nstray words\r\nB=\"x\"y", ".env");
  REQUIRE(lines.size() == 3);
  CHECK(lines[0].value == "x\ny");
  CHECK((lines[1].number == 4 && !lines[1].value));
  CHECK((lines[2].number == 5 && !lines[2].value));
}

TEST_CASE("an error names the line and never the value") {
  CHECK_THROWS_WITH(parseDotenv("\nKEY=\"hunter2\nB=1", ".env"),
                    ".env, line 2: the quote after KEY= is never closed");
  CHECK_THROWS_WITH(parseDotenv(std::string_view("A\0=\0", 4), ".env"),
                    ".env is not UTF-8 text; save it as UTF-8");
}

TEST_CASE("any text comes back from double quotes, and any text parses or is refused") {
  std::mt19937 random(7);
  constexpr std::string_view alphabet = "ab =:#'\"\\\n\t$n";
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    std::string escaped;
    for (auto length = random() % 16; length > 0; --length) {
      const char c = alphabet[random() % alphabet.size()];
      text += c;
      escaped += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    }
    CAPTURE(text);
    REQUIRE(valuesOf("A=\"" + escaped + "\"\nB=1") == Values{{"A", text}, {"B", "1"}});
    try {
      const auto lines = parseDotenv(text, ".env");
      CHECK(std::ssize(lines) <= std::ranges::count(text, '\n') + 1);
    } catch (const Error& error) {
      CHECK(contains(error.what(), "never closed"));
    }
  }
}
