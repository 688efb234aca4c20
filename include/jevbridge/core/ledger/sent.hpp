#pragma once

// What a session's pages have sent: each write with its cause and its answer.

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/task/outcome.hpp>
#include <jevbridge/core/text/words.hpp>

namespace jevbridge::core {

class Sent {
 public:
  enum class Fate : std::uint8_t {
    pending,
    /// It waits for approval, and has not left.
    held,
    accepted,
    /// The server said no, or the browser did not let it leave.
    refused,
    /// It may have arrived, and no answer came.
    lost,
    /// Its document left without waiting for the answer.
    unheard,
  };

  /// A request whose method may change something.
  struct Entry {
    /// The browser's name for it.
    std::string id;
    std::string method;
    std::string url;
    /// Equal among requests with the same body.
    std::size_t content = 0;
    /// The step of the action that caused it; 0 for the page's own start-up or polling.
    int cause = 0;
    /// False for telemetry and for reading by POST.
    bool isWrite = true;
    Fate fate = Fate::pending;
    int status = 0;
    /// What went wrong, where the status does not say.
    std::string fault;
    /// The start of a refusal's body.
    std::string complaint;
    /// The page itself gave it up.
    bool withdrawn = false;
    bool excused = false;
    /// No trace leads into a worker, so `cause` is only the action that was under way.
    bool byWorker = false;
    /// The latest step at the time.
    int sentAfter = 0;

    bool counts() const { return isWrite && cause != 0; }
    bool failed() const { return fate == Fate::refused || fate == Fate::lost; }
    /// The server found fault with the request, not with itself.
    bool rejected() const { return fate == Fate::refused && status > 0 && status < 500; }

    /// "POST https://… got HTTP 500"
    std::string story() const {
      const std::string detail = fault.empty() ? "" : " (" + fault + ")";
      if (fate != Fate::refused) return fmt::format("{} {} got no answer{}", method, url, detail);
      if (status == 0) return fmt::format("{} {} was not sent{}", method, url, detail);
      return fmt::format("{} {} got HTTP {}{}", method, url, status, detail);
    }
  };

  /// The action of this step is about to be made.
  void begin(int step) { step_ = step; }
  int step() const { return step_; }

  void add(Entry entry) {
    if (entries_.size() >= maxEntries) forgetOldest();
    // What an action sets going for good, such as a heartbeat, becomes the page's own.
    const auto repeats = std::ranges::count_if(entries_, [&](const Entry& earlier) {
      return earlier.cause == entry.cause && earlier.fate == Fate::accepted &&
             sameAddress(earlier, entry) && earlier.content == entry.content;
    });
    if (repeats >= repeatsOfAPoll) entry.cause = 0;
    latestStep_ = std::max(latestStep_, step_);
    entry.sentAfter = latestStep_;
    entries_.push_back(std::move(entry));
  }

  Entry* find(std::string_view id) {
    const auto found = std::find_if(entries_.rbegin(), entries_.rend(),
                                    [&](const Entry& entry) { return entry.id == id; });
    return found == entries_.rend() ? nullptr : &*found;
  }

  void answer(std::string_view id, int status) {
    Entry* entry = find(id);
    if (!entry || entry->status != 0) return;
    entry->status = status;
    if (entry->fate != Fate::lost) entry->fate = status < 400 ? Fate::accepted : Fate::refused;
  }

  /// Its failure is not held against the run.
  void excuse(std::string_view id) {
    if (Entry* entry = find(id)) entry->excused = true;
  }

  /// `id` may also name a write that has no entry, such as a worker's.
  void hold(const std::string& id, bool held) {
    if (held) {
      held_.insert(id);
    } else {
      held_.erase(id);
    }
    Entry* entry = find(id);
    if (entry && entry->fate == (held ? Fate::pending : Fate::held))
      entry->fate = held ? Fate::held : Fate::pending;
  }
  bool holdsAny() const { return !held_.empty(); }

