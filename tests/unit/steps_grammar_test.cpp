#include <doctest/doctest.h>

#include <random>

#include <jevbridge/core/steps/secret_texts.hpp>

using namespace jevbridge::core;

namespace {

std::string spell(const Target& target) {
  std::string text = "[" + target.name + "]";
  if (target.isPinpointed()) text += target.by == Target::By::css ? " css" : " point";
  if (target.every) text += " every";
  if (target.ordinal != 0) text += " #" + std::to_string(target.ordinal);
  if (!target.roles.empty()) text += " as " + std::string(piecesOf(target.roles)[0]);
  if (!target.near.empty()) text += " near [" + target.near + "]";
  return target.inDialog ? text + " in dialog" : text;
}

/// The steps of a goal in one fixed spelling, or its obstacle.
std::string reading(std::string_view goal) {
  static const auto verbs = piecesOf(
      "click double right hover type set fill select with hold append deselect expand collapse "
      "check uncheck press drag upload scrollTo "
      "scroll wait waitGone pause accept dismiss back forward reload go closeTab use if unless "
      "text noText url title value state noProblem count request noRequest read table");
  const ParsedGoal parsed = parseGoal(goal);
  if (!parsed.obstacle.empty()) return parsed.obstacle;
  std::string text;
  for (const auto& step : parsed.steps) {
    (text += text.empty() ? "" : "; ") += verbs.at(static_cast<std::size_t>(step.verb));
    if (!step.text.empty()) text += " <" + step.text + ">";
    if (step.target) text += " " + spell(*step.target);
    if (step.destination) text += " to " + spell(*step.destination);
    if (step.ifShown) text += " ?";
    if (step.pattern) text += " *";
    if (!step.into.empty()) text += " as " + step.into;
    if (step.until) text += (step.untilGone ? " while " : " until ") + spell(*step.until);
    if (step.governs > 0) text += " +" + std::to_string(step.governs);
  }
  return text;
}

using Cases = std::vector<std::pair<std::string, std::string>>;

void checkReadings(const Cases& cases) {
  for (const auto& [goal, expected] : cases) CHECK_MESSAGE(reading(goal) == expected, goal);
}

const Cases everyForm{
    {R"(click "Search")", "click [Search]"},
    {R"(double-click "Notes")", "double [Notes]"},
    {R"(right-click "Notes")", "right [Notes]"},
    {R"(type "Zurich" into "From")", "type <Zurich> [From]"},
    {R"(type {origin} into "From")", "type <{origin}> [From]"},
    {"fill in the form", "fill"},
    {R"(select "Economy" in "Class")", "select <Economy> [Class]"},
    {R"(check "Direct only")", "check [Direct only]"},
    {R"(uncheck "Direct only")", "uncheck [Direct only]"},
    {R"(hover "Account")", "hover [Account]"},
    {"press Enter", "press <Enter>"},
    {R"(drag "Milk" to "Done")", "drag [Milk] to [Done]"},
    {R"(upload {cv} to "Résumé")", "upload <{cv}> [Résumé]"},
    {R"(scroll to "Terms")", "scrollTo [Terms]"},
    {R"(wait for "3 results")", "wait [3 results]"},
    {"accept the dialog", "accept"},
    {"dismiss the dialog", "dismiss"},
    {"go back", "back"},
    {"go forward", "forward"},
    {"reload", "reload"},
    {R"(go to "/settings")", "go </settings>"},
    {R"(click "Edit" near "Invoice 1042")", "click [Edit] near [Invoice 1042]"},
    {R"(click "Accept" if shown)", "click [Accept] ?"},
    {R"(click every "PDF" near {month})", "click [PDF] every near [{month}]"},
    {R"(expect "Saved")", "text [Saved]"},
    {R"(expect no "Error")", "noText [Error]"},
    {R"(expect url "/orders/")", "url </orders/>"},
    {R"(expect "Total" to be "42")", "value <42> [Total]"},
    {R"(expect "Send" to be disabled)", "state <disabled> [Send]"},
};

}  // namespace

TEST_CASE("every form of step is read") {
  checkReadings(everyForm);
}

