// What an MCP client sends. The service behind the connection only checks arguments and asks.

#include <set>

#include "mcp/protocol/arguments.hpp"
#include "mcp/protocol/connection.hpp"
#include "target.hpp"

namespace jevbridge::fuzz {
namespace {

constexpr std::string_view lastRequest = R"({"jsonrpc":"2.0","id":"last","method":"ping"})";

const json::object& toolSchema() {
  static const json::value schema = json::parse(R"({"required": ["goal"], "properties": {
      "goal": {"type": "string", "minLength": 1, "maxLength": 40},
      "mode": {"type": "string", "enum": ["fast", "steps"]},
      "maxSteps": {"type": "integer", "minimum": 1}, "record": {"type": "boolean"},
      "values": {"type": "object"},
      "at": {"type": "array", "maxItems": 2, "items":
             {"type": "object", "properties": {"x": {"type": "number"}}}}}})");
  return schema.get_object();
}

mcp::Async<json::object> answerCall(mcp::CallPtr call) {
  if (call->method == "ask" && call->canAsk()) {
    const mcp::Condition moot = [] { return false; };
    const bool approved = co_await call->confirm("Pay?", moot);
    // No input can know the question's token.
    if (approved) std::abort();
  }
  if (call->method != "tools/call") throw mcp::ProtocolError(mcp::methodNotFound, "No such method");
  const json::value given = core::objectAt(call->params, "arguments");
  co_return unlessRefused([&] {
    return mcp::checkedArguments(given, toolSchema());
  }).value_or(json::object());
}

/// Makes `file` a standard stream for a while.
class Redirection {
 public:
  Redirection(int stream, const MemoryFile& file) : stream_(stream), before_(dup(stream)) {
    dup2(file.descriptor(), stream);
  }
  ~Redirection() { dup2(before_.get(), stream_); }

 private:
  int stream_;
  Descriptor before_;
};

std::string serverOutput(std::string_view input) {
  const MemoryFile in(input);
  const MemoryFile out;
  {
    const Redirection reading(STDIN_FILENO, in);
    const Redirection writing(STDOUT_FILENO, out);
    mcp::Loop loop;
    mcp::Connection connection(loop, {{}, "", answerCall});
    loop.spawn(connection.listen());
    loop.run();
  }
  return out.bytes();
}

/// The objects on each line, alone or in a batch.
std::vector<json::object> messagesIn(std::string_view lines, bool allValid) {
  std::vector<json::object> messages;
  while (!lines.empty()) {
    std::string_view line = takeLine(lines);
    if (line.starts_with("\uFEFF")) line.remove_prefix(3);
    const auto parsed = unlessRefused([&] { return core::parseJson(line, "A line"); });
    const json::value value = parsed.value_or(nullptr);
    for (const auto& each : value.is_array() ? value.get_array() : json::array(1, value)) {
      require(each.is_object() || !allValid, "the server writes only messages, one to a line");
      if (each.is_object()) messages.push_back(each.get_object());
    }
  }
  return messages;
}

void checkMcp(std::string_view bytes) {
  const std::string input = fmt::format("{}\n{}", bytes, lastRequest);
  // How a fraction is rounded is not the protocol's concern.
  const auto keyOf = [](const json::value& id) { return id.is_string() ? core::jsonText(id) : ""; };
  std::multiset<std::string> unanswered;
  std::size_t questions = 0;
  for (const auto& message : messagesIn(input, false)) {
    const auto* id = message.if_contains("id");
    if (message.contains("result") || message.contains("error")) continue;
    if (id && (id->is_string() || id->is_number())) unanswered.insert(keyOf(*id));
    if (core::stringAt(message, "method") == "ask") ++questions;
  }
  for (const auto& message : messagesIn(serverOutput(input), true)) {
    require(core::stringAt(message, "jsonrpc") == "2.0", "each message is JSON-RPC 2.0");
    if (message.contains("method")) continue;
    require(message.contains("result") != message.contains("error"), "a result or an error");
    if (message.at("id").is_null()) {
      require(message.contains("error"), "a result names its request");
      continue;
    }
    const auto request = unanswered.find(keyOf(message.at("id")));
    require(request != unanswered.end(), "no request is answered twice");
    unanswered.erase(request);
  }
  require(unanswered.size() <= questions, "each request is answered, unless it waits for a person");
}

const Target mcpTarget("mcp", checkMcp);

}  // namespace
}  // namespace jevbridge::fuzz
