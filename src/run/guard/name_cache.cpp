#include "run/guard/name_cache.hpp"

namespace jevbridge::run {

namespace {

constexpr std::int64_t lookUpTimeoutMs = 30'000;
constexpr std::int64_t foundLifeMs = 60'000;
constexpr std::int64_t missingLifeMs = 2'000;
/// Each look-up is a thread, and a page can ask for any number of names.
constexpr std::ptrdiff_t mostAtOnce = 64;

}  // namespace

NameCache::NameCache(IoExecutor executor)
    : background_(std::make_shared<Scope>(std::move(executor))) {}

Async<> NameCache::lookUp(std::shared_ptr<Scope> scope, std::string host,
                          std::shared_ptr<Entry> entry) {
  try {
    entry->addresses = co_await net::resolve(*scope, host, after(lookUpTimeoutMs));
    entry->expires = after(foundLifeMs);
  } catch (const std::exception&) {
    entry->expires = after(missingLifeMs);
  }
  entry->found.notify();
}

Async<std::vector<net::IpAddress>> NameCache::addressesOf(Scope& scope, std::string host,
                                                          TimePoint until) {
  // These never exist, and need not be asked about (RFC 6761).
  if (host.ends_with(".invalid")) co_return std::vector<net::IpAddress>();
  const auto underWay = [](const auto& each) { return each.second->expires == never; };
  std::erase_if(entries_, [now = Clock::now()](auto& each) { return each.second->expires < now; });
  while (!entries_.contains(host) && Clock::now() < until &&
         std::count_if(entries_.begin(), entries_.end(), underWay) >= mostAtOnce) {
    const auto ahead = std::find_if(entries_.begin(), entries_.end(), underWay)->second;
    co_await scope.wait(ahead->found, until);
  }
  auto& known = entries_[host];
  if (!known) {
    known = std::make_shared<Entry>();
    spawn(background_->executor(), lookUp(background_, host, known));
  }
  const auto entry = known;
  while (entry->expires == never && Clock::now() < until) co_await scope.wait(entry->found, until);
  co_return entry->addresses;
}

}  // namespace jevbridge::run
