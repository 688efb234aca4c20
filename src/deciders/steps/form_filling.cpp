#include "deciders/steps/form_filling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <jevbridge/core/form/binding.hpp>

#include "deciders/steps/locator.hpp"
#include "deciders/steps/widgets.hpp"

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
  auto [bound, unbound] = core::bindByName(page, fits);
  // Secrets may be the operator's, for other sites. Neither they nor values that have had their
  // use go where only a part of a name fits.
  const auto isSpare = [&](const Input& input) {
    return input.kind == Input::Kind::secret || placed.contains(input.name);
  };
  Plan plan;
  for (const auto& binding : bound) {
    const auto least = placed.contains(binding.input->name) ? core::Fit::alias : core::Fit::words;
    if (filled.contains(binding.input->name) || (isSpare(*binding.input) && binding.fit < least))
      continue;
    plan.bindings.push_back(binding);
  }
  for (const auto& rest : unbound) {
    if (placed.contains(rest.input->name)) continue;
    if (!rest.candidates.empty()) {
      plan.ties.push_back(rest);
    } else if (!isSpare(*rest.input)) {
      plan.homeless.push_back(rest.input->name);
    }
  }
  // A field that another one enables may come before it.
  std::ranges::stable_partition(plan.bindings,
                                [](const Binding& binding) { return !binding.control->disabled; });
  return plan;
}

StepFailure homelessValues(const core::Observation& page, const std::vector<std::string>& names) {
  if (names.empty())
    return {core::Status::blocked, "no value is named after a control on the page"};
  std::vector<std::string_view> fields;
  for (const auto& control : page.controls) {
    if (core::takesValue(control))
      fields.emplace_back(core::isRadio(control) ? control.group : control.name);
  }
  const auto nearest = core::nearestNames(names[0], fields);
  return {core::Status::blocked,
          fmt::format("no control is named after the value {}{}{}{}", core::quotedList(names),
                      nearest.empty() ? "" : "; the nearest names are ", core::quotedList(nearest),
                      page.cover.empty() ? "" : "; \"" + page.cover + "\" covers the page")};
}

/// A value that went into a field, and what the field showed then.
struct Entered {
  const Input* input = nullptr;
  std::string ref;
  std::string shown;
};

/// Whether a later entry, or leaving the field, has emptied or reset it or changed its number.
bool isUndone(const Entered& entered, const core::Observation& page) {
  const core::Control* field = page.find(entered.ref);
  if (field == nullptr || field->disabled || entered.shown.empty() || field->value == entered.shown)
    return false;
  if (field->role == "select") return !field->multiple;
  if (!field->editable) return false;
  // A field for tags turns its text into one.
  if (field->value.empty()) return !core::showsText(page.text, entered.shown);
  const auto before = core::numberOf<double>(entered.shown);
  const auto now = core::numberOf<std::int64_t>(field->value);
  return before && now && *before != static_cast<double>(*now);
}

StepFailure notKept(const Entered& entered, const core::Control& field) {
  return {core::Status::blocked,
          fmt::format("\"{}\" does not keep the value \"{}\"", field.name, entered.input->name)};
}

}  // namespace

Async<> FormFiller::fill(Hand hand, bool last, Trail& trail) {
  const core::Inputs& inputs = hand.driver().inputs();
  if (inputs.empty()) throw StepFailure(core::Status::needs_values, "no values were given");
  Names filled;
  Names refilled;
  std::vector<Entered> entries;
  core::InputFits fits(inputs);

  std::optional<StepFailure> failure;
  Search search(hand, Search::Reach::explore);
  while (auto page = co_await search.next()) {
    if (page->dialog) throw unansweredDialog(*page->dialog);
    const auto undone = [&](const Entered& entry) { return isUndone(entry, *page); };
    for (const Entered& entry : entries) {
      if (!undone(entry)) continue;
      filled.erase(entry.input->name);
      placed_.erase(entry.input->name);
      // A field that has corrected its value would do so again, perhaps only as the form is sent.
      const core::Control& field = *page->find(entry.ref);
      const bool corrected = field.editable && !field.value.empty();
      if (corrected || !refilled.insert(entry.input->name).second) throw notKept(entry, field);
    }
    std::erase_if(entries, undone);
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
      failure = homelessValues(*page, plan.homeless);
      if (!plan.bindings.empty() || !filled.empty()) search.stay();
      continue;
    }
    const Binding& next = plan.bindings.front();
    const Attempt attempt = co_await enterValue(hand, *next.control, *next.input, Entry::fill);
    if (attempt.done()) {
      filled.insert(next.input->name);
      placed_.insert(next.input->name);
      trail.noteEntry(*next.control, page);
      const auto afterwards = co_await hand.look();
      const core::Control* field = afterwards->find(next.control->ref);
      if (field != nullptr) entries.push_back({next.input, field->ref, field->value});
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
