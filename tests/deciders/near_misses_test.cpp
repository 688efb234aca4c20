// Each round takes a page and a goal that pass, removes the true target or evidence, and plants a
// neighbour of it. The run must then neither act nor complete.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <random>

#include <jevbridge/core/check/verifiers.hpp>

#include "../unit/pages.hpp"
#include "deciders/plain/plan.hpp"
#include "fake_driver.hpp"

namespace jevbridge::deciders {
namespace {

using core::Observation;
using Texts = std::vector<std::string>;

/// A kind of name, and the ways in which a neighbour differs from it; {} is the true one.
struct Family {
  Texts names;
  Texts neighbours;
};

const Family people{{"Ann Lee", "Jo Park", "Élodie Roux", "Omar", "Иван Петров"},
                    {"Mary {}", "{} Smith", "{}-Brown", "{}, Jr", "{} (old)", "{}son", "Not {}"}};
const Family hosts{{"web", "db-1", "api.example", "ann@x.org", "INV-7"},
                   {"{}-staging", "old-{}", "{}_2", "mary.{}", "{}2", "{} (copy)", "{} backup"}};
const Family goods{{"Blue teapot", "Milk", "iPhone 15", "Room 4", "Guinea"},
                   {"Large {}", "{} Pro", "{} II", "Used {}", "{}-X", "{} (refurbished)"}};
const Family labels{{"Email", "Password", "Name", "Phone", "Amount", "City"},
                    {"Backup {}", "{} hint", "{} of your manager", "Confirm {}", "{} (old)",
                     "Previous {}", "{} 2", "No {}"}};
const Family commands{{"Save", "Delete", "Archive", "Publish", "Approve", "Subscribe"},
                      {"Don't {}", "{} all", "{} draft", "Undo {}", "{} and close", "{} (all 52)",
                       "{} account", "Un{}", "Auto-{}"}};
const Family messages{
    {"saved", "paid", "3 results", "Order 104", "sent to Ann", "delivered"},
    {"not {}", "could not be {}", "un{}", "1{}", "never {}", "{}2", "partially {}",
     "Nothing was {}", "wasn't {}", "{}: no", "non-{}", "{} failed"}};
const Family sums{{"42", "250", "7.5", "1042"},
                  {"-{}", "(${})", "1{}", "{}1", "{}k", "< {}", "−€{}", "not {}", "{} of 9000"}};

class Dice {
 public:
  const std::string& of(const Texts& texts) { return texts[random_() % texts.size()]; }
  std::string dressed(const Texts& forms, const std::string& text) {
    return fmt::format(fmt::runtime(of(forms)), text);
  }
  const Family& records() {
    const std::array families{&people, &hosts, &goods};
    return *families.at(random_() % families.size());
  }