TEST_CASE("synonyms and small words do not matter") {
  checkReadings({
      {R"(Please tap on the "Search" button.)", "click [Search] as button"},
      {R"(CLICK THE LINK "Help")", "click [Help] as link"},
      {R"(press "Save")", "click [Save]"},
      {R"(press "Delete")", "click [Delete]"},
      {R"(press the "Delete" key)", "press <Delete>"},
      {R"(press "Enter")", "press <Enter>"},
      {R"(hit ctrl+A in "Notes")", "press <Control+a> [Notes]"},
      {"press Page Down", "press <PageDown>"},
      {"press down arrow", "press <ArrowDown>"},
      {R"(enter "Ada" in the "Name" field)", "type <Ada> [Name] as textbox"},
      {R"(fill in "Name" with "Ada")", "set <Ada> [Name]"},
      {R"(set "Volume" to 7)", "set <7> [Volume]"},
      {R"(clear "Name")", "type [Name]"},
      {R"(choose "Economy" from the "Class" dropdown)", "select <Economy> [Class] as select"},
      {R"(tick the checkbox next to "Milk")", "check [] as checkbox near [Milk]"},
      {R"(click "Edit" in the "Billing" section)", "click [Edit] near [Billing]"},
      {R"(click "Edit" in the row for "Ada")", "click [Edit] near [Ada]"},
      {R"(click "Delete" in the dialog)", "click [Delete] in dialog"},
      {R"(click the second "Edit" link)", "click [Edit] #2 as link"},
      {R"(click "Accept", if it appears)", "click [Accept] ?"},
      {R"(type "3" into "Quantity" near "Pears")", "type <3> [Quantity] near [Pears]"},
      {R"(drag and drop "Milk" onto "Done")", "drag [Milk] to [Done]"},
      {R"(drag "Milk" to the "Done" column)", "drag [Milk] to [Done] as row"},
      {"open https://example.org/a,b?c=1.", "go <https://example.org/a,b?c=1>"},
      {R"(go to "Settings")", "click [Settings]"},
      {"go to {page}", "go <{page}>"},
      {"wait 1.5 seconds", "pause <1500>"},
      {R"(wait for "Loading" to disappear)", "waitGone [Loading]"},
      {R"(verify that "Saved" is shown)", "text [Saved]"},
      {R"(expect to see "Saved")", "text [Saved]"},
      {R"(expect no "Paid" near "Cap")", "noText [Paid] near [Cap]"},
      {R"(check that the URL contains "/done")", "url </done>"},
      {R"(expect "Agree" not to be checked)", "state <unchecked> [Agree]"},
      {R"(expect "Status" to be "disabled")", "value <disabled> [Status]"},
      {R"(type "Ada" into the prompt and accept the dialog)", "accept <Ada>"},
      {R"(check "A" and "B")", "check [A]; check [B]"},
      {R"(select "A", "B" and "C" in "Toppings")",
       "select <A> [Toppings]; select <B> [Toppings]; select <C> [Toppings]"},
      {R"(type "1" into "A" and "2" into "B")", "type <1> [A]; type <2> [B]"},
      {R"(expect "A" and no "B")", "text [A]; noText [B]"},
  });
}

