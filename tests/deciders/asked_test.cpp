// What was asked still holds when the form is sent.

#include <doctest/doctest.h>

#include "../unit/pages.hpp"
#include "fake_driver.hpp"

namespace jevbridge::deciders {
namespace {

using Actions = std::vector<std::string>;
using core::Action;
using core::Observation;

Observation orderForm() {
  return core::pageOf({core::field("Count"), core::dropdown("Size", {"Small", "Large"}),
                       core::checkbox("All"), core::checkbox("Hail"), core::button("Save"),
                       core::button("Reset")});
}

constexpr auto countThenSize = R"(type "25" into "Count"; select "Large" in "Size"; click "Save")";

}  // namespace

TEST_CASE("a value that a later step undoes is put right once") {
  FakeDriver driver(orderForm());
  driver.script = [](const Action& action, Observation& page) {
    if (action.ref == "1") page.controls[0].value.clear();
  };
  CHECK(driver.follow(countThenSize).kind == Verdict::Kind::done);
  CHECK(driver.actions == Actions{"type 0 25", "select 1 Large", "type 0 25", "click 4"});
}

TEST_CASE("a form whose values undo each other is not sent") {
  FakeDriver driver(orderForm());
  driver.script = [](const Action& action, Observation& page) {
    page.controls[action.ref == "1" ? 0 : 1].value = action.ref == "1" ? "1" : "Small";
  };
  const Verdict verdict = driver.follow(countThenSize);
  CHECK(verdict.status == core::Status::blocked);
  CHECK(core::contains(verdict.reason, R"("Count" "1" instead of "25")"));
  CHECK(std::ranges::count(driver.actions, "click 4") == 0);
}

TEST_CASE("a value that the page reformats or makes an item of still holds") {
  for (const std::string shown : {"25.00", "25 kg", ""}) {
    FakeDriver driver(orderForm());
    driver.script = [&](const Action& action, Observation& page) {
      if (action.ref != "1") return;
      page.controls[0].value = shown;
      page.text = "25";
    };
    CHECK(driver.follow(countThenSize).kind == Verdict::Kind::done);
    CHECK(driver.actions.size() == 3);
  }
}

TEST_CASE("what a later step replaces is not put back") {
  FakeDriver driver(orderForm());
  driver.script = [](const Action& action, Observation& page) {
    if (action.ref == "5") page.controls[0].value.clear();
    if (action.ref == "2") page.controls[3].checked = page.controls[2].checked;
    if (action.ref == "3") page.controls[2].checked = false;
  };
  driver.follow(
      R"(type "25" into "Count"; click "Reset"; check "All"; uncheck "Hail"; click "Save")");
  CHECK(driver.actions == Actions{"type 0 25", "click 5", "check 2", "uncheck 3", "click 4"});
}

TEST_CASE("a blank value names no target and proves nothing, but may be typed") {
  const core::Inputs blank{{.name = "who", .text = " "}};
  for (const std::string goal : {R"(click "Save" near {who})", R"(click "Save"; expect "Hi {who}")",
                                 R"(go to "/users/{who}/delete")"}) {
    FakeDriver driver(orderForm(), blank);
    CHECK(driver.follow(goal).status == core::Status::needs_values);
    CHECK(driver.actions.empty());
  }
  CHECK(FakeDriver(orderForm(), blank).follow(R"(type {who} into "Count")").kind ==
        Verdict::Kind::done);
}

}  // namespace jevbridge::deciders
