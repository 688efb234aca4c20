#include "deciders/steps/paging.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include <jevbridge/core/text/tallies.hpp>
#include <jevbridge/core/web/url.hpp>

#include "deciders/steps/locator.hpp"

namespace jevbridge::deciders {
namespace {

constexpr int mostPages = 1000;
/// A page whose request is still out is waited for this many step timeouts.
constexpr int timeoutsPerPage = 6;
constexpr int mostAims = 3;

const core::Control* pagerOn(const core::Observation& page) {
  const auto found = std::ranges::find_if(page.controls, [](const core::Control& control) {
    const core::Phrases label(control.name);
    return !control.disabled && label.wordCount() <= 3 &&
           (label.has(core::words::directions) ||
            (label.has(core::words::more) && label.wordCount() > 1 && control.context.empty()));
  });
  return found == page.controls.end() ? nullptr : &*found;
}

std::string contentOf(const Table& table) {
  std::string content;
  for (const TableRow& row : table.rows) content += core::jsonText(row.cells);
  return content;
}

/// Whether `next` follows `tally`, if they say.
std::optional<bool> follows(const core::Tally& tally, const core::Tally& next) {
  if (tally.last && next.first) return *next.first == *tally.last + 1;
  if (tally.page && next.page) return *next.page == *tally.page + 1;
  return std::nullopt;
}

class Paging {
 public:
  Paging(const Hand& hand, const TableQuery& query, std::optional<core::Target> pager)
      : hand_(hand), reader_(hand, query), name_(query.target.name), pager_(std::move(pager)) {}

  Async<Table> read() {
    sinceStep_ = static_cast<int>(hand_.driver().history().size());
    shown_ = co_await reader_.await();
    if (shown_.rows.empty()) requireAllLoaded();
    page_ = co_await whole(shown_);
    all_ = page_;
    start_ = tally_ = core::tallyIn(page_.around, name_);
    seen_.insert(contentOf(page_));
    requireRange();
    while (pager_) {
      const bool more = co_await turn();
      if (!more) break;
      if (++count_ > mostPages) throw unreadable(fmt::format("it has over {} pages", mostPages));
      requireRange();
    }
    requireTotal(*co_await hand_.look());
    std::erase_if(all_.rows, [](const TableRow& row) { return row.cells.empty(); });
    std::erase_if(all_.headings, [&](const std::string& heading) {
      const auto fills = [&](const TableRow& row) { return row.cells.contains(heading); };
      return std::ranges::count(all_.untitled, heading) > 0 &&
             std::ranges::none_of(all_.rows, fills);
    });
    co_return std::move(all_);
  }

 private:
  std::string pagerName() const { return core::describe(*pager_); }

  /// A feed asks for its next rows as it is scrolled.
  Async<Table> whole(Table table) {
    const auto actions = std::ssize(hand_.driver().history());
    Table all = co_await reader_.whole(std::move(table));
    if (std::ssize(hand_.driver().history()) > actions) {
      sinceStep_ = static_cast<int>(actions) + 1;
      requireAllLoaded();
    }
    co_return all;
  }

  /// The requests that may be for rows, since the table was last moved: those to the page's own
  /// host, or to one that has given it data.
  std::vector<core::Exchange> loads() const {
    std::vector<core::Exchange> loads = hand_.driver().requests();
    std::erase_if(loads, [](const core::Exchange& each) {
      return !core::hasWords("Fetch XHR Document", each.type);
    });
    std::set<std::string> hosts{core::hostOf(hand_.driver().page()->url)};
    for (const core::Exchange& each : loads) {
      if (each.status == 200) hosts.insert(core::hostOf(each.url));
    }
    std::erase_if(loads, [&](const core::Exchange& each) {
      return each.step < sinceStep_ || !hosts.contains(core::hostOf(each.url));
    });
    return loads;
  }

  void requireAllLoaded() const {
    requireNoFailedLoad();
    if (isLoading()) throw unreadable("rows may be missing, as the page still waits for an answer");
  }

  bool isLoading() const {
    return std::ranges::any_of(loads(), [](const core::Exchange& each) {
      return each.status == 0 && each.failure.empty();
    });
  }

  void requireNoFailedLoad() const {
    const auto all = loads();
    for (auto each = all.begin(); each != all.end(); ++each) {
      const auto makesUp = [&](const core::Exchange& later) {
        return later.url == each->url && later.status != 0 && later.failure.empty();
      };
      if (each->failure.empty() || std::any_of(each, all.end(), makesUp)) continue;
      throw unreadable(fmt::format("rows may be missing, as {} {} got {}", each->method,
                                   core::shortened(each->url, 200), each->failure));
    }
  }

