#include "cli/csv.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace jevbridge::app {
namespace {

/// A spreadsheet takes a cell that starts with one of =+-@ for a formula, unless a ' comes first.
std::string csvCell(const json::value& value) {
  std::string text = value.is_string() ? std::string(value.get_string()) : jsonText(value);
  if (value.is_null()) text.clear();
  const std::string_view shown = trimmed(text);
  const bool negative =
      shown.starts_with('-') && shown.find_first_not_of("0123456789.,", 1) == shown.npos;
  const bool formula = shown.find_first_of("=+-@") == 0 && !negative;
  std::string cell = formula || text.find_first_of("\t\r") == 0 ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

/// A list of plain values is one column, called `name`.
std::string csvText(const std::string& name, const json::array& items) {
  json::array rows;
  json::object headings;
  for (const auto& item : items) {
    rows.push_back(item.is_object() ? item.get_object() : json::object{{name, item}});
    for (const auto& cell : rows.back().get_object()) headings[cell.key()] = cell.key();
  }
  if (rows.empty()) return "";
  rows.insert(rows.begin(), headings);
  std::string text;
  for (auto& row : rows) {
    for (const auto& heading : headings) text += csvCell(row.get_object()[heading.key()]) + ',';
    text.replace(text.size() - (headings.empty() ? 0 : 1), 1, "\r\n");
  }
  // Excel reads UTF-8 only after this mark.
  return std::ranges::any_of(text, [](unsigned char c) { return c > 127; }) ? "\uFEFF" + text
                                                                            : text;
}

}  // namespace

CsvFiles::CsvFiles(const Words& given, const Words& inputs) {
  namespace fs = std::filesystem;
  for (const std::string& each : given) {
    const auto mark = each.find_first_of("=/");
    const bool named = mark != std::string::npos && each[mark] == '=';
    const fs::path file = named ? each.substr(mark + 1) : each;
    std::error_code missing;
    const fs::path written = fs::exists(file, missing) ? file : (file.parent_path() / ".");
    if (file.empty() || fs::is_directory(file, missing) || ::access(written.c_str(), W_OK) != 0) {
      throw usageError(fmt::format("--csv cannot write {}", file.string()));
    }
    for (const std::string& input : inputs) {
      if (fs::equivalent(file, input, missing)) throw usageError("--csv would replace " + input);
    }
    if (!names_.emplace(file, named ? each.substr(0, mark) : "").second) {
      throw usageError(fmt::format("--csv names {} more than once", file.string()));
    }
  }
}

void CsvFiles::write(const json::value& data) const {
  const json::object all = data.is_object() ? data.get_object() : json::object{{"value", data}};
  Words lists;
  for (const auto& member : all) {
    if (member.value().is_array()) lists.emplace_back(member.key());
  }
  for (const auto& [file, asked] : names_) {
    const std::string name = asked.empty() && lists.size() == 1 ? lists.front() : asked;
    if (std::ranges::count(lists, name) == 0) {
      throw runtimeError(lists.empty()
                             ? fmt::format("{} is not written: no table or list was read", file)
                             : fmt::format("{} is not written: give --csv NAME=FILE with one of {}",
                                           file, fmt::join(lists, ", ")));
    }
    if (!(std::ofstream(file, std::ios::binary)
          << csvText(name, arrayAt(all, name)) << std::flush)) {
      throw runtimeError(
          fmt::format("cannot write {}: {}", file, std::generic_category().message(errno)));
    }
  }
}

}  // namespace jevbridge::app
