#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run/batch/lines.hpp"

namespace jevbridge::batch {

/// What the user said of a CSV file's form; the rest is read from the file.
struct TableHints {
  std::optional<char> separator;
  int headerLine = 0;
  /// The `{name}`s of the task. A column that spells one differently takes its spelling.
  Names wanted;
  /// Those of them that nothing but a column can give.
  Names needed;
  /// The task in words, if a model may be shown the names of its values.
  std::optional<std::string> forModel;
};

struct Record {
  int line = 0;
  Names cells;
  /// Why it cannot be used, if so.
  std::string fault;
};

/// A CSV file as spreadsheets save it. Every cell is text.
class Table {
 public:
  /// Reads up to the header. A file without a usable one is a usage error.
  Table(Lines& lines, const TableHints& hints);

  /// A column without a name is empty in every row that has no fault.
  const Names& columns() const { return columns_; }
  /// The number of lines with text that were passed over above the header.
  int titleLines() const { return titleLines_; }
  int headerLine() const { return header_.line; }

  /// The next row with anything in it. Unless it has a fault, it has a cell for each column.
  std::optional<Record> next();

 private:
  void nameColumns(const TableHints& hints, const std::vector<Record>& below);

  Lines& lines_;
  char separator_ = ',';
  Record header_;
  Names columns_;
  int titleLines_ = 0;
};

}  // namespace jevbridge::batch
