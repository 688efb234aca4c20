#include "run/batch/tasks.hpp"

#include <filesystem>

#include <jevbridge/core/data/inputs.hpp>
#include <jevbridge/core/data/text_file.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/steps/parser.hpp>
#include <jevbridge/core/steps/placeholders.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::batch {
namespace {

using core::stringAt;
using core::usageError;

/// Each `{name}` anywhere in `text`.
Names namesInBraces(std::string_view text) {
  Names names;
  for (auto close = text.find('}'); close != std::string_view::npos; close = text.find('}')) {
    const auto open = text.rfind('{', close);
    if (open != std::string_view::npos) names.emplace_back(text.substr(open + 1, close - open - 1));
    text.remove_prefix(close + 1);
  }
  return names;
}

/// The `{name}`s in the goal that no flag, setting or `read` gives.
Names neededNames(const Source& source) {
  Names names = core::placeholdersIn(stringAt(source.common, "goal"));
  Names given = source.secretNames;
  for (const char* key : {"values", "secrets", "files"}) {
    for (const auto& input : core::objectAt(source.common, key)) given.emplace_back(input.key());
  }
  const core::ParsedGoal goal = core::parseGoal(stringAt(source.common, "goal"));
  for (const core::Step& step : goal.steps) given.push_back(step.into);
  std::erase_if(names, [&](const std::string& name) {
    return std::ranges::count(given, core::folded(name), core::folded) > 0;
  });
  return names;
}

json::array listOf(const json::value& value) {
  return value.is_array() ? value.get_array() : json::array(1, value);
}

/// A line's keys beat the common ones, but it cannot loosen a check or a boundary.
json::object laidOver(json::object task, const json::object& own) {
  for (const auto& [key, value] : own) {
    if (value.is_null()) continue;
    json::value& member = task[key];
    const bool joins = key == "values" || key == "files" || key == "secrets";
    if (joins && member.is_object() && value.is_object()) {
      for (const auto& each : value.get_object()) member.get_object()[each.key()] = each.value();
    } else if (!member.is_null() && (key == "verifiers" || key == "prohibitedDomains")) {
      json::array all = listOf(member);
      for (const auto& each : listOf(value)) all.push_back(each);
      member = std::move(all);
    } else if (!member.is_null() && key == "allowedDomains" && listOf(member) != listOf(value)) {
      throw usageError("\"allowedDomains\" cannot differ from those of the whole batch");
    } else {
      member = value;
    }
  }
  return task;
}

core::Inputs valuesOf(const json::object& task) {
  core::Inputs inputs;
  for (const auto& [name, value] : core::objectAt(task, "values")) {
    const std::string text =
        value.is_string() ? std::string(value.get_string()) : core::jsonText(value);
    inputs.push_back({name, core::Input::Kind::value, text});
  }
  return inputs;
}

std::string startPage(const std::string& url, const core::Inputs& values, const std::string& base) {
  for (const auto& name : core::placeholdersOf({.text = url})) {
    if (core::findInput(values, name)) continue;
    throw usageError(
        fmt::format("the URL has {{{}}}, but no column or value is called that", name));
  }
  std::string filled =
      core::expandedUrl(url, values, [](const core::Input& value) { return value.text; });
  if (base.empty()) return filled;
  return filled.empty() ? base : core::resolveUrl(base, filled);
}

}  // namespace

Tasks::Tasks(const Source& source, const std::atomic<bool>& stop) : source_(source) {
  if (source.list) return;
  lines_.emplace(source.path, source.encoding, stop);
  if (holdsJson()) return;
  const std::string stepsFile = stringAt(source.common, "stepsFile");
  if (stringAt(source.common, "goal").empty() && stepsFile.empty()) {
    throw usageError(fmt::format(
        "{} is read as CSV, whose rows are values for one task: give --goal or --task FILE",
        lines_->name()));
  }
  const std::string steps =
      stepsFile.empty() ? "" : core::readTextFile(stepsFile, 1 << 20, core::ErrorKind::usage);
  TableHints hints = source.hints;
  hints.wanted = namesInBraces(core::jsonText(source.common) + steps);
  hints.needed = neededNames(source);
  if (source.hasModel && stringAt(source.common, "mode") != "steps") {
    hints.forModel = stringAt(source.common, "goal") + steps;
  }
  const bool needsUrl = stringAt(source.common, "url").empty();
  if (needsUrl) hints.wanted.emplace_back("url");
  const Names& columns = table_.emplace(*lines_, hints).columns();
  if (needsUrl && std::ranges::count(columns, "url") > 0) {
    urlColumn_ = "url";
  } else if (needsUrl && stepsFile.empty() && !source.common.contains("baseUrl")) {
    throw usageError(fmt::format("--url is missing, and {} has no column \"url\"", lines_->name()));
  }
}

