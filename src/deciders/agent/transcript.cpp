#include "deciders/agent/transcript.hpp"

#include "deciders/models/chat.hpp"
#include "deciders/models/prompts.hpp"

namespace jevbridge::deciders {

namespace {

constexpr std::size_t keptTurns = 10;
constexpr std::size_t keptNotes = 20;
constexpr std::size_t longestNote = 400;

void extend(json::value& message, std::string_view text) {
  message.get_object()["content"].get_string().append("\n\n").append(text);
}

/// Some chat templates refuse two user messages in a row.
void append(json::array& messages, const json::value& message) {
  if (message.at("role") == "user" && messages.back().at("role") == "user") {
    extend(messages.back(), message.at("content").get_string());
  } else {
    messages.push_back(message);
  }
}

}  // namespace

void Transcript::begin(json::object message) {
  if (turns_.size() == keptTurns) turns_.pop_front();
  turns_.emplace_back().push_back(std::move(message));
}

void Transcript::answer(std::string_view callId, std::string_view result) {
  json::object message = chatMessage("tool", result);
  message["tool_call_id"] = callId;
  turns_.back().push_back(std::move(message));
}

void Transcript::tell(std::string_view text) {
  if (turns_.empty()) turns_.emplace_back();
  turns_.back().push_back(chatMessage("user", text));
}

void Transcript::remember(std::string_view note) {
  if (notes_.size() == keptNotes) notes_.pop_front();
  notes_.push_back(core::shortened(note, longestNote));
}

json::array Transcript::messages(std::string_view task, std::string_view present,
                                 std::size_t maxBytes) const {
  std::size_t first = turns_.size();
  for (std::size_t bytes = 0; first > 0; --first) {
    bytes += core::jsonText(turns_[first - 1]).size();
    if (bytes > maxBytes && first < turns_.size()) break;
  }
  // A server that drops old messages to fit its context keeps the system's.
  json::array messages = {chatMessage("system", fmt::format("{}\n\n{}", prompts::agent, task)),
                          chatMessage("user", prompts::begin)};
  for (; first < turns_.size(); ++first) {
    for (const auto& message : turns_[first]) append(messages, message);
  }
  // The page joins the last tool result, where models trust text least; what comes before it
  // stays the same from turn to turn, so servers can cache it.
  std::string notes = notes_.empty() ? "" : "Your notes:\n";
  for (const auto& note : notes_) notes += "- " + note + "\n";
  extend(messages.back(), notes.append(present));
  return messages;
}

}  // namespace jevbridge::deciders
