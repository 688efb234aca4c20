#include <doctest/doctest.h>

#include <random>

#include <jevbridge/core/check/condition.hpp>
#include <jevbridge/core/form/plan.hpp>
#include <jevbridge/core/resolve/calendar.hpp>
#include <jevbridge/core/resolve/wording.hpp>

#include "pages.hpp"

using namespace jevbridge::core;

namespace {

std::string refsFor(const Observation& page, const Target& target, Use use = Use::point) {
  std::string refs;
  for (const Control* control : matchTarget(page, target, use).controls) refs += control->ref;
  return refs;
}

/// "name=ref" for each bound input, then "name?N" for each left with N candidates.
std::string bindingOf(const Observation& page, const Inputs& inputs) {
  const auto [bound, unbound] = planForm(page, inputs);
  std::string text;
  for (const auto& binding : bound) text += binding.input->name + "=" + binding.control->ref + " ";
  for (const auto& rest : unbound)
    text += rest.input->name + "?" + std::to_string(rest.candidates.size()) + " ";
  return text;
}

}  // namespace

TEST_CASE("an exact name wins, and a part of one is no fit") {
  const auto page =
      pageOf({button("Save draft"), button("Save"), button("Invoice 1042"),
              button("Don't subscribe"), button("Inbox (3)"), button("Empty the inbox"),
              button("Log in"), button("Résumé"), button("C++"), button("注文を確定する")});
  CHECK(refsFor(page, {.name = "save"}) == "1");
  CHECK(refsFor(page, {.name = "draft"}).empty());
  CHECK(refsFor(page, {.name = "Invoice 104"}).empty());
  CHECK(refsFor(page, {.name = "subscribe"}).empty());
  CHECK(refsFor(page, {.name = "Inbox"}) == "4");
  CHECK(refsFor(page, {.name = "login"}) == "6");
  CHECK(refsFor(page, {.name = "resume"}) == "7");
  CHECK(refsFor(page, {.name = "C"}).empty());
  CHECK(refsFor(page, {.name = "注文を確定"}) == "9");
  CHECK(explainMiss(page, {.name = "Svae"}, Use::point).rewording->name == "Save");
}

TEST_CASE("the verb and the noun choose among namesakes") {
  const auto page =
      pageOf({field("Search"), button("Search"), {.role = "link", .name = "Search", .href = "/s"}});
  CHECK(refsFor(page, {.name = "Search"}, Use::type) == "0");
  CHECK(refsFor(page, {.name = "Search"}) == "12");
  CHECK(refsFor(page, {.name = "Search", .roles = "link"}) == "2");
  CHECK(refsFor(page, {.name = "Search", .ordinal = -1}) == "2");
}

TEST_CASE("links are one target only when they lead to one address") {
  const auto links = [](const char* first, const char* second) {
    return pageOf({{.role = "link", .name = "More", .href = first},
                   {.role = "link", .name = "More", .href = second}});
  };
  CHECK(refsFor(links("/a", "/a"), {.name = "More"}) == "0");
  CHECK(refsFor(links("/a", "/b"), {.name = "More"}) == "01");
  CHECK(refsFor(links("/page#", "/page#"), {.name = "More"}) == "01");
}

TEST_CASE("near finds the one row, whatever the order and however the numbers overlap") {
  std::mt19937 random(3);
  for (int round = 0; round < 50; ++round) {
    std::vector<Control> rows;
    for (const char* number : {"1", "10", "104", "1042", "10.4", "2104"}) {
      rows.push_back(button("Edit", std::string("Invoice ") + number + "\tEdit"));
      rows.back().ref = number;
    }
    std::ranges::shuffle(rows, random);
    const std::string wanted = rows[random() % rows.size()].ref;
    CHECK(refsFor(pageOf(rows), {.name = "Edit", .near = "invoice " + wanted}) == wanted);
    CHECK(refsFor(pageOf(rows), {.name = "Edit", .near = "Invoice 4"}).empty());
    CHECK(matchTarget(pageOf(rows), {.name = "Edit"}, Use::point).controls.size() == rows.size());
  }
}

TEST_CASE("an option's label beats another's value") {
  const std::vector<Option> options{
      {"Two", "1"}, {"1", "2"}, {"New\u00A0York", "ny"}, {"York", "y"}};
  using Indexes = std::vector<std::size_t>;
  CHECK(matchOptions(options, "1") == Indexes{1});
  CHECK(matchOptions(options, "new york") == Indexes{2});
  CHECK(matchOptions(options, "ny") == Indexes{2});
  CHECK(matchOptions(options, "York") == Indexes{3});
  CHECK(matchOptions(options, "Three").empty());
}

