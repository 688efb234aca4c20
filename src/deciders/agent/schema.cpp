#include "deciders/agent/schema.hpp"

// Without this, valijson aborts the process on a bad schema.
#define VALIJSON_USE_EXCEPTIONS 1

#include <map>
#include <regex>
#include <valijson/adapters/boost_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include <jevbridge/core/text/words.hpp>

#include "deciders/agent/agent.hpp"

namespace jevbridge::deciders {

namespace {

using Adapter = valijson::adapters::BoostJsonAdapter;

constexpr std::size_t maxSchemaBytes = 64 * 1024;
constexpr std::size_t maxDepth = 64;
constexpr std::size_t maxExpansion = 10'000;
/// std::regex recurses once for each character, of a pattern and of the text.
constexpr std::size_t longestPattern = 500;
constexpr std::size_t longestMatchedText = 2000;

// Keywords that hold schemas for the same value, for its parts, and by name.
constexpr std::string_view inPlace = "allOf anyOf oneOf not if then else";
constexpr std::string_view forParts =
    "items additionalItems additionalProperties contains propertyNames";
constexpr std::string_view byName = "properties patternProperties definitions $defs";
constexpr std::string_view shaping = "type properties items enum const $ref allOf anyOf oneOf";
constexpr std::string_view unsupported =
    "prefixItems dependentRequired dependentSchemas unevaluatedItems unevaluatedProperties "
    "minContains maxContains $dynamicRef $recursiveRef";
constexpr std::string_view oftenMisspelt = "properties required additionalProperties";

[[noreturn]] void refuse(const std::string& why) {
  throw core::usageError("extract is not a usable JSON Schema: " + why + ".");
}

/// Finds what valijson would ignore, or would recurse on without end.
class Inspection {
 public:
  explicit Inspection(const json::value& root) : root_(root) {}

  void run() {
    pending_.push_back(&root_);
    while (!pending_.empty()) {
      const json::value* next = pending_.back();
      pending_.pop_back();
      expansionOf(*next, 0);
    }
  }

 private:
  static void checkPattern(std::string_view pattern) {
    const std::string shown = core::shortened(pattern, 60);
    if (pattern.size() > longestPattern) {
      refuse(fmt::format("the pattern {} is over {} bytes", shown, longestPattern));
    }
    // libstdc++ overflows as it reads such a count or back reference.
    static const std::regex hugeCount(R"((\{(\d*,)?|\\)\d{10})");
    if (std::regex_search(pattern.begin(), pattern.end(), hugeCount)) {
      refuse(fmt::format("the pattern {} has too large a count", shown));
    }
    try {
      const std::regex compiled(pattern.begin(), pattern.end());
    } catch (const std::regex_error&) {
      refuse(fmt::format("the pattern {} is not a regular expression", shown));
    }
  }

  static void checkKeyword(std::string_view keyword, const json::value& value) {
    if (core::hasWords(unsupported, keyword)) {
      refuse(fmt::format("\"{}\" is newer than draft 7, which is what is checked", keyword));
    }
    for (const auto known : core::piecesOf(oftenMisspelt)) {
      if (keyword == known || core::editDistance(core::utf8Prefix(keyword, 30), known) > 2)
        continue;
      refuse(fmt::format("\"{}\" is no keyword (did you mean \"{}\"?)", keyword, known));
    }
    // valijson would divide by it.
    if (keyword == "multipleOf" && !(value.is_number() && value.to_number<double>() > 0)) {
      refuse("multipleOf must be a number above 0");
    }
    if (keyword == "pattern" && value.is_string()) checkPattern(value.get_string());
    if (keyword == "patternProperties" && value.is_object()) {
      for (const auto& member : value.get_object()) checkPattern(member.key());
    }
  }

  const json::value& referredTo(const json::value& reference) const {
    const std::string_view text = reference.is_string() ? reference.get_string().subview() : "";
    boost::system::error_code failure;
    // valijson decodes escapes and skips empty names, so it would follow these somewhere else.
    const bool plain =
        !core::contains(text, "%") && !core::contains(text, "//") && !text.ends_with('/');
    const json::value* target =
        text.starts_with('#') && plain ? root_.find_pointer(text.substr(1), failure) : nullptr;
    if (target) return *target;
    refuse(fmt::format("the $ref \"{}\" leads nowhere within it", core::shortened(text, 80)));
  }

