#include "deciders/agent/agent.hpp"
#include "deciders/agent/grounding.hpp"
#include "deciders/agent/schema.hpp"
#include "deciders/models/chat.hpp"
#include "deciders/models/page_view.hpp"
#include "deciders/models/prompts.hpp"

#include <jevbridge/core/redaction/links.hpp>

namespace jevbridge::deciders {

namespace {

constexpr std::size_t maxPageBytes = 2 * 1024 * 1024;
/// A page is read in parts of this size, halved while the model cannot take or answer them.
constexpr std::size_t fullPartBytes = 48'000;
constexpr std::size_t leastPartBytes = 1500;
constexpr std::size_t namedProblems = 5;

std::string listed(const std::vector<std::string>& problems) {
  std::string list;
  for (std::size_t at = 0; at < std::min(problems.size(), namedProblems); ++at) {
    list += (at == 0 ? "" : "; ") + problems[at];
  }
  if (problems.size() <= namedProblems) return list;
  return fmt::format("{}; and {} more", list, problems.size() - namedProblems);
}

core::Error failure(const std::string& why) {
  return core::runtimeError("The data could not be extracted: " + why + ".");
}

/// The start of `text` within `maxBytes`, ending with a whole line if there is one.
std::string_view firstPart(std::string_view text, std::size_t maxBytes) {
  if (text.size() <= maxBytes) return text;
  const auto lineEnd = text.rfind('\n', maxBytes - 1);
  const bool usable = lineEnd != std::string_view::npos && lineEnd > maxBytes / 2;
  return usable ? text.substr(0, lineEnd + 1) : core::utf8Prefix(text, maxBytes);
}

/// The head of the table that `before` ends in, which the rows after it cannot be read without.
std::string_view openTableHead(std::string_view before) {
  if (!core::trimmed(before).ends_with('|')) return {};
  const auto blank = before.rfind("\n\n");
  const std::string_view table = before.substr(blank == std::string_view::npos ? 0 : blank + 2);
  return core::utf8Prefix(table.substr(0, table.find('\n') + 1), 1000);
}

/// Lists are joined; of two single values the earlier stands.
void merge(json::value& whole, json::value part) {
  if (whole.is_null() || whole == "") {
    whole = std::move(part);
  } else if (whole.is_array() && part.is_array()) {
    for (auto& item : part.get_array()) whole.get_array().push_back(std::move(item));
  } else if (whole.is_object() && part.is_object()) {
    for (auto& member : part.get_object())
      merge(whole.get_object()[member.key()], std::move(member.value()));
  }
}

/// `data` without the members that a model uses to say "not shown". A blank stays inside a list,
/// where it is an empty cell.
json::value pruned(const json::value& data, bool nulls, bool inList = false) {
  if (data.is_array()) {
    json::array items;
    for (const auto& item : data.get_array()) items.push_back(pruned(item, nulls, true));
    return items;
  }
  if (!data.is_object()) return data;
  json::object members;
  for (const auto& member : data.get_object()) {
    if ((nulls && member.value().is_null()) || (!inList && member.value() == "")) continue;
    members[member.key()] = pruned(member.value(), nulls, inList);
  }
  return members;
}

/// A server that holds a model to a schema would force a value into every required member.
json::object orNull(json::value schema) {
  if (auto* keywords = schema.if_object()) {
    if (auto* items = keywords->if_contains("items"); items && items->is_object()) {
      *items = orNull(*items).at("anyOf").at(0);
    }
    if (auto* members = keywords->if_contains("properties"); members && members->is_object()) {
      for (auto& member : members->get_object()) member.value() = orNull(member.value());
    }
  }
  return {{"anyOf", json::array{std::move(schema), json::object{{"type", "null"}}}}};
}

/// Asked for a figure that no page shows, a model that guesses gives one all the same.
bool guesses(const json::object& answer) {
  const json::value* decoy = answer.if_contains("zq7_index");
  return decoy && decoy->is_number();
}

class Extraction {
 public:
  Extraction(Driver& driver, json::value schema, std::string heading)
      : driver_(driver),
        schema_(std::move(schema)),
        heading_(std::move(heading)),
        chat_(driver.settings().text.configured() ? ModelRole::text : ModelRole::agent, "extract") {
  }

