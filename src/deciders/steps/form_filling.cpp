#include "deciders/steps/form_filling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <jevbridge/core/form/plan.hpp>

#include "deciders/steps/keeping.hpp"
#include "deciders/steps/locator.hpp"

namespace jevbridge::deciders {
namespace {

using core::Binding;
using core::Input;
using Names = std::set<std::string>;

/// What is left to do on one look at the form.
struct Plan {
  std::vector<Binding> bindings;
  std::vector<core::Unbound> ties;
  std::vector<std::string> homeless;
};

Plan planFor(const core::Observation& page, core::InputFits& fits, const Names& placed,
             const Names& filled) {
  auto [bound, unbound] = core::planForm(page, fits);
  std::erase_if(bound, [&](const Binding& each) { return filled.contains(each.input->name); });
  Plan plan{std::move(bound)};
  for (const auto& rest : unbound) {
    if (placed.contains(rest.input->name)) continue;
    if (!rest.candidates.empty()) {
      plan.ties.push_back(rest);
    } else if (rest.input->kind != Input::Kind::secret) {
      // A secret may be the operator's, for another site.
      plan.homeless.push_back(rest.input->name);
    }
  }
  return plan;
}

StepFailure homelessValues(const core::Observation& page, const std::vector<std::string>& names,
                           bool anyBound) {
  if (names.empty())
    return {core::Status::blocked, "no value is named after a control on the page"};
  const std::string covered = page.cover.empty() ? "" : "; \"" + page.cover + "\" covers the page";
  std::vector<std::string_view> fields;
  for (const auto& control : page.controls) {
    if (core::takesValue(control))
      fields.emplace_back(core::isRadio(control) ? control.group : control.name);
  }
  const auto nearest = core::nearestNames(names[0], fields);
  // Names of which none fits may be the first row of a table without a header, passwords and all.
  if (!anyBound && names.size() > 1) {
    return {core::Status::blocked,
            fmt::format("none of the {} values is named after a control{}{}{}", names.size(),
                        nearest.empty() ? "" : "; name them as the fields are, such as ",
                        core::quotedList(nearest), covered)};
  }
  return {core::Status::blocked,
          fmt::format("no control is named after the value {}{}{}{}", core::quotedList(names),
                      nearest.empty() ? "" : "; ", core::nearestInWords(nearest), covered)};
}

}  // namespace

Async<> FormFiller::fill(Hand hand, bool last, Trail& trail) {
  const core::Inputs& inputs = hand.driver().inputs();
  if (inputs.empty()) throw StepFailure(core::Status::needs_values, "no values were given");
  Names filled;
  core::InputFits fits(inputs);

  std::optional<StepFailure> failure;
  Search search(hand, Search::Reach::explore);
  while (auto page = co_await search.next()) {
    if (page->dialog) throw unansweredDialog(*page->dialog);
    Plan plan = planFor(*page, fits, placed_, filled);
    if (!last) plan.homeless.clear();
    if (!plan.ties.empty()) {
      if (search.insist()) continue;
      throw tieOf(plan.ties[0].input->name, mentionsOf(plan.ties[0].candidates));
    }
    if (plan.bindings.empty() && plan.homeless.empty() && !filled.empty()) co_return;
    // A choice may bring more fields. Without one, nothing is typed unless all can be.
    const bool mayGrow = std::ranges::any_of(
        plan.bindings, [](const Binding& binding) { return !binding.control->editable; });
    if (plan.bindings.empty() || (!plan.homeless.empty() && filled.empty() && !mayGrow)) {
      failure = homelessValues(*page, plan.homeless, !plan.bindings.empty() || !filled.empty());
      if (!plan.bindings.empty() || !filled.empty()) search.stay();
      continue;
    }
    const Binding& next = plan.bindings.front();
    const Attempt attempt = co_await enterAndKeep(hand, *next.control, *next.input, Entry::fill);
    if (attempt.done()) {
      filled.insert(next.input->name);
      placed_.insert(next.input->name);
      trail.noteEntry(*next.control, page);
      search = Search(hand, Search::Reach::wait);
      continue;
    }
    failure = failureOf(attempt);
    failure->reason = fmt::format("for the value \"{}\", {}", next.input->name, failure->reason);
    if (!search.retries(attempt)) break;
  }
  throw StepFailure(failure.value());
}

}  // namespace jevbridge::deciders
