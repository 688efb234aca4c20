#pragma once

#include <optional>
#include <string>

#include <jevbridge/core/data/json.hpp>

#include "run/batch/lines.hpp"
#include "run/batch/table.hpp"

namespace jevbridge::batch {

/// Where a batch's tasks come from: a file, or a list.
struct Source {
  std::string path;
  std::optional<std::vector<json::value>> list;
  std::string encoding;
  TableHints hints;
  /// What holds for every task.
  json::object common;
  /// The secrets of the settings.
  Names secretNames;
  bool hasModel = false;
};

struct Item {
  /// In a list, its place, from 1.
  int line = 0;
  std::string name;
  json::object task;
  /// What the row itself says, whatever its place and the file's form.
  std::string content;
  /// Why it cannot be run, if so.
  std::string fault;
};

/// The tasks of a list, or of a JSONL or CSV file, read as they are needed.
class Tasks {
 public:
  Tasks(const Source& source, const std::atomic<bool>& stop);

  std::optional<Item> next();
  /// What `next` will give.
  const std::optional<Item>& peek() { return ahead_ = next(); }

  std::string name() const { return lines_ ? lines_->name() : "the list"; }
  bool canBeReread() const { return !lines_ || lines_->isRegularFile(); }
  /// Null unless it is CSV.
  const Table* table() const { return table_ ? &*table_ : nullptr; }

 private:
  bool holdsJson();
  std::optional<Item> nextLine();
  std::optional<Item> nextRow();
  std::optional<Item> nextListed();
  void take(Item& item, const json::value& own) const;
  void complete(Item& item) const;

  const Source& source_;
  std::optional<Lines> lines_;
  int listed_ = 0;
  std::optional<Table> table_;
  std::optional<Item> ahead_;
  /// The column that holds each row's start page, if the flags give none.
  std::string urlColumn_;
};

}  // namespace jevbridge::batch