  Async<json::value> from(std::string page) {
    json::value whole;
    std::size_t partBytes = fullPartBytes;
    std::size_t offset = 0;
    do {
      const std::string_view part = firstPart(std::string_view(page).substr(offset), partBytes);
      std::string text = heading_;
      (text += openTableHead(std::string_view(page).substr(0, offset))) += part;
      auto data = co_await fromPart(text, part.size() == page.size());
      if (data) {
        merge(whole, std::move(*data));
        offset += part.size();
        if (offset == page.size()) break;
      } else if (part.size() > leastPartBytes) {
        partBytes = part.size() / 2;
      } else {
        throw failure(
            "the model's context or answer is too short for even a small part of the page");
      }
    } while (true);
    const auto problems = conform(whole);
    if (!problems.empty()) throw failure(listed(problems));
    co_return whole;
  }

 private:
  /// Tidies `data`, and says how it still breaks the schema.
  std::vector<std::string> conform(json::value& data) const {
    if (data.is_null()) return {"the page does not show it" + missing_};
    data = pruned(data, false);
    if (violations(schema_, data).empty()) return {};
    data = pruned(data, true);
    return violations(schema_, data);
  }

  ChatRequest requestFor(const std::string& text, bool wholePage) const {
    const std::string spelt = core::jsonText(schema_);
    const std::string question = fmt::format(
        "The user's goal was: {}\nSchema: {}\n{}{}", driver_.task().goal, spelt,
        wholePage ? "" : "This is one part of a long page. Give only what this part shows.\n",
        untrusted(text));
    ChatRequest request;
    request.messages = {chatMessage("system", prompts::extractor), chatMessage("user", question)};
    request.maxTokens = 8192;
    request.answerSchema.emplace();
    // A part need not have all that is required, and references would not survive the wrapping.
    if (wholePage && !core::contains(spelt, "\"$ref\"")) {
      const json::object properties = {{"data", orNull(schema_)},
                                       {"zq7_index", orNull(json::object{{"type", "number"}})},
                                       {"missing", {{"type", "string"}, {"maxLength", 200}}}};
      request.answerSchema = {{"type", "object"},
                              {"properties", properties},
                              {"required", json::array{"data", "zq7_index", "missing"}}};
    }
    return request;
  }

  /// Empty when the part is too much for the model. A faulty answer gets one more try.
  Async<std::optional<json::value>> fromPart(const std::string& text, bool wholePage) {
    ChatRequest request = requestFor(text, wholePage);
    for (bool corrected = false;; corrected = true) {
      ChatReply reply;
      try {
        reply = co_await chat_.ask(driver_, request);
      } catch (const ModelError& error) {
        if (!error.tooLong()) throw;
        co_return std::nullopt;
      }
      if (reply.cutShort) co_return std::nullopt;

      std::vector<std::string> problems = {"the model's answer is not a JSON object with \"data\""};
      if (const auto answer = reply.object(); answer && answer->contains("data")) {
        if (guesses(*answer)) throw failure("the model guesses at what the page does not show");
        const std::string missing = core::shortened(core::stringAt(*answer, "missing"), 200);
        if (!missing.empty()) missing_ = " (missing: " + missing + ")";
        std::optional<json::value> data(std::in_place, answer->at("data"));
        if (data->is_null()) co_return data;
        problems = inventions(*data, schema_, text);
        if (problems.empty() && wholePage) problems = conform(*data);
        if (problems.empty()) co_return data;
      }
      if (corrected) throw failure(listed(problems));
      request.messages.push_back(reply.message);
      request.messages.push_back(
          chatMessage("user", "Answer again in full, and correct this: " + listed(problems)));
    }
  }

  Driver& driver_;
  json::value schema_;
  std::string heading_;
  /// What the model last said the page lacks.
  std::string missing_;
  Chat chat_;
};

}  // namespace

Async<json::value> extractData(Driver& driver, json::value schema) {
  const core::ObservationPtr page = co_await driver.look(Look::latest);
  std::string markdown = co_await driver.read();
  if (markdown.size() > maxPageBytes) {
    throw failure(fmt::format("the page has over {} MiB of text", maxPageBytes >> 20));
  }
  Extraction extraction(driver, std::move(schema),
                        fmt::format("URL: {}\nTitle: {}\n\n",
                                    core::shortened(core::withoutCredentials(page->url), 2000),
                                    core::shortened(page->title, 500)));
  co_return co_await extraction.from(std::move(markdown));
}

}  // namespace jevbridge::deciders
