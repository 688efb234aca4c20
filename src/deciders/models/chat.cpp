#include "deciders/models/chat.hpp"

#include <array>
#include <utility>

#include <jevbridge/core/text/words.hpp>

#include "net/route.hpp"

namespace jevbridge::deciders {

namespace {

// Dollars for a million tokens when nobody states a price: well above the usual for such work, so
// that the cost limit errs towards stopping.
constexpr double assumedInputPrice = 3;
constexpr double assumedOutputPrice = 15;
constexpr double bytesPerToken = 3;

/// A parameter that some servers refuse, and a word by which their complaints name it. A refused
/// length limit is tried under its other name, and then left to the server.
constexpr std::array<std::pair<const char*, const char*>, 11> optionalParameters = {{
    {"max_tokens", "max_"},
    {"max_tokens", "in the completion"},
    {"max_completion_tokens", "max_"},
    {"max_completion_tokens", "in the completion"},
    {"tool_choice", "tool_choice"},
    {"parallel_tool_calls", "parallel_tool_calls"},
    {"temperature", "temperature"},
    {"response_format", "response_format"},
    {"response_format", "schema"},
    {"response_format", "grammar"},
    {"response_format", "json mode"},
}};

std::optional<json::object> objectIn(std::string_view text) {
  json::value parsed = parsedOrNull(text);
  if (!parsed.is_object()) return std::nullopt;
  return std::move(parsed.get_object());
}

std::string textOf(const json::object& message) {
  std::string text = core::stringAt(message, "content");
  for (const auto& part : core::arrayAt(message, "content")) {
    if (part.is_object()) text += core::stringAt(part.get_object(), "text");
  }
  // Local servers may leave the model's reasoning in its answer.
  constexpr std::string_view thoughtsEnd = "</think>";
  const auto end = text.find(thoughtsEnd);
  return end == std::string::npos ? text : text.substr(end + thoughtsEnd.size());
}

/// Reads `wire`, and mends it, since servers refuse a history that holds a malformed call.
ToolCall readCall(json::object& wire, std::size_t index) {
  const json::object function = core::objectAt(wire, "function");
  ToolCall call{core::stringAt(wire, "id"), core::stringAt(function, "name")};
  if (call.id.empty()) call.id = fmt::format("call_{}", index);
  const json::value* arguments = function.if_contains("arguments");
  if (!arguments || arguments->is_null() || *arguments == "") {
    call.arguments.emplace();
  } else if (arguments->is_object()) {
    call.arguments = arguments->get_object();
  } else if (arguments->is_string()) {
    call.arguments = objectIn(arguments->get_string());
  }
  wire["id"] = call.id;
  wire["type"] = "function";
  wire["function"] = {{"name", call.name.empty() ? "unnamed" : call.name},
                      {"arguments", core::jsonText(call.arguments.value_or(json::object()))}};
  return call;
}

ChatReply readReply(const json::object& body) {
  const json::array& choices = core::arrayAt(body, "choices");
  if (choices.empty() || !choices[0].is_object()) {
    throw ModelError(core::ErrorKind::runtime,
                     "The chat model's reply has no \"choices\". Check that its base URL names an "
                     "OpenAI-compatible API.");
  }
  const json::object& choice = choices[0].get_object();
  const std::string finish = core::stringAt(choice, "finish_reason");
  const std::string complaint = core::stringAt(core::objectAt(choice, "message"), "refusal");
  if (finish == "content_filter" || !complaint.empty()) {
    throw ModelError(core::ErrorKind::runtime,
                     fmt::format("The chat model broke off its reply: {}.",
                                 complaint.empty() ? finish : core::shortened(complaint, 300)));
  }

  const json::object& message = core::objectAt(choice, "message");
  ChatReply reply;
  reply.text = textOf(message);
  reply.cutShort = finish == "length";
  json::array calls;
  for (const auto& wire : core::arrayAt(message, "tool_calls")) {
    calls.push_back(wire.is_object() ? wire : json::object());
    reply.calls.push_back(readCall(calls.back().get_object(), calls.size()));
  }
  const bool silent = core::trimmed(reply.text).empty();
  reply.message =
      chatMessage("assistant", silent ? "(nothing)" : core::shortened(reply.text, 2000));
  if (!calls.empty()) {
    if (silent) reply.message["content"] = nullptr;
    reply.message["tool_calls"] = std::move(calls);
  }
  for (const char* key : {"reasoning_details", "reasoning_content"}) {
    if (message.contains(key) && !message.at(key).is_null()) reply.message[key] = message.at(key);
  }
  return reply;
}

/// A count that the server stated, else an estimate from the size of the text.
std::int64_t tokens(const json::object& usage, std::string_view key, std::size_t bytes) {
  const double stated = core::numberAt(usage, key, -1);
  return std::llround(stated >= 0 && stated < 1e9 ? stated : bytes / bytesPerToken);
}

ModelCall callFor(const core::ModelSettings& model, const ChatRequest& request, ModelReply& reply) {
  std::size_t sentBytes = core::jsonText(request.tools).size();
  for (const auto& message : request.messages) sentBytes += textOf(message.get_object()).size();
  const json::object& usage = core::objectAt(reply.body, "usage");
  ModelCall call;
  call.model = model.model;
  call.inputTokens = tokens(usage, "prompt_tokens", sentBytes);
  call.outputTokens = tokens(usage, "completion_tokens", core::jsonText(reply.body).size());
  // Some providers bill for thinking that only the total shows.
  call.outputTokens =
      std::max(call.outputTokens, tokens(usage, "total_tokens", 0) - call.inputTokens);
  call.latencyMs = reply.latencyMs;
  call.request = std::move(reply.request);

  call.costUsd = core::numberAt(usage, "cost", -1);
  if (call.costUsd < 0) {
    const bool free = net::parseAddress(model.endpoint).isLoopback();
    call.costUsd = (call.inputTokens * model.inputPrice.value_or(free ? 0 : assumedInputPrice) +
                    call.outputTokens * model.outputPrice.value_or(free ? 0 : assumedOutputPrice)) /
                   1e6;
  } else if (core::flagAt(usage, "is_byok")) {
    // With the user's own provider key, OpenRouter's `cost` is only its fee.
    const json::object& details = core::objectAt(usage, "cost_details");
    call.costUsd += std::max(0.0, core::numberAt(details, "upstream_inference_cost"));
  }
  return call;
}

/// Mistral lets only the model speak after a tool.
json::array withTurnsKept(const json::array& messages) {
  json::array kept;
  for (const auto& message : messages) {
    if (message.at("role") == "user" && !kept.empty() && kept.back().at("role") == "tool")
      kept.push_back(chatMessage("assistant", "Noted."));
    kept.push_back(message);
  }
  return kept;
}

}  // namespace

json::object chatMessage(std::string_view role, std::string_view content) {
  return {{"role", role}, {"content", content}};
}

std::optional<json::object> ChatReply::object() const {
  const auto open = text.find('{');
  const auto close = text.rfind('}');
  if (cutShort || close == std::string::npos || open > close) return std::nullopt;
  return objectIn(std::string_view(text).substr(open, close - open + 1));
}

json::object Chat::bodyFor(const core::ModelSettings& model, const ChatRequest& request) const {
  const net::Address server = net::parseAddress(model.endpoint);
  json::object body = {{"model", model.model}, {"messages", request.messages}};
  if (rolesAlternate_) body["messages"] = withTurnsKept(request.messages);
  // OpenAI's newer models refuse the old name, and Ollama knows no other.
  const bool newName = server.host == "api.openai.com" || refused_.contains("max_tokens");
  body[newName ? "max_completion_tokens" : "max_tokens"] = request.maxTokens;
  // DeepSeek reasons unless it is told not to, which a form's few words are not worth waiting for.
  const bool plain = model.reasoning.empty() ? role_ == ModelRole::text : model.reasoning == "none";
  if (plain && server.host == "api.deepseek.com") {
    body["thinking"] = {{"type", "disabled"}};
  } else if (toolsExcludeReasoning_) {
    body["reasoning_effort"] = "none";
  } else if (!model.reasoning.empty()) {
    body["reasoning_effort"] = model.reasoning;
  }
  if (!request.tools.empty()) body["tools"] = request.tools;
  if (!request.tools.empty() && !refused_.contains("strict")) {
    // Otherwise some models are made to fill in every optional argument.
    for (auto& tool : body["tools"].get_array()) tool.at("function").as_object()["strict"] = false;
  }
  if (request.answerSchema) body["response_format"] = {{"type", "json_object"}};

  // Small local models need the grammar that these turn on; hosted reasoning models refuse them.
  if (server.isLoopback()) {
    body["temperature"] = 0;
    if (!request.tools.empty()) {
      body["tool_choice"] = "required";
      body["parallel_tool_calls"] = true;
    }
    if (request.answerSchema && !request.answerSchema->empty()) {
      body["response_format"] = {
          {"type", "json_schema"},
          {"json_schema", {{"name", "answer"}, {"schema", *request.answerSchema}}}};
    }
  }
  for (const auto& parameter : refused_) body.erase(parameter);
  return body;
}

bool Chat::learnFrom(const ModelError& error, const json::object& body) {
  const std::string complaint = core::asciiLower(error.complaint());
  // OpenAI's newer models reason by default, and in this API then refuse tools.
  const bool overReasoning = core::contains(complaint, "tools with reasoning_effort");
  if (toolsExcludeReasoning_ && (overReasoning || core::contains(complaint, "'none'"))) {
    throw ModelError(core::ErrorKind::environment,
                     "The agent model takes no tools through chat completions. Choose another in "
                     "JEVBRIDGE_AGENT_MODEL, or reach it through a gateway such as OpenRouter.");
  }
  if (overReasoning) return toolsExcludeReasoning_ = true;
  if (core::contains(complaint, "after role") || core::contains(complaint, "must alternate")) {
    return !std::exchange(rolesAlternate_, true);
  }
  if (body.contains("tools") && core::hasWords(core::wordsOf(complaint), "strict")) {
    return refused_.insert("strict").second;
  }
  for (const auto& [parameter, word] : optionalParameters) {
    if (body.contains(parameter) && core::contains(complaint, word)) {
      return refused_.insert(parameter).second;
    }
  }
  return false;
}

Async<ChatReply> Chat::ask(Driver& driver, ChatRequest request) {
  const core::ModelSettings& model = settingsOf(driver.settings(), role_);
  while (true) {
    const json::object body = bodyFor(model, request);
    ModelReply reply;
    try {
      reply = co_await postToModel(driver, role_, body);
    } catch (const ModelError& error) {
      if (error.status() == 402 || error.status() == 429 || error.blamesToolCall() ||
          !learnFrom(error, body)) {
        throw;
      }
      continue;
    }
    ModelCall call = callFor(model, request, reply);
    call.purpose = purpose_;
    driver.charge(std::move(call));
    co_return readReply(reply.body);
  }
}

}  // namespace jevbridge::deciders
