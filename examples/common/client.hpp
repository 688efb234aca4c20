#pragma once

// The library's public interface, with JSON values in place of JSON text.

#include <string>

#include <jevbridge/raw.hpp>

#include "common/plumbing.hpp"

namespace jevbridge::app {

inline json::object objectFrom(const std::string& text) {
  return std::move(parseJson(text, "the library's answer").as_object());
}

class Client {
 public:
  explicit Client(const json::object& options) : engine_(jsonText(options)) {}

  [[nodiscard]] raw::Run start(const json::object& task) const {
    return engine_.runTask(jsonText(task));
  }

  [[nodiscard]] raw::Run request(const std::string& method, const json::object& params) const {
    return engine_.request(method, jsonText(params));
  }

  /// Waits for the answer.
  json::object ask(const std::string& method, const json::object& params = {}) const {
    return objectFrom(request(method, params).wait());
  }

 private:
  raw::Engine engine_;
};

/// An engine that reads no settings, for requests that must work even when those are broken.
inline Client bareClient() {
  return Client(json::object{{"environment", json::object()}});
}

/// The library's tables of task keys, verifiers and settings.
inline const json::object& reference() {
  static const json::object tables = bareClient().ask("describe");
  return tables;
}

}  // namespace jevbridge::app
