#include "browser/sight/aiming.hpp"

#include <algorithm>

#include <jevbridge/core/data/codec.hpp>

#include "browser/sight/wire.hpp"

namespace jevbridge::browser {
namespace {

using core::Operation;
using Refusal = Aim::Refusal;

/// See `Need` in page/act/aim.js.
enum class Need : std::uint8_t { press, show, stay };
BOOST_DESCRIBE_ENUM(Need, press, show, stay)

/// Past this, a target is taken to move for good; the guard still checks the press itself.
constexpr std::int64_t maxRestMs = 1500;

struct Target {
  std::string ref;
  /// With neither, the target is the focus.
  std::optional<core::Point> at;
  /// The focus is to take text, so a field that is still to come is waited for.
  bool typed = false;
};

Sighting unaimed(Refusal refusal, std::string obstacle) {
  Sighting sighting;
  sighting.aim.refusal = refusal;
  sighting.aim.obstacle = std::move(obstacle);
  return sighting;
}

bool isRefused(const Sighting& sighting) {
  return sighting.aim.refusal != Refusal::none;
}

/// Takes over the refusal in a script's answer, if it has one.
bool takeRefusal(const json::object& answer, Sighting& sighting) {
  const auto refusal = core::stringAt(answer, "refusal");
  if (refusal.empty() && answer.contains("point")) return false;
  sighting.aim.refusal = refusal == "covered"    ? Refusal::covered
                         : refusal == "unusable" ? Refusal::unusable
                                                 : Refusal::gone;
  sighting.aim.obstacle = core::stringAt(answer, "obstacle");
  sighting.spot.reset();
  return true;
}

Sighting readSighting(const json::object& answer, const Frame& frame) {
  Sighting sighting;
  const auto prefix = wire::refPrefix(frame.number);
  if (const auto& target = core::arrayAt(answer, "target"); !target.empty()) {
    sighting.aim.target = wire::readControl(target, prefix);
  }
  if (takeRefusal(answer, sighting)) return sighting;
  sighting.aim.surroundings =
      wire::readSurroundings(core::objectAt(answer, "surroundings"), prefix);
  const auto point = wire::readPoint(core::objectAt(answer, "point"));
  sighting.spot =
      Spot{frame, static_cast<std::int64_t>(core::numberAt(answer, "id")), point, point};
  if (answer.contains("resting")) {
    sighting.resting = wire::readPoint(core::objectAt(answer, "resting"));
  }
  return sighting;
}

class Aimer {
 public:
  Aimer(Scope& scope, Frames& frames, Documents& documents, std::vector<Frame> offered,
        TimePoint until)
      : scope_(scope),
        frames_(frames),
        documents_(documents),
        offered_(std::move(offered)),
        until_(until) {}

  Async<Sighting> aim(Target target, Need need) {
    Sighting sighting;
    if (target.ref.empty()) {
      sighting = co_await descend(target.at, target.typed);
      need = Need::stay;
    } else {
      sighting = co_await byRef(target.ref, need);
    }
    if (sighting.spot) co_await ascend(sighting, need);
    co_return sighting;
  }

  Sighting wholePage() const {
    Sighting sighting;
    sighting.spot = Spot{offered_.front()};
    sighting.aim.surroundings.frameUrl = offered_.front().url;
    return sighting;
  }

 private:
  const Frame* numbered(int number) const {
    const auto found = std::ranges::find(offered_, number, &Frame::number);
    return found == offered_.end() ? nullptr : &*found;
  }

  std::int64_t patienceMs() const {
    const auto left = std::chrono::duration_cast<Milliseconds>(until_ - Clock::now()).count();
    return std::clamp<std::int64_t>(left, 0, maxRestMs);
  }

  Async<json::object> ask(const Frame& frame, const char* name, json::array arguments) {
    return documents_.ask(scope_, frames_, frame, name, std::move(arguments), never);
  }

  Async<Sighting> byRef(std::string text, Need need) {
    const auto ref = wire::parseRef(text);
    const Frame* frame = ref ? numbered(ref->frame) : nullptr;
    if (!frame) co_return unaimed(Refusal::gone, "it is no longer on the page");
    auto question = ask(*frame, "aimAt", {ref->element, core::nameOf(need), patienceMs()});
    const auto answer = co_await std::move(question);
    co_return readSighting(answer, *frame);
  }

  /// Follows a position, or else the focus, down to the frame that has it.
  Async<Sighting> descend(std::optional<core::Point> at, bool typed) {
    for (const Frame* frame = &offered_.front(); frame;) {
      json::array arguments;
      if (at) {
        arguments.push_back(core::toJson(*at));
      } else if (typed) {
        arguments.emplace_back(-millisecondsSince(until_));
      }
      auto question = ask(*frame, at ? "aimAtPoint" : "aimAtFocus", std::move(arguments));
      const auto answer = co_await std::move(question);
      if (!answer.contains("frame")) co_return readSighting(answer, *frame);
      if (at) at = wire::readPoint(core::objectAt(answer, "point"));
      frame = numbered(static_cast<int>(core::numberAt(answer, "frame")));
    }
    co_return unaimed(Refusal::unusable, "it lies in a frame outside the allowed domains");
  }