TEST_CASE("quotes may be of any kind, and dropped where one reading remains") {
  checkReadings({
      {"type “a, and b; then c.” into ‘Ada’s note’", "type <a, and b; then c.> [Ada’s note]"},
      {"click 'Don't save'", "click [Don't save]"},
      {R"(type "say \"hi\"" into „Text“)", R"(type <say "hi"> [Text])"},
      {"type Zurich into From, click Search", "type <Zurich> [From]; click [Search]"},
      {"type ada@example.org into first name", "type <ada@example.org> [first name]"},
      {"type Made in Italy into Origin", "type <Made in Italy> [Origin]"},
      {"type salt and pepper into the search box", "type <salt and pepper> [search] as textbox"},
      {"click Save and continue", "click [Save and continue]"},
      {"click Save and reload", "click [Save]; reload"},
      {"check Terms and Conditions and click Sign in",
       "check [Terms and Conditions]; click [Sign in]"},
      {"click the Add to cart button near Blue mug",
       "click [Add to cart] as button near [Blue mug]"},
      {"select Economy in Class then check Direct only",
       "select <Economy> [Class]; check [Direct only]"},
      {"expect Saved", "text [Saved]"},
      {"ctrl-click A and shift click on B", "with <Control> [A]; with <Shift> [B]"},
      {"press and hold Unlock for 1.5 seconds", "hold <1500> [Unlock]"},
      {"1. click at 120, 2. 2. hover at 3,4", "click [120, 2] point; hover [3,4] point"},
      {"drag from 1, 2 to 3, 4", "drag [1, 2] point to [3, 4] point"},
      {"check every css 'li input'", "check [li input] css every"},
      {"expect the last css 'td' to be 4", "value <4> [td] css #-1"},
      {"expect no console errors and no failed requests",
       "noProblem <console_error>; noProblem <request_failed>"},
      {"expect no Error", "noText [Error]"},
      {"expect Total to be 1,042.50", "value <1,042.50> [Total]"},
      {"expect url /orders/", "url </orders/>"},
  });
}

TEST_CASE("an if governs the rest of its line, or what is indented below it") {
  checkReadings({
      {R"(if "A" is shown: click "B", then reload; go back)", "if [A] +2; click [B]; reload; back"},
      {"if 'A' is gone:\n  if 'B' is shown: reload\n  go back\nreload",
       "unless [A] +3; if [B] +1; reload; back; reload"},
      {R"(click "More" until "More" is gone)", "click [More] while [More]"},
      {R"(read the "Orders" table as {all} across "Next")", "table [Orders] to [Next] as all"},
      {R"(expect at most 2 "Gift" checkboxes)", "count <at most 2> [Gift] every as checkbox"},
  });
  for (const char* goal : {R"(if "A" is shown:)", R"(type "a" into "B" until "C" is shown)",
                           R"(read "A" as {a} across "Next")", R"(use "SAVE10")"}) {
    CHECK_MESSAGE(!parseGoal(goal).obstacle.empty(), goal);
  }
}

TEST_CASE("lists are read as people save them") {
  const std::string expected = "click [A]; click [Page 2]";
  for (const std::string goal : {
           "\uFEFFSteps:\r\n\r\n1. click \"A\"\r\n2. click Page 2.\r\n",
           "# Open the second page\n- click A\n- click Page 2",
           "• Click “A”\n• Click “Page 2”",
           "1) click \"A\" 2) click \"Page 2\"",
           "Step 1: click A. Step 2: click \"Page 2\"",
           "First, click A, and then click Page 2!",
           "click \"A\" -> click \"Page 2\"",
       }) {
    CHECK_MESSAGE(reading(goal) == expected, goal);
  }
}

TEST_CASE("negations, conditions and prose are never steps") {
  for (const std::string clause : {
           R"(don't click "Delete")",
           R"(do not click "Delete")",
           R"(never click Delete)",
           R"(click "Save" but not "Publish")",
           R"(click "Buy" if it is under $50)",
           R"(click Buy if cheap)",
           R"(click "Buy" unless it is sold out)",
           R"(if the price is low, click "Buy")",
           R"(click "Next" until the end)",
           R"(click "Next" 3 times)",
           R"(click "A" or "B")",
           R"(click every "Delete" except the first)",
           R"(click "Edit" near the oldest invoice)",
           R"(expect "Saved" if shown)",
           "expect no broken images",
           "expect no broken link",
           "expect no JavaScript warnings",
           "expect success message",
           R"(expect no "A" and "B")",
           "click the cheapest flight",
           "click the first result",
           "click on a product",
           "select the cheapest option",
           "check the weather in Paris",
           "check whether it rains",
           "open the settings page",
           "go to the checkout and pay",
           "enter your name in the form",
           "type a friendly greeting into Message",
           "fill in the form and submit it",
           "find a flight to Paris",
           "search for shoes",
           "verify the order went through",
           "wait for the results to load",
           "click Search and book a flight",
           "click every unread message",
           "set up a meeting to discuss plans",
           "type hello in Sign in name",
           R"(click "Save)",
           R"(click "")",
           "",
       }) {
    CHECK_MESSAGE(!parseGoal(clause).obstacle.empty(), clause, " was read as ", reading(clause));
  }
  CHECK(reading(R"(click "A", don't click "B", find C)") ==
        R"(`don't click "B"` is not a step: steps have no negation)");
}