  /// A list that scrolls may count only the rows in view.
  void requireRange() const {
    if (!tally_.first || !tally_.last) return;
    const auto size = std::ssize(page_.rows);
    const auto said = *tally_.last == 0 ? 0 : *tally_.last - *tally_.first + 1;
    if (size == said || size == tally_.rows) return;
    throw unreadable(fmt::format("page {} has {} rows, but says that it shows {} to {}", count_,
                                 size, *tally_.first, *tally_.last));
  }

  void requireTotal(const core::Observation& page) const {
    const core::Control* other = pagerOn(page);
    // Without `across`, one page of several is all that was asked for.
    if (!pager_ && (other != nullptr || tally_.first || tally_.pages)) return;
    const auto size = std::ssize(all_.rows);
    const auto skipped =
        size == tally_.rows ? 0 : std::max<std::int64_t>(start_.first.value_or(1), 1) - 1;
    const auto disagrees = [&](std::int64_t said) {
      return unreadable(fmt::format("the page says that there are {} rows, but {} were read{}",
                                    said, size,
                                    count_ > 1 ? fmt::format(" on {} pages", count_) : ""));
    };
    const bool fromStart = start_.first || start_.page.value_or(1) == 1;
    for (const auto& said : {start_.rows, tally_.rows}) {
      if (said && fromStart && *said != size + skipped) throw disagrees(*said);
    }
    if (tally_.page && tally_.pages && *tally_.page < *tally_.pages) {
      throw unreadable(fmt::format("{} leads no further than page {} of {}", pagerName(),
                                   *tally_.page, *tally_.pages));
    }
    // A grid may declare the rows of all its pages, or of one.
    if (const auto& said = page_.stated; said.size() == 2 && fromStart) {
      const auto allows = [&](std::int64_t rows) {
        return said[0] <= static_cast<double>(rows) && static_cast<double>(rows) <= said[1];
      };
      if (!allows(size + skipped) && !allows(std::ssize(page_.rows)))
        throw disagrees(static_cast<std::int64_t>(said[0]));
    }
    if (pager_ && !pagerSeen_ && other != nullptr && !tally_.rows && !tally_.pages) {
      throw StepFailure(
          core::Status::blocked,
          fmt::format("no {} is on the page, which has \"{}\"", pagerName(), other->name), false);
    }
  }

  /// The control that turns this table's page, while it can: the nearest, and sooner one below.
  Async<std::optional<core::Control>> nextControl() {
    const auto page = co_await hand_.look();
    Query query{*pager_, core::Use::point, PlainText::lastResort};
    query.target.every = query.target.ordinal == 0;
    const Found found = co_await findOn(hand_, page, query);
    const auto distance = [&](const core::Control& control) {
      const double y = control.box.y;
      return y > page_.top ? std::abs(y - page_.bottom) : 4 * (page_.top - y);
    };
    const auto nearest = std::ranges::min_element(found.controls, {}, distance);
    std::optional<core::Control> control;
    if (nearest == found.controls.end()) co_return control;
    pagerSeen_ = true;
    if (!nearest->disabled && std::ranges::count(page_.dimmed, nearest->ref) == 0)
      control = *nearest;
    co_return control;
  }

  /// Presses the pager, and returns it unless it has come to its end.
  Async<std::optional<core::Control>> press() {
    for (int aims = 1;; ++aims) {
      std::optional<core::Control> control = co_await nextControl();
      if (!control) co_return control;
      sinceStep_ = static_cast<int>(hand_.driver().history().size()) + 1;
      const ActResult result = co_await hand_.act(core::Operation::click, control->ref);
      if (result.done()) co_return control;
      const bool unsent =
          result.kind == ActResult::Kind::stale || result.kind == ActResult::Kind::obstructed;
      if (unsent && (tally_.isAtEnd() || control->role == "text")) co_return std::nullopt;
      if (!unsent || aims == mostAims) {
        throw unreadable(
            fmt::format("{} cannot be pressed on page {}: {}", pagerName(), count_, result.detail));
      }
      co_await lookAtRest(hand_);
    }
  }

  /// The table once it has other rows, or as it is when the time is up.
  Async<std::optional<Table>> arrival(bool expected) {
    const TimePoint soon = after(expected ? hand_.patienceMs() : 0);
    const TimePoint late = after(timeoutsPerPage * hand_.patienceMs());
    while (true) {
      std::optional<Table> next = co_await reader_.now();
      const bool arrived = next && !next->busy && !next->rows.empty() && !isOld(*next);
      const bool loading = !arrived && isLoading();
      const TimePoint until = loading ? std::min(late, std::max(soon, after(100))) : soon;
      if (arrived || Clock::now() >= (loading ? late : soon)) co_return next;
      co_await hand_.driver().awaitChange(until);
    }
  }

