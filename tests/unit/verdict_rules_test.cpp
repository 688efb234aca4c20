#include <doctest/doctest.h>

#include <random>

#include <jevbridge/core/check/verifiers.hpp>
#include <jevbridge/core/risk/risk.hpp>
#include <jevbridge/core/task/progress.hpp>

using namespace jevbridge;

namespace {

bool globByDefinition(std::string_view pattern, std::string_view text) {
  if (pattern.empty()) return text.empty();
  if (pattern[0] == '*' && globByDefinition(pattern.substr(1), text)) return true;
  if (text.empty() || (pattern[0] != '*' && pattern[0] != '?' && pattern[0] != text[0]))
    return false;
  return globByDefinition(pattern.substr(pattern[0] == '*' ? 0 : 1), text.substr(1));
}

core::HistoryEntry click(std::string label, std::string pageBefore, bool changed) {
  core::HistoryEntry entry;
  entry.label = std::move(label);
  entry.fingerprintBefore = std::move(pageBefore);
  entry.pageChanged = changed;
  return entry;
}

}  // namespace

TEST_CASE("glob matching agrees with its definition") {
  std::mt19937 random(3);
  const auto word = [&](std::string_view letters) {
    std::string made(random() % 8, ' ');
    for (char& letter : made) letter = letters[random() % letters.size()];
    return made;
  };
  for (int round = 0; round < 20000; ++round) {
    const std::string pattern = word("ab*?");
    const std::string text = word("ab*");
    REQUIRE_MESSAGE(core::globMatches(pattern, text) == globByDefinition(pattern, text), pattern,
                    " on ", text);
  }
}

TEST_CASE("amounts are found before and after their currency, and plain numbers are not") {
  using Amounts = std::vector<std::string>;
  CHECK(core::amountsIn("Total $1,042.50, or 19,99 € (CHF 12'000).") ==
        Amounts{"$1,042.50", "19,99 €", "chf 12'000"});
  CHECK(core::amountsIn("合计￥42 或 7元") == Amounts{"¥42", "7元"});
  CHECK(core::amountsIn("Invoice 1042, 3 audits, 5 Krakens, amateur 12").empty());
}

TEST_CASE("a rung has stalled when nothing changes, or when it goes in circles") {
  std::vector<core::HistoryEntry> actions{click("A", "1", false), click("B", "1", false)};
  CHECK(!core::whyStalled(actions, 3));
  actions.push_back(click("C", "1", false));
  CHECK(core::whyStalled(actions, 3) ==
        R"(These actions changed nothing: click "A", click "B", click "C".)");

  actions.clear();
  for (const char* page : {"off", "on", "off", "on"})
    actions.push_back(click("Toggle", page, true));
  CHECK(!core::whyStalled(actions, 3));
  actions.push_back(click("Toggle", "off", true));
  CHECK(core::contains(core::whyStalled(actions, 3).value_or(""), "circles"));
}
