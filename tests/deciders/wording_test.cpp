// A failure says what to write, and that then works.

#include <doctest/doctest.h>

#include "../unit/pages.hpp"
#include "fake_driver.hpp"

namespace jevbridge::deciders {
namespace {

core::Observation projectPage() {
  return core::pageOf({core::button("Create project"), core::button("Log in"),
                       core::button("Edit", "Mary Ann Lee\tEdit"),
                       core::button("Edit", "Omar Reyes\tEdit"), core::dropdown("Role", {"A", "B"}),
                       core::field("Password hint"), core::button("Preview")});
}

/// The first step that the message offers; empty if it offers none.
std::string adviceOn(const std::string& goal) {
  const std::string reason = FakeDriver(projectPage()).follow(goal).reason;
  const auto start = reason.find("Write: `");
  if (start == std::string::npos) return "";
  return reason.substr(start + 8, reason.find('`', start + 8) - start - 8);
}

}  // namespace

TEST_CASE("the same thing by another name comes with a step that works") {
  for (const auto& [goal, advice] : std::vector<std::pair<std::string, std::string>>{
           {R"(click "Create")", R"(click "Create project")"},
           {R"(click "Sign in")", R"(click "Log in")"},
           {R"(click "Preveiw")", R"(click "Preview")"},
           {R"(click "Preview changes")", R"(click "Preview")"},
           {R"(click "Edit")", R"(click "Edit" near "Mary Ann Lee")"},
           {R"(select "B" in "User role")", R"(select "B" in "Role")"}}) {
    REQUIRE(adviceOn(goal) == advice);
    CHECK(FakeDriver(projectPage()).follow(advice).kind == Verdict::Kind::done);
  }
}

TEST_CASE("another record or field is listed as different, and never offered") {
  for (const std::string goal : {R"(click "Edit" near "Ann Lee")", R"(type "x" into "Password")"}) {
    CHECK(adviceOn(goal).empty());
    CHECK(core::contains(FakeDriver(projectPage()).follow(goal).reason, "different"));
  }
}

TEST_CASE("a suggestion is followed only where it navigates") {
  const auto clicks = [](const std::string& name, const std::string& asked) {
    FakeDriver driver(core::pageOf({{.role = "link", .name = name, .href = "/x"}}));
    driver.follow("click \"" + asked + '"');
    return !driver.actions.empty();
  };
  CHECK(clicks("Project settings", "Settings"));
  CHECK(clicks("Issues 12", "Issues"));
  CHECK_FALSE(clicks("Mary Ann Lee", "Ann Lee"));
  CHECK_FALSE(clicks("Delete project", "project"));
}

}  // namespace jevbridge::deciders