  /// Whether these are rows of the page that was read, as they were first drawn or last.
  bool isOld(const Table& next) const {
    const auto tail = page_.rows.end() - std::min(std::ssize(next.rows), std::ssize(page_.rows));
    const auto same = [](const TableRow& one, const TableRow& other) {
      return one.cells == other.cells && one.place == other.place;
    };
    return haveSameRows(next, shown_) ||
           std::equal(tail, page_.rows.end(), next.rows.begin(), next.rows.end(), same);
  }

  /// Adds the next page. False if there is none.
  Async<bool> turn() {
    const auto control = co_await press();
    if (!control) co_return false;
    // Plain text is how some pagers draw their end.
    const bool ending = tally_.isAtEnd() || control->role == "text";
    std::optional<Table> next = co_await arrival(!ending);
    const bool empty = !next || next->rows.empty();
    if (tally_.isAtEnd() && (empty || isOld(*next))) co_return false;
    if (empty || isOld(*next)) requireNoFailedLoad();
    if (!next || next->busy || ((empty || isOld(*next)) && isLoading()))
      throw unreadable(fmt::format("page {} of the table did not come", count_ + 1));
    const core::Tally tally = core::tallyIn(next->around, name_);
    const std::optional<bool> inTurn = follows(tally_, tally);
    // Only the page's own count tells equal pages from a page that has not changed.
    const bool renewed = !empty && inTurn == true && next->stamp != page_.stamp;
    if (empty || (isOld(*next) && !renewed)) {
      page_.dimmed = next->dimmed;
      const auto further = co_await nextControl();
      if ((!further && (empty || inTurn != true)) || (ending && !empty)) co_return false;
      throw unreadable(fmt::format("{} brings no other rows after page {}, and is not disabled",
                                   pagerName(), count_));
    }
    shown_ = *next;
    Table page = co_await whole(std::move(*next));
    co_return add(std::move(page), tally);
  }

  bool add(Table page, const core::Tally& tally) {
    // "Load more" keeps the rows that were there.
    const auto kept = std::ssize(page_.rows);
    const bool grew = std::ssize(page.rows) > kept &&
                      std::ranges::equal(page_.rows, std::span(page.rows).first(kept), {},
                                         &TableRow::cells, &TableRow::cells);
    const std::optional<bool> inTurn = grew ? std::nullopt : follows(tally_, tally);
    if (inTurn == false || (!seen_.insert(contentOf(page)).second && !inTurn)) {
      if (tally_.isAtEnd()) return false;
      throw unreadable(fmt::format(
          "after page {}, {} leads {}", count_, pagerName(),
          inTurn ? "to another page than the next" : "back to rows that were read already"));
    }
    // Cards may add or lack a field, but one that takes another's place has been misread.
    const auto lacksOneOf = [](const Table& table, const Table& other) {
      return std::ranges::any_of(other.headings, [&](const std::string& heading) {
        const auto has = [&](const TableRow& row) { return row.cells.contains(heading); };
        return std::ranges::count(table.headings, heading) == 0 &&
               std::ranges::all_of(other.rows, has);
      });
    };
    if (page.cards ? lacksOneOf(page, all_) && lacksOneOf(all_, page)
                   : page.headings != all_.headings)
      throw unreadable(fmt::format("page {} has other columns than the first", count_ + 1));
    for (const auto& heading : page.headings) {
      if (std::ranges::count(all_.headings, heading) == 0) all_.headings.push_back(heading);
    }
    all_.rows.insert(all_.rows.end(), page.rows.begin() + (grew ? kept : 0), page.rows.end());
    page_ = std::move(page);
    tally_ = tally;
    return true;
  }

  Hand hand_;
  TableReader reader_;
  std::string name_;
  std::optional<core::Target> pager_;
  bool pagerSeen_ = false;
  /// The present page as it first appeared and with all its rows, and all the pages so far.
  Table shown_;
  Table page_;
  Table all_;
  int count_ = 1;
  std::set<std::string> seen_;
  /// What the first page and the present one say.
  core::Tally start_;
  core::Tally tally_;
  /// The action that led to the present page.
  int sinceStep_ = 0;
};

}  // namespace

Async<Table> readWholeTable(Hand hand, TableQuery query, std::optional<core::Target> pager) {
  Paging paging(hand, query, std::move(pager));
  co_return co_await paging.read();
}

}  // namespace jevbridge::deciders
