#include "run/batch/table.hpp"

#include <csv.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include <jevbridge/core/data/json.hpp>
#include <jevbridge/core/redaction/links.hpp>
#include <jevbridge/core/text/lexicon/columns.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::batch {
namespace {

using core::usageError;

constexpr std::size_t sampleLines = 40;
constexpr std::size_t maxRowBytes = std::size_t{1} << 20;
constexpr std::size_t maxColumns = 1000;

/// libcsv, for one record.
class Parser {
 public:
  Parser(char separator, unsigned char options) {
    csv_init(&parser_, options);
    csv_set_delim(&parser_, separator);
    csv_set_blk_size(&parser_, 4096);
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() { csv_free(&parser_); }

  /// False if the line's quotes are out of place.
  bool feed(std::string line) {
    line += '\n';
    return csv_parse(&parser_, line.data(), line.size(), onCell, onEnd, this) == line.size();
  }

  Names cells;
  bool ended = false;

 private:
  static void onCell(void* bytes, std::size_t size, void* self) {
    std::string_view cell(static_cast<const char*>(bytes), size);
    // ="007" is how a program keeps a spreadsheet from dropping the zeros.
    if (cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1) {
      cell = cell.substr(2, cell.size() - 3);
    }
    static_cast<Parser*>(self)->cells.emplace_back(cell);
  }
  static void onEnd(int, void* self) { static_cast<Parser*>(self)->ended = true; }

  csv_parser parser_{};
};

/// One line, in which a quote inside a cell, as in 5" disk, is text.
Record recordOn(const Line& line, char separator) {
  Parser parser(separator, CSV_REPALL_NL);
  parser.feed(line.text);
  if (!parser.ended) return {line.number, {}, "a cell's opening quote is never closed"};
  return {line.number, std::move(parser.cells)};
}

/// The record that starts at `first`. A quote that is never closed costs only that line.
Record recordFrom(const Line& first, Lines& lines, char separator) {
  if (first.text.size() > maxRowBytes) return {first.number, {}, "the row is larger than 1 MiB"};
  Parser parser(separator, CSV_STRICT | CSV_REPALL_NL);
  std::vector<Line> further;
  std::size_t bytes = first.text.size();
  bool sound = parser.feed(first.text);
  while (sound && !parser.ended && bytes <= maxRowBytes) {
    auto line = lines.next();
    if (!line) break;
    bytes += line->text.size() + 1;
    sound = parser.feed(further.emplace_back(std::move(*line)).text);
  }
  if (sound && parser.ended) return {first.number, std::move(parser.cells)};
  for (; !further.empty(); further.pop_back()) lines.putBack(std::move(further.back()));
  return recordOn(first, separator);
}

bool isFilled(const std::string& cell) {
  return !core::trimmed(cell).empty();
}

/// Up to the last cell that has text.
std::size_t widthOf(const Record& record) {
  return std::find_if(record.cells.rbegin(), record.cells.rend(), isFilled).base() -
         record.cells.begin();
}

/// The same for "Full name", "full_name" and "fullName".
std::string keyOf(std::string_view name) {
  std::string key = core::wordsOfKey(name);
  std::erase(key, ' ');
  return key.empty() ? std::string(name) : key;
}

std::size_t wantedIn(const Record& record, const Names& wanted) {
  std::set<std::string> keys;
  for (const auto& cell : record.cells) keys.insert(keyOf(cell));
  return std::ranges::count_if(wanted,
                               [&](const auto& name) { return keys.contains(keyOf(name)); });
}

/// The first row, unless that is a title or a block of notes above a wider table.
std::size_t headerByShape(const std::vector<Record>& rows) {
  std::map<std::size_t, int> widths;
  std::size_t usual = 0;
  for (const Record& row : rows) {
    const std::size_t width = widthOf(row);
    if (width > 0 && ++widths[width] >= widths[usual]) usual = width;
  }
  std::size_t header = 0;
  for (std::size_t at = 0; at < rows.size() && widthOf(rows[at]) < usual; ++at) {
    const bool isTitle = at == header && std::ranges::count_if(rows[at].cells, isFilled) < 2;
    // A blank line between rows of data says nothing; one just above a full row ends the notes.
    const bool endsNotes = widthOf(rows[at]) == 0 && at + 2 < rows.size() &&
                           widthOf(rows[at + 1]) >= usual && widthOf(rows[at + 2]) >= usual;
    if (isTitle || endsNotes) header = at + 1;
  }
  return std::min(header, rows.size() - 1);
}

/// A spreadsheet's last row of sums, or a row of rules or unit signs, is nobody's record.
bool isDecoration(const Names& cells) {
  constexpr std::array totals = {"total", "totals", "grand total", "subtotal", "sum"};
  const auto holdsOnly = [](std::string_view marks) {
    return [=](const std::string& cell) { return cell.find_first_not_of(marks) == cell.npos; };
  };
  if (cells.size() < 2) return false;
  if (std::ranges::all_of(cells, holdsOnly("-=_ $%"))) return true;
  std::string label = core::folded(cells.front());
  if (label.ends_with(':')) label.pop_back();
  return std::ranges::count(totals, label) > 0 && !std::ranges::all_of(cells, isFilled) &&
         std::all_of(cells.begin() + 1, cells.end(), holdsOnly("0123456789.,-' $%"));
}

/// An email address, or letters, digits and signs mixed as in a password.
bool looksLikeDatum(const std::string& cell) {
  if (core::contains(cell, " ")) return false;
  const auto at = cell.find('@');
  if (at != std::string::npos && at > 0 && cell.find('.', at) != std::string::npos) return true;
  return cell.size() >= 6 && std::ranges::any_of(cell, core::isDigit) &&
         (cell.find_first_of("!@$&*^") != std::string::npos || core::detail::turnsIn(cell) >= 5);
}

/// Whether something shows that a first line names its columns, and is no row like the others.
/// For half of them, the name must be a usual one, be in `task`, or stand above figures alone.
bool provesHeader(const Names& cells, const std::vector<Record>& below, const std::string& task) {
  const auto hasLetter = [](const std::string& cell) {
    return !core::contains(cell, "@") &&
           (!core::isAscii(cell) || std::ranges::any_of(cell, core::isAsciiLetter));
  };
  const std::string said = core::wordsOfKey(task);
  int proven = 0;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::string_view stem(cells[at].data(), cells[at].find_last_not_of("0123456789") + 1);
    const std::string name = core::wordsOfKey(stem);
    const core::Words words(name);
    const bool numbered = stem.size() < cells[at].size();
    const auto holdsFigure = [&](const Record& row) {
      return at < row.cells.size() && isFilled(row.cells[at]) && !hasLetter(row.cells[at]);
    };
    const bool isName =
        core::hasWords(said, name) ||
        core::Vocabulary::of(core::words::columnNames).isIn(words, {0, words.size()}) ||
        (!numbered && hasLetter(cells[at]) && std::ranges::all_of(below, holdsFigure));
    // "line1" beside "line2" is a name, but a lone "hunter2" is more likely a password.
    const auto isSibling = [&](const std::string& cell) { return cell.starts_with(stem); };
    const bool inSeries = numbered && !stem.empty() && std::ranges::count_if(cells, isSibling) > 1;
    if (numbered && !isName && !inSeries && stem.size() > 3) return false;
    proven += isName ? 1 : 0;
  }
  return proven * 2 >= std::ranges::count_if(cells, isFilled);
}

struct Reading {
  char separator = ',';
  std::size_t header = 0;
  /// Wanted names in the header; whether it has several columns; rows like it; its width.
  std::tuple<std::size_t, bool, std::size_t, std::size_t> merit;
};

Reading readingWith(char separator, const std::vector<Line>& sample, const TableHints& hints) {
  std::vector<Record> rows;
  rows.reserve(sample.size());
  for (const Line& line : sample) rows.push_back(recordOn(line, separator));
  std::size_t header = hints.headerLine > 0 ? 0 : headerByShape(rows);
  std::size_t named = wantedIn(rows[header], hints.wanted);
  const std::size_t candidates = named > 0 || hints.headerLine > 0 ? 0 : rows.size();
  for (std::size_t at = 0; at < candidates; ++at) {
    const std::size_t here = wantedIn(rows[at], hints.wanted);
    if (here > named) std::tie(header, named) = std::pair(at, here);
  }
  const std::size_t width = widthOf(rows[header]);
  const std::size_t alike = std::count_if(
      rows.begin() + static_cast<std::ptrdiff_t>(header), rows.end(),
      [&](const Record& row) { return row.cells.size() >= width && widthOf(row) <= width; });
  return {separator, header, {named, width > 1, alike, width}};
}

}  // namespace