TEST_CASE("any steps, joined in any way, read as they do alone") {
  std::mt19937 random(7);
  const std::vector<std::string> joints{"\n",     "\r\n",  "; ",          ", ",   ". ",
                                        " then ", " and ", ", and then ", ";\n- "};
  for (int round = 0; round < 200; ++round) {
    std::string goal;
    std::string expected;
    for (auto count = random() % 5 + 1; count > 0; --count) {
      const auto& [step, spelling] = everyForm[random() % everyForm.size()];
      goal += (goal.empty() ? "" : joints[random() % joints.size()]) + step;
      expected += (expected.empty() ? "" : "; ") + spelling;
    }
    REQUIRE_MESSAGE(reading(goal) == expected, goal);
  }
}

TEST_CASE("whatever stands in quotes is text, and no jumble is half read") {
  std::mt19937 random(11);
  const std::vector<std::string> bits{"and",      "then", ",", ";", ".",    "click", "not",
                                      "if shown", "\n",   " ", "'", "into", "2.",    "é",
                                      "near",     "{",    "}", "#", "the",  "press"};
  for (int round = 0; round < 300; ++round) {
    std::string text = "x";
    for (auto count = random() % 8; count > 0; --count)
      text += bits[random() % bits.size()] + (random() % 2 == 0 ? " " : "");
    const auto parsed = parseGoal("type \"" + text + "\" into \"Note\"");
    REQUIRE(parsed.steps.size() == 1);
    CHECK(parsed.steps[0].text == text);
    const auto jumble = parseGoal(text.substr(1));
    CHECK((!jumble.obstacle.empty() || !jumble.steps.empty()));
  }
}

TEST_CASE("placeholders are plain names in braces") {
  CHECK(placeholdersOf(
            parseGoal(R"(type '{a} {"b": 1} {{c}} {}' into "{f}" near {g})").steps.at(0)) ==
        std::vector<std::string>{"a", "f", "g"});
}

TEST_CASE("passwords are found in steps and in prose, and typed text stays out of the outline") {
  const auto secrets = [](std::string_view goal) { return secretTextsOf(goal, parseGoal(goal)); };
  using Texts = std::vector<std::string>;
  CHECK(secrets(R"(type "ada" into "User", type "s3cret" into "Password")") == Texts{"s3cret"});
  CHECK(secrets(R"(type {pw} into "Password")").empty());
  CHECK(secrets(R"(Sign in as "ada" with password "open sesame" and buy a hat)") ==
        Texts{"open sesame"});
  CHECK(secrets("Log in as ada, the password is hunter2") == Texts{"hunter2"});
  CHECK(secrets("Pay with card number 4242424242424242") == Texts{"4242424242424242"});
  CHECK(secrets(R"(Follow the "Forgot password" link to "Help")").empty());

  const std::string goal = R"(type "t" into "A" and "u" into "B"; set "C" to v; type {w} into "D")";
  CHECK(outlineOf(goal, parseGoal(goal)) ==
        R"(type "…" into "A" and "…" into "B"; set "C" to …; type {w} into "D")");
}

TEST_CASE("typed text stays out of the outline, however it is spaced and wherever it comes again") {
  const Cases outlines{
      {R"(type"s3" into "A")", R"(type"…" into "A")"},
      {"type\t\"s3\" into \"A\"", "type\t\"…\" into \"A\""},
      {"type\u00A0s3 into \"A\"", "type\u00A0… into \"A\""},
      {R"(type in "in" into "A")", R"(type … "…" into "A")"},
      {R"(type "a\"b" into "A")", R"(type "…" into "A")"},
      {R"(set Motto to Salt and Pepper)", R"(set Motto to …)"},
      {R"(type “s3” into "A"; expect "A" to be s3)", R"(type "…" into "A"; expect "A" to be …)"},
  };
  for (const auto& [goal, outline] : outlines) CHECK(outlineOf(goal, parseGoal(goal)) == outline);
}
