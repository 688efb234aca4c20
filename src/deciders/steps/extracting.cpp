#include "deciders/steps/extracting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include <jevbridge/core/text/values.hpp>

#include "deciders/steps/paging.hpp"
#include "deciders/steps/reading.hpp"

namespace jevbridge::deciders {
namespace {

const json::object& keywordsOf(const json::value& schema) {
  static const json::object none;
  return schema.is_object() ? schema.get_object() : none;
}

bool allowsType(const json::object& schema, const char* type) {
  return core::stringAt(schema, "type") == type ||
         std::ranges::count(core::arrayAt(schema, "type"), json::value(type)) > 0;
}

bool isCompound(const json::object& schema) {
  return allowsType(schema, "object") || allowsType(schema, "array") ||
         std::ranges::any_of(schema, [](const auto& keyword) {
           return core::hasWords("properties items $ref allOf anyOf oneOf", keyword.key());
         });
}

/// Whether a full stop parts the decimals on this page, if its numbers that have one reading agree.
std::optional<bool> usesDecimalPoint(std::string_view text) {
  std::set<bool> seen;
  for (const auto line : core::piecesOf(text, '\n')) {
    for (const auto cell : core::cellsOf(line)) {
      const core::Words words(cell);
      for (const core::Quantity& each : core::quantitiesIn(words)) {
        const std::string_view digits = words.textOf(each.span);
        const auto mark = digits.find_last_of(".,");
        if (each.otherwise || mark == std::string_view::npos) continue;
        const bool partsThousands = digits.find(digits[mark]) != mark;
        seen.insert((digits[mark] == '.') != partsThousands);
      }
    }
  }
  return seen.size() == 1 ? std::optional(*seen.begin()) : std::nullopt;
}

class LabelExtraction {
 public:
  explicit LabelExtraction(Driver& driver) : hand_(driver, {}) {}

  Extracted result;

  // NOLINTNEXTLINE(misc-no-recursion): as deep as the schema.
  Async<json::value> fill(json::object schema, std::string key, std::string within) {
    json::value data;
    try {
      if (schema.contains("items")) {
        data = co_await list(core::objectAt(schema, "items"), key);
      } else if (const json::object members = core::objectAt(schema, "properties");
                 !members.empty()) {
        json::object record;
        for (const auto& member : members) {
          const std::string name(member.key());
          json::value value = co_await fill(keywordsOf(member.value()), name, key);
          record[name] = std::move(value);
        }
        data = std::move(record);
      } else if (isCompound(schema) || key.empty()) {
        misfit(key, "has a shape that only a model can fill");
      } else {
        const core::Target label{.name = core::wordsOfKey(key), .near = core::wordsOfKey(within)};
        const auto text = co_await valueLabelled(hand_, label);
        if (!text) misfit(key, "fits no label");
        if (text) data = typed(*text, schema, key);
      }
    } catch (const StepFailure& failure) {
      // A model would see no more of a table than could be read.
      if (failure.status == core::Status::unverified)
        throw core::runtimeError("The data could not be extracted: " + failure.reason + ".");
      misfit(key, "is not read: " + failure.reason);
    }
    co_return data;
  }

 private:
  void misfit(const std::string& key, const std::string& why) {
    const std::string start = key.empty() ? "the schema " : '"' + key + "\" ";
    const auto isSame = [&](const std::string& each) { return each.starts_with(start); };
    if (std::ranges::none_of(result.misfits, isSame)) result.misfits.push_back(start + why);
  }

  /// "1.500" may be either of two numbers.
  std::optional<double> numberIn(const std::string& text, bool whole) {
    const auto quantity = core::soleQuantity(text);
    if (!quantity) return std::nullopt;
    if (!quantity->otherwise) return quantity->value;
    const auto [decimal, thousands] =
        std::minmax(quantity->value, *quantity->otherwise,
                    [](double one, double other) { return std::abs(one) < std::abs(other); });
    if (!point_) point_ = usesDecimalPoint(hand_.driver().page()->text);
    if (*point_) return **point_ == core::contains(text, ".") ? decimal : thousands;
    const bool sum = !quantity->money.empty() && quantity->value == thousands;
    return whole || sum ? std::optional(thousands) : std::nullopt;
  }