Table::Table(Lines& lines, const TableHints& hints) : lines_(lines) {
  std::string separators = ",;\t|";
  std::vector<Line> sample;
  while (sample.size() < sampleLines) {
    auto line = lines.next();
    if (!line) break;
    std::string first = sample.empty() ? line->text : "";
    std::erase(first, '"');
    if (first.size() == 5 && core::asciiLower(first).starts_with("sep=")) {
      separators = first.substr(4);
    } else if (line->number >= hints.headerLine && (isFilled(line->text) || !sample.empty())) {
      sample.push_back(std::move(*line));
    }
  }
  if (sample.empty()) throw usageError(lines.name() + " has no header line");
  if (hints.separator) separators = *hints.separator;

  std::vector<Reading> readings;
  for (const char each : separators) readings.push_back(readingWith(each, sample, hints));
  const Reading best = std::ranges::max(readings, {}, &Reading::merit);
  separator_ = best.separator;
  std::vector<Record> below;
  for (; sample.size() > best.header + 1; sample.pop_back()) {
    if (isFilled(sample.back().text)) below.push_back(recordOn(sample.back(), separator_));
    lines.putBack(sample.back());
  }
  header_ = recordFrom(sample.back(), lines, separator_);
  sample.pop_back();
  for (const Line& line : sample) titleLines_ += isFilled(line.text) ? 1 : 0;
  nameColumns(hints, below);
}

