#include "deciders/jev/shortlist.hpp"

#include <algorithm>

#include "deciders/jev/system_one.hpp"

namespace jevbridge::deciders::jev {
namespace {

/// More than fit in one request.
constexpr std::size_t controlsPerRequest = 5000;
constexpr std::size_t bytesPerQuestion = 40'000;

/// Asks about as many of `controls` as there is room for, and says how many that was.
std::size_t askAmong(const core::Controls& controls, std::size_t mostOptions, Request& request) {
  std::size_t asked = 0;
  while (asked < controls.size()) {
    Options options;
    options.add(option::noElement);
    std::size_t next = asked;
    for (std::size_t bytes = 0;
         next < controls.size() && options.size() < mostOptions && bytes < bytesPerQuestion;
         ++next) {
      const std::string description = describeControl(*controls[next]);
      options.add(controls[next]->ref, description);
      bytes += description.size();
    }
    if (request.askAbout(ask::shortlist, "", std::move(options)).empty()) break;
    asked = next;
  }
  return asked;
}

}  // namespace

Offer Shortlist::offer(const Scene& scene, std::size_t limit) {
  const core::Observation& page = *scene.page;
  if (std::exchange(fingerprint_, page.fingerprint) != page.fingerprint) {
    const bool stayed = scene.before && scene.before->url == page.url;
    const auto appeared = stayed ? core::newControls(page, *scene.before) : core::Controls();
    if (!stayed || !appeared.empty()) {
      favoured_.clear();
      searched_ = 0;
    }
    for (const core::Control* control : appeared) favoured_.insert(control->ref);
  }
  return offerControls(page, scene.wanted(), limit, 0, favoured_);
}

Async<bool> Shortlist::search(const Scene& scene) {
  const std::string wanted = scene.wanted();
  while (searched_ < scene.offer.leftOut) {
    const std::size_t skip = scene.offer.controls.size() + searched_;
    // A request takes whole ranks, so that the next one can go on where it ended.
    std::size_t count = controlsPerRequest;
    std::optional<Request> request;
    for (;;) {
      const Offer batch = offerControls(*scene.page, wanted, count, skip, favoured_);
      request.emplace(scene.outline(bound::asideBytes));
      count = askAmong(batch.controls, scene.mostOptions, *request);
      if (count == batch.controls.size()) break;
    }
    if (count == 0) break;
    searched_ += count;
    const Answers answers = co_await answersTo(scene.driver, *request);
    bool found = false;
    for (const auto& question : request->questions()) {
      const Choice& choice = answers.choice(question.key());
      if (choice.label == option::none || choice.probability < threshold::shortlist) continue;
      found = favoured_.insert(choice.label).second || found;
    }
    if (found) co_return true;
  }
  co_return false;
}

}  // namespace jevbridge::deciders::jev
