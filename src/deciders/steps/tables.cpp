#include "deciders/steps/tables.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/page/controls.hpp>
#include <jevbridge/core/resolve/fit.hpp>
#include <jevbridge/core/text/lexicon/failure.hpp>

namespace jevbridge::deciders {
namespace {

/// An endless feed is given up after this many step timeouts.
constexpr int timeoutsPerTable = 12;

template <class T>
void readMember(const json::object& wire, const char* key, T& member) {
  if (const json::value* value = wire.if_contains(key)) core::readJson(*value, member, key);
}

Table tableOf(const json::object& wire) {
  Table table{.numbered = core::flagAt(wire, "numbered"),
              .cards = core::flagAt(wire, "cards"),
              .inner = core::flagAt(wire, "inner"),
              .shape = core::stringAt(wire, "shape"),
              .stamp = core::numberAt(wire, "stamp"),
              .scroller = core::stringAt(wire, "scroller"),
              .moreAbove = core::flagAt(wire, "moreAbove"),
              .below = core::numberAt(wire, "below"),
              .vacant = core::flagAt(wire, "vacant"),
              .top = core::numberAt(wire, "top"),
              .bottom = core::numberAt(wire, "bottom"),
              .busy = core::flagAt(wire, "busy"),
              .around = core::stringAt(wire, "around"),
              .fault = core::stringAt(wire, "fault")};
  readMember(wire, "names", table.names);
  readMember(wire, "remarks", table.remarks);
  readMember(wire, "stated", table.stated);
  readMember(wire, "dimmed", table.dimmed);
  for (const auto& written : core::arrayAt(wire, "headings")) {
    const bool untitled = written.as_string().empty();
    const std::string name = untitled ? fmt::format("Column {}", table.headings.size() + 1)
                                      : std::string(written.as_string());
    std::string heading = name;
    for (int count = 2; std::ranges::count(table.headings, heading) > 0; ++count)
      heading = fmt::format("{} {}", name, count);
    if (untitled) table.untitled.push_back(heading);
    table.headings.push_back(std::move(heading));
  }
  for (const auto& each : core::arrayAt(wire, "rows")) {
    TableRow& row = table.rows.emplace_back();
    row.place = core::numberAt(each.as_object(), "place");
    const json::array& cells = core::arrayAt(each.as_object(), "cells");
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (!cells[column].as_string().empty()) row.cells[table.headings.at(column)] = cells[column];
    }
  }
  return table;
}

std::string titleOf(const Table& table) {
  for (const auto& names : table.names) {
    if (!names.empty()) return core::shortened(names[0], 60);
  }
  return "";
}

/// Its own name counts for more than the heading above it, and that for more than a mere line.
int pointsOf(const Table& table, const core::Phrase& name) {
  for (std::size_t rank = 0; rank < table.names.size(); ++rank) {
    core::Fit best = core::Fit::none;
    for (const auto& each : table.names[rank]) best = std::max(best, name.fitTo(each));
    if (best < core::Fit::whole) continue;
    const bool same = best >= core::Fit::same;
    return 4 * static_cast<int>(table.names.size() - rank) + (same ? 2 : 0);
  }
  return 0;
}

bool haveSameCells(const TableRow& one, const TableRow& other) {
  return one.cells == other.cells;
}

/// Where the rows of `next` begin among `rows`, whose last ones were those of `last`. Rows may be
/// equal, so it is where they agree and lie nearest.
std::optional<std::size_t> overlapOf(const std::vector<TableRow>& rows, const Table& last,
                                     const Table& next) {
  const std::size_t from = rows.size() - last.rows.size();
  if (next.rows.empty()) return std::nullopt;
  const double place = next.rows[0].place;
  if (next.stamp == last.stamp && place == rows[from].place) return from;
  std::optional<std::size_t> best;
  for (std::size_t at = from; at < rows.size(); ++at) {
    const std::size_t shared = std::min(rows.size() - at, next.rows.size());
    const bool agree = next.numbered ? rows[at].place == place
                                     : std::equal(next.rows.begin(), next.rows.begin() + shared,
                                                  rows.begin() + at, haveSameCells);
    if (agree && (!best || std::abs(rows[at].place - place) < std::abs(rows[*best].place - place)))
      best = at;
  }
  return best;
}

}  // namespace

