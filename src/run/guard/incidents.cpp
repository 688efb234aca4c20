#include "run/guard/incidents.hpp"

#include "run/guard/router.hpp"

namespace jevbridge::run {

namespace {

constexpr std::size_t mostRefusals = 20;
constexpr std::size_t mostRemembered = 256;

}  // namespace

void Incidents::refuse(const std::string& why, bool document) {
  const auto known = std::find_if(refusals_.begin(), refusals_.end(),
                                  [&](const auto& each) { return each.text == why; });
  if (known != refusals_.end()) {
    known->document |= document;
  } else if (refusals_.size() < mostRefusals) {
    refusals_.push_back({why, document});
  } else if (document) {
    refusals_.back() = {why, document};
  }
}

void Incidents::refuseConnection(const net::Destination& destination, const std::string& why) {
  if (refusedConnections_.size() >= mostRemembered) refusedConnections_.clear();
  refusedConnections_[destination.authority()] = why;
  refuse(why, false);
}

void Incidents::permit(const net::Destination& destination) {
  if (!refusedConnections_.empty()) refusedConnections_.erase(destination.authority());
}

void Incidents::pageFailed(const std::string& url) {
  const auto parsed = core::parseUrl(url);
  if (!parsed) return;
  const auto refused = refusedConnections_.find(destinationOf(*parsed).authority());
  if (refused != refusedConnections_.end()) refuse(refused->second, true);
}

void Incidents::fail(const net::Destination& destination, std::string_view shownAs,
                     std::string cause) {
  if (failures_.size() >= mostRemembered) failures_.pop_back();
  failures_.push_front(
      {destination.host, destination.port, std::string(shownAs), std::move(cause)});
}

std::string Incidents::explained(std::string text, const std::string& url) const {
  if (!core::contains(text, "net::ERR_")) return text;
  auto subject = core::parseUrl(url);
  if (const auto at = text.find("http"); (!subject || !subject->isWeb()) && at != text.npos) {
    subject = core::parseUrl(text.substr(at, text.find_first_of(" \")", at) - at));
  }
  const Failure* best = nullptr;
  for (const auto& failure : failures_) {
    if (!core::contains(text, failure.shownAs)) continue;
    const bool exact = subject && failure.host == subject->host && failure.port == subject->port;
    // Only our proxy speaks SOCKS, so that error is ours even when a redirect hides its host.
    if (exact || (!best && core::contains(failure.shownAs, "SOCKS"))) best = &failure;
    if (exact) break;
  }
  return best ? text.replace(text.find(best->shownAs), best->shownAs.size(), best->cause) : text;
}

}  // namespace jevbridge::run
