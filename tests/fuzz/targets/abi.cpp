// Text given to the C ABI: to the jevbridge_json_* functions, and as a task. A task is read as
// jevbridge_run_task reads it, but there is no engine to start it.

#include <jevbridge/json.h>

#include <jevbridge/core/check/verifiers.hpp>
#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/web/url.hpp>

#include "../capi/boundary.hpp"
#include "deciders/agent/agent.hpp"
#include "deciders/agent/schema.hpp"
#include "setup/task_reader.hpp"
#include "target.hpp"

namespace jevbridge::fuzz {
namespace {

using Document = std::unique_ptr<jevbridge_json, void (*)(jevbridge_json*)>;

bool succeeded(jevbridge_error* error) {
  const std::unique_ptr<jevbridge_error, void (*)(jevbridge_error*)> owner(error,
                                                                           jevbridge_error_free);
  if (!error) return true;
  const std::string message = jevbridge_error_message(error);
  require(std::string_view(jevbridge_error_kind(error)) == "usage", message.c_str());
  require(!message.empty() && isUtf8(message), "an error has a message, in UTF-8");
  return false;
}

Document documentOf(const std::string& text) {
  jevbridge_json* document = nullptr;
  const bool parsed = succeeded(jevbridge_json_parse(text.c_str(), &document));
  require(parsed == (document != nullptr), "there is a document or an error");
  return {document, jevbridge_json_free};
}

std::string taken(char* text) {
  const std::unique_ptr<char, void (*)(char*)> owner(text, jevbridge_string_free);
  return text;
}

std::string_view stringOf(const jevbridge_json* value) {
  std::size_t size = 0;
  const char* text = jevbridge_json_string(value, &size);
  return {text, size};
}

void checkReaders(const jevbridge_json* handle, const json::value& value) {
  require(stringOf(handle) == (value.is_string() ? value.get_string().subview() : ""),
          "a string reads as itself, and anything else as empty");
  require(!value.is_number() || jevbridge_json_number(handle) == value.to_number<double>(),
          "a number reads as itself");
  std::size_t index = 0;
  if (const auto* items = value.if_array()) {
    for (const auto& item : *items) checkReaders(jevbridge_json_item(handle, index++), item);
  }
  require(!jevbridge_json_item(handle, index), "there is no item past the end");
  if (!value.is_object()) return;
  for (const auto& member : value.get_object()) {
    if (member.key() != member.key_c_str()) continue;
    checkReaders(jevbridge_json_member(handle, member.key_c_str()), member.value());
  }
}

void checkQuote(std::string_view text) {
  char* quoted = nullptr;
  const bool done = succeeded(jevbridge_json_quote(text.data(), text.size(), &quoted));
  require(done == isUtf8(text), "all UTF-8 can be quoted, and nothing else");
  if (done) require(stringOf(documentOf(taken(quoted)).get()) == text, "quoted text comes back");
}

/// The reader checks that these files exist, so each becomes a file of our own.
void redirectFiles(json::object& task, const std::string& ownFile) {
  const auto redirect = [&](json::value& path) {
    if (path.is_string()) path = ownFile;
  };
  for (auto& member : task) {
    if (member.key() == "storageState" || member.key() == "caCert") redirect(member.value());
    if (member.key() != "files" || !member.value().is_object()) continue;
    for (auto& file : member.value().get_object()) redirect(file.value());
  }
}

/// A schema that was accepted can be applied to any data.
void checkApplies(const json::value& schema) {
  static const json::value samples =
      json::parse(R"([7, -0.5, "ab1", null, [1, "x", []], {"a": 7, "b": ["x"], "c": {"a": ""}}])");
  for (const auto& data : samples.get_array()) {
    for (const auto& violation : deciders::violations(schema, data)) {
      require(!violation.empty(), "a violation is named");
    }
  }
}

void checkTask(const std::string& text) {
  static const MemoryFile ownFile;
  core::Task task;
  const bool read = succeeded(capi::guarded([&] {
    json::value source = capi::input(text.c_str(), "The task");
    if (source.is_object()) redirectFiles(source.get_object(), ownFile.path());
    task = setup::readTask(source);
    // Any other start page may be looked for on disk.
    if (task.url.starts_with("http:/") || task.url.starts_with("https:/")) core::startUrl(task.url);
    for (const auto& verifier : task.verifiers) core::requireObservable(verifier);
    if (task.extract) deciders::checkSchema(*task.extract);
  }));
  if (!read) return;
  if (task.extract) checkApplies(*task.extract);
  require(task.maxSteps.value_or(1) > 0 && task.timeoutMs.value_or(1) > 0 &&
              task.maxCostUsd.value_or(0) >= 0 && task.viewport.width > 0,
          "a task's limits are in range");
  require(!core::contains(task.profile, "/") && !core::contains(task.profile, "."),
          "a profile's name is no path");
  // A verifier is written with the members of every type, which the reader refuses.
  task.verifiers.clear();
  task.extract.reset();
  const json::value normal = core::toJson(task);
  require(core::toJson(setup::readTask(normal)) == normal, "reading a task again changes nothing");
}

void checkAbi(std::string_view bytes) {
  checkQuote(bytes);
  const std::string text(bytes.substr(0, bytes.find('\0')));
  checkTask(text);
  const Document document = documentOf(text);
  if (!document) return;
  checkReaders(document.get(), core::parseJson(text, "The text"));
  char* written = nullptr;
  require(succeeded(jevbridge_json_write(document.get(), &written)) && documentOf(taken(written)),
          "what is written parses");
}

const Target abi("abi", checkAbi);

}  // namespace
}  // namespace jevbridge::fuzz
