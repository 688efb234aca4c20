#include "deciders/jev/shortlist.hpp"

#include <algorithm>

#include "deciders/jev/system_one.hpp"

namespace jevbridge::deciders::jev {
namespace {

/// More than fit in one request.
constexpr std::size_t controlsPerRequest = 5000;
constexpr std::size_t bytesPerQuestion = 40'000;

/// Asks about as many of `controls` as there is room for, and says how many that was.
std::size_t askAmong(const core::Controls& controls, Request& request) {
  std::size_t asked = 0;
  while (asked < controls.size()) {
    Options options;
    options.add(option::noElement);
    std::size_t next = asked;
    for (std::size_t bytes = 0;
         next < controls.size() && options.size() < Options::most && bytes < bytesPerQuestion;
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

void Shortlist::follow(const core::ObservationPtr& page) {
  if (page_ && page_->url == page->url) {
    std::unordered_set<std::string_view> known;
    for (const auto& control : page_->controls) known.insert(control.ref);
    std::unordered_set<std::string> appeared;
    for (const auto& control : page->controls) {
      if (!known.contains(control.ref)) appeared.insert(control.ref);
    }
    if (!appeared.empty()) {
      favoured_ = std::move(appeared);
      searched_ = 0;
    }
  } else {
    favoured_.clear();
    searched_ = 0;
  }
}

Offer Shortlist::offer(const Scene& scene, std::size_t limit) {
  if (scene.page != page_ && scene.page->controls.size() > limit) follow(scene.page);
  page_ = scene.page;
  return offerControls(*scene.page, scene.wanted(), limit, 0, favoured_);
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
      count = askAmong(batch.controls, *request);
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