std::optional<std::string> Table::column(const std::string& name) const {
  const core::Phrase phrase(name);
  std::vector<std::string> found = headings;
  core::keepBest(found, [&](const std::string& heading) {
    const core::Fit fit = phrase.fitTo(heading);
    return fit >= core::Fit::whole ? fit : core::Fit::none;
  });
  if (found.size() != 1) return std::nullopt;
  return found[0];
}

bool haveSameRows(const Table& one, const Table& other) {
  return std::ranges::equal(one.rows, other.rows, haveSameCells);
}

StepFailure unreadable(std::string why) {
  return {core::Status::unverified, std::move(why), false};
}

Async<core::ObservationPtr> lookAtRest(Hand hand) {
  const TimePoint deadline = after(hand.patienceMs());
  for (bool working = true; working && Clock::now() < deadline;)
    working = co_await hand.driver().awaitWork(deadline);
  co_return co_await hand.look();
}

Async<std::vector<Table>> TableReader::candidates() {
  const auto page = co_await lookAtRest(hand_);
  if (page->dialog) throw unansweredDialog(*page->dialog);
  const core::Target& target = query_.target;
  const std::string selector = target.isPinpointed() ? target.name : "";
  const json::array wire = co_await hand_.driver().tables(selector, like_);
  std::vector<Table> all;
  all.reserve(wire.size());
  others_.clear();
  for (const auto& each : wire) {
    const Table& table = all.emplace_back(tableOf(each.as_object()));
    if (table.inner || table.headings.size() < 2 || others_.size() == 5) continue;
    others_.push_back(fmt::format("\"{}\" (with {})", titleOf(table),
                                  core::shortened(core::quotedList(table.headings), 120)));
  }
  const bool named = !target.isPinpointed() && !target.name.empty();
  const core::Phrase name(target.name);
  std::vector<Table*> found;
  for (Table& table : all) {
    const auto hasColumn = [&](const std::string& each) { return table.column(each).has_value(); };
    if (std::ranges::all_of(query_.columns, hasColumn) && (!named || pointsOf(table, name) > 0))
      found.push_back(&table);
  }
  core::prefer(found, [](const Table* table) { return !table->inner; });
  if (named) core::keepBest(found, [&](const Table* table) { return pointsOf(*table, name); });
  if (query_.columns.empty()) {
    core::prefer(found, [](const Table* table) { return !table->cards; });
    core::prefer(found, [](const Table* table) { return table->headings.size() > 1; });
    if (named) core::prefer(found, [](const Table* table) { return table->names[0].empty(); });
  }
  std::vector<Table> tables;
  tables.reserve(found.size());
  for (Table* table : found) tables.push_back(std::move(*table));
  co_return tables;
}

Async<std::optional<Table>> TableReader::now() {
  std::vector<Table> found = co_await candidates();
  std::optional<Table> table;
  if (const int ordinal = query_.target.ordinal; ordinal != 0) {
    const auto index = ordinal < 0 ? std::ssize(found) - 1 : ordinal - 1;
    if (index >= 0 && index < std::ssize(found)) table = std::move(found[index]);
  } else {
    // Other cards may be left where the ones that were being read have gone.
    std::erase_if(found, [&](const Table& each) {
      return !shape_.empty() && each.cards && each.shape != shape_;
    });
    if (found.size() > 1) {
      throw StepFailure(
          core::Status::ambiguous,
          fmt::format("{} tables fit, among {}; name one, or give it as `css \"...\"`",
                      found.size(), fmt::join(others_, ", ")),
          false);
    }
    if (!found.empty()) table = std::move(found[0]);
  }
  if (table) {
    shape_ = table->shape;
    like_ = fmt::format("{}\n{}", shape_, fmt::join(table->headings, "\n"));
  }
  co_return table;
}