  const Entry* pendingAt(std::string_view method, std::string_view url) const {
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
      return entry.fate == Fate::pending && entry.method == method && entry.url == url;
    });
    return found == entries_.end() ? nullptr : &*found;
  }

  /// Whether the page wrote there by itself before that step was made.
  bool wasOwnBefore(int step, std::string_view method, std::string_view url) const {
    url = url.substr(0, url.find('?'));
    return std::ranges::any_of(entries_, [&](const Entry& entry) {
      return entry.cause == 0 && entry.sentAfter < step && entry.method == method &&
             std::string_view(entry.url).substr(0, entry.url.find('?')) == url;
    });
  }

  std::vector<Write> writesOf(int step) const {
    std::vector<Write> writes;
    for (const Entry& entry : entries_) {
      if (entry.counts() && entry.cause == step && writes.size() < maxListed)
        writes.push_back({entry.method, entry.url, entry.status});
    }
    return writes;
  }

  /// The writes, caused from `firstStep` on, that failed or have no answer and that nothing has
  /// made up for; oldest first.
  std::vector<Entry> failures(int firstStep) const {
    std::vector<Entry> failures;
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
      if (entry->cause >= firstStep && stands(entry)) failures.push_back(*entry);
    }
    return failures;
  }

  /// Whether a later action's write to the same address was accepted, whatever it held.
  bool isCorrected(const Entry& failure) const {
    return std::ranges::any_of(entries_, [&](const Entry& other) {
      return other.cause > failure.cause && other.isWrite && other.fate == Fate::accepted &&
             sameAddress(failure, other);
    });
  }

 private:
  using Entries = std::deque<Entry>;

  static constexpr std::size_t maxEntries = 2000;
  static constexpr std::size_t maxListed = 50;
  static constexpr int repeatsOfAPoll = 2;

  static bool sameAddress(const Entry& one, const Entry& other) {
    return one.method == other.method && one.url == other.url;
  }

  /// Whether the addresses differ at most in parameters that one of them lacks.
  static bool sameButForExtras(std::string_view one, std::string_view other) {
    if (one.size() > other.size()) std::swap(one, other);
    const auto path = [](std::string_view url) { return url.substr(0, url.find('?')); };
    const auto query = [&](std::string_view url) {
      return piecesOf(url.substr(std::min(path(url).size() + 1, url.size())), '&');
    };
    const auto more = query(other);
    return path(one) == path(other) && std::ranges::all_of(query(one), [&](auto parameter) {
             return std::ranges::find(more, parameter) != more.end();
           });
  }

  /// Another body is another write, unless it replaces the first or only renews its credentials.
  static bool makesUpFor(const Entry& failure, const Entry& later) {
    if (later.fate != Fate::accepted || later.method != failure.method) return false;
    if (later.url != failure.url) {
      return later.cause == failure.cause && later.content == failure.content &&
             sameButForExtras(failure.url, later.url);
    }
    if (later.content == failure.content || later.method == "PUT" || failure.withdrawn) return true;
    const bool credentials =
        failure.status == 401 || failure.status == 403 || failure.status == 419;
    return credentials && later.isWrite && later.cause == failure.cause;
  }

  bool stands(const Entries::const_iterator& entry) const {
    if (!entry->counts() || entry->excused) return false;
    if (!entry->failed() && entry->fate != Fate::pending) return false;
    return std::none_of(std::next(entry), entries_.end(),
                        [&](const Entry& later) { return makesUpFor(*entry, later); });
  }

  /// Of the older half only the failures that stand are kept, and of those the first.
  void forgetOldest() {
    Entries kept;
    const auto middle = entries_.cbegin() + maxEntries / 2;
    for (auto entry = entries_.cbegin(); entry != middle && kept.size() < maxEntries / 4; ++entry) {
      if (entry->fate == Fate::held || stands(entry)) kept.push_back(*entry);
    }
    kept.insert(kept.end(), middle, entries_.cend());
    entries_ = std::move(kept);
  }

  Entries entries_;
  std::set<std::string> held_;
  int step_ = 0;
  int latestStep_ = 0;
};

}  // namespace jevbridge::core
