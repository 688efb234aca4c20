#pragma once

// Finds a table, grid or list of cards, and reads all the rows that scrolling brings.

#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/data/json.hpp>
#include <jevbridge/core/resolve/target.hpp>

#include "deciders/steps/failure.hpp"

namespace jevbridge::deciders {

struct TableRow {
  /// The cells that show something, by their headings. None if the row is struck out.
  json::object cells;
  /// The number that the page gives it, or else how far down it lies in what scrolls.
  double place = 0;
};

/// A table as the page draws it at one moment.
struct Table {
  /// Its own names, the heading above it, and the lines above it.
  std::vector<std::vector<std::string>> names;
  /// Each is different, and none is empty.
  std::vector<std::string> headings;
  /// Those of `headings` that the page leaves empty.
  std::vector<std::string> untitled;
  std::vector<TableRow> rows;
  bool numbered = false;
  /// Its items say what they hold, so each may hold other things.
  bool cards = false;
  /// It lies in a row of another.
  bool inner = false;
  /// What it is known by on its other pages.
  std::string shape;
  /// Changes when its first row is made anew.
  double stamp = 0;
  /// The ref of what scrolls it; empty for the page.
  std::string scroller;
  bool moreAbove = false;
  /// How far to scroll so that what follows its last row comes into view.
  double below = 0;
  /// More than a screenful of nothing follows its last row.
  bool vacant = false;
  /// Where its rows begin and end on the screen.
  double top = 0;
  double bottom = 0;
  /// It says that rows are on their way.
  bool busy = false;
  /// The lines in it that are no rows, and the lines around it.
  std::vector<std::string> remarks;
  std::string around;
  /// The least and most rows that it declares.
  std::vector<double> stated;
  /// Why it cannot be read whole.
  std::string fault;
  /// The refs of the page's controls that are styled as disabled.
  std::vector<std::string> dimmed;

  /// The one heading that `name` fits wholly, and best.
  std::optional<std::string> column(const std::string& name) const;
};

bool haveSameRows(const Table& one, const Table& other);

struct TableQuery {
  /// Without a name, any table will do.
  core::Target target;
  /// It must have these columns.
  std::vector<std::string> columns;
};

StepFailure unreadable(std::string why);

/// Lets the page finish its timers and requests, and looks.
Async<core::ObservationPtr> lookAtRest(Hand hand);

class TableReader {
 public:
  TableReader(const Hand& hand, TableQuery query) : hand_(hand), query_(std::move(query)) {}

  /// The tables that fit the query equally well, once the page is at rest.
  Async<std::vector<Table>> candidates();
  /// The one of them, or the one that was found before. Throws on a tie.
  Async<std::optional<Table>> now();
  /// Waits for it, and for the rows that it says are coming.
  Async<Table> await();
  /// `table` with all the rows that scrolling brings, in their order.
  Async<Table> whole(Table table);

 private:
  Async<Table> scrolled(std::string scroller, double distance);
  StepFailure absence() const;

  Hand hand_;
  TableQuery query_;
  /// What the page had at the last look, and the shape of the one that was taken.
  std::vector<std::string> others_;
  std::string shape_;
  /// That shape, and its headings, for the page to know it again by.
  std::string like_;
  /// Scrolling has been seen to bring nothing.
  bool plain_ = false;
};

}  // namespace jevbridge::deciders
