#include <fmt/format.h>

#include <algorithm>

#include <jevbridge/core/web/url.hpp>

#include "deciders/steps/expecting.hpp"
#include "deciders/steps/tables.hpp"

namespace jevbridge::deciders {
namespace {

/// `written` is a whole path or URL, which may have stars, after a method if that matters. The
/// query counts only if it has one.
bool isRequestOf(const core::Exchange& request, std::string_view written) {
  written = core::trimmed(written);
  const auto space = written.find(' ');
  if (space != std::string_view::npos &&
      std::ranges::all_of(written.substr(0, space), core::isAsciiLetter)) {
    if (core::asciiLower(written.substr(0, space)) != core::asciiLower(request.method))
      return false;
    written = core::trimmed(written.substr(space));
  }
  std::string url =
      request.url.substr(0, request.url.find_first_of(core::contains(written, "?") ? "#" : "?#"));
  if (!core::contains(written, "://")) url.erase(0, url.find('/', url.find("//") + 2));
  const bool rooted =
      written.starts_with('/') || written.starts_with('*') || core::contains(written, "://");
  const std::string glob = (rooted ? "" : "/") + std::string(written);
  return core::globMatches(glob, url) || core::globMatches(glob, core::detail::percentDecoded(url));
}

std::string storyOf(const core::Exchange& request) {
  return request.method + " " + core::shortened(request.url, 160);
}

}  // namespace

Async<Expectation> expectRequest(Hand hand, core::Step step, std::set<std::string>& counted) {
  constexpr std::int64_t glanceMs = 100;
  constexpr std::size_t mostNamed = 3;
  Driver& driver = hand.driver();
  const bool absence = step.verb == core::Verb::expectNoRequest;
  const TimePoint deadline = after(hand.patienceMs());
  while (true) {
    co_await lookAtRest(hand);
    std::vector<core::Exchange> all = driver.requests();
    // What the start page loaded shows nothing of an action.
    if (!absence && !driver.history().empty())
      std::erase_if(all, [](const core::Exchange& each) { return each.step == 0; });
    const auto keyOf = [&](const core::Exchange& each) { return each.id + step.text; };
    std::vector<core::Exchange> found = all;
    std::erase_if(found, [&](const core::Exchange& each) {
      return !isRequestOf(each, step.text) || (!absence && counted.contains(keyOf(each)));
    });
    if (absence) {
      const std::string detail = found.empty()
                                     ? "saw no such request"
                                     : "expected no such request, but saw " + storyOf(found[0]);
      co_return Expectation{{step.source, found.empty(), detail}, true, true};
    }
    const auto answered = std::ranges::find_if(
        found, [](const core::Exchange& each) { return each.status != 0 && each.failure.empty(); });
    if (answered != found.end()) {
      counted.insert(keyOf(*answered));
      // An answer does not show that the page took it well.
      const std::string detail =
          fmt::format("saw {}, answered with HTTP {}", storyOf(*answered), answered->status);
      co_return Expectation{{step.source, true, detail}, false, true};
    }
    if (Clock::now() < deadline) {
      co_await driver.awaitChange(std::min(deadline, after(glanceMs)));
      continue;
    }
    std::string seen;
    std::erase_if(all, [](const core::Exchange& each) {
      return !core::hasWords("Fetch XHR Document", each.type);
    });
    for (std::size_t at = all.size() - std::min(all.size(), mostNamed); at < all.size(); ++at)
      seen += (seen.empty() ? "only " : ", ") + storyOf(all[at]);
    if (!found.empty()) {
      const std::string& failure = found.back().failure;
      seen = storyOf(found.back()) + " get " + (failure.empty() ? "no answer" : failure);
    }
    const std::string detail = fmt::format("expected a new request \"{}\", but saw {}", step.text,
                                           seen.empty() ? "none" : seen);
    co_return Expectation{{step.source, false, detail}, false, true};
  }
}

}  // namespace jevbridge::deciders
