#pragma once

// The one way in which a request reaches a model.

#include <cstdint>
#include <string>

#include <jevbridge/core/data/json.hpp>

#include "deciders/decider.hpp"

namespace jevbridge::deciders {

enum class ModelRole : std::uint8_t { systemOne, text, agent };

const core::ModelSettings& settingsOf(const core::Settings& settings, ModelRole role);

/// A model gave no usable answer. It is an environment error when a setting must change (the key,
/// the credit, the URL, the model's name, a certificate), and a runtime error otherwise.
class ModelError : public core::Error {
 public:
  ModelError(core::ErrorKind kind, const std::string& message, int status = 0,
             std::string complaint = {})
      : Error(kind, message), status_(status), complaint_(std::move(complaint)) {}

  /// The HTTP status; 0 when no reply came.
  int status() const noexcept { return status_; }
  /// The server's own words.
  const std::string& complaint() const noexcept { return complaint_; }
  /// The request did not fit the model's context; a smaller one may.
  bool tooLong() const;
  bool refusesImages() const;
  /// The server found the model's own tool call malformed.
  bool blamesToolCall() const;
  /// How many options a question may have, if that is the complaint; else 0.
  std::size_t mostOptions() const;

 private:
  int status_;
  std::string complaint_;
};

/// For what a model wrote, which is often not the JSON that it should be.
json::value parsedOrNull(std::string_view text);

struct ModelReply {
  json::object body;
  /// Retries included.
  std::int64_t latencyMs = 0;
  /// What was sent, if the task asks for a trace; for `ModelCall::request`.
  json::value request;
};

/// Checks the budget, takes the secrets out of `body`, posts it with the role's key and headers,
/// and retries what may pass. Throws `ModelError`. The caller charges for the reply.
Async<ModelReply> postToModel(Driver& driver, ModelRole role, json::object body);

}  // namespace jevbridge::deciders
