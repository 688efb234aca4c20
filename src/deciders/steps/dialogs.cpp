#include "deciders/steps/dialogs.hpp"

#include <fmt/format.h>

#include "deciders/steps/locator.hpp"

namespace jevbridge::deciders {
namespace {

using core::Operation;
using core::Verb;

/// The dialog's button for an answer. Under "Close this ticket?", "Close" is no way to decline.
const core::Control* buttonFor(const core::Observation& page, bool accepts) {
  auto questions = core::piecesOf(page.text, '\n');
  std::erase_if(questions, [](std::string_view line) { return !core::contains(line, "?"); });
  for (const auto label :
       core::piecesOf(accepts ? core::words::answers.yes : core::words::answers.no, '|')) {
    const auto asksToDoIt = [&](std::string_view line) {
      const auto question = line.substr(0, line.find('?'));
      const auto cancels = [](auto text) {
        return core::Phrases(text).has(core::words::cancelling);
      };
      return core::showsText(question, label) || (cancels(label) && cancels(question));
    };
    if (!accepts && label.size() > 3 && std::ranges::any_of(questions, asksToDoIt)) continue;
    const core::Target target{.name = std::string(label), .inDialog = true};
    const auto matches = core::matchTarget(page, target, core::Use::point);
    if (matches.controls.size() == 1 && !core::takesValue(*matches.controls[0]) &&
        (matches.certain || label.size() <= 3)) {
      return matches.controls[0];
    }
  }
  return nullptr;
}

}  // namespace

std::optional<Verb> answerMeantBy(const core::Step& step) {
  if (step.verb != Verb::click) return std::nullopt;
  const std::string label = core::wordsOf(step.target->name);
  if (label == "ok") return Verb::acceptDialog;
  if (label == "cancel") return Verb::dismissDialog;
  return std::nullopt;
}

Async<> answerDialog(Hand hand, core::Step step) {
  const bool accepts = step.verb == Verb::acceptDialog;
  const Operation operation = accepts ? Operation::accept_dialog : Operation::dismiss_dialog;
  Search search(hand, step.ifShown ? Search::Reach::glance : Search::Reach::wait);
  std::string reason = "no dialog opened";
  while (auto page = co_await search.next()) {
    // An alert has closed by itself, and only the browser knows that there was one.
    Attempt attempt(co_await hand.act(operation, "", step.text));
    if (attempt.result.kind == ActResult::Kind::stale && !page->cover.empty() &&
        step.text.empty()) {
      const core::Control* button = buttonFor(*page, accepts);
      if (button != nullptr) attempt = Attempt(co_await hand.act(Operation::click, button->ref));
      reason = fmt::format("the dialog \"{}\" has no plain {} button; click the one that you mean",
                           page->cover, accepts ? "OK" : "Cancel");
    }
    if (attempt.done()) co_return;
    if (attempt.result.kind != ActResult::Kind::stale && !search.retries(attempt))
      throw failureOf(attempt);
  }
  if (!step.ifShown) throw StepFailure(core::Status::blocked, reason);
}

}  // namespace jevbridge::deciders
