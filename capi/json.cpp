#include <jevbridge/json.h>

#include "boundary.hpp"

using namespace jevbridge;
using namespace jevbridge::capi;

namespace {

// A handle is the address of a Boost.JSON value, so that members and items need no wrapper.

const json::value* valueOf(const jevbridge_json* handle) {
  return reinterpret_cast<const json::value*>(handle);
}

const jevbridge_json* handleOf(const json::value* value) {
  return reinterpret_cast<const jevbridge_json*>(value);
}

}  // namespace

jevbridge_error* jevbridge_json_parse(const char* json, jevbridge_json** document) {
  return guarded([&] {
    auto& parsed = output(document, "document");
    json::value value = core::parseFiniteJson(required(json, "json"), "The text");
    parsed = reinterpret_cast<jevbridge_json*>(new json::value(std::move(value)));
  });
}

void jevbridge_json_free(jevbridge_json* document) {
  delete valueOf(document);
}

const jevbridge_json* jevbridge_json_member(const jevbridge_json* object, const char* key) {
  const auto* members = object && key ? valueOf(object)->if_object() : nullptr;
  const auto* member = members ? members->if_contains(key) : nullptr;
  return member && !member->is_null() ? handleOf(member) : nullptr;
}

const jevbridge_json* jevbridge_json_item(const jevbridge_json* array, size_t index) {
  const auto* items = array ? valueOf(array)->if_array() : nullptr;
  return items ? handleOf(items->if_contains(index)) : nullptr;
}

const char* jevbridge_json_string(const jevbridge_json* value, size_t* size) {
  const auto* text = value ? valueOf(value)->if_string() : nullptr;
  if (size) *size = text ? text->size() : 0;
  return text ? text->c_str() : "";
}

double jevbridge_json_number(const jevbridge_json* value) {
  if (!value) return 0;
  if (const auto* flag = valueOf(value)->if_bool()) return *flag ? 1 : 0;
  return valueOf(value)->is_number() ? valueOf(value)->to_number<double>() : 0;
}

jevbridge_error* jevbridge_json_write(const jevbridge_json* value, char** json) {
  return guarded([&] {
    auto& written = output(json, "json");
    written = copyOut(value ? core::jsonText(*valueOf(value)) : "null");
  });
}

jevbridge_error* jevbridge_json_quote(const char* text, size_t size, char** json) {
  return guarded([&] {
    auto& written = output(json, "json");
    const std::string_view given(size ? required(text, "text") : "", size);
    // Repairing it would type something that the caller did not write.
    if (core::wellFormed(given) != given) throw core::usageError("The text is not UTF-8.");
    std::string quoted;
    core::appendJsonString(quoted, given);
    written = copyOut(quoted);
  });
}
