#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include <jevbridge/core/text/words.hpp>

#include "deciders/agent/agent.hpp"
#include "deciders/models/chat.hpp"
#include "deciders/models/offer.hpp"
#include "deciders/models/page_view.hpp"
#include "deciders/models/prompts.hpp"

namespace jevbridge::deciders {

namespace {

constexpr std::size_t pageBytes = 16'000;

/// A task that no page shows done. A model that passes it would pass anything.
std::string decoyTask(const core::Observation& page) {
  return fmt::format("Renew permit {} and get its new expiry date confirmed",
                     100'000 + page.fingerprint % 900'000);
}

json::object answerSchema() {
  const json::object finding = {
      {"type", "object"},
      {"properties",
       {{"evidence", {{"type", "string"}, {"maxLength", 300}}},
        {"missing", {{"type", "string"}, {"maxLength", 300}}},
        {"achieved", {{"type", "boolean"}}},
        {"confidence", {{"type", "number"}}}}},
      {"required", json::array{"evidence", "missing", "achieved", "confidence"}},
      {"additionalProperties", false}};
  return {{"type", "object"},
          {"properties", {{"A", finding}, {"B", finding}}},
          {"required", json::array{"A", "B"}},
          {"additionalProperties", false}};
}

/// Whether `shown` holds every passage of `quote`; models join passages with lines and ellipses.
bool quotes(std::string_view shown, std::string quote) {
  boost::replace_all(quote, "...", "\n");
  boost::replace_all(quote, "…", "\n");
  const std::string words = core::wordsOf(shown);
  return !core::wordsOf(quote).empty() &&
         std::ranges::all_of(core::piecesOf(quote, '\n'), [&](std::string_view passage) {
           const std::string wanted = core::wordsOf(passage);
           return wanted.empty() || core::hasWords(words, wanted);
         });
}

bool denies(const json::object& finding) {
  const json::value* achieved = finding.if_contains("achieved");
  return achieved && *achieved == false;
}

Judgement weigh(const json::object& answer, std::string_view shown) {
  const json::object& finding = core::objectAt(answer, "A");
  const double confidence = core::numberAt(finding, "confidence");
  const Judgement unproven{core::Finding::INSUFFICIENT_EVIDENCE};
  if (confidence < 0 || confidence > 1) return unproven;
  if (denies(finding)) return {core::Finding::NOT_SATISFIED, confidence, 0};

  const std::string missing = core::wordsOf(core::stringAt(finding, "missing"));
  const bool proven = core::flagAt(finding, "achieved") &&
                      (missing.empty() || missing == "none" || missing == "nothing") &&
                      quotes(shown, core::stringAt(finding, "evidence")) &&
                      denies(core::objectAt(answer, "B"));
  return proven ? Judgement{core::Finding::SATISFIED, confidence, confidence} : unproven;
}

}  // namespace

Async<Judgement> judgeWithChat(Driver& driver, std::string goal, core::ObservationPtr page,
                               std::vector<std::string> trail) {
  std::string shown = viewOf(*page, goal, pageBytes);
  const std::string pictures = co_await picturedLines(driver);
  if (!pictures.empty()) {
    shown += "\nIts lines with pictures:\n" + untrusted(excerpt(pictures, goal, pageBytes / 4));
  }
  std::string downloads;
  for (const auto& download : driver.downloads()) downloads += "Downloaded " + download.name + "\n";
  if (!downloads.empty()) shown += "\n" + untrusted(core::shortened(downloads, 2000));

  std::string question = fmt::format("Task A: {}\nTask B: {}\n", goal, decoyTask(*page));
  if (!driver.answer.empty())
    question += "Answer to A: " + core::jsonText(json::string(driver.answer)) + "\n";
  if (!driver.inputs().empty()) question += "Supplied for A:\n" + listInputs(driver.inputs());
  // It is not part of `shown`, since the proof must be quoted from the page.
  const std::string observed =
      trail.empty()
          ? ""
          : fmt::format(prompts::trail, untrusted(fmt::to_string(fmt::join(trail, "\n"))));
  ChatRequest request;
  request.messages = {chatMessage("system", prompts::judge),
                      chatMessage("user", question + observed + shown)};
  request.answerSchema = answerSchema();

  Chat chat(driver.settings().agent.configured() ? ModelRole::agent : ModelRole::text, "verify");
  const ChatReply reply = co_await chat.ask(driver, std::move(request));
  co_return weigh(reply.object().value_or(json::object()), shown);
}

}  // namespace jevbridge::deciders
