#include "deciders/models/model_post.hpp"

#include <array>
#include <ctime>
#include <iomanip>
#include <random>
#include <sstream>

#include <jevbridge/core/text/values.hpp>

#include "net/http.hpp"

namespace jevbridge::deciders {

namespace {

using core::ErrorKind;

constexpr double longestRetryAfterMs = 60'000;
/// Groq's code, beside a message that varies.
constexpr std::string_view malformedCall = "tool_use_failed";

/// What a role is called in messages, and the variables that configure it.
struct RoleNames {
  const char* title;
  const char* key;
  const char* url;
  const char* model;
};

constexpr std::array<RoleNames, 3> roleNames = {{
    {"System One model", "TYPESAFE_API_KEY", "TYPESAFE_BASE_URL", "TYPESAFE_MODEL"},
    {"text model", "TEXT_MODEL_API_KEY", "TEXT_MODEL_BASE_URL", "TEXT_MODEL"},
    {"agent model", "JEVBRIDGE_AGENT_API_KEY (or OPENROUTER_API_KEY)", "JEVBRIDGE_AGENT_BASE_URL",
     "JEVBRIDGE_AGENT_MODEL"},
}};

bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> parts) {
  const std::string lower = core::asciiLower(text);
  return std::any_of(parts.begin(), parts.end(),
                     [&](std::string_view part) { return core::contains(lower, part); });
}

/// Deciders are given no secrets; this is the last line of defence. It spares the protocol's own
/// members and what the model itself wrote, which a short secret could otherwise corrupt.
void redact(json::value& value, const Driver& driver) {
  static constexpr std::array<std::string_view, 9> spared = {"model",
                                                             "type",
                                                             "role",
                                                             "tool_call_id",
                                                             "tools",
                                                             "image_url",
                                                             "tool_calls",
                                                             "response_format",
                                                             "reasoning_details"};
  if (value.is_string()) {
    value = driver.redacted(value.get_string());
  } else if (value.is_array()) {
    for (auto& item : value.get_array()) redact(item, driver);
  } else if (value.is_object()) {
    for (auto& member : value.get_object()) {
      if (std::find(spared.begin(), spared.end(), std::string_view(member.key())) == spared.end()) {
        redact(member.value(), driver);
      }
    }
  }
}

/// The message in an error body, wherever its server puts it.
std::string complaintIn(const json::value& body) {
  if (body.is_string()) return std::string(body.get_string());
  if (body.is_array()) return body.get_array().empty() ? "" : complaintIn(body.get_array()[0]);
  if (!body.is_object()) return {};
  // OpenRouter's own message says only that the provider failed.
  const std::string raw = core::stringAt(core::objectAt(body.get_object(), "metadata"), "raw");
  if (!raw.empty()) {
    const std::string inner = complaintIn(parsedOrNull(raw));
    return inner.empty() ? raw : inner;
  }
  for (const char* key : {"error", "message", "detail", "msg", "error_type"}) {
    const auto* member = body.get_object().if_contains(key);
    if (std::string found = member ? complaintIn(*member) : ""; !found.empty()) return found;
  }
  return {};
}

/// The part of a reply that says what went wrong. OpenRouter may put it in the first choice.
const json::value& faultIn(const json::value& body) {
  const auto* choices = body.is_object() ? body.get_object().if_contains("choices") : nullptr;
  if (!choices || !choices->is_array() || choices->get_array().empty()) return body;
  const json::value& choice = choices->get_array()[0];
  const auto* members = choice.if_object();
  const bool failed = members && (!core::objectAt(*members, "error").empty() ||
                                  core::stringAt(*members, "finish_reason") == "error");
  return failed ? choice : body;
}

/// Gateways report a provider's failure inside a reply whose own status is 200, and OpenAI an empty
/// account as a rate limit.
int statusOf(const net::HttpResponse& response, const json::value& fault) {
  if (!fault.is_object()) return response.status;
  const auto* error = fault.get_object().if_contains("error");
  const json::object& details = core::objectAt(fault.get_object(), "error");
  if (core::stringAt(details, "code") == "insufficient_quota") return 402;
  const bool failed = (error && !error->is_null()) || fault.get_object().contains("finish_reason");
  if (response.status / 100 != 2 || !failed) return response.status;
  const double code = core::numberAt(details, "code");
  return code >= 400 && code < 600 ? static_cast<int>(code) : 502;
}

ModelError refusal(const RoleNames& names, int status, const std::string& complaint, bool isJson) {
  const auto error = [&](ErrorKind kind, std::string_view what, const std::string& advice) {
    const std::string quoted = complaint.empty() ? "" : ": " + core::shortened(complaint, 300);
    return ModelError(
        kind, fmt::format("The {} {} (HTTP {}{}).{}", names.title, what, status, quoted, advice),
        status, complaint);
  };
  const auto check = [](const char* variable) { return fmt::format(" Check {}.", variable); };
  if (status == 403 && !isJson) {
    return error(ErrorKind::environment, "is behind a firewall that refused the request",
                 fmt::format(" Check {} and {}.", names.url, names.key));
  }
  if (status == 403 && mentionsAny(complaint, {"moderation", "flagged"})) {
    return error(ErrorKind::runtime, "refused the goal or the page's text in moderation",
                 fmt::format(" Another model in {} may take it.", names.model));
  }
  if (status == 404 && mentionsAny(complaint, {"no endpoints", "no allowed providers"})) {
    return error(ErrorKind::environment, "has no provider that takes this request",
                 fmt::format(" Choose another in {}.", names.model));
  }
  if (status == 401 || status == 403 || (status == 400 && mentionsAny(complaint, {"api key"}))) {
    return error(ErrorKind::environment, "refused the key", check(names.key));
  }
  if (status == 402 || (status == 400 && mentionsAny(complaint, {"credit balance"}))) {
    return error(ErrorKind::environment, "has no credit left",
                 fmt::format(" Top up the account behind {}.", names.key));
  }
  if ((status == 400 || status == 404) && mentionsAny(complaint, {"model"}) &&
      mentionsAny(complaint, {"unknown", "not found", "not exist", "not a valid", "invalid model",
                              "model names"})) {
    return error(ErrorKind::environment, "is not known by that name", check(names.model));
  }
  if (status / 100 == 3 || status == 404 || status == 405) {
    return error(ErrorKind::environment, "is not at that address", check(names.url));
  }
  if (status / 100 == 2) {
    return error(ErrorKind::runtime, "did not answer with a JSON object", check(names.url));
  }
  if (status == 429) return error(ErrorKind::runtime, "is rate-limited", " Try again later.");
  return error(ErrorKind::runtime, status >= 500 ? "failed" : "refused the request", "");
}

std::optional<double> requestedPauseMs(const net::HttpResponse& response) {
  // Google says it in the body: "retryDelay": "41s".
  if (const auto key = response.body.find("retryDelay"); key != std::string::npos) {
    const std::string rest = response.body.substr(key, 40);
    const auto start = std::min(rest.find_first_of("0123456789"), rest.size());
    if (const auto seconds =
            core::numberOf<double>(rest.substr(start, rest.find('s', start) - start)))
      return *seconds * 1000;
  }
  const core::Strings& headers = response.headers;
  if (const auto found = headers.find("retry-after-ms"); found != headers.end()) {
    if (const auto milliseconds = core::numberOf<double>(found->second)) return milliseconds;
  }
  const auto found = headers.find("retry-after");
  if (found == headers.end()) return std::nullopt;
  if (const auto seconds = core::numberOf<double>(found->second)) return *seconds * 1000;
  std::tm date{};
  std::istringstream text(found->second);
  text.imbue(std::locale::classic());
  if (!(text >> std::get_time(&date, "%a, %d %b %Y %H:%M:%S"))) return std::nullopt;
  return std::max<double>(0, timegm(&date) * 1000 - epochMilliseconds());
}

std::int64_t pauseMs(int attempt, const net::HttpResponse& response) {
  const auto requested = requestedPauseMs(response);
  if (requested && *requested >= 0 && *requested <= longestRetryAfterMs)
    return std::lround(*requested);
  std::random_device entropy;
  const double jitter = std::uniform_real_distribution(0.75, 1.0)(entropy);
  return std::lround(std::min(std::ldexp(500, attempt), 5000.0) * jitter);
}

net::HttpRequest requestFor(const core::ModelSettings& model, const json::value& body) {
  net::HttpRequest request;
  request.url = model.endpoint;
  request.headers = {{"content-type", "application/json"}, {"accept", "application/json"}};
  if (!model.apiKey.empty()) request.headers["authorization"] = "Bearer " + model.apiKey;
  for (const auto& [name, value] : model.headers) request.headers[core::asciiLower(name)] = value;
  request.body = core::jsonText(body);
  request.timeoutMs = model.timeoutMs;
  request.repeatable = true;
  request.perMinute = model.requestsPerMinute;
  return request;
}

}  // namespace