TEST_CASE("an option that only resembles the text is not chosen") {
  const auto chosen = [](std::vector<Option> options, std::string_view text) {
    const auto found = matchOptions(options, text);
    return found.size() == 1 ? options[found[0]].label : "none";
  };
  CHECK(chosen({{"2 guests", "1"}, {"3 guests", "2"}}, "2") == "2 guests");
  CHECK(chosen({{"One", "1"}, {"Box (1 dozen)", "12"}}, "1") == "One");
  CHECK(chosen({{"Size M", "a"}, {"Size L", "b"}}, "M") == "Size M");
  CHECK(chosen({{"Visa ending in 4242", "a"}}, "4242") == "Visa ending in 4242");
  CHECK(chosen({{"Plan Basic", "a"}, {"Plan Plus", "b"}}, "Plus") == "Plan Plus");
  CHECK(chosen({{"February", "2"}}, "2") == "February");
  CHECK(chosen({{"Choose", ""}, {"Peru", "pe"}}, "") == "Choose");
  CHECK(chosen({{"CH Switzerland", "CH"}}, "Switzerland") == "CH Switzerland");
  CHECK(chosen({{"Zurich airport (ZRH)", "1"}}, "ZRH") == "Zurich airport (ZRH)");
  CHECK(chosen({{"Mozilla Firefox", "firefox"}}, "Firefox") == "Mozilla Firefox");
  CHECK(chosen({{"05", "4"}, {"06", "5"}}, "5") == "05");
  CHECK(chosen({{"March", "2"}}, "2") == "none");
  CHECK(chosen({{"Thủy", "a"}}, "Thúy") == "none");
  CHECK(chosen({{"Zürich", "a"}}, "Zurich") == "Zürich");
  CHECK(chosen({{"UTC+5", "a"}}, "UTC-5") == "none");
  CHECK(chosen({{"< 18", "a"}, {"18-30", "b"}}, "> 18") == "none");
  CHECK(chosen({{"€50", "a"}}, "$50") == "none");
  CHECK(chosen({{"B", "x"}, {"B+", "y"}}, "B-") == "none");
  CHECK(chosen({{"Equatorial Guinea", "gq"}}, "Guinea") == "none");
}

TEST_CASE("values bind by name, and never where there is a rival") {
  const auto page =
      pageOf({field("Full name *", "a"), field("E-mail", "a"), field("Telephone", "a"),
              field("E-mail", "b"), field("City", "a", "Billing address"),
              field("City", "a", "Shipping address"), radio("Free", "Plan"), radio("Pro", "Plan")});
  CHECK(bindingOf(page, {{"email"}, {"full_name"}, {"phone"}}) == "full_name=0 email=1 phone=2 ");
  CHECK(bindingOf(page, {{"email"}}) == "email?2 ");
  CHECK(bindingOf(page, {{"shippingCity"}, {"billing_city"}}) == "billing_city=4 shippingCity=5 ");
  CHECK(bindingOf(page, {{.name = "plan", .text = "pro"}}) == "plan=7 ");
  CHECK(bindingOf(page, {{"@3"}, {"textbox:telephone"}}) == "textbox:telephone=2 @3=3 ");
  CHECK(bindingOf(page, {{"fax"}, {"full_name", Input::Kind::file}}) == "fax?0 full_name?0 ");
  Control mobile = field("Handy");
  mobile.inputType = "tel";
  CHECK(bindingOf(pageOf({field("Your e-mail address"), field("Zip code or town"), mobile}),
                  {{"email"}, {"zipcode"}, {"phone"}}) == "email=0 zipcode=1 phone=2 ");
  CHECK(bindingOf(pageOf({field("Name")}), {{"first_name"}, {"last_name"}}) ==
        "first_name?0 last_name?0 ");
}

