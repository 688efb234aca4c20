#include "cli/commands.hpp"
#include "common/client.hpp"
#include "common/terminal.hpp"

namespace jevbridge::app {
namespace {

void showSteps(Terminal& out) {
  out.row({}, 0,
          {{"A goal written as steps needs no model. Separate steps with new lines, semicolons or "
            "\"then\". {name} stands for a value, file or secret. End with an expect step, and the "
            "run verifies itself."}});
  out.line();
  for (const char* examples : {
           R"(click "Search"                double-click "Notes"       right-click "Notes")",
           R"(type "Zurich" into "From"     type {origin} into "From"  fill in the form)",
           R"(select "Economy" in "Class"   check "Direct only"        uncheck "Direct only")",
           R"(hover "Account"               press Enter                drag "Milk" to "Done")",
           R"(upload {cv} to "Résumé"       scroll to "Terms"          wait for "3 results")",
           R"(expand "Invoices"             shift-click "pier.jpg"     append "Bye" to "Note")",
           R"(deselect "Ham" in "Toppings"  press and hold "Unlock" for 2 seconds)",
           R"(click css "#grid .cell"       click at 120, 80           expect no console errors)",
           R"(accept the dialog             dismiss the dialog         go back)",
           R"(go to "/settings"             click "Edit" near "Invoice 1042")",
           R"(click "Accept" if shown       click every "PDF" near {month})",
           R"(expect "Saved"                expect no "Error"          expect url "/orders/")",
           R"(expect "Total" to be "42"     expect "Send" to be disabled)",
       }) {
    out.line({{"  "}, {examples, Style::accent}});
  }
}

void showVerifiers(Terminal& out) {
  out.row({}, 0,
          {{"When a task has verifiers, they alone decide whether it is completed. Write one as "
            R"(--verifier '{"type":"text_absent","text":"Error"}'.)"}});
  out.line();
  for (const auto& item : arrayAt(reference(), "verifiers")) {
    const json::object& kind = item.as_object();
    std::string members;
    for (const auto& name : arrayAt(kind, "required")) {
      members += fmt::format(" {}", name.as_string().c_str());
    }
    for (const auto& name : arrayAt(kind, "optional")) {
      members += fmt::format(" [{}]", name.as_string().c_str());
    }
    out.row({{"  " + stringAt(kind, "type"), Style::accent}, {members}}, 42,
            {{stringAt(kind, "passes")}});
  }
}

void showSettings(Terminal& out) {
  out.row({}, 0,
          {{"Flags beat the environment, which beats ./.env, which beats "
            "~/.config/jevbridge/config.json. BUJB_ is read as JEVBRIDGE_. A .env file may not set "
            "those marked *."}});
  std::string group;
  for (const auto& item : arrayAt(reference(), "settings")) {
    const json::object& setting = item.as_object();
    if (std::exchange(group, stringAt(setting, "group")) != stringAt(setting, "group")) {
      out.line();
      out.line({{group, Style::bold}});
    }
    const std::string fallback = stringAt(setting, "default");
    out.row({{"  " + stringAt(setting, "name"), Style::accent},
             {flagAt(setting, "dotenv") ? "" : " *"}},
            39,
            {{stringAt(setting, "help")},
             {fallback.empty() ? "" : fmt::format(" ({})", fallback), Style::dim}});
  }
}

}  // namespace

bool showTopic(std::string_view topic) {
  const std::map<std::string_view, void (*)(Terminal&)> topics = {
      {"steps", showSteps}, {"verifiers", showVerifiers}, {"settings", showSettings}};
  const auto found = topics.find(topic);
  if (found != topics.end()) found->second(Terminal::out());
  return found != topics.end();
}

}  // namespace jevbridge::app