bool Tasks::holdsJson() {
  const std::string extension =
      core::asciiLower(std::filesystem::path(source_.path).extension().string());
  if (extension == ".csv" || extension == ".tsv") return false;
  auto line = lines_->next();
  while (line && core::trimmed(line->text).empty()) line = lines_->next();
  if (!line) return true;
  const std::string start(core::trimmed(line->text).substr(0, 2));
  lines_->putBack(std::move(*line));
  if (start == "[" || start == "[{" || start == "{") {
    throw usageError(fmt::format(
        "{} must hold one whole task on each line; `jq -c` writes that form", lines_->name()));
  }
  return start.starts_with('{') || extension == ".jsonl" || extension == ".ndjson";
}

std::optional<Item> Tasks::next() {
  if (ahead_) return std::exchange(ahead_, std::nullopt);
  std::optional<Item> item = source_.list ? nextListed() : table_ ? nextRow() : nextLine();
  if (!item || !item->fault.empty()) return item;
  try {
    complete(*item);
  } catch (const core::Error& error) {
    item->fault = error.what();
  }
  return item;
}

void Tasks::take(Item& item, const json::value& own) const {
  if (!own.is_object())
    throw usageError(R"(a task is a JSON object, such as {"url": "…", "goal": "…"})");
  item.name = stringAt(own.get_object(), "name");
  item.content = core::jsonText(own);
  item.task = laidOver(source_.common, own.get_object());
}

std::optional<Item> Tasks::nextListed() {
  if (listed_ == std::ssize(*source_.list)) return std::nullopt;
  Item item{.line = ++listed_};
  try {
    take(item, (*source_.list)[listed_ - 1]);
  } catch (const core::Error& error) {
    item.fault = error.what();
  }
  return item;
}

std::optional<Item> Tasks::nextLine() {
  while (const auto line = lines_->next()) {
    const std::string_view text = core::trimmed(line->text);
    if (text.empty() || text.starts_with('#') || text.starts_with("//")) continue;
    Item item{.line = line->number};
    try {
      if (line->text.size() > Lines::maxLineBytes)
        throw usageError("the line is larger than 8 MiB");
      take(item, core::parseWrittenJson(text, "the task", core::ErrorKind::usage));
    } catch (const core::Error& error) {
      item.fault = error.what();
      constexpr std::string_view ownLine = " on line 1";
      if (item.fault.ends_with(ownLine)) item.fault.resize(item.fault.size() - ownLine.size());
    }
    return item;
  }
  return std::nullopt;
}

std::optional<Item> Tasks::nextRow() {
  const std::optional<Record> row = table_->next();
  if (!row) return std::nullopt;
  Item item{.line = row->line, .fault = row->fault};
  if (!item.fault.empty()) return item;
  json::object values;
  json::object own;
  for (std::size_t at = 0; at < row->cells.size(); ++at) {
    const std::string& name = table_->columns()[at];
    const std::string& cell = row->cells[at];
    if (core::wellFormed(cell) != cell) {
      // Every other row may be misread too, so this is not the row's own fault.
      throw usageError(fmt::format(
          "{}, line {}: this is not {} text; save the file as \"CSV UTF-8\", or say what it is, "
          "such as --encoding windows-1252",
          lines_->name(), row->line, source_.encoding));
    }
    if (!name.empty()) (name == urlColumn_ ? own : values)[name] = cell;
    core::appendJsonString(item.content, cell);
  }
  own["values"] = std::move(values);
  item.task = laidOver(source_.common, own);
  return item;
}

void Tasks::complete(Item& item) const {
  json::object& task = item.task;
  const core::Inputs values = valuesOf(task);
  item.name = core::expanded(stringAt(task, "name"), values, [](const core::Input& value) {
    return core::looksSecret(value.name) ? std::string(core::redactedMark) : value.text;
  });
  if (!item.name.empty()) task["name"] = item.name;
  for (const char* key : {"sessionId", "keepSession", "review", "askApproval"}) {
    if (!core::flagAt(task, key) && stringAt(task, key).empty()) continue;
    throw usageError(fmt::format("\"{}\" cannot work in a batch", key));
  }
  if (const auto* url = task.if_contains("url"); url && !url->is_string()) return;
  // A file of steps may name its own start page.
  if (task.contains("stepsFile") && !task.contains("url")) return;
  const std::string base = stringAt(task, "baseUrl");
  task["url"] = startPage(stringAt(task, "url"), values, base.empty() ? "" : core::startUrl(base));
  if (!task.contains("stepsFile")) task.erase("baseUrl");
}

}  // namespace jevbridge::batch