const core::ModelSettings& settingsOf(const core::Settings& settings, ModelRole role) {
  if (role == ModelRole::systemOne) return settings.systemOne;
  return role == ModelRole::text ? settings.text : settings.agent;
}

json::value parsedOrNull(std::string_view text) {
  try {
    return core::parseJson(text, "The reply");
  } catch (const core::Error&) {
    return nullptr;
  }
}

bool ModelError::refusesImages() const {
  return mentionsAny(complaint_, {"image", "vision", "multimodal"});
}

bool ModelError::tooLong() const {
  return status_ == 413 || mentionsAny(complaint_, {"max_tokens_exceeded", "context length",
                                                    "context size", "context window", "too long",
                                                    "too many tokens", "never truncated"});
}

bool ModelError::blamesToolCall() const {
  return status_ == 400 && core::contains(complaint_, malformedCall);
}

std::size_t ModelError::mostOptions() const {
  const auto numbers = core::detail::digitRunsOf(complaint_);
  if (numbers.empty() || !mentionsAny(complaint_, {"candidates", "options"})) return 0;
  return core::numberOf<std::size_t>(numbers.back()).value_or(0);
}

Async<ModelReply> postToModel(Driver& driver, ModelRole role, json::object body) {
  driver.mayCallModel();
  const RoleNames& names = roleNames.at(static_cast<std::size_t>(role));
  const core::ModelSettings& model = settingsOf(driver.settings(), role);
  json::value sent = std::move(body);
  redact(sent, driver);
  const net::HttpRequest request = requestFor(model, sent);
  const TimePoint start = Clock::now();

  for (int attempt = 0;; ++attempt) {
    const bool last = attempt >= model.retries;
    net::HttpResponse response;
    try {
      response = co_await driver.http().send(driver.scope(), request);
    } catch (const net::NetworkError& error) {
      if (last || !error.transient()) {
        throw ModelError(error.transient() ? ErrorKind::runtime : ErrorKind::environment,
                         fmt::format("The {} cannot be reached. {} Check {}.", names.title,
                                     error.what(), names.url));
      }
    }
    if (response.status != 0) {
      json::value answer = parsedOrNull(response.body);
      const int status = statusOf(response, faultIn(answer));
      if (status / 100 == 2 && answer.is_object()) {
        ModelReply reply;
        reply.body = std::move(answer.get_object());
        reply.latencyMs = millisecondsSince(start);
        if (driver.task().trace) reply.request = std::move(sent);
        co_return reply;
      }
      const std::string_view plain = core::trimmed(response.body);
      const bool readable = answer.is_null() && !plain.starts_with('<');
      std::string complaint =
          readable ? core::wellFormed(core::utf8Prefix(plain, 4096)) : complaintIn(faultIn(answer));
      if (core::contains(plain, malformedCall)) complaint += fmt::format(" ({})", malformedCall);
      const bool mayPass = status == 408 || status == 429 || status >= 500;
      if (last || !mayPass) {
        throw refusal(names, status, driver.redacted(complaint), !answer.is_null());
      }
    }
    co_await driver.scope().sleepUntil(after(pauseMs(attempt, response)));
  }
}

}  // namespace jevbridge::deciders
