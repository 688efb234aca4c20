#include <jevbridge/core/resolve/relevance.hpp>
#include "deciders/jev/jev.hpp"

#include "deciders/jev/scene.hpp"
#include "deciders/jev/system_one.hpp"

namespace jevbridge::deciders {
namespace jev {
namespace {

/// What the page's text cannot show: what its fields hold, and what is selected.
json::array fieldState(const core::Observation& page, std::string_view goal) {
  std::vector<std::string> lines;
  for (const auto& control : page.controls) {
    if (core::takesValue(control) || control.selected.value_or(false)) {
      lines.push_back(describeControl(control));
    }
  }
  json::array fields;
  for (const auto index : core::mostRelevant(lines, goal, bound::verifiedFields)) {
    fields.emplace_back(lines[index]);
  }
  return fields;
}

/// It has neither the actions nor the supplied values, which make a model assume success.
Request verifyingRequest(const Driver& driver, std::string_view task,
                         const core::Observation& page) {
  const std::string goal = spelledOut(task, driver.inputs());
  json::object shown = pageState(page, goal, bound::verifiedPageBytes);
  if (auto fields = fieldState(page, goal); !fields.empty()) shown["fields"] = fields;
  if (auto downloads = downloadState(driver); !downloads.empty()) shown["downloads"] = downloads;
  Request request(json::object{{"goal", goal}, {"page", std::move(shown)}});
  Options verdicts;
  // Models lean towards the first option, so success is not it.
  for (const auto& verdict : {option::notSatisfied, option::insufficient, option::satisfied}) {
    verdicts.add(verdict);
  }
  request.ask(ask::verdict, std::move(verdicts));
  return request;
}

}  // namespace
}  // namespace jev

Async<Judgement> judgeWithSystemOne(Driver& driver, std::string goal, core::ObservationPtr page) {
  const jev::Answers answers =
      co_await jev::answersTo(driver, jev::verifyingRequest(driver, goal, *page), "verify");
  const jev::Choice& choice = answers.choice(jev::ask::verdict.id);
  Judgement judgement{core::Finding::INSUFFICIENT_EVIDENCE, choice.confidence,
                      choice.probabilityOf(jev::option::satisfied.label)};
  if (choice.label == jev::option::satisfied.label) judgement.verdict = core::Finding::SATISFIED;
  if (choice.label == jev::option::notSatisfied.label) {
    judgement.verdict = core::Finding::NOT_SATISFIED;
  }
  co_return judgement;
}

}  // namespace jevbridge::deciders