StepFailure TableReader::absence() const {
  std::string what = "table";
  if (!query_.target.name.empty()) what += " " + core::describe(query_.target);
  if (!query_.columns.empty()) what += " with " + core::quotedList(query_.columns);
  const std::string instead =
      others_.empty() ? "" : fmt::format("; it has {}", fmt::join(others_, ", "));
  return {core::Status::blocked, fmt::format("no {} is on the page{}", what, instead), false};
}

Async<Table> TableReader::await() {
  const TimePoint deadline = after(hand_.patienceMs());
  std::optional<Table> table;
  for (bool changed = true; changed;) {
    table = co_await now();
    if (table && !table->busy) break;
    changed = Clock::now() < deadline;
    if (changed) changed = co_await hand_.driver().awaitChange(deadline);
  }
  if (!table) throw absence();
  if (table->busy) throw unreadable("the table is still loading");
  co_return std::move(*table);
}

Async<Table> TableReader::scrolled(std::string scroller, double distance) {
  const Hand aside = hand_.aside();
  const ActResult result = co_await aside.scroll(std::move(scroller), distance);
  if (!result.done()) throw unreadable("the table cannot be scrolled: " + result.detail);
  co_return co_await await();
}

Async<Table> TableReader::whole(Table table) {
  const TimePoint deadline =
      after(timeoutsPerTable * std::max<std::int64_t>(hand_.patienceMs(), 1000));
  bool scrolls = false;
  bool moves = false;
  while (!plain_ && table.moreAbove && Clock::now() < deadline) {
    Table next = co_await scrolled(table.scroller, -1e7);
    const bool same = haveSameRows(table, next);
    table = std::move(next);
    if (same) break;
    moves = true;
  }
  std::vector<TableRow> rows = table.rows;
  std::vector<std::string> headings = table.headings;
  while (!plain_ && table.below > 0 && !rows.empty()) {
    if (Clock::now() > deadline)
      throw unreadable(fmt::format("the table has no end in sight after {} rows", rows.size()));
    Table next = co_await scrolled(table.scroller, table.below);
    const auto start = overlapOf(rows, table, next);
    if (!start)
      throw unreadable(fmt::format("the rows after row {} changed or went missing", rows.size()));
    const std::size_t before = rows.size();
    scrolls = true;
    table = std::move(next);
    if (*start + table.rows.size() < before) break;
    rows.resize(*start);
    rows.insert(rows.end(), table.rows.begin(), table.rows.end());
    for (const auto& heading : table.headings) {
      if (std::ranges::count(headings, heading) == 0) headings.push_back(heading);
    }
    if (rows.size() == before) break;
    moves = true;
  }
  plain_ = plain_ || (scrolls && !moves && !table.vacant);
  const auto gap = std::ranges::adjacent_find(rows, [&](const TableRow& one, const TableRow& next) {
    return table.numbered && next.place > one.place + 1;
  });
  if (moves && (table.vacant || (gap != rows.end() && table.remarks.empty()))) {
    const auto count = gap == rows.end() ? std::ssize(rows) : gap - rows.begin() + 1;
    throw unreadable(fmt::format("the table does not draw its rows after row {}", count));
  }
  if (!table.fault.empty()) throw unreadable("the table cannot be read whole: " + table.fault);
  for (const auto& remark : table.remarks) {
    if (core::tellsOfFailure(remark) && core::Words(remark).size() > 1)
      throw unreadable(fmt::format("in the place of a row, the table says \"{}\"", remark));
  }
  table.rows = std::move(rows);
  table.headings = std::move(headings);
  co_return table;
}

}  // namespace jevbridge::deciders