TEST_CASE("binding does not depend on the order of fields or values") {
  std::mt19937 random(5);
  std::vector<Control> fields;
  Inputs inputs;
  for (const auto& [key, label] :
       std::map<std::string, std::string>{{"name", "Name"},
                                          {"last_name", "Last name"},
                                          {"username", "User name:"},
                                          {"company", "Company name"},
                                          {"address", "Address"},
                                          {"address2", "Address 2"},
                                          {"email", "Email address"},
                                          {"zip", "ZIP code (required)"}}) {
    fields.push_back(field(label));
    fields.back().ref = key;
    inputs.push_back({key});
  }
  for (int round = 0; round < 40; ++round) {
    std::ranges::shuffle(fields, random);
    std::ranges::shuffle(inputs, random);
    const auto page = pageOf(fields);
    const auto bindings = planForm(page, inputs);
    REQUIRE(bindings.bound.size() == inputs.size());
    for (const auto& binding : bindings.bound) CHECK(binding.input->name == binding.control->ref);
  }
}

TEST_CASE("shown text cuts no word, number or negation") {
  CHECK(showsText("Order\n  SAVED.", "order saved"));
  CHECK_FALSE(showsText("3 results", "3 result"));
  CHECK_FALSE(showsText("1\u00A0250 results", "250 results"));
  CHECK_FALSE(showsText("保存されませんでした", "保存"));
  CHECK(showsText("Order #1042", "1042"));
  CHECK(showsText("保存しました", "しました"));
  CHECK_FALSE(showsText("Unsaved changes", "saved"));
  CHECK_FALSE(showsText("13 results", "3 results"));
  CHECK_FALSE(showsText("Invoice 1042", "Invoice 104"));
  CHECK(showsText("Total: $42.00.", "$42"));
  CHECK(showsText("You owe 42.", "42"));
  CHECK_FALSE(showsText("Total: $42.99", "$42"));
  CHECK_FALSE(showsText("Stock 1,000", "Stock 1"));
}

TEST_CASE("a value is read beside, after or under its label") {
  const auto holds = [](std::string_view text, std::string_view value, std::string_view near = "") {
    const Condition condition{
        Condition::Kind::value, {.name = "Total", .near = std::string(near)}, std::string(value)};
    return evaluate(condition, pageOf({}, std::string(text)), {}).holds;
  };
  for (const std::string text : {"Total: 42", "Total42", "Total\t$42.00", "Total\n42",
                                 "Your total is 42.", "Total 42,00 €", "Total\tItem\n42\tHat"}) {
    CHECK_MESSAGE(holds(text, "42"), text);
  }
  for (const std::string text :
       {"Total: 420", "Total: 42.50", "Total: -42", "Total: not 42", "Subtotal: 42\nTotal: 50",
        "Sub total: 42\nTotal: 50", "Item\tTotal\nHat\t42\nCap\t8", "Total: 42k", "Totals: 42",
        "Total-42", "Total: 42,00- €", "Total: 0,042 €", "42"}) {
    CHECK_MESSAGE(!holds(text, "42"), text);
  }
  CHECK(holds("Item\tTotal\nHat\t42\nCap\t8", "8", "Cap"));
  for (const std::string text : {"Total\tCHF 1'042.00", "Total: 1 042,00 €", "Total: 1.042 €"})
    CHECK_MESSAGE(holds(text, "1042"), text);
  CHECK_FALSE(holds("Total: €42", "$42"));
  CHECK(isSameValue("(555) 123-4567", "5551234567"));
}

TEST_CASE("dates are read only where they are one day") {
  for (const std::string text :
       {"2027-03-24", "24 March 2027", "Choose Wednesday, March 24th, 2027", "24.03.2027",
        "3/24/2027", "24. März 2027", "24 marca 2027", "24 mars 2027", "2027年3月24日"}) {
    const auto date = dateIn(text);
    CHECK_MESSAGE((date ? isoText(*date) : "") == "2027-03-24", text);
  }
  for (const std::string text : {"03/04/2027", "March 2027", "2027-02-30", "Economy"})
    CHECK_MESSAGE(!dateIn(text), text);
}

TEST_CASE("each month's grid gives its own days, not those of its neighbours") {
  using namespace std::chrono;
  for (auto month = 2027y / 1; month < 2029y / 1; month += months(1)) {
    const sys_days first = month / 1;
    std::vector<Control> cells;
    for (sys_days day = first - (weekday(first) - Monday); cells.size() < 42; day += days(1)) {
      cells.push_back(button(std::to_string(static_cast<unsigned>(Date(day).day()))));
      cells.back().ref = isoText(day);
    }
    const std::string caption = isoText(first).substr(0, 7);
    const auto found = daysOf(pointersTo(cells), {caption});
    CHECK(found.size() == static_cast<unsigned>((month / last).day()));
    for (const auto& cell : found) CHECK(isoText(cell.date) == cell.control->ref);
  }
}
