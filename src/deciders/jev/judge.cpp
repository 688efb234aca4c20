#include "deciders/jev/jev.hpp"

#include <jevbridge/core/resolve/relevance.hpp>

#include "deciders/jev/scene.hpp"
#include "deciders/jev/system_one.hpp"
#include "deciders/models/model_post.hpp"
#include "deciders/models/page_view.hpp"

namespace jevbridge::deciders {
namespace jev {
namespace {

/// What the page's text cannot show: what its fields hold, and what is selected.
json::array fieldState(const core::Observation& page, std::string_view goal, std::size_t most) {
  std::vector<std::string> lines;
  for (const auto& control : page.controls) {
    if (core::takesValue(control) || control.selected.value_or(false)) {
      lines.push_back(describeControl(control));
    }
  }
  json::array fields;
  for (const auto index : core::mostRelevant(lines, goal, most)) {
    fields.emplace_back(lines[index]);
  }
  return fields;
}

/// It has neither a claim nor the supplied values, which make a model assume success.
Request verifyingRequest(const Driver& driver, std::string_view task, const core::Observation& page,
                         std::string_view pictures, std::span<const std::string> trail,
                         int halvings) {
  const std::size_t bytes = bound::verifiedPageBytes >> halvings;
  const std::string goal = spelledOut(task, driver.inputs());
  json::object shown = pageState(page, goal, bytes);
  if (!pictures.empty()) shown["with_pictures"] = excerpt(pictures, goal, bytes / 3);
  const json::array fields = fieldState(page, goal, bound::verifiedFields >> halvings);
  if (!fields.empty()) shown["fields"] = fields;
  if (auto downloads = downloadState(driver); !downloads.empty()) shown["downloads"] = downloads;
  json::object state{{"goal", goal}, {"page", std::move(shown)}};
  if (!driver.answer.empty()) state["answer"] = driver.answer;
  trail = trail.last(trail.size() >> halvings);
  if (!trail.empty()) state["observed"] = json::array(trail.begin(), trail.end());
  Request request(std::move(state));
  Options verdicts;
  // Models lean towards the first option, so success is not it.
  for (const auto& verdict : {option::notSatisfied, option::insufficient, option::satisfied}) {
    verdicts.add(verdict);
  }
  const Prompt& onGoal = trail.empty() ? ask::verdict : ask::verdictOnTrail;
  request.ask(driver.answer.empty() ? onGoal : ask::verdictOnAnswer, std::move(verdicts));
  return request;
}

}  // namespace
}  // namespace jev

Async<Judgement> judgeWithSystemOne(Driver& driver, std::string goal, core::ObservationPtr page,
                                    std::vector<std::string> trail) {
  const std::string pictures = co_await picturedLines(driver);
  jev::Choice choice;
  for (int halvings = 0; choice.label.empty(); ++halvings) {
    try {
      const jev::Answers answers = co_await jev::answersTo(
          driver, jev::verifyingRequest(driver, goal, *page, pictures, trail, halvings), "verify");
      choice = answers.choice(jev::ask::verdict.id);
    } catch (const ModelError& error) {
      if (!error.tooLong() || halvings == jev::bound::halvings) throw;
    }
  }
  // A choice's own confidence depends on how many options it has, which is not the user's concern.
  Judgement judgement{core::Finding::INSUFFICIENT_EVIDENCE, choice.probability,
                      choice.probabilityOf(jev::option::satisfied.label)};
  if (choice.label == jev::option::satisfied.label) judgement.verdict = core::Finding::SATISFIED;
  if (choice.label == jev::option::notSatisfied.label) {
    judgement.verdict = core::Finding::NOT_SATISFIED;
  }
  co_return judgement;
}

}  // namespace jevbridge::deciders
