#include "mcp/protocol/connection.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>

namespace jevbridge::mcp {
namespace {

constexpr std::size_t longestLine = std::size_t{16} << 20;
constexpr std::size_t mostAbandonedCalls = 64;
constexpr std::int64_t listsLastMs = 3'600'000;
constexpr std::string_view versionKey = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilitiesKey = "io.modelcontextprotocol/clientCapabilities";
constexpr std::string_view statelessVersion = "2026-07-28";
constexpr std::array<std::string_view, 4> handshakeVersions = {"2025-11-25", "2025-06-18",
                                                               "2025-03-26", "2024-11-05"};

json::array allVersions() {
  json::array versions(handshakeVersions.begin(), handshakeVersions.end());
  versions.emplace(versions.begin(), statelessVersion);
  return versions;
}

bool hasHandshake(std::string_view version) {
  return std::ranges::count(handshakeVersions, version) > 0;
}

/// An empty capability is the older way to declare forms.
bool offersForms(const json::object& capabilities) {
  const auto* elicitation = capabilities.if_contains("elicitation");
  const auto* modes = elicitation ? elicitation->if_object() : nullptr;
  return modes && (modes->empty() || modes->contains("form"));
}

void refuse(int code, const std::string& why, const Envelope::Batch& batch = {}) {
  Envelope(nullptr, batch).post(Envelope::bodyOf({code, why}));
}

}  // namespace

Async<> Connection::listen() {
  std::string line;
  std::string block(std::size_t{64} << 10, '\0');
  while (std::ferror(stdout) == 0) {
    co_await loop_.readable(STDIN_FILENO);
    const auto size = ::read(STDIN_FILENO, block.data(), block.size());
    if (size < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (size <= 0) break;
    for (const char byte : std::string_view(block.data(), size)) {
      if (byte == '\n') {
        receiveLine(std::exchange(line, {}));
      } else if (line.size() <= longestLine) {
        line += byte;
      }
    }
  }
  receiveLine(line);
  loop_.stop();
}

void Connection::receiveLine(std::string_view line) {
  if (line.size() > longestLine) return refuse(invalidRequest, "A message may have up to 16 MiB.");
  if (line.starts_with("\uFEFF")) line.remove_prefix(3);
  if (trimmed(line).empty()) return;
  json::value message;
  try {
    message = parseJson(line, "The message", mostJsonLevels);
  } catch (const std::exception& error) {
    return refuse(parseError, error.what());
  }
  if (!message.is_array() || message.get_array().empty()) return receive(message, nullptr);
  const Envelope::Batch batch = Envelope::newBatch();
  for (const auto& each : message.get_array()) receive(each, batch);
}

void Connection::receive(const json::value& message, const Envelope::Batch& batch) {
  const auto* members = message.if_object();
  if (!members) return refuse(invalidRequest, "A message must be a JSON object.", batch);
  const auto* id = members->if_contains("id");
  if (members->contains("result") || members->contains("error")) {
    Call* asker = callWithToken(stringAt(*members, "id"));
    if (asker && !asker->stateless) asker->hear(objectAt(*members, "result"));
  } else if (id && (id->is_string() || id->is_number())) {
    const Envelope envelope(*id, batch);
    try {
      receiveRequest(envelope, *members);
    } catch (const ProtocolError& error) {
      envelope.post(Envelope::bodyOf(error));
    }
  } else if (id || stringAt(*members, "method").empty()) {
    refuse(invalidRequest, "A request needs a method, and a string or number as its id.", batch);
  } else if (stringAt(*members, "method") == "notifications/cancelled") {
    const auto* requestId = objectAt(*members, "params").if_contains("requestId");
    for (const CallPtr& call : calls_) {
      if (requestId && call->hasId(*requestId)) call->cancel();
    }
  }
}

void Connection::receiveRequest(const Envelope& envelope, const json::object& request) {
  const std::string method = stringAt(request, "method");
  if (method.empty() || stringAt(request, "jsonrpc") != "2.0") {
    throw ProtocolError(invalidRequest, R"(A request needs a method and "jsonrpc": "2.0".)");
  }
  const auto* given = request.if_contains("params");
  if (given && !given->is_object() && !given->is_null()) {
    throw ProtocolError(invalidParams, "params must be an object.");
  }
  const json::object& params = objectAt(request, "params");
  if (method == "initialize") return envelope.post({{"result", initialize(params)}});
  if (method == "ping" && !objectAt(params, "_meta").contains(versionKey)) {
    return envelope.post({{"result", json::object()}});
  }
  const auto call = std::make_shared<Call>(loop_, envelope, method, params);
  readEra(*call);
  if (call->stateless && params.contains("requestState")) return resume(envelope, params);

  // An ended call may still ask, or hold a result for a client that comes back late.
  std::size_t abandoned = 0;
  calls_.remove_if([&](const CallPtr& each) {
    return each.use_count() == 1 && (!each->suspended() || ++abandoned > mostAbandonedCalls);
  });
  calls_.push_front(call);
  loop_.spawn(serve(call));
}

void Connection::resume(const Envelope& envelope, const json::object& params) {
  Call* call = callWithToken(stringAt(params, "requestState"));
  if (!call || !call->suspended() || stringAt(call->params, "name") != stringAt(params, "name") ||
      objectAt(call->params, "arguments") != objectAt(params, "arguments")) {
    throw ProtocolError(invalidParams, "requestState is used up, or is not this request's.");
  }
  call->resume(envelope, params);
}

json::object Connection::initialize(const json::object& params) {
  capabilities_ = objectAt(params, "capabilities");
  const std::string wanted = stringAt(params, "protocolVersion");
  return {{"protocolVersion", hasHandshake(wanted) ? wanted : handshakeVersions.front()},
          {"capabilities", service_.capabilities},
          {"serverInfo", serverInfo()},
          {"instructions", service_.instructions}};
}

void Connection::readEra(Call& call) const {
  const json::object& meta = objectAt(call.params, "_meta");
  const std::string version = stringAt(meta, versionKey);
  const bool shakesHands = version.empty() || hasHandshake(version);
  if (shakesHands && capabilities_) {
    call.elicits = offersForms(*capabilities_);
    return;
  }
  if (!shakesHands && version != statelessVersion) {
    throw ProtocolError(unsupportedVersion, "Unsupported protocol version",
                        {{"supported", allVersions()}, {"requested", version}});
  }
  if (shakesHands || !meta.contains(capabilitiesKey)) {
    throw ProtocolError(
        invalidParams, fmt::format("Send initialize first, or {} ({}) and {} in _meta.", versionKey,
                                   statelessVersion, capabilitiesKey));
  }
  call.stateless = true;
  call.elicits = offersForms(objectAt(meta, capabilitiesKey));
}

Async<> Connection::serve(CallPtr call) {
  const auto keepAlive = [](CallPtr kept) -> Async<> { co_await kept->keepAlive(); };
  loop_.spawn(keepAlive(call));
  try {
    json::object result;
    if (call->method == "server/discover") {
      result = {{"supportedVersions", allVersions()},
                {"capabilities", service_.capabilities},
                {"instructions", service_.instructions}};
    } else {
      result = co_await service_.answer(call);
    }
    const bool isView = call->method == "resources/read";
    if (call->stateless &&
        (isView || call->method == "server/discover" || call->method.ends_with("/list"))) {
      result["ttlMs"] = isView ? 0 : listsLastMs;
      result["cacheScope"] = "private";
    }
    call->end(std::move(result));
  } catch (const ProtocolError& error) {
    call->fail(error);
  } catch (const std::exception& error) {
    call->fail(ProtocolError(internalError, error.what()));
  }
}

Call* Connection::callWithToken(std::string_view token) const {
  const auto found =
      std::ranges::find_if(calls_, [&](const CallPtr& call) { return call->hasToken(token); });
  return found == calls_.end() ? nullptr : found->get();
}

}  // namespace jevbridge::mcp
