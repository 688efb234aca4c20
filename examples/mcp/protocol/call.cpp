#include "mcp/protocol/call.hpp"

#include <cstdio>

#include <jevbridge/raw.hpp>

namespace jevbridge::mcp {
namespace {

constexpr std::int64_t heartbeatMs = 3000;
constexpr std::string_view questionKey = "approval";

void writeLine(const json::value& message) {
  const std::string line = jsonText(message) + '\n';
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fflush(stdout);
}

json::value progressTokenOf(const json::object& params) {
  const auto* token = objectAt(params, "_meta").if_contains("progressToken");
  return token ? *token : json::value();
}

json::object elicitation(const std::string& message) {
  const json::object approve{{"type", "boolean"}, {"title", "Allow once"}, {"default", false}};
  const json::object form{{"type", "object"},
                          {"properties", {{"approve", approve}}},
                          {"required", json::array{"approve"}}};
  return {{"method", "elicitation/create"},
          {"params", {{"mode", "form"}, {"message", message}, {"requestedSchema", form}}}};
}

}  // namespace

json::object serverInfo() {
  return {{"name", "jevbridge"}, {"version", version()}};
}

void send(json::object message) {
  message["jsonrpc"] = "2.0";
  writeLine(message);
}

Envelope::Batch Envelope::newBatch() {
  return {new json::array, [](json::array* responses) {
            if (!responses->empty()) writeLine(*responses);
            delete responses;
          }};
}

void Envelope::post(json::object body) const {
  body["id"] = id_;
  if (!batch_) return send(std::move(body));
  body["jsonrpc"] = "2.0";
  batch_->push_back(std::move(body));
}

json::object Envelope::bodyOf(const ProtocolError& error) {
  json::object details{{"code", error.code}, {"message", error.what()}};
  if (!error.data.is_null()) details["data"] = error.data;
  return {{"error", details}};
}

Call::Call(Loop& loop, Envelope envelope, std::string method, json::object params)
    : method(std::move(method)),
      params(std::move(params)),
      loop_(loop),
      envelope_(std::move(envelope)),
      progressToken_(progressTokenOf(this->params)) {}

void Call::progress(std::string_view message) {
  if (!envelope_ || progressToken_.is_null()) return;
  const json::object details{
      {"progressToken", progressToken_}, {"progress", ++progress_}, {"message", message}};
  send({{"method", "notifications/progress"}, {"params", details}});
}

Async<> Call::keepAlive() {
  const Condition over = [this] { return ended_ || cancelled_; };
  while (!over()) {
    co_await loop_.until(over, after(heartbeatMs));
    progress(token_.empty() ? "working" : "waiting for a person's answer");
  }
}

Async<bool> Call::confirm(std::string message, Condition moot) {
  token_ = "ask_" + randomHex(24);
  answer_.reset();
  json::object request = elicitation(message);
  if (stateless) {
    const json::object result{{"resultType", "input_required"},
                              {"inputRequests", {{questionKey, request}}},
                              {"requestState", token_}};
    post({{"result", result}});
  } else {
    request["id"] = token_;
    send(std::move(request));
  }
  const Condition over = [&] { return answer_ || cancelled_ || moot(); };
  co_await loop_.until(over);
  if (!answer_ && !stateless) {
    const json::object withdrawn{{"requestId", std::exchange(token_, {})}};
    send({{"method", "notifications/cancelled"}, {"params", withdrawn}});
  }
  co_return answer_.value_or(false) && !cancelled_;
}

void Call::hear(const json::object& answer) {
  token_.clear();
  answer_ =
      stringAt(answer, "action") == "accept" && flagAt(objectAt(answer, "content"), "approve");
}

void Call::resume(Envelope envelope, const json::object& repeated) {
  envelope_ = std::move(envelope);
  progressToken_ = progressTokenOf(repeated);
  hear(objectAt(objectAt(repeated, "inputResponses"), questionKey));
  if (unsent_) post(*std::exchange(unsent_, std::nullopt));
}

void Call::cancel() {
  cancelled_ = true;
  envelope_.reset();
}

void Call::end(json::object result) {
  if (stateless) {
    result["resultType"] = "complete";
    result["_meta"] = {{"io.modelcontextprotocol/serverInfo", serverInfo()}};
  }
  ended_ = true;
  post({{"result", std::move(result)}});
}

void Call::fail(const ProtocolError& error) {
  ended_ = true;
  post(Envelope::bodyOf(error));
}

void Call::post(json::object body) {
  if (envelope_) {
    std::exchange(envelope_, std::nullopt)->post(std::move(body));
  } else {
    unsent_ = std::move(body);
  }
}

}  // namespace jevbridge::mcp
