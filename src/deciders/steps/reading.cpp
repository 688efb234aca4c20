#include "deciders/steps/reading.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <jevbridge/core/check/condition.hpp>

#include "deciders/steps/locator.hpp"
#include "deciders/steps/paging.hpp"

namespace jevbridge::deciders {
namespace {

/// The most elements that a selector is answered with.
constexpr std::size_t mostPicked = 500;

json::value cellOf(const TableRow& row, const std::string& heading) {
  const json::value* cell = row.cells.if_contains(heading);
  return cell != nullptr ? *cell : json::value("");
}

TableQuery columnQuery(const core::Target& label) {
  return {{.name = label.near}, {label.name}};
}

void addColumn(const Table& table, const std::string& name, json::array& values) {
  const std::string heading = table.column(name).value_or(name);
  for (const TableRow& row : table.rows) values.push_back(cellOf(row, heading));
}

/// What each occurrence of `label` gives, as `expect ... to be` would read it.
Async<std::vector<std::string>> readingsOf(Hand hand, core::Target label) {
  const auto page = co_await lookAtRest(hand);
  if (page->dialog) throw unansweredDialog(*page->dialog);
  std::vector<std::string> values;
  if (label.isPinpointed()) {
    const Query query{label, core::Use::read};
    const Found found = co_await findOn(hand, page, query);
    if (found.controls.size() >= mostPicked)
      throw unreadable(
          fmt::format("it picks {} elements or more; read them as a table", mostPicked));
    for (const core::Control& each : found.controls) {
      const bool holdsValue = core::takesValue(each) || !each.value.empty();
      if (each.transparent || std::ranges::count(core::piecesOf(page->struck, '\n'), each.name) > 0)
        continue;
      values.push_back(holdsValue ? core::valuesOf(each)[0] : each.name);
      if (each.name.ends_with("…") && !core::contains(page->text, each.name) && !holdsValue)
        throw unreadable("an element's text is too long to be read by a selector");
    }
    co_return values;
  }
  const int ordinal = std::exchange(label.ordinal, 0);
  const core::Condition condition{.kind = core::Condition::Kind::value, .target = label};
  const core::Sighting sighting = co_await sightOn(hand, page, condition);
  for (const auto& ways : sighting.values) {
    std::string& value = values.emplace_back(ways[0]);
    // "Your order number is 1234."
    if (value.ends_with('.') && core::contains(page->text, " is " + value)) value.pop_back();
    // In a table of two by two, only its headings tell whether a value is under or beside.
    if (ways.size() != 2 || !core::contains(page->text, '\t' + ways[1] + '\n')) continue;
    TableReader reader(hand, {{}, {label.name}});
    const std::vector<Table> headed = co_await reader.candidates();
    if (headed.empty()) values.back() = ways[1];
  }
  if (ordinal == 0) co_return values;
  const auto index = ordinal < 0 ? std::ssize(values) - 1 : ordinal - 1;
  co_return std::vector<std::string>(index >= 0 && index < std::ssize(values) ? 1 : 0,
                                     index >= 0 && index < std::ssize(values) ? values[index] : "");
}

/// "Loading…" stands where a value will.
bool isAwaited(const std::string& value) {
  const bool trailsOff = value.ends_with("…") || value.ends_with("...");
  return trailsOff && core::Words(value).size() <= 2;
}

Async<json::value> readNow(Hand hand, core::Step step) {
  if (!step.target->every) {
    const auto value = co_await valueLabelled(hand, *step.target);
    json::value found;
    if (value) found = *value;
    co_return found;
  }
  json::array values = co_await valuesLabelled(hand, *step.target);
  json::value found;
  if (!values.empty()) found = std::move(values);
  co_return found;
}

Async<json::value> readLabelled(Hand hand, core::Step step) {
  Search search(hand, Search::Reach::waitThenExplore);
  core::ObservationPtr page;
  while (auto next = co_await search.next()) {
    page = next;
    json::value found = co_await readNow(hand, step);
    if (!found.is_null()) co_return found;
  }
  const core::Target& label = *step.target;
  std::string reason = fmt::format("the page gives no value for {}", core::describe(label));
  if (!label.isPinpointed() && !page->text.empty()) {
    reason += "; the nearest lines are " +
              core::quotedList(core::nearestNames(label.name, core::piecesOf(page->text, '\n'), 3));
  }
  throw unreadable(reason);
}

Async<json::value> readRows(Hand hand, core::Step step) {
  const bool column = step.verb == core::Verb::read;
  if (column && step.target->isPinpointed())
    throw unreadable("`across` follows a table or one of its columns, not a selector's elements");
  TableQuery query{step.target.value_or(core::Target())};
  if (column) query = columnQuery(*step.target);
  const Table table = co_await readWholeTable(hand, query, step.destination);
  json::array rows;
  if (column) addColumn(table, step.target->name, rows);
  for (std::size_t at = 0; !column && at < table.rows.size(); ++at) {
    json::object& record = rows.emplace_back(json::object()).get_object();
    for (const auto& heading : table.headings) record[heading] = cellOf(table.rows[at], heading);
  }
  co_return json::value(std::move(rows));
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as a table.
bool isAllOn(const json::value& data, const std::string& text) {
  const auto isOn = [&](const json::value& part) { return isAllOn(part, text); };
  if (data.is_array()) return std::ranges::all_of(data.get_array(), isOn);
  if (data.is_object())
    return std::ranges::all_of(data.get_object(),
                               [&](const auto& cell) { return isOn(cell.value()); });
  return core::contains(text, data.as_string());
}

}  // namespace

Async<std::optional<std::string>> valueLabelled(Hand hand, core::Target label) {
  std::vector<std::string> values = co_await readingsOf(hand, label);
  std::optional<std::string> value;
  if (values.empty() || std::ranges::any_of(values, isAwaited)) co_return value;
  value = values[0];
  const auto isOther = [&](const std::string& each) { return !core::isSameValue(each, *value); };
  if (std::ranges::none_of(values, isOther)) co_return value;
  values.resize(std::min<std::size_t>(values.size(), 5));
  throw StepFailure(
      core::Status::ambiguous,
      fmt::format("{} has several values, {}; say which with `near`, or `read every`",
                  core::describe(label), core::shortened(core::quotedList(values), 200)),
      false);
}

Async<json::array> valuesLabelled(Hand hand, core::Target label) {
  json::array values;
  if (!label.isPinpointed() && label.roles.empty()) {
    TableQuery query = columnQuery(label);
    TableReader reader(hand, query);
    const std::vector<Table> tables = co_await reader.candidates();
    for (query.target.ordinal = 1; query.target.ordinal <= std::ssize(tables);
         ++query.target.ordinal) {
      const Table table = co_await readWholeTable(hand, query, std::nullopt);
      addColumn(table, label.name, values);
    }
    if (!tables.empty()) co_return values;
  }
  const std::vector<std::string> readings = co_await readingsOf(hand, label);
  if (std::ranges::none_of(readings, isAwaited))
    values = json::array(readings.begin(), readings.end());
  co_return values;
}

Async<> readData(Hand hand, core::Step step, Earlier earlier) {
  Driver& driver = hand.driver();
  const bool ofRows = step.verb == core::Verb::readTable || step.destination;
  json::value data;
  if (ofRows) {
    data = co_await readRows(hand, step);
  } else {
    data = co_await readLabelled(hand, step);
  }
  std::string detail = "read a value";
  if (data.is_array())
    detail = fmt::format("read {} {}", data.get_array().size(), ofRows ? "rows" : "values");
  // What was there before the last action shows no effect of it.
  const bool turned = !driver.history().empty() && step.destination;
  const bool old = !turned && earlier.page && isAllOn(data, earlier.page->text);
  driver.checked({{step.source, true, detail}, false, old, ""});
  driver.keep(step.into, data);
}

}  // namespace jevbridge::deciders
