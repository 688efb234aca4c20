#include "browser/tabs/gathering.hpp"

#include <utility>

namespace jevbridge::browser {

Reply Gathering::add(Frames& frames, const Frame& frame, std::string_view name,
                     json::array arguments) {
  if (frame.isolated.uniqueId != frame_.isolated.uniqueId) send(frames);
  frame_ = frame;
  arguments.insert(arguments.begin(), json::value(name));
  calls_.emplace_back(std::move(arguments));
  return parts_.emplace_back();
}

void Gathering::send(Frames& frames) {
  if (empty()) return;
  std::vector<Reply> parts = std::exchange(parts_, {});
  const Reply whole = frames.call(frame_, World::isolated, "(...all) => jevbridge.together(all)",
                                  std::exchange(calls_, {}));
  whole.then([parts = std::move(parts)](json::object& outcome, const std::exception_ptr& failure) {
    const json::array& values = core::arrayAt(core::objectAt(outcome, "result"), "value");
    for (std::size_t at = 0; at < parts.size(); ++at) {
      json::object own;
      if (at < values.size()) own["result"].emplace_object()["value"] = values[at];
      parts[at].settle(own.empty() ? outcome : own, failure);
    }
  });
}

}  // namespace jevbridge::browser