/// A first line that is no header may hold a password, so no refusal quotes a cell.
void Table::nameColumns(const TableHints& hints, const std::vector<Record>& below) {
  const Names& wanted = hints.wanted;
  const auto refuse = [&](const std::string& why) {
    throw usageError(fmt::format("{}, line {}: {}", lines_.name(), header_.line, why));
  };
  if (!header_.fault.empty()) refuse(header_.fault);
  header_.cells.resize(widthOf(header_));
  if (header_.cells.empty()) refuse("the header names no column");
  if (header_.cells.size() > maxColumns) refuse("there are more than 1,000 columns");
  for (const std::string& cell : header_.cells) {
    std::string name(core::trimmed(cell));
    if (core::wellFormed(name) != name || name.find('\0') != std::string::npos) {
      refuse("this is not UTF-8 text; save it as CSV in UTF-8, or give its --encoding");
    }
    const auto spelled = std::ranges::find(wanted, keyOf(name), keyOf);
    if (spelled != wanted.end() && std::ranges::count(wanted, name) == 0) name = *spelled;
    if (!name.empty() && std::ranges::count(columns_, name) > 0) {
      refuse(spelled == wanted.end()
                 ? fmt::format("column {} has the name of an earlier one", columns_.size() + 1)
                 : fmt::format("two columns are called \"{}\"", *spelled));
    }
    columns_.push_back(std::move(name));
  }
  if (!hints.needed.empty() && wantedIn(header_, wanted) == 0) {
    refuse(
        fmt::format("no column is called {{{}}}; start the file with a line that names its columns",
                    hints.needed.front()));
  }
  const auto datum = std::ranges::find_if(columns_, [&](const std::string& name) {
    return looksLikeDatum(name) && std::ranges::count(wanted, name) == 0;
  });
  if (datum != columns_.end() && hints.headerLine == 0) {
    refuse(
        fmt::format("column {} holds a value rather than a name; start the file with a line that "
                    "names its columns, or give --header-line {} if this is it",
                    datum - columns_.begin() + 1, header_.line));
  }
  if (hints.forModel && hints.headerLine == 0 && wantedIn(header_, wanted) == 0 &&
      !provesHeader(columns_, below, *hints.forModel)) {
    refuse(fmt::format(
        "this may be a row of values, which a model would be shown as names; start the file with a "
        "line that names its columns, or give --header-line {} if this is it",
        header_.line));
  }
}

std::optional<Record> Table::next() {
  while (const auto line = lines_.next()) {
    Record row = recordFrom(*line, lines_, separator_);
    if (!row.fault.empty()) return row;
    const std::size_t cells = row.cells.size();
    const std::size_t width = widthOf(row);
    row.cells.resize(columns_.size());
    if (width == 0 || row.cells == header_.cells) continue;
    if (width > columns_.size() || cells < columns_.size()) {
      row.fault = fmt::format("the row has {} cell{}, but the header on line {} has {}", cells,
                              cells == 1 ? "" : "s", header_.line, columns_.size());
      if (width > columns_.size() && row.line == header_.line + 1)
        row.fault += fmt::format("; if this is the header, give --header-line {}", row.line);
    } else if (isDecoration(row.cells)) {
      row.fault = "this looks like a row of totals or units, not a record; delete it";
    }
    for (std::size_t at = 0; at < columns_.size() && row.fault.empty(); ++at) {
      if (!columns_[at].empty() || !isFilled(row.cells[at])) continue;
      row.fault = fmt::format("column {} has text, but no name in the header", at + 1);
    }
    return row;
  }
  return std::nullopt;
}

}  // namespace jevbridge::batch