  /// How many schemas `schema` applies to one and the same value.
  std::size_t expansionOf(const json::value& schema, std::size_t depth) {
    if (depth > maxDepth) {
      refuse(fmt::format("a $ref leads back to itself, or it is nested over {} levels deep",
                         maxDepth));
    }
    if (const auto known = expansions_.find(&schema); known != expansions_.end())
      return known->second;
    std::size_t count = 1;
    if (schema.is_array()) {
      for (const auto& each : schema.get_array()) count += expansionOf(each, depth + 1);
    } else if (schema.is_object()) {
      for (const auto& member : schema.get_object()) {
        count += expansionOf(member.key(), member.value(), depth + 1);
      }
    }
    if (count > maxExpansion) refuse(fmt::format("it combines over {} schemas", maxExpansion));
    return expansions_[&schema] = count;
  }

  std::size_t expansionOf(std::string_view keyword, const json::value& value, std::size_t depth) {
    checkKeyword(keyword, value);
    if (keyword == "$ref") return expansionOf(referredTo(value), depth);
    if (core::hasWords(inPlace, keyword)) return expansionOf(value, depth);
    if (core::hasWords(forParts, keyword)) pending_.push_back(&value);
    if (!value.is_object()) return 0;
    std::size_t count = 0;
    for (const auto& member : value.get_object()) {
      if (keyword == "dependencies") count += expansionOf(member.value(), depth);
      if (core::hasWords(byName, keyword)) pending_.push_back(&member.value());
    }
    return count;
  }

  const json::value& root_;
  std::vector<const json::value*> pending_;
  std::map<const json::value*, std::size_t> expansions_;
};

void populate(valijson::Schema& parsed, const json::value& schema) {
  try {
    valijson::SchemaParser().populateSchema(Adapter(schema), parsed);
  } catch (const std::exception& failure) {
    const std::string_view why = failure.what();
    refuse(std::string(why.substr(0, why.find_last_not_of('.') + 1)));
  }
}

bool holdsLongText(const json::value& data) {
  if (data.is_string()) return data.get_string().size() > longestMatchedText;
  if (data.is_array()) return std::ranges::any_of(data.get_array(), holdsLongText);
  return data.is_object() && std::ranges::any_of(data.get_object(), [](const auto& member) {
           return member.key().size() > longestMatchedText || holdsLongText(member.value());
         });
}

}  // namespace

void checkSchema(const json::value& schema) {
  if (core::jsonText(schema).size() > maxSchemaBytes) {
    refuse(fmt::format("it is over {} KiB", maxSchemaBytes / 1024));
  }
  const auto shapes = [](const auto& member) { return core::hasWords(shaping, member.key()); };
  if (!schema.is_object() || std::ranges::none_of(schema.get_object(), shapes)) {
    refuse(R"(it must be like {"type": "object", "properties": {"price": {"type": "number"}}})");
  }
  Inspection(schema).run();
  valijson::Schema parsed;
  populate(parsed, schema);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the schema.
bool asksForList(const json::value& schema) {
  if (schema.is_array()) return std::ranges::any_of(schema.get_array(), asksForList);
  if (!schema.is_object()) return false;
  for (const auto& [keyword, value] : schema.get_object()) {
    const bool namesArray =
        value == "array" ||
        (value.is_array() && std::ranges::count(value.get_array(), "array") > 0);
    if (keyword == "items" || (keyword == "type" && namesArray)) return true;
    if (core::hasWords(byName, keyword) && value.is_object()) {
      for (const auto& member : value.get_object()) {
        if (asksForList(member.value())) return true;
      }
    }
    const bool nests = core::hasWords(inPlace, keyword) || core::hasWords(forParts, keyword);
    if (nests && asksForList(value)) return true;
  }
  return false;
}

std::vector<std::string> violations(const json::value& schema, const json::value& data) {
  const std::string spelt = core::jsonText(schema);
  const bool matches = core::contains(spelt, "\"pattern") ||
                       core::contains(spelt, "\"format\":\"date") ||
                       core::contains(spelt, "\"format\":\"time");
  if (matches && holdsLongText(data)) {
    return {fmt::format("with a pattern in the schema, no text may be over {} bytes",
                        longestMatchedText)};
  }
  valijson::Schema parsed;
  populate(parsed, schema);
  valijson::ValidationResults results;
  try {
    if (valijson::Validator().validate(parsed, Adapter(data), &results)) return {};
  } catch (const std::exception& failure) {
    return {failure.what()};
  }
  std::vector<std::string> found;
  for (const auto& error : results) {
    // Each level above a fault reports it again in these words.
    if (error.description.starts_with("Failed to validate")) continue;
    std::string path = "data";
    for (std::size_t at = 1; at < error.context.size(); ++at) path += error.context[at];
    found.push_back(path + ": " +
                    error.description.substr(0, error.description.find_last_not_of('.') + 1));
  }
  if (found.empty()) found.emplace_back("data does not fit the schema");
  return found;
}

}  // namespace jevbridge::deciders
