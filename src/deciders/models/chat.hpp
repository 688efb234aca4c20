#pragma once

// A client for OpenAI-compatible chat completions.

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "deciders/models/model_post.hpp"

namespace jevbridge::deciders {

struct ToolCall {
  std::string id;
  std::string name;
  /// Empty when the model's arguments were not a JSON object.
  std::optional<json::object> arguments;
};

struct ChatRequest {
  json::array messages;
  json::array tools;
  /// Asks for a JSON object. A local server is held to this schema, unless it is empty.
  std::optional<json::object> answerSchema;
  /// Reasoning counts against it.
  int maxTokens = 4096;
};

struct ChatReply {
  std::string text;
  std::vector<ToolCall> calls;
  /// The message in a form that servers accept back in later requests.
  json::object message;
  /// It ran into `maxTokens`.
  bool cutShort = false;

  /// The object in `text`, without any code fence or remark around it.
  std::optional<json::object> object() const;
};

json::object chatMessage(std::string_view role, std::string_view content);

/// Talks to one model, and learns which optional parameters its server refuses.
class Chat {
 public:
  /// `purpose` is as in `ModelCall`.
  Chat(ModelRole role, std::string purpose) : role_(role), purpose_(std::move(purpose)) {}

  /// Charges the run for the reply. Throws `ModelError`.
  Async<ChatReply> ask(Driver& driver, ChatRequest request);

 private:
  json::object bodyFor(const core::ModelSettings& model, const ChatRequest& request) const;
  bool learnFrom(const ModelError& error, const json::object& body);

  ModelRole role_;
  std::string purpose_;
  std::set<std::string> refused_;
  bool toolsExcludeReasoning_ = false;
  bool rolesAlternate_ = false;
};

}  // namespace jevbridge::deciders
