#include "deciders/models/writer.hpp"

#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/page/controls.hpp>

#include "deciders/models/authorship.hpp"
#include "deciders/models/chat.hpp"
#include "deciders/models/editing.hpp"
#include "deciders/models/offer.hpp"
#include "deciders/models/page_view.hpp"
#include "deciders/models/prompts.hpp"

namespace jevbridge::deciders {

namespace {

constexpr std::size_t excerptBytes = 3000;
constexpr std::size_t longestText = 8000;

/// The page's text, and what its other fields hold.
std::string surroundingsOf(const std::vector<core::Control>& fields, const core::Observation& page,
                           const std::string& goal) {
  std::string others;
  for (const auto& other : page.controls) {
    if (core::takesValue(other) && !other.value.empty() && !core::holdsSecret(other) &&
        others.size() < excerptBytes &&
        std::ranges::count(fields, other.ref, &core::Control::ref) == 0) {
      others += describeControl(other, shownValueBytes) + '\n';
    }
  }
  return fmt::format("Title: {}\nText:\n{}\n{}{}", core::shortened(page.title, 200),
                     excerpt(page.text, goal, excerptBytes),
                     others.empty() ? "" : "Other fields:\n", others);
}

ChatRequest requestFor(const Driver& driver, const std::string& goal, const std::string& shown,
                       const std::vector<core::Control>& fields,
                       const std::set<std::string>& added) {
  std::string lines;
  json::object properties;
  json::array required;
  for (const auto& field : fields) {
    lines += controlLine(field);
    properties[field.ref] = {{"type", json::array{"string", "null"}}};
    required.emplace_back(field.ref);
  }
  std::string question = "Goal: " + goal + "\n";
  if (!driver.inputs().empty()) question += "The user supplied:\n" + listInputs(driver.inputs());
  question += recap(driver);
  for (const auto& ref : added) question += fmt::format(prompts::onlyTheAddition, ref);
  question += untrusted(shown + "Fields:\n" + lines);
  ChatRequest request;
  request.messages = {chatMessage("system", prompts::writer), chatMessage("user", question)};
  request.answerSchema = {{"type", "object"},
                          {"properties", std::move(properties)},
                          {"required", std::move(required)},
                          {"additionalProperties", false}};
  return request;
}

}  // namespace

bool canWrite(const Driver& driver) {
  return driver.settings().text.configured() && !driver.task().suppliedTextOnly;
}

Async<core::Strings> writeFields(Driver& driver, std::string goal, core::ObservationPtr page,
                                 std::vector<core::Control> fields, std::set<std::string> added) {
  core::Strings texts;
  std::erase_if(fields, core::holdsSecret);
  if (fields.empty()) co_return texts;

  Chat chat(ModelRole::text, "write");
  const std::string shown = surroundingsOf(fields, *page, goal);
  const ChatReply reply = co_await chat.ask(driver, requestFor(driver, goal, shown, fields, added));
  const auto answer = reply.object();
  if (!answer) {
    throw ModelError(core::ErrorKind::runtime, "The text model did not answer with a JSON object.");
  }
  // The task's own goal, since `goal` may be a part of it in the agent's words.
  const Sources given(driver.task().goal, driver.inputs());
  Sources read = given;
  read.add(shown);
  for (const auto& field : fields) {
    const Sources& sources = mayCopyFromPage(driver.task().goal, field) ? read : given;
    const json::value* written = answer->if_contains(field.ref);
    std::string text(core::trimmed(core::stringAt(*answer, field.ref)));
    if (written && written->is_number()) text = core::jsonText(*written);
    if (text.empty() || text.size() > longestText || sources.objection(&field, text) ||
        dropsUnseenText(field, text)) {
      continue;
    }
    texts[field.ref] = std::move(text);
  }
  co_return texts;
}

}  // namespace jevbridge::deciders