  json::value typed(const std::string& text, const json::object& schema, const std::string& key) {
    const bool whole = allowsType(schema, "integer") && !allowsType(schema, "number");
    if (whole || allowsType(schema, "number")) {
      const auto number = numberIn(text, whole);
      if (number && std::trunc(*number) == *number && std::abs(*number) < 1e15)
        return static_cast<std::int64_t>(*number);
      if (number && !whole && std::abs(*number) < 1e15) return *number;
    }
    if (allowsType(schema, "boolean")) {
      if (core::hasWords("checked unchecked", text)) return text == "checked";
      if (const auto truth = core::truthOf(text)) return *truth;
    }
    if (core::stringAt(schema, "format") == "date") {
      if (const auto date = core::dateIn(text)) return json::value(core::isoText(*date));
    } else if (allowsType(schema, "string") || !schema.contains("type")) {
      for (const auto& allowed : core::arrayAt(schema, "enum")) {
        if (allowed.is_string() && core::folded(allowed.get_string()) == core::folded(text))
          return allowed;
      }
      return json::value(text);
    }
    if (!allowsType(schema, "null") || !core::Words(text).empty())
      misfit(key, fmt::format("has \"{}\", which is not plainly of its type",
                              core::shortened(text, 60)));
    return nullptr;
  }

  Async<json::value> list(json::object item, std::string key) {
    const json::object& members = core::objectAt(item, "properties");
    if (!members.empty()) co_return co_await records(item, key);
    json::array values;
    // "prices" are under "Price".
    const std::string name = core::wordsOfKey(key);
    for (const std::string& each : {name, name.substr(0, name.size() - name.ends_with('s'))}) {
      const core::Target label{.name = each, .every = true};
      if (values.empty() && !each.empty() && !isCompound(item))
        values = co_await valuesLabelled(hand_, label);
    }
    if (values.empty()) misfit(key, "fits no heading or label");
    for (json::value& value : values) value = typed(std::string(value.as_string()), item, key);
    co_return json::value(std::move(values));
  }

  Async<json::value> records(json::object item, std::string key) {
    const json::object& members = core::objectAt(item, "properties");
    TableQuery query;
    for (const auto& member : members) {
      query.columns.push_back(core::wordsOfKey(member.key()));
      if (isCompound(keywordsOf(member.value())))
        misfit(member.key(), "has a shape that only a model can fill");
    }
    TableReader reader(hand_, query);
    const std::vector<Table> fitting = co_await reader.candidates();
    if (fitting.empty()) co_await nameMissingColumns(members);
    if (!result.misfits.empty()) co_return json::value();
    if (fitting.size() > 1) query.target.name = core::wordsOfKey(key);
    const Table table = co_await readWholeTable(hand_, query, std::nullopt);
    json::array rows(table.rows.size(), json::object());
    for (const auto& member : members) {
      const json::object& schema = keywordsOf(member.value());
      const std::string heading = table.column(core::wordsOfKey(member.key())).value_or("");
      const bool required =
          std::ranges::count(core::arrayAt(item, "required"), json::value(member.key())) > 0;
      for (std::size_t at = 0; at < rows.size(); ++at) {
        const std::string text = core::stringAt(table.rows[at].cells, heading);
        const bool blank = core::Words(text).empty() && text.size() <= 3 &&
                           !allowsType(schema, "string") && !allowsType(schema, "null") &&
                           !allowsType(schema, "boolean");
        if (required || !blank)
          rows[at].get_object()[member.key()] = typed(text, schema, member.key());
      }
    }
    co_return json::value(std::move(rows));
  }

  /// By the table that has the most of them.
  Async<> nameMissingColumns(json::object members) {
    std::vector<std::string> fewest;
    for (const auto& member : members) fewest.emplace_back(member.key());
    const std::vector<std::string> keys = fewest;
    TableReader reader(hand_, {});
    const std::vector<Table> tables = co_await reader.candidates();
    std::string among;
    for (const Table& table : tables) {
      std::vector<std::string> missing = keys;
      std::erase_if(missing,
                    [&](const std::string& key) { return table.column(core::wordsOfKey(key)); });
      if (missing.size() > fewest.size()) continue;
      fewest = std::move(missing);
      among = " of " + core::shortened(core::quotedList(table.headings), 200);
    }
    for (const auto& key : fewest)
      misfit(key, "fits no heading" + (key == fewest.back() ? among : ""));
  }

  Hand hand_;
  /// Worked out when a number first needs it.
  std::optional<std::optional<bool>> point_;
};

}  // namespace

Async<Extracted> extractByLabels(Driver& driver, json::value schema) {
  LabelExtraction extraction(driver);
  extraction.result.data = co_await extraction.fill(keywordsOf(schema), "", "");
  co_return std::move(extraction.result);
}

}  // namespace jevbridge::deciders