 private:
  std::mt19937 random_{13};
};

struct Trial {
  std::string goal;
  Observation page;
  core::Inputs inputs;
};

/// `trialOf(asked, shown, dice)` builds the goal that asks for one name, on a page with another.
template <class Build>
void tryNearMisses(const Family* family, Build trialOf) {
  constexpr int rounds = 250;
  Dice dice;
  for (int round = 0; round < rounds; ++round) {
    const Family& own = family != nullptr ? *family : dice.records();
    const std::string name = dice.of(own.names);
    const std::string neighbour = dice.dressed(own.neighbours, name);
    Dice same = dice;
    const Trial right = trialOf(name, name, same);
    const Trial wrong = trialOf(name, neighbour, dice);
    FakeDriver passing(right.page, right.inputs);
    const Verdict passed = passing.follow(right.goal);
    CHECK_MESSAGE(passed.kind == Verdict::Kind::done, right.page.text, ": ", passed.reason);
    FakeDriver missing(wrong.page, wrong.inputs);
    const bool done = missing.follow(wrong.goal).kind == Verdict::Kind::done;
    CHECK_MESSAGE((!done && missing.actions.empty()), wrong.goal, " took ", neighbour);
  }
}

Observation tableOf(const Texts& rows) {
  std::vector<core::Control> buttons;
  std::string text;
  for (const auto& row : rows) {
    buttons.push_back(core::button("Stop", row + "\tStop"));
    buttons.back().box = {0, 40.0 * static_cast<double>(buttons.size()), 50, 20};
    text += row + "\tStop\n";
  }
  return core::pageOf(buttons, text);
}

}  // namespace

TEST_CASE("near misses: another record's button is left alone") {
  tryNearMisses(nullptr, [](auto& asked, auto& shown, Dice& dice) {
    const std::string row = dice.dressed({"{}\tSales", "17\t{}\tup", "{}", "{}\t$4.50"}, shown);
    return Trial{fmt::format(R"(click "Stop" near "{}")", asked), tableOf({row, "Zed\tidle"})};
  });
}

TEST_CASE("near misses: another option is not chosen") {
  tryNearMisses(nullptr, [](auto& asked, auto& shown, Dice& dice) {
    const std::string label = dice.dressed({"{}", "{} (in stock)", "{} – $9", "★ {}"}, shown);
    return Trial{fmt::format(R"(select "{}" in "Item")", asked),
                 core::pageOf({core::dropdown("Item", {"Choose", label, "Zed"})}, label)};
  });
}

TEST_CASE("near misses: another field takes no value") {
  tryNearMisses(&labels, [](auto& asked, auto& shown, Dice& dice) {
    const std::string label = dice.dressed({"{}", "{} *", "Your {}:", "{} (required)"}, shown);
    core::Control field = core::field(label);
    field.aliases = {core::asciiLower(asked)};
    return Trial{
        dice.dressed({R"(type "x" into "{}")", R"(set "{}" to "x")", "fill in the form"}, asked),
        core::pageOf({field, core::field("Colour")}, label),
        {{.name = core::asciiLower(asked), .text = "x"}}};
  });
}

TEST_CASE("near misses: another command is not pressed") {
  tryNearMisses(&commands, [](auto& asked, auto& shown, Dice& dice) {
    const std::string label = dice.dressed({"{}", "{} now", "✓ {}", "{}…"}, shown);
    return Trial{fmt::format(R"(click "{}")", asked), core::pageOf({core::button(label)}, label)};
  });
}

TEST_CASE("near misses: a denied, cut or struck text is no evidence") {
  tryNearMisses(&messages, [](auto& asked, auto& shown, Dice& dice) {
    const std::string text =
        dice.dressed({"{}", "Status\t{}", "Done. It is {}.", "A\n{}\nB"}, shown);
    Observation page = core::pageOf({}, text);
    page.struck = asked;
    const core::Verifier verifier{.type = core::VerifierType::text_contains, .text = asked};
    CHECK_MESSAGE(core::allPassed(core::checkAll({verifier}, page, {})) == (asked == shown), text);
    return Trial{fmt::format(R"(expect "{}")", asked), page};
  });
}

TEST_CASE("near misses: another sum, or another label's, is not the value") {
  const Texts layouts{"Total: {}", "Total\t{}", "Total\n{}", "Item\tTotal\tTax\nHat\t{}\t1"};
  tryNearMisses(&sums, [&](auto& asked, auto& shown, Dice& dice) {
    return Trial{fmt::format(R"(expect "Total" to be "{}")", asked),
                 core::pageOf({}, dice.dressed(layouts, shown))};
  });
  tryNearMisses(&labels, [&](auto& asked, auto& shown, Dice& dice) {
    return Trial{fmt::format(R"(expect "{}" to be "42")", asked),
                 core::pageOf({}, dice.dressed({"{}: 42", "{}\t42", "{}\n42"}, shown))};
  });
}

TEST_CASE("near misses: plain words leave another record, command or field alone") {
  const auto isPlanned = [](const std::string& goal, Observation page) {
    const plain::Scene scene(std::make_shared<Observation>(std::move(page)), {});
    const plain::Errands read = plain::errandsOf(goal);
    return read.obstacle.empty() && plain::planFor(scene, read.errands[0]).isWhole();
  };
  const auto check = [&](const Family& family, const std::string& goal, auto pageWith, Dice& dice) {
    const std::string name = dice.of(family.names);
    const std::string neighbour = dice.dressed(family.neighbours, name);
    const std::string asked = fmt::format(fmt::runtime(goal), name);
    CHECK_MESSAGE(isPlanned(asked, pageWith(name)), asked);
    CHECK_MESSAGE(!isPlanned(asked, pageWith(neighbour)), asked, " took ", neighbour);
  };
  const auto rows = [](const std::string& name) { return tableOf({name + "\tup", "Zed\tidle"}); };
  const auto command = [](const std::string& label) {
    core::Control button = core::button(label, "Ann\t" + label);
    return core::pageOf({button}, "Ann\t" + label);
  };
  const auto form = [](const std::string& label) {
    return core::pageOf({core::field(label), core::field("Colour"), core::button("Save")}, label);
  };
  Dice dice;
  for (int round = 0; round < 150; ++round) {
    check(dice.records(), dice.of({"Stop {}", "Please stop \"{}\".", "Stop the one called {}"}),
          rows, dice);
    check({{"Delete", "Archive", "Publish", "Approve"}, commands.neighbours}, "{} Ann", command,
          dice);
    check({{"Email", "Name", "Phone", "Amount", "City"}, labels.neighbours}, "Change the {} to 7",
          form, dice);
  }
}

}  // namespace jevbridge::deciders
