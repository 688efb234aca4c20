#pragma once

#include <optional>
#include <string>

#include <jevbridge/core/data/json.hpp>

#include "batch/lines.hpp"
#include "batch/table.hpp"

namespace jevbridge::app {

/// Where a batch's tasks come from.
struct Source {
  std::string path;
  std::string encoding;
  TableHints hints;
  std::string baseUrl;
  /// What the flags and `--task` say.
  json::object common;
  /// The secrets of the settings.
  Words secretNames;
};

struct Item {
  int line = 0;
  std::string name;
  json::object task;
  /// What the row itself says, whatever its place and the file's form.
  std::string content;
  /// Why it cannot be run, if so.
  std::string fault;
};

/// The tasks of a JSONL or CSV file, read as they are needed.
class Tasks {
 public:
  explicit Tasks(const Source& source);

  std::optional<Item> next();
  /// What `next` will give.
  const std::optional<Item>& peek() { return ahead_ = next(); }

  const Lines& lines() const { return lines_; }
  /// Null for JSONL.
  const Table* table() const { return table_ ? &*table_ : nullptr; }

 private:
  bool holdsJson();
  std::optional<Item> nextLine();
  std::optional<Item> nextRow();
  void complete(Item& item) const;

  const Source& source_;
  Lines lines_;
  std::optional<Table> table_;
  std::optional<Item> ahead_;
  /// The column that holds each row's start page, if the flags give none.
  std::string urlColumn_;
};

}  // namespace jevbridge::app