  /// Carries the spot up through its frame's ancestors, each of which may cover it.
  Async<> ascend(Sighting& sighting, Need need) {
    const Frame* child = frameWithId(offered_, sighting.spot->frame.id);
    bool sameSession = true;
    while (const Frame* parent = frameWithId(offered_, child->parentId)) {
      auto question = ask(
          *parent, "aimThroughFrame",
          {child->number, core::toJson(sighting.spot->inTab), core::nameOf(need), patienceMs()});
      const auto answer = co_await std::move(question);
      if (takeRefusal(answer, sighting)) co_return;
      sighting.spot->inTab = wire::readPoint(core::objectAt(answer, "point"));
      sameSession = sameSession && parent->sessionId == child->sessionId;
      if (sameSession) sighting.spot->inSession = sighting.spot->inTab;
      auto& box = sighting.aim.target->box;
      box = wire::readPlacement(core::objectAt(answer, "placement"))(box);
      child = parent;
    }
  }

  Scope& scope_;
  Frames& frames_;
  Documents& documents_;
  std::vector<Frame> offered_;
  TimePoint until_;
};

bool takesTarget(Operation operation) {
  switch (operation) {
    case Operation::click:
    case Operation::double_click:
    case Operation::right_click:
    case Operation::hover:
    case Operation::type:
    case Operation::select:
    case Operation::check:
    case Operation::uncheck:
    case Operation::press:
    case Operation::scroll:
    case Operation::drag:
    case Operation::upload:
      return true;
    default:
      return false;
  }
}

Need needOf(const core::Action& action) {
  if (action.operation != Operation::scroll) return Need::press;
  return action.deltaX == 0 && action.deltaY == 0 ? Need::show : Need::stay;
}

/// Why `action` cannot be done with `target`; else empty.
std::string_view unfitness(const core::Control& target, const core::Action& action) {
  const Operation operation = action.operation;
  if (operation == Operation::hover || operation == Operation::scroll) return "";
  if (target.disabled) return "it is disabled";
  const bool ticks = operation == Operation::check || operation == Operation::uncheck;
  if (ticks && !target.checked && !target.selected) {
    return "it is no checkbox and does not show whether it is on; `click` presses it either way";
  }
  // On a button or a link, a space would be a click that nobody has approved.
  const bool atFocus = operation == Operation::type && action.ref.empty() && !action.at;
  if (atFocus && !target.editable && !target.role.empty() && target.role != "canvas") {
    return "the focus is not in a text field";
  }
  return "";
}

void refuseUnfit(Sighting& sighting, const core::Action& action) {
  if (isRefused(sighting)) return;
  const std::string_view obstacle = unfitness(*sighting.aim.target, action);
  if (obstacle.empty()) return;
  sighting.aim.refusal = Refusal::unusable;
  sighting.aim.obstacle = obstacle;
  sighting.spot.reset();
}

/// Both ends of a drag are brought into view together where they fit.
Async<Sighting> aimDrag(Aimer& aimer, Target from, Target to) {
  auto end = co_await aimer.aim(to, Need::press);
  Sighting start;
  if (!isRefused(end)) {
    start = co_await aimer.aim(from, Need::press);
    if (isRefused(start)) co_return start;
    end = co_await aimer.aim(to, Need::stay);
  }
  if (isRefused(end)) {
    co_return unaimed(end.aim.refusal, "the destination is no use: " + end.aim.obstacle);
  }
  start.aim.destination = std::move(end.aim.target);
  start.destination = std::move(end.spot);
  co_return start;
}

}  // namespace

Sighting readAimAhead(const json::object& answer, const Frame& top, const core::Observation& page) {
  Sighting sighting = readSighting(answer, top);
  const auto& numbers = core::arrayAt(core::objectAt(answer, "surroundings"), "fieldsInLook");
  auto& fields = sighting.aim.surroundings.fields;
  fields.reserve(numbers.size());
  const std::string prefix = wire::refPrefix(top.number);
  // Both are in reading order.
  auto place = page.controls.begin();
  for (const auto& number : numbers) {
    const std::string ref = prefix + std::to_string(number.as_int64());
    place = std::ranges::find(place, page.controls.end(), ref, &core::Control::ref);
    if (place == page.controls.end()) return {};
    fields.push_back(*place);
  }
  return sighting;
}

Async<Sighting> aimAction(Scope& scope, Frames& frames, Documents& documents, core::Action action,
                          TimePoint until, Sighting ahead) {
  const auto operation = action.operation;
  if (!takesTarget(operation)) co_return Sighting();
  auto offered = co_await documents.offered(scope, frames);
  Aimer aimer(scope, frames, documents, std::move(offered), until);
  if (action.ref.empty() && !action.at) {
    if (operation == Operation::scroll) co_return aimer.wholePage();
    if (operation != Operation::type && operation != Operation::press) {
      throw core::usageError(fmt::format("{} needs a ref or a position", core::nameOf(operation)));
    }
  }
  const Target target{action.ref, action.at, operation == Operation::type};
  Sighting sighting;
  if (operation == Operation::drag) {
    if (action.toRef.empty() && !action.to) throw core::usageError("drag needs toRef or to");
    const Target destination{action.toRef, action.to};
    sighting = co_await aimDrag(aimer, target, destination);
  } else if (needOf(action) == Need::press && ahead.spot && ahead.aim.target->ref == action.ref) {
    sighting = std::move(ahead);
  } else {
    sighting = co_await aimer.aim(target, needOf(action));
  }
  refuseUnfit(sighting, action);
  co_return sighting;
}

}  // namespace jevbridge::browser
