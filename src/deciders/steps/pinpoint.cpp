#include "deciders/steps/pinpoint.hpp"

#include <fmt/format.h>

namespace jevbridge::deciders {

Async<Found> findPinpointed(Hand hand, Query query) {
  const core::Target& target = query.target;
  Found found{.certain = true};
  try {
    found.controls = co_await hand.driver().locate(target, query.use == core::Use::read);
  } catch (const core::Error& failure) {
    if (failure.kind() != core::ErrorKind::usage) throw;
    throw StepFailure(core::Status::blocked, failure.what(), false);
  }
  if (target.ordinal == 0) co_return found;
  const auto count = std::ssize(found.controls);
  const auto index = target.ordinal < 0 ? count - 1 : target.ordinal - 1;
  Found one{.certain = true};
  if (index >= 0 && index < count) one.controls.push_back(found.controls[index]);
  co_return one;
}

StepFailure pickedSeveral(const core::Target& target, const std::vector<core::Control>& found) {
  StepFailure failure = tieOf(target.name, mentionsOf(core::pointersTo(found)));
  failure.yields = false;
  failure.reason =
      fmt::format("{0} picks {1} elements. Narrow it, or write `the first {0}` or `every {0}`",
                  describe(target), found.size());
  return failure;
}

Async<core::Sighting> sightPinpointed(Hand hand, core::ObservationPtr page,
                                      core::Condition condition) {
  using Kind = core::Condition::Kind;
  const Query query{condition.target,
                    condition.kind == Kind::state ? core::Use::point : core::Use::read};
  const Found found = co_await findPinpointed(hand, query);
  const core::Controls subjects = core::pointersTo(found.controls);
  if (condition.kind != Kind::value && condition.kind != Kind::state)
    condition.kind = Kind::control;
  if (condition.kind != Kind::control && subjects.size() > 1 && !condition.target.every)
    co_return core::Sighting{false, fmt::format("{} such elements", subjects.size()), true};
  if (subjects.empty()) co_return core::Sighting{condition.absent, "no such element"};
  if (condition.kind != Kind::value) co_return core::evaluate(condition, *page, subjects);
  const core::Control& element = *subjects[0];
  const bool holdsValue = core::takesValue(element) || !element.value.empty();
  co_return core::detail::compare(
      holdsValue ? core::valuesOf(element) : std::vector<std::string>(1, element.name),
      condition.expected);
}

}  // namespace jevbridge::deciders
