// From the answers to a menu's questions to one move.

#include <algorithm>

#include "deciders/jev/menu.hpp"

namespace jevbridge::deciders::jev {
namespace {

using core::Control;
using core::Operation;

constexpr std::size_t rankedRivals = 4;
/// A scroll moves by this share of its area, so that no row of a virtual list is skipped.
constexpr double scrollShare = 0.9;

json::array ranked(const Choice& choice, const auto& describe) {
  json::array list;
  const auto add = [&](const std::string& label, double probability) {
    list.push_back({{"label", label}, {"text", describe(label)}, {"probability", probability}});
  };
  add(choice.label, choice.probability);
  for (const auto& [label, probability] : choice.rivals) {
    if (list.size() <= rankedRivals && probability > 0) add(label, probability);
  }
  return list;
}

}  // namespace

const Menu::Item& Menu::itemCalled(std::string_view label) const {
  const auto found =
      std::ranges::find(items_, label, [](const Item& item) { return item.wording.label; });
  return found == items_.end() ? items_.back() : *found;
}

/// A picture and a title that link to one page do not split the vote.
Choice Menu::targetOf(const Item& item, const Answers& answers) const {
  if (!item.target) return {item.action.ref, 1, 1};
  const Choice& choice = answers.choice(item.target->id);
  const Control* chosen = controlAt(choice.label);
  return choice.pooled([&](const std::string& ref) {
    const Control* rival = controlAt(ref);
    return chosen && rival && leadsToPage(*chosen) && rival->href == chosen->href;
  });
}

/// Where the vote is split among tabs or folded sections, opening the likeliest that has not been
/// opened yet costs nothing, and shows more.
Choice Menu::exploring(const Choice& choice) const {
  auto contenders = choice.rivals;
  contenders.emplace(contenders.begin(), choice.label, choice.probability);
  const auto actions = scene_.progress.actions(scene_.driver);
  Choice guess;
  std::set<std::string> names;
  for (const auto& [ref, probability] : contenders) {
    const Control* control = controlAt(ref);
    if (probability < choice.probability / 4) break;
    if (!control || core::takesValue(*control) || control->submits ||
        (control->role != "tab" && (control->expanded != false || control->hasPopup))) {
      continue;
    }
    // Namesakes are records, and opening the wrong one leads to changing it.
    if (!names.insert(control->name).second) return choice;
    guess.confidence = guess.probability += probability;
    const bool isNew = control->selected != true &&
                       std::ranges::count(actions, ref, &core::HistoryEntry::actionId) == 0;
    if (guess.label.empty() && isNew) guess.label = ref;
  }
  return !guess.label.empty() && guess.sure(threshold::target) ? guess : choice;
}

/// Enter in a field and a click on its submit button, or a click on a field and typing into it.
bool Menu::haveSameEffect(const Item& one, const Item& other, const Answers& answers) const {
  const bool clicksFirst = one.wording.label == operation::click.label;
  const Item& click = clicksFirst ? one : other;
  const Item& keys = clicksFirst ? other : one;
  const Control* clicked = controlAt(targetOf(click, answers).label);
  const Control* field = controlAt(targetOf(keys, answers).label);
  if (click.wording.label != operation::click.label || !clicked || !field) return false;
  if (keys.wording.label == operation::type.label) return clicked == field;
  return keys.wording.label == operation::enter.label && clicked->submits &&
         clicked->form == field->form;
}

const Control* Menu::controlAt(std::string_view ref) const {
  const auto text = std::ranges::find(scene_.texts, ref, &Control::ref);
  return text == scene_.texts.end() ? scene_.page->find(ref) : &*text;
}

/// Counts one answer towards the move, and gives its label.
std::string Menu::weigh(Move& move, const Choice& choice, double leastProbability) const {
  move.probability = std::min(move.probability, choice.probability);
  move.confidence = std::min(move.confidence, choice.confidence);
  if (!move.sure || choice.picks(leastProbability)) return choice.label;
  move.sure = false;
  move.foundNothing = choice.sure(leastProbability);
  auto contenders = choice.rivals;
  contenders.emplace(contenders.begin(), choice.label, choice.probability);
  contenders.resize(std::min(contenders.size(), rankedRivals));
  for (const auto& [label, probability] : contenders) {
    if (probability < choice.probability / 4) break;
    const Control* control = controlAt(label);
    if (control) move.candidates.push_back(core::mentionOf(*control));
    move.doubt += fmt::format("{}{} ({:.2f})", move.doubt.empty() ? "" : " or ",
                              control ? describeControl(*control) : label, probability);
  }
  return choice.label;
}

Move Menu::read(const Answers& answers) const {
  const Choice& operation = answers.choice(ask::operation.id);
  const Item& item = itemCalled(operation.label);
  Move move{item.kind, std::string(item.wording.label), item.action};
  core::Action& action = move.action;
  move.sure = true;
  const auto isSame = [&](const std::string& rival) {
    return haveSameEffect(item, itemCalled(rival), answers);
  };
  weigh(move, operation.pooled(isSame), threshold::operation);
  if (item.target) {
    Choice choice = targetOf(item, answers);
    if (action.operation == Operation::click && !choice.sure(threshold::target)) {
      choice = exploring(choice);
    }
    const Control* control = controlAt(choice.label);
    weigh(move, choice, control && control->submits ? threshold::submit : threshold::target);
    action.ref = control ? control->ref : "";
  }
  move.target = controlAt(action.ref);
  const auto answerTo = [&](const Prompt& prompt) {
    return weigh(move, answers.choice(prompt.id), threshold::target);
  };
  if (action.operation == Operation::click && move.target) action = clickOn(*move.target);
  if (action.operation == Operation::drag) action.toRef = answerTo(ask::dropTarget);
  if (action.operation == Operation::press && action.text.empty()) action.text = answerTo(ask::key);
  if (action.operation == Operation::switch_tab && action.text.empty()) {
    action.text = answerTo(ask::tab);
  }
  if (action.operation == Operation::wait) action.timeoutMs = scene_.driver.task().stepTimeoutMs;
  if (action.operation == Operation::scroll) {
    const int viewport = scene_.driver.task().viewport.height;
    action.deltaY *= scrollShare * (move.target ? move.target->box.height : viewport);
  }
  return move;
}

json::object Menu::ranking(const Answers& answers) const {
  const auto describe = [&](const std::string& label) {
    const Control* control = controlAt(label);
    return control ? describeControl(*control) : label;
  };
  json::object detail;
  const Choice& operation = answers.choice(ask::operation.id);
  detail["operations"] = ranked(operation, describe);
  if (const Prompt* target = itemCalled(operation.label).target) {
    detail["targets"] = ranked(answers.choice(target->id), describe);
  }
  detail["done"] = answers.belief(ask::done);
  detail["risk"] = answers.belief(ask::risk);
  return detail;
}

}  // namespace jevbridge::deciders::jev
