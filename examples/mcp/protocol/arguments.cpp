#include "mcp/protocol/arguments.hpp"

#include <limits>

#include "common/wording.hpp"

namespace jevbridge::mcp {
namespace {

constexpr double unbounded = std::numeric_limits<std::int32_t>::max();

json::value checked(const json::value& value, const json::object& schema, const std::string& path);

bool hasType(const json::value& value, std::string_view type) {
  if (type == "number") return value.is_number();
  if (type == "integer") {
    return value.is_number() && std::trunc(value.to_number<double>()) == value.to_number<double>();
  }
  return type == (value.is_bool() ? "boolean" : std::string_view(json::to_string(value.kind())));
}

void checkRange(double size, const json::object& schema, std::string_view leastKey,
                std::string_view mostKey, const std::string& path, std::string_view unit) {
  const double least = numberAt(schema, leastKey, unit.empty() ? -unbounded : 0);
  const double most = numberAt(schema, mostKey, unbounded);
  if (size >= least && size <= most) return;
  throw usageError(fmt::format("{} must {} at {} {}{}.", path, unit.empty() ? "be" : "have",
                               size < least ? "least" : "most", size < least ? least : most, unit));
}

void checkText(std::string_view text, const json::object& schema, const std::string& path) {
  const auto characters = std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
  checkRange(static_cast<double>(characters), schema, "minLength", "maxLength", path,
             " characters");
  const auto choices = textsAt(schema, "enum");
  if (choices.empty() || std::ranges::count(choices, text) > 0) return;
  throw usageError(
      fmt::format("{} cannot be \"{}\"{}", path, shortened(text, 60), suggestion(text, choices)));
}

/// Some models fill in every optional argument. A schema with a `minLength` of 0 means its blank.
bool standsForNothing(const json::value& value, const json::object& schema) {
  const std::string type = stringAt(schema, "type");
  if (value == "") return numberAt(schema, "minLength", 1) > 0;
  if (value.is_number()) return type == "integer" && value.to_number<double>() == 0;
  return value == (type == "array" ? json::value(json::array()) : json::object());
}

json::object checkedMembers(const json::object& given, const json::object& schema,
                            const std::string& path) {
  const json::object& properties = objectAt(schema, "properties");
  const std::string prefix = path.empty() ? "" : path + ".";
  const auto required = textsAt(schema, "required");
  json::object members;
  for (const auto& [key, value] : given) {
    if (!properties.contains(key)) {
      std::vector<std::string> known;
      for (const auto& property : properties) known.emplace_back(property.key());
      throw usageError(fmt::format("Unknown argument \"{}{}\"{}", prefix, shortened(key, 60),
                                   suggestion(key, known)));
    }
    const json::object& property = objectAt(properties, key);
    const bool optional = std::ranges::count(required, std::string_view(key)) == 0;
    if (value.is_null() || (optional && standsForNothing(value, property))) continue;
    members[key] = checked(value, property, prefix + std::string(key));
  }
  for (const std::string& key : required) {
    if (!members.contains(key)) throw usageError(fmt::format("{}{} is required.", prefix, key));
  }
  return members;
}

json::value checked(const json::value& value, const json::object& schema, const std::string& path) {
  const std::string type = stringAt(schema, "type");
  if (type == "object" && value.is_string() && value.get_string().starts_with('{')) {
    return checked(parseJson(value.get_string(), path), schema, path);
  }
  if (!hasType(value, type)) throw usageError(fmt::format("{} must be of type {}.", path, type));
  if (value.is_string()) checkText(value.get_string(), schema, path);
  if (value.is_number()) {
    checkRange(value.to_number<double>(), schema, "minimum", "maximum", path, "");
  }
  if (const auto* items = value.if_array()) {
    checkRange(static_cast<double>(items->size()), schema, "minItems", "maxItems", path, " items");
    json::array clean;
    for (const auto& item : *items) {
      const std::string itemPath = fmt::format("{}[{}]", path, clean.size());
      clean.push_back(checked(item, objectAt(schema, "items"), itemPath));
    }
    return clean;
  }
  // The engine judges what is inside a map of values or a verifier that lists no properties.
  if (!schema.contains("properties")) return value;
  return checkedMembers(value.get_object(), schema, path);
}

}  // namespace

json::object checkedArguments(const json::value& arguments, const json::object& schema) {
  if (arguments.is_null()) return checkedMembers({}, schema, "");
  if (!arguments.is_object()) throw usageError("arguments must be an object.");
  json::object given = arguments.get_object();
  for (const auto& [alias, name] : objectAt(schema, "aliases")) {
    if (!given.contains(alias) || given.contains(name.as_string())) continue;
    given[name.as_string()] = json::value(given.at(alias));
    given.erase(alias);
  }
  return checkedMembers(given, schema, "");
}

}  // namespace jevbridge::mcp
